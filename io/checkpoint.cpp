#include "alea/app/store/checkpoint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "alea/app/output_file.hpp"
#include "alea/app/store/json_output.hpp"
#include "alea/app/store/lost_bytes.hpp"
#include "alea/app/study/plan.hpp"
#include "alea/model/digest.hpp"
#include "alea/model/text_file.hpp"

namespace alea::app {
namespace {

constexpr std::string_view kBeforeChecksum = R"(,"checksum":")";
constexpr std::size_t kSealSize = 32;
constexpr const char* kStartAfresh = "name another file, or remove this one to start afresh";

std::string seal_of(std::string_view body) {
  return fmt::format("{}{}\"}}", kBeforeChecksum, Digest().add_all(body).text());
}

// More games only add to the ones before, except in a shard, which would then start elsewhere.
Request without_games(Request request) {
  for (Value& config : request.configs) {
    if (!request.shard) config.erase("games");
  }
  return request;
}

// The end of the text, which in a checkpoint holds the checksum of all the rest.
std::string seal_in(std::string_view text) {
  return std::string(text.substr(text.size() - std::min(text.size(), kSealSize)));
}

// Empty if the file is absent or empty.
std::string seal_on_disk(const std::string& path) {
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  std::string seal(std::clamp<std::streamoff>(file.tellg(), 0, kSealSize), '\0');
  file.seekg(-std::ssize(seal), std::ios::end).read(seal.data(), std::ssize(seal));
  return seal;
}

std::string part_text(const std::optional<Shard>& shard) {
  return shard ? "shard " + to_string(*shard) : "the whole run";
}

}  // namespace

std::string sealed(std::string json) {
  json.resize(std::min(json.size(), json.rfind('}')));
  return json + seal_of(json) + '\n';
}

StoredResult unsealed(std::string_view text, const std::string& source) {
  const auto refuse = [&](const char* why) {
    return InputError({source}, fmt::format("{}; {}", why, kStartAfresh));
  };
  text = trim(text);
  const std::size_t seal = text.rfind(kBeforeChecksum);
  if (!is_json(text)) throw refuse("this is not a checkpoint, or is a damaged one");
  if (seal == std::string_view::npos && !text.ends_with('}'))
    throw refuse("this checkpoint is damaged: it is cut short");
  StoredResult stored(text, source);  // a newer format may be sealed in another way
  if (!stored.is_checkpoint()) throw refuse("this is a result and not a checkpoint");
  if (seal == std::string_view::npos || text.substr(seal) != seal_of(text.substr(0, seal))) {
    throw refuse("this checkpoint is damaged: it does not match its checksum");
  }
  return stored;
}

Checkpoint::Checkpoint(std::string path) : path_(std::move(path)) {
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(path_, ignored);
  if (std::filesystem::exists(status)) {
    if (!std::filesystem::is_regular_file(status))
      refuse("this is not an ordinary file", "name one");
    own_seals_.insert(seal_on_disk(path_));
    const StoredResult stored = unsealed(read_text_file(path_, {}, kLargestResult), path_);
    stored_ = stored.request();
    games_ = stored.games();
  }
  const OutputFile writable(path_, "--checkpoint");
}

void Checkpoint::lend_seeds(Request& request) const {
  if (!stored_ || stored_->configs.size() != request.configs.size()) return;
  for (std::size_t c = 0; c < request.configs.size(); ++c) {
    const Value* seed = stored_->configs[c].find("seed");
    if (seed != nullptr && request.configs[c].find("seed") == nullptr)
      request.configs[c].set("seed", *seed);
  }
}

GamesByJob Checkpoint::resume(const Request& request) {
  if (!stored_) return {};
  if (stored_->shard != request.shard) {
    refuse(fmt::format("this checkpoint is of {}, not {}", part_text(stored_->shard),
                       part_text(request.shard)),
           "give each shard a checkpoint of its own");
  }
  restore_lost_bytes(*stored_, request);
  // Resolved again, it gains the defaults of any keys that are newer than the file.
  if (const auto how =
          difference(without_games(Plan(*stored_).resolved()), without_games(request))) {
    refuse("this checkpoint is of another study: " + *how, kStartAfresh);
  }
  return std::move(games_);
}

void Checkpoint::save(const Request& request, const GamesByJob& games) {
  OutputFile file(path_);
  const std::string text = sealed(games_json(request, games));
  file.write(text);
  if (const std::string found = seal_on_disk(path_);
      !found.empty() && !own_seals_.contains(found)) {
    throw std::system_error(
        std::make_error_code(std::errc::device_or_resource_busy),
        fmt::format("another run is writing '{}'; give each a checkpoint of its own", path_));
  }
  file.commit();
  own_seals_.insert(seal_in(text));
}

void Checkpoint::refuse(const std::string& why, const std::string& cure) const {
  throw InputError({path_}, fmt::format("{}; {}", why, cure));
}

}  // namespace alea::app
