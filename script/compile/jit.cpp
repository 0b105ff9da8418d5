#include "script/compile/jit.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/context.hpp"
#include "core/digest.hpp"

namespace alea::compile {
namespace {

// What compiling costs, in the fuel that the interpreter would burn meanwhile.
constexpr double kFuelToStartACompiler = 3e7;
constexpr double kFuelToCompileAnInstruction = 3e5;

// 128 bits, so that no two programs ever meet.
std::string long_digest(const std::string& text) {
  return Digest().add_all(text).text() + Digest().add(1).add_all(text).text();
}

// All that the C can depend on, with any feedback. The C with none may leave functions out.
std::string listing_of(const vm::Program& program) {
  std::string text;
  const auto add = [&](auto... numbers) {
    ((text += fmt::format("{} ", static_cast<std::int64_t>(numbers))), ...);
  };
  const auto add_operand = [&](vm::Operand operand) { add(operand.is_constant, operand.index); };
  for (const auto& [value, is_literal] : program.constants) {
    add(is_literal, is_literal || value.tag != vm::kTrue ? value.tag : std::uint32_t{vm::kFalse},
        is_literal && value.tag == vm::kInteger ? value.bits : 0);
  }
  for (const vm::Code& code : program.codes) {
    text += '\n';
    add(code.instructions.size(), code.registers, code.parameters, code.results, code.is_direct,
        code.first_site);
    for (const vm::Instruction& step : code.instructions) {
      add(step.op, step.sense, step.line, step.to, step.target, step.index, step.count);
      for (const vm::Operand operand : {step.a, step.b, step.c}) add_operand(operand);
    }
    std::ranges::for_each(code.arguments, add_operand);
  }
  return text;
}

template <class T>
const T* array_in(const SharedLibrary& library, const char* symbol) {
  return static_cast<const T*>(dlsym(library.get(), symbol));
}

}  // namespace

std::shared_ptr<Jit> Jit::of(const vm::Program& program, Lines lines) {
  struct Known {
    std::mutex mutex;
    std::map<std::string, std::shared_ptr<Jit>> by_digest;
  };
  const std::string digest = long_digest(listing_of(program) + c_source(program, {}, lines));
  const auto known = Context::shared<Known>();
  const std::scoped_lock lock(known->mutex);
  std::shared_ptr<Jit>& jit = known->by_digest[digest];
  if (!jit) jit = std::make_shared<Jit>(digest, lines);
  return jit;
}

const CCompiler& Jit::compiler() { return compiler_ ? *compiler_ : compiler_.emplace(); }

// The feedback is no part of a key: code that was compiled with any feedback gives right results.
std::string Jit::key(bool has_feedback) {
  return long_digest(
      fmt::format("{} {} {} {}", ALEA_VERSION, digest_, compiler().identity(), has_feedback));
}

void Jit::adopt(SharedLibrary library, bool has_feedback) {
  if (!library) return;
  if (has_feedback) {
    const auto* compiled = array_in<std::uint32_t>(library, kFeedbackSymbol);
    feedback_compiled_.assign(compiled, compiled + feedback_.size());
    std::ranges::transform(feedback_, feedback_compiled_, feedback_.begin(), std::bit_or());
  }
  libraries_.push_back(std::move(library));
  fuel_interpreted_ = 0;
}

bool Jit::pays(const vm::Program& program, double fuel) {
  return fuel > kFuelToStartACompiler + (kFuelToCompileAnInstruction * program.sites);
}

bool Jit::lacks_code() {
  const std::scoped_lock lock(mutex_);
  return libraries_.empty() && !has_failed_;
}

// The other threads go on interpreting meanwhile.
void Jit::compile(const vm::Program& program, std::unique_lock<std::mutex>& lock) {
  const bool has_feedback = std::ranges::any_of(feedback_, std::identity());
  const std::string name = key(has_feedback);
  const std::string source = c_source(program, has_feedback ? feedback_ : Feedback(), lines_);
  const CCompiler& own_compiler = compiler();
  const CodeCache cache;
  SharedLibrary library = has_feedback ? nullptr : cache.find(name);
  is_compiling_ = true;
  lock.unlock();
  const auto finish = [&] {
    lock.lock();
    is_compiling_ = false;
    compiled_.notify_all();
  };
  try {
    if (!library) library = cache.build(name, source, own_compiler);
  } catch (...) {
    finish();
    throw;
  }
  finish();
  adopt(std::move(library), has_feedback);
}

bool Jit::update(vm::Instance& instance, double fuel_ahead, bool must) {
  const vm::Program& program = *instance.program;
  std::unique_lock lock(mutex_);
  feedback_.resize(program.sites);
  std::ranges::transform(feedback_, instance.feedback, feedback_.begin(), std::bit_or());
  fuel_interpreted_ += static_cast<double>(instance.fuel_interpreted - instance.fuel_reported);
  if (must) compiled_.wait(lock, [&] { return !is_compiling_ || !libraries_.empty(); });

  const auto is_due = [&] {
    if (is_compiling_ || (has_failed_ && !must)) return false;
    if (libraries_.empty()) return must || pays(program, fuel_interpreted_ + fuel_ahead);
    return feedback_ != feedback_compiled_ && pays(program, fuel_interpreted_);
  };
  try {
    if (!std::exchange(has_searched_cache_, true)) adopt(CodeCache().find(key(true)), true);
    if (is_due()) compile(program, lock);
  } catch (const CannotCompile& why) {
    if (must) throw;
    if (is_due()) {
      has_failed_ = true;
      notify_once(
          fmt::format("Note: scripts would run several times as fast if they were "
                      "compiled, but {}.",
                      why.what()));
    }
  }
  if (libraries_.empty()) return false;

  const auto* entries = array_in<vm::Entry>(libraries_.back(), kEntriesSymbol);
  for (std::size_t i = 0; i < program.codes.size(); ++i) {
    if (entries[i] != nullptr) instance.lua_functions[i].entry = entries[i];
  }
  return true;
}

}  // namespace alea::compile
