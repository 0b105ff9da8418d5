// Compiled scripts, kept in a folder of the user's alone. An entry appears whole or not at all, so
// any number of runs may share the folder.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "script/compile/c_compiler.hpp"

namespace alea::compile {

// A handle from dlopen, which closes itself.
using SharedLibrary = std::shared_ptr<void>;

class CodeCache {
 public:
  // In alea/ under XDG_CACHE_HOME, or under ~/.cache.
  CodeCache();
  explicit CodeCache(const std::filesystem::path& folder);

  static constexpr std::uintmax_t kMostBytes = std::uintmax_t{64} << 20U;

  // Null if there is no sound entry.
  SharedLibrary find(const std::string& key) const;

  // Compiles the source, and keeps the library if it can. Throws CannotCompile.
  SharedLibrary build(const std::string& key, std::string_view source,
                      const CCompiler& compiler) const;

 private:
  void evict() const;

  std::filesystem::path folder_;
  std::string flaw_;  // why the folder cannot be used; empty if it can
};

}  // namespace alea::compile
