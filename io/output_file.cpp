#include "io/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "core/error.hpp"

namespace alea {

namespace fs = std::filesystem;

namespace {

// Some file systems cannot do this, and then the rename is as durable as they make it.
void sync_folder_of(const fs::path& file) {
  const fs::path folder = fs::absolute(file).parent_path();
  const int descriptor = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

}  // namespace

OutputFile::OutputFile(const std::string& path) : path_(path) {
  std::error_code error;
  const fs::file_status status = fs::status(path_, error);
  if (fs::exists(status) && !fs::is_regular_file(status)) return;
  const fs::path target = fs::canonical(path_, error);  // write through a symlink
  if (!error) path_ = target;
  if (!path.empty()) draft_ = fmt::format("{}.{}.part", path_.string(), getpid());
}

OutputFile::OutputFile(const std::string& path, const std::string& flag) : OutputFile(path) {
  try {
    open();
  } catch (const std::system_error& error) {
    throw InputError(
        {flag}, fmt::format("{}; name a file in a folder that you may write to", error.what()));
  }
  if (!draft_.empty()) discard();  // so that a run that is killed leaves nothing behind
}

OutputFile::~OutputFile() { discard(); }

void OutputFile::open() {
  if (file_ != nullptr) return;
  struct stat earlier{};
  const bool replaces = stat(path_.c_str(), &earlier) == 0;
  if (replaces && access(path_.c_str(), W_OK) != 0) fail();
  file_ = std::fopen((draft_.empty() ? path_ : draft_).c_str(), "wbe");
  if (file_ == nullptr) fail();
  if (replaces && !draft_.empty()) fchmod(fileno(file_), earlier.st_mode);
}

void OutputFile::discard() {
  if (file_ != nullptr) static_cast<void>(std::fclose(std::exchange(file_, nullptr)));
  std::error_code ignored;
  if (!draft_.empty()) fs::remove(draft_, ignored);
}

void OutputFile::write(std::string_view text) {
  open();
  if (std::fwrite(text.data(), 1, text.size(), file_) != text.size()) fail();
}

void OutputFile::commit() {
  open();
  if (std::fflush(file_) != 0 || (!draft_.empty() && fsync(fileno(file_)) != 0)) fail();
  if (std::fclose(std::exchange(file_, nullptr)) != 0) fail();
  if (draft_.empty()) return;
  if (std::rename(draft_.c_str(), path_.c_str()) != 0) fail();
  sync_folder_of(path_);
}

void OutputFile::fail() const {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(),
                          fmt::format("cannot write '{}'", path_.string()));
}

}  // namespace alea
