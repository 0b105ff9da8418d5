#include "script/compile/code_cache.hpp"

#include <dlfcn.h>
#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <system_error>

#include "core/context.hpp"

namespace alea::compile {
namespace {

using std::filesystem::path;

std::string last_error() { return std::generic_category().message(errno); }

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

SharedLibrary open_library(const path& file) {
  void* handle = dlopen(file.c_str(), RTLD_NOW | RTLD_LOCAL);
  return handle != nullptr ? SharedLibrary(handle, dlclose) : nullptr;
}

}  // namespace

// The checksum matters here, since loading a damaged library could crash.
SharedLibrary CodeCache::find(const std::string& key) const {
  return cache_.read(key + ".so") ? open_library(cache_.path() / (key + ".so")) : nullptr;
}

SharedLibrary CodeCache::build(const std::string& key, std::string_view source,
                               const CCompiler& compiler) const {
  std::error_code ignored;
  const path& folder = cache_.path();
  std::string flaw = cache_.flaw();
  if (flaw.empty() && access((folder / ".").c_str(), W_OK) != 0)
    flaw = fmt::format("'{}' cannot be written ({})", folder.string(), last_error());
  if (!flaw.empty()) {
    notify_once(
        fmt::format("Note: compiled scripts cannot be kept for later runs, since {}. Set "
                    "XDG_CACHE_HOME to a folder of your own, and those runs will start sooner.",
                    flaw));
  }
  const BuildFolder work(flaw.empty() ? folder : std::filesystem::temp_directory_path(ignored));
  const path file = work / "script.so";
  append_to(work / "script.c", source);
  compiler.compile(work / "script.c", file);
  SharedLibrary library = open_library(file);
  if (!library) {
    throw CannotCompile(
        fmt::format("compiled code cannot be loaded ({}); set XDG_CACHE_HOME to a folder from "
                    "which programs may run",
                    dlerror()));
  }
  if (flaw.empty() && cache_.write(key + ".so", bytes_in(file)).empty())
    cache_.evict(".so", kMostBytes);
  return library;
}

}  // namespace alea::compile
