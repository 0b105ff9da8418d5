#include "script/tiers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "core/context.hpp"
#include "script/sandbox_host.hpp"
#include "script/snapshot.hpp"

namespace alea::lua {
namespace {

// Lua's own interpreter is about a hundred times slower, so one failure in a hundred matters.
constexpr std::uint64_t kFailuresWorthANote = 20;
constexpr std::uint64_t kAttemptsForEachFailure = 100;
// Giving up takes time too, so work that keeps failing is seldom tried.
constexpr int kAttemptsToSkip = 50;
constexpr std::int64_t kFuelToUnwind = 3000;

// What the line does, and the cure.
const char* cause_of(vm::Reason reason) {
  switch (reason) {
    case vm::kOutOfFuel:
      return "is in a call that runs tens of millions of instructions; do less in one call";
    case vm::kOutOfMemory:
      return "is in a call that makes over 8 MiB of tables or text; make fewer in one call";
    case vm::kTooDeep:
      return "is in calls that are nested very deeply; use a loop instead";
    case vm::kHoles:
      return "needs the length of a list that has a nil in it; take items out with table.remove, "
             "or mark a gap with false";
    case vm::kChangesConstant:
      return "changes a table or a variable that the top of the file made; change a copy instead";
    case vm::kForeignFunction:
      return "looks at the words of an error, or at another script's function; test only whether "
             "it is there";
    default:
      return "passes a string where a number belongs, a table to a string function, or over 250 "
             "values at once, or does something else that is rare; write it another way";
  }
}

}  // namespace

std::shared_ptr<TieredScript> TieredScript::of(Sandbox& loaded, const Source& source,
                                               const std::string& subject,
                                               std::span<const vm::Native> natives) {
  Context::shared<Usage>()->has_scripts = true;
  if (scripts_mode() == Scripts::reference) return nullptr;
  if (auto program = program_in(loaded, natives))
    return std::make_shared<TieredScript>(std::move(program), source, subject);

  const std::string why =
      "it has so much code that only Lua's own interpreter can run it; make it shorter";
  if (scripts_mode() == Scripts::compiled) throw source.error(subject, Fault(why));
  notify_once(fmt::format("Note: {} runs slowly, since {}.", subject, why));
  return nullptr;
}

TieredScript::TieredScript(std::shared_ptr<const vm::Program> translated, Source its_source,
                           std::string its_subject)
    : program(std::move(translated)),
      source(std::move(its_source)),
      subject(std::move(its_subject)),
      mode(scripts_mode()),
      usage_(Context::shared<Usage>()) {}

// Most scripts do too little to need one.
compile::Jit& TieredScript::jit() {
  std::call_once(has_jit_, [&] {
    jit_ = compile::Jit::of(*program,
                            usage_->is_for_a_profile ? compile::Lines::all : compile::Lines::few);
  });
  return *jit_;
}

void TieredScript::update(vm::Instance& instance) {
  if (mode != Scripts::interpreted && jit().update(instance, 0, false)) usage_->has_compiled = true;
}

void TieredScript::compile_for(vm::Instance& instance, double fuel_ahead) {
  if (mode != Scripts::compiled && !would_compile(fuel_ahead)) return;
  try {
    if (jit().update(instance, fuel_ahead, mode == Scripts::compiled)) usage_->has_compiled = true;
  } catch (const compile::CannotCompile& why) {
    throw NotCompilable(
        {"--scripts"},
        fmt::format("{} cannot be compiled: {}, or use --scripts auto", subject, why.what()));
  }
}

bool TieredScript::would_compile(double fuel_ahead) {
  const bool pays = mode == Scripts::automatic && compile::Jit::pays(*program, fuel_ahead);
  return (pays || mode == Scripts::compiled) && jit().lacks_code();
}

void refuse_disagreement(const std::string& subject, const std::string& where) {
  throw std::logic_error(fmt::format(
      "{} does not do what Lua's own interpreter does, {}. --scripts reference uses only "
      "that interpreter, and gives the right result",
      subject, where));
}

Runner::Runner() : machine(std::make_unique<SandboxHost>()), usage_(Context::shared<Usage>()) {
  const std::scoped_lock lock(usage_->mutex);
  usage_->runners.insert(this);
}

Runner::~Runner() {
  const std::scoped_lock lock(usage_->mutex);
  usage_->runners.erase(this);
}

vm::Instance& Runner::load(const std::shared_ptr<TieredScript>& script) {
  auto instance = vm::instantiate(machine, script->program);
  instance->on_interpreted = [script](vm::Instance& own) { script->update(own); };
  const std::scoped_lock lock(loading_);
  return *loaded_.emplace_back(script, std::move(instance)).instance;
}

// Only the interpreter knows the line of any failure, so it has its turn even where it must fail.
bool Runner::should_interpret(const vm::GaveUp& why) {
  if (why.reason == vm::kWarning) return false;
  if (machine.only_interprets) {
    note_failure(why);
    return false;
  }
  if (why.instance != nullptr) why.instance->fuel_interpreted += kFuelToUnwind;
  return true;
}

void Runner::note_failure(const vm::GaveUp& why) {
  ++failures_;
  ++usage_->given_up;
  if (++failures_in_a_row_ >= kFailuresWorthANote) {
    attempts_to_skip_ = kAttemptsToSkip;
    usage_->mostly_falls_back = true;
  }
  if (failures_ < kFailuresWorthANote || failures_ * kAttemptsForEachFailure < attempts_ ||
      why.reason == vm::kOnlyInTheSandbox || why.instance == nullptr || why.line == 0 ||
      std::exchange(has_explained_, true))
    return;

  const TieredScript& script = *std::ranges::find(loaded_, why.instance, [](const Loaded& each) {
                                  return each.instance.get();
                                })->script;
  if (script.mode == Scripts::compiled && failures_in_a_row_ == failures_) {
    const std::string text =
        fmt::format("this cannot be compiled: it {}, or use --scripts auto", cause_of(why.reason));
    const InputError error = script.source.error(script.subject, Fault(text, why.line));
    throw NotCompilable(error.place(), error.what());
  }
  notify_once(fmt::format(
      "Note: much of this run falls back to Lua's own interpreter, which is far slower. "
      "Line {} of {} {}.",
      why.line, script.subject, cause_of(why.reason)));
}

void Runner::forget_warnings() {
  for (const Loaded& each : loaded_) each.instance->warned.clear();
}

bool Runner::skip() {
  --attempts_to_skip_;
  ++usage_->given_up;
  return false;
}

bool Runner::would_compile(double times_the_work) {
  return std::ranges::any_of(loaded_, [&](const Loaded& each) {
    return each.script->would_compile(times_the_work *
                                      static_cast<double>(each.instance->fuel_interpreted));
  });
}

void Runner::compile_for(double times_the_work) {
  for (const Loaded& each : loaded_) {
    const double ahead = times_the_work * static_cast<double>(each.instance->fuel_interpreted);
    each.script->compile_for(*each.instance, ahead);
  }
}

std::pair<std::shared_ptr<TieredScript>, int> Runner::present_line() {
  const std::scoped_lock lock(loading_);
  const vm::TValue* constants = std::atomic_ref(machine.constants).load(std::memory_order_relaxed);
  const int line = std::atomic_ref(machine.line).load(std::memory_order_relaxed);
  for (const Loaded& each : loaded_) {
    if (line != 0 && each.instance->constants.data() == constants) return {each.script, line};
  }
  return {};
}

}  // namespace alea::lua
