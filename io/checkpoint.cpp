#include "io/checkpoint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "core/digest.hpp"
#include "core/text_file.hpp"
#include "engine/study/plan.hpp"
#include "io/json_output.hpp"
#include "io/lost_bytes.hpp"
#include "io/output_file.hpp"

namespace alea {
namespace {

constexpr std::string_view kBeforeChecksum = R"(,"checksum":")";
constexpr std::size_t kSuffixSize = 32;
constexpr const char* kStartAfresh = "name another file, or remove this one to start afresh";

[[noreturn]] void refuse_checkpoint(const std::string& path, const std::string& why,
                                    const char* remedy = kStartAfresh) {
  throw InputError({path}, fmt::format("{}; {}", why, remedy));
}

std::string checksum_suffix(std::string_view body) {
  return fmt::format("{}{}\"}}", kBeforeChecksum, Digest().add_all(body).text());
}

// A run can be resumed with more games, so `games` is not compared. A shard cannot, since its range
// would move.
Study without_games(Study study) {
  for (Value& config : study.configs) {
    if (!study.shard) config.erase("games");
  }
  return study;
}

// The last bytes of the text. In a checkpoint they hold the checksum of the rest.
std::string suffix_of(std::string_view text) {
  return std::string(text.substr(text.size() - std::min(text.size(), kSuffixSize)));
}

// Empty if the file is absent or empty.
std::string suffix_on_disk(const std::string& path) {
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  std::string suffix(std::clamp<std::streamoff>(file.tellg(), 0, kSuffixSize), '\0');
  file.seekg(-std::ssize(suffix), std::ios::end).read(suffix.data(), std::ssize(suffix));
  return suffix;
}

std::string part_text(const std::optional<Shard>& shard) {
  return shard ? "shard " + to_string(*shard) : "the whole run";
}

}  // namespace

std::string with_checksum(std::string json) {
  json.resize(std::min(json.size(), json.rfind('}')));
  return json + checksum_suffix(json) + '\n';
}

StoredResult parse_checkpoint(std::string_view text, const std::string& source) {
  text = trim(text);
  const std::size_t suffix = text.rfind(kBeforeChecksum);
  if (!is_json(text)) refuse_checkpoint(source, "this is not a checkpoint, or is a damaged one");
  if (suffix == std::string_view::npos && !text.ends_with('}'))
    refuse_checkpoint(source, "this checkpoint is damaged: it is cut short");
  StoredResult stored(text, source);  // a newer format may have another checksum
  if (!stored.is_checkpoint()) refuse_checkpoint(source, "this is a result and not a checkpoint");
  if (suffix == std::string_view::npos ||
      text.substr(suffix) != checksum_suffix(text.substr(0, suffix))) {
    refuse_checkpoint(source, "this checkpoint is damaged: it does not match its checksum");
  }
  return stored;
}

Checkpoint::Checkpoint(std::string path) : path_(std::move(path)) {
  std::error_code ignored;
  const std::filesystem::file_status status = std::filesystem::status(path_, ignored);
  if (std::filesystem::exists(status)) {
    if (!std::filesystem::is_regular_file(status))
      refuse_checkpoint(path_, "this is not an ordinary file", "name one");
    own_suffixes_.insert(suffix_on_disk(path_));
    const StoredResult stored = parse_checkpoint(read_text_file(path_, {}, kLargestResult), path_);
    stored_ = stored.study();
    games_ = stored.games();
    if (stored.root().has("readings")) readings_ = stored.root()["readings"].value();
  }
  const OutputFile writable(path_, "--checkpoint");
}

void Checkpoint::restore_seeds(Study& study) const {
  if (!stored_ || stored_->configs.size() != study.configs.size()) return;
  for (std::size_t c = 0; c < study.configs.size(); ++c) {
    const Value* seed = stored_->configs[c].find("seed");
    if (seed != nullptr && study.configs[c].find("seed") == nullptr)
      study.configs[c].set("seed", *seed);
  }
}

GamesByJob Checkpoint::resume(const Study& study) {
  if (!stored_) return {};
  if (stored_->shard != study.shard) {
    refuse_checkpoint(path_,
                      fmt::format("this checkpoint is of {}, not {}", part_text(stored_->shard),
                                  part_text(study.shard)),
                      "give each shard a checkpoint of its own");
  }
  restore_lost_bytes(*stored_, study);
  // Resolving the stored study again adds the defaults of any keys that are newer than the file.
  if (const auto how = difference(without_games(Plan(*stored_).resolved()), without_games(study))) {
    refuse_checkpoint(path_, "this checkpoint is of another study: " + *how);
  }
  return std::move(games_);
}

void Checkpoint::save(const Study& study, const GamesByJob& games, const Value& readings) {
  OutputFile file(path_);
  const std::string text = with_checksum(games_json(study, games, readings));
  file.write(text);
  if (const std::string found = suffix_on_disk(path_);
      !found.empty() && !own_suffixes_.contains(found)) {
    throw std::system_error(
        std::make_error_code(std::errc::device_or_resource_busy),
        fmt::format("another run is writing '{}'; give each a checkpoint of its own", path_));
  }
  file.commit();
  own_suffixes_.insert(suffix_of(text));
}

}  // namespace alea
