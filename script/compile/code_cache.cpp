#include "script/compile/code_cache.hpp"

#include <dlfcn.h>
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

#include "core/context.hpp"
#include "core/digest.hpp"

namespace alea::compile {
namespace {

using std::filesystem::path;

constexpr std::size_t kDigestLetters = 16;

path usual_folder() {
  if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && cache[0] == '/')
    return path(cache) / "alea";
  const char* home = std::getenv("HOME");
  return home != nullptr && home[0] == '/' ? path(home) / ".cache/alea" : path();
}

std::string last_error() { return std::generic_category().message(errno); }

// What is in the cache is run, so nobody else may be able to put anything there.
std::string flaw_of(const path& folder) {
  if (folder.empty()) return "HOME is not set";
  std::error_code ignored;
  std::filesystem::create_directories(folder.parent_path(), ignored);
  struct stat status{};
  if ((mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) ||
      stat(folder.c_str(), &status) != 0)
    return fmt::format("'{}' cannot be made ({})", folder.string(), last_error());
  if (status.st_uid != geteuid() || (status.st_mode & (S_IWGRP | S_IWOTH)) != 0)
    return fmt::format("other users can write to '{}'", folder.string());
  return {};
}

// A new folder that only this user can enter, which is removed with all that is in it.
class BuildFolder {
 public:
  explicit BuildFolder(const path& parent) : name_(parent / "alea-build-XXXXXX") {
    if (mkdtemp(name_.data()) == nullptr)
      throw CannotCompile(
          fmt::format("'{}' cannot be written ({})", parent.string(), last_error()));
  }
  ~BuildFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(name_, ignored);
  }
  BuildFolder(const BuildFolder&) = delete;
  BuildFolder& operator=(const BuildFolder&) = delete;

  path operator/(const char* file) const { return path(name_) / file; }

 private:
  std::string name_;
};

std::string bytes_in(const path& file) {
  std::ifstream stream(file, std::ios::binary);
  return {std::istreambuf_iterator<char>(stream), {}};
}

void append_to(const path& file, std::string_view bytes) {
  if (std::ofstream(file, std::ios::binary | std::ios::app) << bytes << std::flush) return;
  throw CannotCompile(fmt::format("'{}' cannot be written ({}); free some space there",
                                  file.parent_path().parent_path().string(), last_error()));
}

std::string checksum(const std::string& key, std::string_view bytes) {
  return Digest().add_all(key).add_all(bytes).text();
}

SharedLibrary open_library(const path& file) {
  void* handle = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  return handle != nullptr ? SharedLibrary(handle, dlclose) : nullptr;
}

}  // namespace

CodeCache::CodeCache() : CodeCache(usual_folder()) {}
CodeCache::CodeCache(const path& folder) : folder_(folder), flaw_(flaw_of(folder)) {}

// An entry ends with its checksum, since loading a damaged one could crash.
SharedLibrary CodeCache::find(const std::string& key) const {
  const path file = folder_ / (key + ".so");
  std::error_code ignored;
  if (!flaw_.empty() || !std::filesystem::is_regular_file(file, ignored)) return nullptr;
  const std::string bytes = bytes_in(file);
  const std::size_t size = bytes.size() - std::min(bytes.size(), kDigestLetters);
  if (bytes.substr(size) != checksum(key, std::string_view(bytes).substr(0, size))) return nullptr;
  std::filesystem::last_write_time(file, std::filesystem::file_time_type::clock::now(), ignored);
  return open_library(file);
}

SharedLibrary CodeCache::build(const std::string& key, std::string_view source,
                               const CCompiler& compiler) const {
  std::error_code ignored;
  std::string flaw = flaw_;
  if (flaw.empty() && access((folder_ / ".").c_str(), W_OK) != 0)
    flaw = fmt::format("'{}' cannot be written ({})", folder_.string(), last_error());
  if (!flaw.empty()) {
    notify_once(
        fmt::format("Note: compiled scripts cannot be kept for later runs, since {}. Set "
                    "XDG_CACHE_HOME to a folder of your own, and those runs will start sooner.",
                    flaw));
  }
  const BuildFolder work(flaw.empty() ? folder_ : std::filesystem::temp_directory_path(ignored));
  const path file = work / "script.so";
  append_to(work / "script.c", source);
  compiler.compile(work / "script.c", file);
  append_to(file, checksum(key, bytes_in(file)));
  SharedLibrary library = open_library(file);
  if (!library) {
    throw CannotCompile(
        fmt::format("compiled code cannot be loaded ({}); set XDG_CACHE_HOME to a folder from "
                    "which programs may run",
                    dlerror()));
  }
  if (flaw.empty()) {
    std::filesystem::rename(file, folder_ / (key + ".so"), ignored);
    evict();
  }
  return library;
}

// Removes the entries that were used longest ago, and the folders of builds that were killed.
// Another run may be doing the same, so any of this may fail.
void CodeCache::evict() const {
  using Time = std::filesystem::file_time_type;
  std::vector<std::pair<Time, path>> entries;
  std::error_code ignored;
  for (std::filesystem::directory_iterator at(folder_, ignored), end; at != end;
       at.increment(ignored)) {
    const Time used = at->last_write_time(ignored);
    if (ignored) continue;
    if (at->path().extension() == ".so") entries.emplace_back(used, at->path());
    if (at->path().filename().string().starts_with("alea-build-") &&
        used < Time::clock::now() - std::chrono::hours(1))
      std::filesystem::remove_all(at->path(), ignored);
  }
  std::ranges::sort(entries, std::greater());
  std::uintmax_t bytes = 0;
  for (const auto& [used, file] : entries) {
    const std::uintmax_t size = std::filesystem::file_size(file, ignored);
    if (!ignored) bytes += size;
    if (bytes > kMostBytes) std::filesystem::remove(file, ignored);
  }
}

}  // namespace alea::compile
