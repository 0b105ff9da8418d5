#include "python/src/call.hpp"

#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "cli/progress_bar.hpp"
#include "cli/result_writer.hpp"
#include "core/toml.hpp"
#include "engine/study/config_keys.hpp"
#include "python/src/values.hpp"

namespace alea::python {

namespace {

Names texts_from(const pybind11::list& list) {
  Names texts;
  texts.reserve(list.size());
  for (const pybind11::handle text : list) texts.push_back(text_from(text));
  return texts;
}

}  // namespace

// The inputs go round the parser, which would take a roll such as -d6 for a flag.
Call::Call(const pybind11::list& words, const pybind11::list& inputs, pybind11::handle config,
           const pybind11::list& changes) {
  Names arguments = texts_from(words);
  arguments.insert(arguments.end(), inputs.size(), "input");
  options_ = parse_command_line(arguments).options;
  options_.inputs = texts_from(inputs);
  refuse_overwriting(options_);
  if (!config.is_none()) {
    options_.config = pybind11::isinstance<pybind11::str>(config)
                          ? parse_toml(text_from(config), "config")
                          : value_from(config, {"config"});
  }
  set_changes(changes);
}

void Call::set_changes(const pybind11::list& changes) {
  options_.changes.values.clear();
  for (const pybind11::handle change : changes) {
    const Names key = texts_from(pybind11::list(change[pybind11::int_(0)]));
    const Place keyword = {key.at(0) + "="};
    options_.changes.values.emplace_back(key, value_from(change[pybind11::int_(1)], keyword));
  }
}

Names Call::script_functions() const {
  const GameType game = game_of(study_of(options_).configs.at(0));
  const auto& kinds = game.declaration.strategies;
  const auto script = std::ranges::find(kinds, "script", &StrategyKind::name);
  if (script != kinds.end()) return script->functions;
  throw InputError(game.declaration.name + " has no strategies of your own; seat one of its own");
}

void Call::set_strategies(std::map<int, pybind11::object> functions, pybind11::object table) {
  strategies_ = std::make_unique<Strategies>(std::move(functions), std::move(table));
}

void Call::with_engine(bool shows_progress, const std::function<void(Engine&)>& work) {
  const pybind11::gil_scoped_release released;
  ProgressBar bar(output_);
  Context context;
  context.stop = stop_.get_token();
  context.scripts = options_.scripts;
  context.on_message = [&](const std::string& line) {
    const std::scoped_lock lock(mutex_);
    output_ << printable(line) << '\n';
  };
  context.on_progress = [&](const Progress& progress) {
    const std::scoped_lock lock(mutex_);
    if (shows_progress) bar.show(progress);
  };
  if (strategies_) context.foreign_function = std::bind_front(&Strategies::ask, strategies_.get());
  const Context::Scope scope(&context);
  Engine engine(context, {options_.threads, options_.kernel});
  try {
    work(engine);
  } catch (const std::exception&) {
    if (!strategies_ || !strategies_->failure()) throw;
  }
  if (strategies_ && strategies_->failure()) std::rethrow_exception(strategies_->failure());
}

Result Call::run(bool shows_progress) {
  const Command& command = command_named(options_.command);
  Result result;
  with_engine(shows_progress, [&](Engine& engine) {
    result = unless_stopped(command.name, [&] { return command.run(options_, engine); });
    for (const std::string& failure : result.failures) notify("Warning: " + failure);
  });
  return result;
}

std::optional<GameTable> Call::each(bool shows_progress) {
  std::optional<GameTable> table;
  with_engine(shows_progress, [&](Engine& engine) { table = engine.each(study_of(options_)); });
  return table;
}

std::string Call::page(Result result) {
  with_engine(false, [&](Engine& engine) { engine.add_page_data(result); });
  return render(result, Format::html);
}

std::string Call::take_output() {
  const std::scoped_lock lock(mutex_);
  std::string text = output_.str();
  output_.str("");
  return text;
}

}  // namespace alea::python
