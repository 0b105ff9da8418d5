// A strategy written in Lua.
#pragma once

#include <any>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>

#include "core/declaration.hpp"
#include "script/mixing.hpp"
#include "script/sandbox.hpp"
#include "script/situation.hpp"
#include "script/spelling.hpp"

namespace alea {

namespace lua {
class Runner;
class TieredScript;
}  // namespace lua

// The kind "script". `help` names its functions, each as NAME(s...), and `example` is such a
// script.
StrategyKind script_kind(const std::string& help, std::string example);

// Copies share their data, and any number of threads may use them: each thread gets its own sandbox
// and its own cache of answers.
class Script {
 public:
  using Answer = std::optional<Value>;  // nothing for nil
  using Fields = std::initializer_list<lua::Field>;

  // Which fields a script is shown. The second is stricter, for games where one more field means
  // far more situations: a comment, a variable's name or a use of `pairs` does not count as reading
  // it.
  enum class Shown : std::uint8_t { if_it_could_be_read, if_written_as_a_field };

  // Refuses a script that does not load, or that defines none of these functions. It sees `globals`
  // besides its params.
  Script(const Strategy& strategy, const Names& functions, Shown shown = Shown::if_it_could_be_read,
         const Value& globals = {});

  bool defines(const char* function) const;
  // Whether the function can read more than so many arguments.
  bool takes_more_than(const char* function, int arguments) const;
  // Whether it may call roll() or chance().
  bool mixes() const;
  // A script is shown only the fields that it names, so its answers cannot depend on the others.
  bool sees(std::string_view field) const;

  // What `function(s)` answers, as `read` turns it into a choice. `read` refuses an illegal answer
  // with refuse_answer(). `function` is a literal, and always has the same fields.
  template <class Read>
  auto ask(const char* function, Fields fields, Rng& rng, const Read& read) const {
    using Choice = decltype(read(Answer()));
    lua::Draws draws(rng);
    return std::any_cast<Choice>(
        cached_call(function, lua::Situation(fields), draws, std::cref(read)));
  }

  // The same, for a game whose situations seldom come again. Only slow answers are cached.
  template <class Read>
  auto ask(const char* function, const lua::Situation& situation, Rng& rng,
           const Read& read) const {
    using Choice = decltype(read(Answer()));
    lua::Draws draws(rng);
    try {
      if (const Answer* answer = quick_answer(function, situation, draws)) return read(*answer);
    } catch (const lua::Fault&) {  // NOLINT(bugprone-empty-catch): the sandbox finds its line
    }
    return std::any_cast<Choice>(cached_call(function, situation, draws, std::cref(read)));
  }

  // For a caller that runs it on a machine itself. Null if only the sandbox may run it.
  const std::shared_ptr<lua::TieredScript>& tiered() const { return tiered_; }
  // This thread's own.
  lua::Runner& runner() const;

  // For a function that takes any values. `push` puts them on Lua's stack and says how many they
  // are, `where` names the situation for an error, and `read` finds the answer on top of the stack.
  using OnStack = std::function<int(lua_State*)>;
  int ask_on_the_stack(const char* function, lua::Draws& draws, const OnStack& push,
                       const std::function<std::string()>& where, const OnStack& read) const;

  void warn_of_misspelt(const lua::Vocabulary& vocabulary) const;

 private:
  void refuse_misspelt_function(const Names& functions, const Names& missing) const;

  struct Shared;
  using Reader = std::function<std::any(const Answer&)>;
  const Answer* quick_answer(const char* name, const lua::Situation& situation,
                             lua::Draws& draws) const;
  std::any cached_call(const char* name, const lua::Situation& situation, lua::Draws& draws,
                       const Reader& read) const;

  std::shared_ptr<Shared> shared_;
  std::shared_ptr<lua::TieredScript> tiered_;
};

// `cure` says what a legal answer is.
[[noreturn]] void refuse_answer(const Script::Answer& answer, const std::string& cure);

bool read_flag(const Script::Answer& answer);
std::optional<double> number_in(const Script::Answer& answer);
// The position of the answer among the words.
std::size_t read_word(const Script::Answer& answer, const Names& words);

}  // namespace alea
