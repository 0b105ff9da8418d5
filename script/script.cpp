#include "script/script.hpp"

#include <fmt/format.h>
#include <lua.hpp>

#include <bit>
#include <unordered_map>

#include "core/context.hpp"
#include "core/per_thread.hpp"
#include "script/foreign.hpp"
#include "script/host_state.hpp"
#include "script/lazy_situation.hpp"
#include "script/source.hpp"
#include "script/tiers.hpp"
#include "script/values.hpp"
#include "script/vm_values.hpp"

namespace alea {
namespace {

// For each thread; about 30 MB.
constexpr std::size_t kMostCached = 200'000;
// A call that burns more takes longer than a look in the cache.
constexpr std::int64_t kFuelOfASlowCall = 2000;
constexpr std::size_t kLongestAnswerShown = 80;

lua::Source source_of(const Strategy& strategy) {
  const Settings& settings = strategy.settings;
  if (settings.has("file") == settings.has("source")) {
    settings.refuse("source", fmt::format("the strategy {} needs its Lua in one place: give either "
                                          "file = \"mine.lua\" or source = '''...'''",
                                          in_quotes(strategy.name)));
  }
  return lua::Source(settings.at(settings.has("file") ? "file" : "source"));
}

// A parameter that the script spells another way would change nothing, and nobody would know.
void refuse_misspelt_params(const Value& params, const lua::Source& source) {
  refuse_repeated_keys(params);
  const Names words = lua::words_in(source.text());
  Names read;
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (words[i - 1] == "params") read.push_back(words[i]);
  }
  for (const Value& param : params.entries()) {
    const auto meant = nearest_name(param.key, read);
    if (!meant || std::ranges::count(words, param.key) > 0) continue;
    throw InputError(param.key_place,
                     fmt::format("the config gives {}, and the script reads params.{}; spell the "
                                 "two alike",
                                 in_quotes(param.key), *meant));
  }
}

// Not an error, since the line that reads one may be commented out for a while.
void remark_on_unread_params(const Value& params, const lua::Source& source) {
  if (source.uses("pairs") || source.uses("next") ||
      source.text().find("params[") != std::string::npos)
    return;
  const auto fields = source.fields();
  for (const Value& param : params.entries()) {
    if (fields.contains(param.key)) continue;
    notify_once(fmt::format("Note: no line of the script reads params.{}, so it changes nothing.",
                            param.key));
  }
}

lua::Fault with_advice(const lua::Fault& fault) {
  const std::string why = fault.what();
  const bool wants_dice = why.ends_with("(global 'draw')") || why.ends_with("(global 'roll_dice')");
  return wants_dice ? lua::Fault(why + "; a strategy may call only roll() and chance()", fault.line)
                    : fault;
}

std::string text_of(const Script::Answer& answer) {
  return answer ? to_string(*answer) : "nothing";
}

}  // namespace

struct Script::Shared {
  // One of the script's functions, on one thread.
  struct Function {
    const char* name;
    lua::ShownFields shown = 0;
    vm::Instance* instance = nullptr;  // these three are for the machine
    vm::TValue value{};
    std::optional<lua::LazySituation> situation;
    bool is_slow = false;
  };

  struct Own {
    std::optional<lua::Sandbox> sandbox;
    std::optional<lua::Runner> runner;
    std::vector<std::unique_ptr<Function>> functions;
    std::unordered_map<std::string, std::any> answers;
    std::string key;
    Answer answer = Value();  // the machine's last
    std::uint64_t calls_on_the_machine = 0;
    bool has_given_up = false;  // on the present call
  };

  Shared(const Strategy& strategy, Shown shown, const Value& given)
      : subject("strategy " + in_quotes(strategy.name)),
        source(source_of(strategy)),
        words(shown == Shown::if_it_could_be_read ? source.words() : source.fields()),
        walks_tables(shown == Shown::if_it_could_be_read &&
                     (words.contains("pairs") || words.contains("next"))),
        globals{.values = given, .functions = lua::mixing_functions(source)} {
    const Value& params = strategy.settings.at("params");
    refuse_misspelt_params(params, source);
    remark_on_unread_params(params, source);
    if (lua::is_foreign(source)) globals.functions.push_back(lua::foreign_call());
    globals.values.set("params", params);
    for (const std::string& word : lua::words_in(to_string(params))) words.insert(word);
  }

  lua::Sandbox& sandbox() {
    std::optional<lua::Sandbox>& own = threads.local().sandbox;
    try {
      return own ? *own : own.emplace(source.text(), globals);
    } catch (const lua::Fault& fault) {
      throw source.error(subject, fault);
    }
  }

  // `push` puts the arguments on the stack, and says how many they are.
  void call(const char* function, lua::Draws& draws, const auto& push, const auto& where,
            const auto& read) {
    lua::Sandbox& own = sandbox();
    try {
      own.run([&](lua_State* lua) {
        lua::HostState::of(lua).host = draws.rewound();
        own.push_global(function);
        if (!lua_isfunction(lua, -1)) {
          throw lua::Fault(fmt::format("it has no such function; add `function {}(s)`", function));
        }
        own.call(push(lua));
        read(lua);
      });
    } catch (const lua::Fault& fault) {
      if (draws.thrown) std::rethrow_exception(draws.thrown);
      if (lua::is_foreign(source))  // its lines are not the user's
        throw InputError(fmt::format("{}, at {}: {}", subject, where(), fault.what()));
      throw source.error(subject, with_advice(fault),
                         fmt::format(", in {}(s) at {}", function, where()));
    }
    for (const lua::Warning& warning : own.new_warnings())
      notify_once(fmt::format("Warning: line {} of {} {}.", warning.line, subject, warning.text()));
  }

  bool sees(std::string_view field) const { return walks_tables || words.contains(field); }

  static lua::Runner& runner_of(Own& own) {
    return own.runner ? *own.runner : own.runner.emplace();
  }

  Function& function_named(Own& own, const char* name, const lua::Situation& situation) {
    for (const auto& known : own.functions) {
      if (known->name == name) return *known;
    }
    return add_function(own, name, situation.fields);
  }

  [[gnu::noinline]] Function& add_function(Own& own, const char* name,
                                           std::span<const lua::Field> fields) {
    if (fields.size() > lua::kMostShownFields)
      throw std::logic_error("a situation has too many fields");
    Function& function = *own.functions.emplace_back(std::make_unique<Function>(name));
    for (std::size_t i = 0; i < fields.size(); ++i)
      function.shown |= lua::ShownFields{sees(fields[i].name)} << i;
    if (!tiered) return function;
    vm::Machine& machine = runner_of(own).machine;
    function.instance = &runner_of(own).instance_of(tiered);
    function.value = function.instance->global(machine, name);
    if (!function.situation.emplace(machine, fields, function.shown).is_usable())
      function.situation.reset();
    tiered->compile_for(*function.instance, 0);
    return function;
  }

  void ask_sandbox(const Function& function, const lua::Situation& situation, lua::Draws& draws,
                   const auto& read) {
    const auto push = [&](lua_State* lua) {
      situation.push(lua, function.shown);
      return 1;
    };
    call(
        function.name, draws, push, [&] { return situation.text(); },
        [&](lua_State* lua) { read(lua::top_value(lua)); });
  }

  // Null if it gives up.
  const Answer* ask_machine(Own& own, Function& function, const lua::Situation& situation,
                            lua::Draws& draws) {
    if (!function.situation || !own.runner || !own.answer) return nullptr;
    vm::Machine& machine = own.runner->machine;
    const Answer* answer = nullptr;
    own.has_given_up = !own.runner->attempt([&] {
      machine.clear();
      machine.draws = draws.rewound();
      const vm::TValue s = function.situation->table_for(machine, situation);
      const vm::TValue result = machine.run(*function.instance, function.value, {&s, 1});
      answer = result.tag <= vm::kTrue ? &simple_answers[result.tag] : &own.answer;
      if (result.tag > vm::kTrue) lua::from_machine(machine, result, *own.answer);
    });
    if (own.has_given_up) return nullptr;
    function.is_slow = machine.has_burnt(kFuelOfASlowCall);
    if (std::has_single_bit(++own.calls_on_the_machine))
      check_answer(*answer, function, situation, draws);
    return answer;
  }

  [[gnu::noinline]] void check_answer(const Answer& answer, const Function& function,
                                      const lua::Situation& situation, lua::Draws& draws) {
    std::string in_lua;
    ask_sandbox(function, situation, draws, [&](const Answer& own) { in_lua = text_of(own); });
    if (in_lua != text_of(answer))
      lua::refuse_disagreement(subject,
                               fmt::format("in {}(s) at {}", function.name, situation.text()));
  }

  std::string subject;
  lua::Source source;
  std::set<std::string, std::less<>> words;
  bool walks_tables;
  lua::Globals globals;
  std::array<Answer, 3> simple_answers = {std::nullopt, false, true};  // by tag
  PerThread<Own> threads;
  std::shared_ptr<lua::TieredScript> tiered;
};

StrategyKind script_kind(const std::string& help, std::string example) {
  std::vector<Parameter> settings = {
      {"file", TextFile{}, {}, "the Lua file, relative to the config"},
      {"source", Text{}, {}, "the Lua itself, in place of a file"},
      {"params", Nested{}, Value(), "what the script sees as `params`"}};
  Names functions;
  for (const std::string& word : split(help, ' ')) {
    if (const std::size_t open = word.find("(s"); open != std::string::npos)
      functions.push_back(word.substr(0, open));
  }
  return {"script", "your own, in Lua: " + help, std::move(settings), std::move(example),
          functions};
}

Script::Script(const Strategy& strategy, const Names& functions, Shown shown, const Value& globals)
    : shared_(std::make_shared<Shared>(strategy, shown, globals)) {
  Names missing;
  Names calls;
  for (const std::string& function : functions) {
    if (!defines(function.c_str())) missing.push_back(function);
    calls.push_back(function + "(s)");
  }
  if (missing.size() < functions.size()) {
    refuse_misspelt_function(functions, missing);
    if (lua::is_foreign(shared_->source)) return;
    tiered_ = shared_->tiered = lua::TieredScript::of(shared_->sandbox(), shared_->source,
                                                      shared_->subject, lua::mixing_natives());
    return;
  }
  throw shared_->source.error(
      shared_->subject,
      lua::Fault(fmt::format("it defines no function {}; start one with `function {}`, not `local`",
                             join_last(calls, "or"), calls[0])));
}

// Where a script may leave a function out, one that it misspells would silently never be asked.
void Script::refuse_misspelt_function(const Names& functions, const Names& missing) const {
  const Names words = lua::words_in(shared_->source.text());
  for (std::size_t i = 1; i < words.size() && !missing.empty(); ++i) {
    if (words[i - 1] != "function" || std::ranges::count(functions, words[i]) > 0) continue;
    const auto meant = nearest_name(words[i], missing);
    if (!meant || std::ranges::count(words, words[i]) > 1 || !defines(words[i].c_str())) continue;
    throw shared_->source.error(
        shared_->subject,
        lua::Fault(
            fmt::format("nothing calls its function {}; did you mean {}(s)? If not, remove it",
                        words[i], *meant)));
  }
}

bool Script::defines(const char* function) const {
  lua::Sandbox& sandbox = shared_->sandbox();
  bool defined = false;
  sandbox.run([&](lua_State* lua) {
    sandbox.push_global(function);
    defined = lua_isfunction(lua, -1);
  });
  return defined;
}

bool Script::takes_more_than(const char* function, int arguments) const {
  lua::Sandbox& sandbox = shared_->sandbox();
  lua_Debug about{};
  sandbox.run([&](lua_State* lua) {
    sandbox.push_global(function);
    lua_getinfo(lua, ">u", &about);
  });
  return about.nparams > arguments || about.isvararg != 0;
}

bool Script::mixes() const { return !lua::mixing_functions(shared_->source).empty(); }

bool Script::sees(std::string_view field) const { return shared_->sees(field); }

lua::Runner& Script::runner() const { return Shared::runner_of(shared_->threads.local()); }

const Script::Answer* Script::quick_answer(const char* name, const lua::Situation& situation,
                                           lua::Draws& draws) const {
  Shared::Own& own = shared_->threads.local();
  Shared::Function& function = shared_->function_named(own, name, situation);
  return function.is_slow ? nullptr : shared_->ask_machine(own, function, situation, draws);
}

std::any Script::cached_call(const char* name, const lua::Situation& situation, lua::Draws& draws,
                             const Reader& read) const {
  Shared::Own& own = shared_->threads.local();
  Shared::Function& function = shared_->function_named(own, name, situation);
  const bool has_given_up = std::exchange(own.has_given_up, false);
  situation.append_key(own.key.assign(name), function.shown);
  if (const auto known = own.answers.find(own.key); known != own.answers.end())
    return known->second;

  std::any choice;
  try {
    const Answer* answer =
        has_given_up ? nullptr : shared_->ask_machine(own, function, situation, draws);
    if (answer != nullptr) choice = read(*answer);
  } catch (const lua::Fault&) {  // NOLINT(bugprone-empty-catch): the sandbox finds its line
  }
  own.has_given_up = false;
  if (!choice.has_value())
    shared_->ask_sandbox(function, situation, draws,
                         [&](const Answer& answer) { choice = read(answer); });
  if (!draws.any() && own.answers.size() < kMostCached) own.answers.emplace(own.key, choice);
  return choice;
}

int Script::ask_on_the_stack(const char* function, lua::Draws& draws, const OnStack& push,
                             const std::function<std::string()>& where, const OnStack& read) const {
  int choice = 0;
  shared_->call(function, draws, push, where, [&](lua_State* lua) { choice = read(lua); });
  return choice;
}

void Script::warn_of_misspelt(const lua::Vocabulary& vocabulary) const {
  const Value& params = *shared_->globals.values.find("params");
  for (const std::string& finding : lua::misspelt_names(shared_->source, params, vocabulary))
    notify_once(fmt::format("Warning: in {}, {}.", shared_->subject, finding));
}

void refuse_answer(const Script::Answer& answer, const std::string& cure) {
  std::string text = text_of(answer);
  if (text.starts_with('[')) text = "{" + text.substr(1, text.size() - 2) + "}";
  if (text.size() > kLongestAnswerShown) text = in_quotes(text);
  throw lua::Fault(fmt::format("it returned {}; {}", text, cure));
}

bool read_flag(const Script::Answer& answer) {
  const bool* flag = answer ? answer->as<bool>() : nullptr;
  if (flag == nullptr) refuse_answer(answer, "return true or false");
  return *flag;
}

std::optional<double> number_in(const Script::Answer& answer) {
  return answer ? answer->number() : std::nullopt;
}

std::size_t read_word(const Script::Answer& answer, const Names& words) {
  const auto* word = answer ? answer->as<std::string>() : nullptr;
  if (const auto found = word != nullptr ? find_name(*word, words) : std::nullopt) return *found;
  Names quoted;
  for (const std::string& each : words) quoted.push_back(fmt::format("\"{}\"", each));
  refuse_answer(answer, "return " + join_last(quoted, "or"));
}

}  // namespace alea
