// Files that are kept between runs, in a folder of the user's alone. An entry appears whole or not
// at all, so any number of runs may share the folder.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace alea {

class CacheFolder {
 public:
  // alea/ under XDG_CACHE_HOME, or under ~/.cache.
  CacheFolder();
  explicit CacheFolder(const std::filesystem::path& folder);

  const std::filesystem::path& path() const { return folder_; }
  // Why the folder cannot be used; empty if it can.
  const std::string& flaw() const { return flaw_; }

  // An entry ends with a checksum, and one that does not match it counts as missing.
  std::optional<std::string> read(const std::string& name) const;
  // Returns why it could not, or an empty text.
  std::string write(const std::string& name, std::string_view bytes) const;

  // Removes the entries of this kind that were used longest ago, down to so many bytes.
  void evict(const std::string& extension, std::uintmax_t most_bytes) const;

 private:
  std::filesystem::path folder_;
  std::string flaw_;
};

}  // namespace alea
