// Compiled scripts, kept for later runs.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

#include "core/cache_folder.hpp"
#include "script/compile/c_compiler.hpp"

namespace alea::compile {

// A handle from dlopen, which closes itself.
using SharedLibrary = std::shared_ptr<void>;

class CodeCache {
 public:
  CodeCache() = default;
  explicit CodeCache(const std::filesystem::path& folder) : cache_(folder) {}

  static constexpr std::uintmax_t kMostBytes = std::uintmax_t{64} << 20U;

  // Null if there is no sound entry.
  SharedLibrary find(const std::string& key) const;

  // Compiles the source, and keeps the library if it can. Throws CannotCompile.
  SharedLibrary build(const std::string& key, std::string_view source,
                      const CCompiler& compiler) const;

 private:
  CacheFolder cache_;
};

}  // namespace alea::compile
