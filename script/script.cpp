#include "script/script.hpp"

#include <fmt/format.h>
#include <lua.hpp>
#include <oneapi/tbb/enumerable_thread_specific.h>

#include <unordered_map>

#include "core/context.hpp"
#include "script/source.hpp"
#include "script/values.hpp"

namespace alea {
namespace {

// For each thread; about 30 MB.
constexpr std::size_t kMostCached = 200'000;
constexpr std::size_t kMostFields = 32;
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

using FieldMask = std::array<bool, kMostFields>;

FieldMask shown_to(const Script& script, Script::Fields fields) {
  if (fields.size() > kMostFields) throw std::logic_error("a situation has too many fields");
  FieldMask shown{};
  std::ranges::transform(fields, shown.begin(),
                         [&](auto& field) { return script.sees(field.name); });
  return shown;
}

}  // namespace

struct Script::Shared {
  struct PerThread {
    std::optional<lua::Sandbox> sandbox;
    std::unordered_map<std::string, std::any> answers;
    std::string key;
  };

  Shared(const Strategy& strategy, Shown shown, const Value& given)
      : subject("strategy " + in_quotes(strategy.name)),
        source(source_of(strategy)),
        words(shown == Shown::if_it_could_be_read ? source.words() : source.fields()),
        walks_tables(shown == Shown::if_it_could_be_read &&
                     (words.contains("pairs") || words.contains("next"))),
        globals{given} {
    const Value& params = strategy.settings.at("params");
    refuse_misspelt_params(params, source);
    remark_on_unread_params(params, source);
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
  void call(const char* function, const auto& push, const auto& where, const auto& read) {
    lua::Sandbox& own = sandbox();
    try {
      own.run([&](lua_State* lua) {
        own.push_global(function);
        if (!lua_isfunction(lua, -1)) {
          throw lua::Fault(fmt::format("it has no such function; add `function {}(s)`", function));
        }
        own.call(push(lua));
        read(lua);
      });
    } catch (const lua::Fault& fault) {
      throw source.error(subject, fault, fmt::format(", in {}(s) at {}", function, where()));
    }
    for (const lua::Warning& warning : own.new_warnings())
      notify_once(fmt::format("Warning: line {} of {} {}.", warning.line, subject, warning.text()));
  }

  std::string subject;
  lua::Source source;
  std::set<std::string, std::less<>> words;
  bool walks_tables;
  lua::Globals globals;
  tbb::enumerable_thread_specific<PerThread> threads;
};

StrategyKind script_kind(std::string help, std::string example) {
  std::vector<Parameter> settings = {
      {"file", TextFile{}, {}, "the Lua file, relative to the config"},
      {"source", Text{}, {}, "the Lua itself, in place of a file"},
      {"params", Nested{}, Value(), "what the script sees as `params`"}};
  return {"script", "your own, in Lua: " + std::move(help), std::move(settings),
          std::move(example)};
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

bool Script::sees(std::string_view field) const {
  return shared_->walks_tables || shared_->words.contains(field);
}

std::any Script::cached_call(const char* function, Fields fields, const Reader& read) const {
  const FieldMask shown = shown_to(*this, fields);
  Shared::PerThread& own = shared_->threads.local();
  lua::Situation{fields, shown}.append_key(own.key.assign(function));
  if (const auto known = own.answers.find(own.key); known != own.answers.end())
    return known->second;

  std::any choice = call(function, fields, read);
  if (own.answers.size() < kMostCached) own.answers.emplace(own.key, choice);
  return choice;
}

std::any Script::call(const char* function, Fields fields, const Reader& read) const {
  const FieldMask shown = shown_to(*this, fields);
  const lua::Situation situation{fields, shown};
  const auto push = [&](lua_State* lua) {
    situation.push(lua);
    return 1;
  };
  std::any choice;
  shared_->call(
      function, push, [&] { return situation.text(); },
      [&](lua_State* lua) { choice = read(lua::top_value(lua)); });
  return choice;
}

int Script::ask_on_the_stack(const char* function, const OnStack& push,
                             const std::function<std::string()>& where, const OnStack& read) const {
  int choice = 0;
  shared_->call(function, push, where, [&](lua_State* lua) { choice = read(lua); });
  return choice;
}

void Script::warn_of_misspelt(const lua::Vocabulary& vocabulary) const {
  const Value& params = *shared_->globals.values.find("params");
  for (const std::string& finding : lua::misspelt_names(shared_->source, params, vocabulary))
    notify_once(fmt::format("Warning: in {}, {}.", shared_->subject, finding));
}

void refuse_answer(const Script::Answer& answer, const std::string& cure) {
  std::string text = answer ? to_string(*answer) : "nothing";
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
