#include "testing/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <ctime>
#include <thread>

namespace alea::testing {

std::string alea_path() { return ALEA_PROGRAM; }

Process::Process(const Names& command_line) {
  Names words = command_line;
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, folder_.write("out", "").c_str(),
                                   O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, folder_.write("errors", "").c_str(),
                                   O_WRONLY, 0);
  pid_t id = 0;
  const int failure = posix_spawnp(&id, arguments[0], &files, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (failure != 0) throw std::runtime_error("cannot start " + command_line[0]);
  id_ = id;
}

Process::~Process() {
  if (!id_) return;
  kill(*id_, SIGTERM);
  waitpid(*id_, nullptr, 0);
}

void Process::signal(int number) const {
  if (id_) kill(*id_, number);
}

void Process::let_work(double seconds) const {
  clockid_t clock{};
  if (!id_ || clock_getcpuclockid(*id_, &clock) != 0)
    throw std::runtime_error("the process is gone");
  wait_until([&] {
    timespec used{};
    clock_gettime(clock, &used);
    return static_cast<double>(used.tv_sec) + (1e-9 * static_cast<double>(used.tv_nsec)) >= seconds;
  });
}

Outcome Process::wait() {
  int status = 0;
  wait_until([&] { return !id_ || waitpid(*id_, &status, WNOHANG) != 0; });
  id_.reset();
  return {WIFSIGNALED(status) ? -WTERMSIG(status) : WEXITSTATUS(status), folder_.read("out"),
          folder_.read("errors")};
}

void wait_until(const std::function<bool()>& holds) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
  while (!holds()) {
    if (std::chrono::steady_clock::now() > deadline)
      throw std::runtime_error("waited for a minute in vain");
    std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
}

}  // namespace alea::testing
