#include "alea/app/output_file.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "alea/model/error.hpp"

namespace alea::app {

namespace fs = std::filesystem;

OutputFile::OutputFile(const std::string& path, const std::string& flag) : path_(path) {
  std::error_code ignored;
  const fs::file_status status = fs::status(path_, ignored);
  if (fs::is_regular_file(status)) path_ = fs::canonical(path_);  // a link stays a link
  if (fs::is_regular_file(status) || !fs::exists(status)) {
    draft_ = fmt::format("{}.{}.part", path_.string(), getpid());
  }
  const bool protected_file = fs::exists(status) && access(path_.c_str(), W_OK) != 0;
  if (!protected_file && !path.empty()) {
    file_ = std::fopen((draft_.empty() ? path_ : draft_).c_str(), "wb");
  }
  if (file_ == nullptr) {
    throw InputError({flag}, fmt::format("cannot write '{}': {}; name a file in a folder that you "
                                         "may write to",
                                         path, std::generic_category().message(errno)));
  }
}

OutputFile::~OutputFile() {
  if (file_ != nullptr) static_cast<void>(std::fclose(file_));
  std::error_code ignored;
  if (!draft_.empty()) fs::remove(draft_, ignored);
}

void OutputFile::write(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), file_) != text.size()) fail();
}

void OutputFile::commit() {
  if (std::fflush(file_) != 0 || (!draft_.empty() && fsync(fileno(file_)) != 0)) fail();
  if (std::fclose(std::exchange(file_, nullptr)) != 0) fail();
  if (!draft_.empty() && std::rename(draft_.c_str(), path_.c_str()) != 0) fail();
}

void OutputFile::fail() const {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(),
                          fmt::format("cannot write '{}'", path_.string()));
}

}  // namespace alea::app
