#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace alea {

// A file that appears whole or not at all: it is written under another name in the same folder and
// then renamed, so a failure leaves any earlier file as it was. Devices and pipes are written
// directly. A failure is thrown as std::system_error.
class OutputFile {
 public:
  explicit OutputFile(const std::string& path);

  // Refuses at once, as bad input, a path that cannot be written. `flag` is the option that named
  // it.
  OutputFile(const std::string& path, const std::string& flag);

  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view text);

  // Once this returns, the file outlasts a power cut.
  void commit();

 private:
  void open();
  void discard();
  [[noreturn]] void fail() const;

  std::filesystem::path path_;
  std::filesystem::path draft_;  // empty when the path is written directly
  std::FILE* file_ = nullptr;
};

}  // namespace alea
