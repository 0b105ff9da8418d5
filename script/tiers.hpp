// A script has three tiers: compiled code, the machine's interpreter, and Lua's own interpreter in
// the sandbox. A tier that meets anything unusual gives up, and the next one does the same work
// from its start. Scripts are pure, so the answer or the error is always the one that Lua gives.
#pragma once

#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "script/compile/jit.hpp"
#include "script/sandbox.hpp"
#include "script/source.hpp"
#include "script/usage.hpp"
#include "script/vm/machine.hpp"

namespace alea::lua {

// A script as the first two tiers run it. Thread-safe.
class TieredScript {
 public:
  // Null if the job, or the script, leaves all to Lua's own interpreter. `subject` is such as
  // "the game".
  static std::shared_ptr<TieredScript> of(Sandbox& loaded, const Source& source,
                                          const std::string& subject,
                                          std::span<const vm::Native> natives = {});

  TieredScript(std::shared_ptr<const vm::Program> translated, Source its_source,
               std::string its_subject);

  // Passes on what the interpreter has learnt, and compiles if that has come to pay.
  void update(vm::Instance& instance);
  // Compiles ahead of so much work, if that pays or the job asks for it.
  void compile_for(vm::Instance& instance, double fuel_ahead);
  bool would_compile(double fuel_ahead);

  const std::shared_ptr<const vm::Program> program;
  const Source source;
  const std::string subject;
  const Scripts mode;

 private:
  compile::Jit& jit();

  std::shared_ptr<Usage> usage_;
  std::once_flag has_jit_;
  std::shared_ptr<compile::Jit> jit_;
};

// For when Lua's own interpreter has replayed some work, and differs. That is a fault in alea.
[[noreturn]] void refuse_disagreement(const std::string& subject, const std::string& where);

// One thread's machine, with the scripts that it has loaded.
class Runner {
 public:
  Runner();
  ~Runner();
  Runner(const Runner&) = delete;
  Runner& operator=(const Runner&) = delete;

  vm::Instance& instance_of(const std::shared_ptr<TieredScript>& script) {
    for (const Loaded& each : loaded_) {
      if (each.script == script) return *each.instance;
    }
    return load(script);
  }

  // Runs `work` with compiled code, and again with the interpreter if that gives up. False if the
  // work is left to Lua's own interpreter.
  bool attempt(const auto& work) {
    ++attempts_;
    if (attempts_to_skip_ > 0) return skip();
    for (machine.only_interprets = false;; machine.only_interprets = true) {
      try {
        work();
        failures_in_a_row_ = 0;
        return true;
      } catch (const vm::GaveUp& why) {
        if (!should_interpret(why)) return false;
      }
    }
  }

  // For when Lua's own interpreter has failed, and so may not have given its warnings.
  void forget_warnings();

  // Whether any script would be compiled, if this many times the work so far were still to come.
  bool would_compile(double times_the_work);
  void compile_for(double times_the_work);

  // Of the script that is running, for a profile taken from another thread. Null if none is.
  std::pair<std::shared_ptr<TieredScript>, int> present_line();

  vm::Machine machine;

 private:
  struct Loaded {
    std::shared_ptr<TieredScript> script;
    std::unique_ptr<vm::Instance> instance;
  };

  vm::Instance& load(const std::shared_ptr<TieredScript>& script);
  bool should_interpret(const vm::GaveUp& why);
  void note_failure(const vm::GaveUp& why);
  bool skip();

  std::shared_ptr<Usage> usage_;
  std::mutex loading_;
  std::vector<Loaded> loaded_;
  std::uint64_t attempts_ = 0;
  std::uint64_t failures_ = 0;
  std::uint64_t failures_in_a_row_ = 0;
  int attempts_to_skip_ = 0;
  bool has_explained_ = false;
};

}  // namespace alea::lua
