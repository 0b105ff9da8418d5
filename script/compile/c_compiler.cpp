#include "script/compile/c_compiler.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <optional>
#include <thread>

#include "core/context.hpp"
#include "core/stopwatch.hpp"

namespace alea::compile {
namespace {

namespace fs = std::filesystem;

// Giving up throws through the C, so it needs tables for unwinding. A fused multiply-add would
// round differently from Lua. The code is for any processor of its kind, and needs no C library.
constexpr const char* kFlags =
    "-std=gnu11 -O2 -fPIC -shared -nostdlib -ffreestanding -fexceptions -ffp-contract=off "
    "-fno-tree-vectorize -fno-tree-slp-vectorize -pipe -w";
constexpr double kMostSeconds = 120;

Names words_of(std::string_view text) {
  Names words = split(text, ' ');
  std::erase(words, "");
  return words;
}

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::optional<fs::path> program_named(const std::string& name) {
  const bool is_a_path = name.find('/') != std::string::npos;
  for (const std::string& folder : is_a_path ? Names{"."} : split(variable("PATH"), ':')) {
    fs::path path = fs::path(folder) / name;
    if (!folder.empty() && access(path.c_str(), X_OK) == 0) return path;
  }
  return std::nullopt;
}

// Starts a process group, so that all the compiler's own children can be stopped with it.
pid_t spawn(Names command, const fs::path& log) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, log.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_adddup2(&files, STDOUT_FILENO, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);

  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  pid_t child = 0;
  const int error = posix_spawn(&child, words[0], &files, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error == 0) return child;
  throw CannotCompile(fmt::format("the C compiler {} cannot be started ({}); name another in CC",
                                  in_quotes(command[0]), std::generic_category().message(error)));
}

// Returns its status.
int wait_for(pid_t child) {
  const Stopwatch stopwatch;
  int status = 0;
  while (waitpid(child, &status, WNOHANG) == 0) {
    if (is_stop_requested() || stopwatch.seconds() > kMostSeconds) {
      kill(-child, SIGKILL);
      waitpid(child, &status, 0);
      throw_if_stopped();
      throw CannotCompile(
          fmt::format("the C compiler took over {} seconds; make the script's functions shorter",
                      kMostSeconds));
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  return status;
}

}  // namespace

CCompiler::CCompiler() : command_(words_of(variable("CC"))) {
  for (const std::string& name :
       command_.empty() ? Names{"cc", "gcc", "clang"} : Names{command_[0]}) {
    const auto path = program_named(name);
    if (!path) continue;
    command_.resize(std::max<std::size_t>(1, command_.size()));
    command_[0] = *path;
    std::ranges::copy(words_of(kFlags), std::back_inserter(command_));
    return;
  }
  if (command_.empty()) throw CannotCompile("there is no C compiler; install gcc or clang");
  throw CannotCompile(fmt::format("there is no C compiler {}, which CC names; correct or unset CC",
                                  in_quotes(command_[0])));
}

std::string CCompiler::identity() const {
  std::error_code ignored;
  const fs::path program = fs::canonical(command_[0], ignored);
  utsname system{};
  uname(&system);
  return fmt::format("{} {} {} {} {}", join(command_, " "), program.string(),
                     fs::file_size(program, ignored),
                     fs::last_write_time(program, ignored).time_since_epoch().count(),
                     std::string_view(system.machine));
}

void CCompiler::compile(const fs::path& source, const fs::path& library) const {
  const fs::path log = source.parent_path() / "log";
  Names command = command_;
  command.insert(command.end(), {source, "-o", library});
  if (wait_for(spawn(command, log)) == 0 && fs::exists(library)) return;

  std::string complaint;
  std::getline(std::ifstream(log), complaint);
  throw CannotCompile(fmt::format("the C compiler {} failed{}; name another in CC",
                                  in_quotes(command_[0]),
                                  complaint.empty() ? "" : " with " + in_quotes(complaint)));
}

}  // namespace alea::compile
