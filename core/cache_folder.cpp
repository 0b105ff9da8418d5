#include "core/cache_folder.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <iterator>
#include <system_error>
#include <vector>

#include "core/digest.hpp"

namespace alea {
namespace {

constexpr std::size_t kChecksumLetters = 16;
constexpr const char* kDraftPrefix = "alea-build-";

std::filesystem::path usual_cache_folder() {
  using std::filesystem::path;
  if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && cache[0] == '/')
    return path(cache) / "alea";
  const char* home = std::getenv("HOME");
  return home != nullptr && home[0] == '/' ? path(home) / ".cache/alea" : path();
}

std::string cannot_be(const char* what, const std::filesystem::path& folder) {
  return fmt::format("'{}' cannot be {} ({})", folder.string(), what,
                     std::generic_category().message(errno));
}

// What is in the cache is run, so nobody else may be able to put anything there.
std::string flaw_of(const std::filesystem::path& folder) {
  if (folder.empty()) return "HOME is not set";
  std::error_code ignored;
  std::filesystem::create_directories(folder.parent_path(), ignored);
  struct stat status{};
  if ((mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) ||
      stat(folder.c_str(), &status) != 0)
    return cannot_be("made", folder);
  if (status.st_uid != geteuid() || (status.st_mode & (S_IWGRP | S_IWOTH)) != 0)
    return fmt::format("other users can write to '{}'", folder.string());
  return {};
}

std::string entry_checksum(const std::string& name, std::string_view bytes) {
  return Digest().add_all(name).add_all(bytes).text();
}

}  // namespace

CacheFolder::CacheFolder() : CacheFolder(usual_cache_folder()) {}
CacheFolder::CacheFolder(const std::filesystem::path& folder)
    : folder_(folder), flaw_(flaw_of(folder)) {}

std::optional<std::string> CacheFolder::read(const std::string& name) const {
  const std::filesystem::path file = folder_ / name;
  std::error_code ignored;
  if (!flaw_.empty() || !std::filesystem::is_regular_file(file, ignored)) return std::nullopt;
  std::ifstream stream(file, std::ios::binary);
  std::string bytes(std::istreambuf_iterator<char>(stream), {});
  const std::size_t size = bytes.size() - std::min(bytes.size(), kChecksumLetters);
  const std::string checksum = bytes.substr(size);
  bytes.resize(size);
  if (checksum != entry_checksum(name, bytes)) return std::nullopt;
  std::filesystem::last_write_time(file, std::filesystem::file_time_type::clock::now(), ignored);
  return bytes;
}

std::string CacheFolder::write(const std::string& name, std::string_view bytes) const {
  if (!flaw_.empty()) return flaw_;
  std::string draft = folder_ / fmt::format("{}XXXXXX", kDraftPrefix);
  const int descriptor = mkstemp(draft.data());
  if (descriptor < 0) return cannot_be("written", folder_);
  close(descriptor);
  if (std::ofstream(draft, std::ios::binary)
          << bytes << entry_checksum(name, bytes) << std::flush &&
      std::rename(draft.c_str(), (folder_ / name).c_str()) == 0)
    return {};
  std::string flaw = cannot_be("written", folder_);
  unlink(draft.c_str());
  return flaw;
}

// The drafts of runs that were killed go too. Another run may be doing the same, so any of this
// may fail.
void CacheFolder::evict(const std::string& extension, std::uintmax_t most_bytes) const {
  using Time = std::filesystem::file_time_type;
  std::vector<std::pair<Time, std::filesystem::path>> entries;
  std::error_code ignored;
  for (std::filesystem::directory_iterator at(folder_, ignored), end; at != end;
       at.increment(ignored)) {
    const Time used = at->last_write_time(ignored);
    if (ignored) continue;
    if (at->path().extension() == extension) entries.emplace_back(used, at->path());
    if (at->path().filename().string().starts_with(kDraftPrefix) &&
        used < Time::clock::now() - std::chrono::hours(1))
      std::filesystem::remove_all(at->path(), ignored);
  }
  std::ranges::sort(entries, std::greater());
  std::uintmax_t bytes = 0;
  for (const auto& [used, file] : entries) {
    const std::uintmax_t size = std::filesystem::file_size(file, ignored);
    if (!ignored) bytes += size;
    if (bytes > most_bytes) std::filesystem::remove(file, ignored);
  }
}

}  // namespace alea
