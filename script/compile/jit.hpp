// Decides when a program is compiled, and gives the compiled code to its instances.
//
// A program is compiled once interpreting it has taken, or is expected to take, as long as
// compiling will. The code relies on the interpreter's feedback, and games that go against that
// are interpreted. So by the same rule it is compiled again, with more feedback, if those are many.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "script/compile/c_source.hpp"
#include "script/compile/code_cache.hpp"
#include "script/vm/instance.hpp"

namespace alea::compile {

// Thread-safe.
class Jit {
 public:
  // Programs of one job that have the same code, such as the points of a sweep, share one.
  static std::shared_ptr<Jit> of(const vm::Program& program, Lines lines);

  Jit(std::string digest, Lines lines) : digest_(std::move(digest)), lines_(lines) {}

  // Takes the instance's feedback, and compiles if that will pay or if `must`. `fuel_ahead` is the
  // work that is expected. Returns whether the instance now runs compiled code. Unless it `must`,
  // a failure is a note and not a CannotCompile.
  bool update(vm::Instance& instance, double fuel_ahead, bool must);

  // Whether interpreting so much takes longer than compiling.
  static bool pays(const vm::Program& program, double fuel);
  // Whether it is yet to be compiled, and may be.
  bool lacks_code();

 private:
  using Feedback = std::vector<std::uint32_t>;

  const CCompiler& compiler();
  std::string key(bool has_feedback);
  void compile(const vm::Program& program, std::unique_lock<std::mutex>& lock);
  void adopt(SharedLibrary library, bool has_feedback);

  std::string digest_;  // of the program's code
  Lines lines_;
  std::mutex mutex_;
  std::condition_variable compiled_;
  std::optional<CCompiler> compiler_;
  Feedback feedback_;
  Feedback feedback_compiled_;
  double fuel_interpreted_ = 0;           // since it was last compiled
  std::vector<SharedLibrary> libraries_;  // the earlier ones may still be running
  bool has_searched_cache_ = false;
  bool is_compiling_ = false;
  bool has_failed_ = false;
};

}  // namespace alea::compile
