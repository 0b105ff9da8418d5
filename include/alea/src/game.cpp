// A game written in C++, as the engine takes any game of the user's own.
#include <fmt/format.h>

#include <cstring>

#include "games/custom/custom.hpp"
#include "games/games.hpp"
#include "include/alea/alea.hpp"
#include "include/alea/src/added_games.hpp"

namespace alea {
namespace {

struct Written {
  Game<void*> game;
  std::size_t state_size;
  std::function<void(void*, Play&)> start;
};

}  // namespace

struct detail::Playing {
  Step& step;
  const GameTerms& terms;
  const Value& rules;
  int seats;
};

namespace {

class CppModel final : public GameModel {
 public:
  CppModel(std::shared_ptr<const Written> written, Value rules, int seats)
      : written_(std::move(written)), rules_(std::move(rules)), seats_(seats) {}

  void play(Step& step) const override {
    const Game<void*>& game = written_->game;
    detail::Playing playing{step, game.terms, rules_, seats_};
    Play play(playing);
    void* state = aligned_state(step);
    try {
      step.from().empty() ? written_->start(state, play) : game.step(state, play);
    } catch (const InputError&) {
      throw;
    } catch (const Interrupted&) {
      throw;
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::exception& misuse) {
      const std::string from = to_string(flattened(value_of(step.from())));
      throw InputError(fmt::format("the game {}{}: {}", in_quotes(game.terms.name),
                                   from.empty() ? "" : ", in the step from " + from,
                                   misuse.what()));
    }
  }

  Value value_of(std::string_view state) const override {
    Value fields;
    if (state.empty()) return fields;
    std::vector<std::max_align_t> aligned(1 + (state.size() / sizeof(std::max_align_t)));
    std::memcpy(aligned.data(), state.data(), state.size());
    for (const auto& [name, value] : written_->game.describe(aligned.data()))
      fields.set(name, value);
    return fields;
  }

  bool is_sandboxed() const override { return false; }

 private:
  // The step works on step.state itself. A string this long is on the heap, and so is aligned.
  void* aligned_state(Step& step) const {
    if (step.state.capacity() < sizeof(std::string)) step.state.reserve(sizeof(std::string));
    step.from().empty() ? step.state.assign(written_->state_size, 0)
                        : step.state.append(step.from());
    return step.state.data();
  }

  std::shared_ptr<const Written> written_;
  Value rules_;
  int seats_;
};

class CppOptions final : public Options {
 public:
  CppOptions(const Names& given, Step& playing)
      : Options(std::ssize(given)), names(given), step(playing) {}

  Value value(int position) const override { return names[position]; }
  std::string state() const override { return step.from().empty() ? "" : step.state; }

  const Names& names;
  Step& step;
};

// A strategy in C++ plays only its own game, so it is given that game's own options and state.
CustomChooser chooser_of(const Game<void*>::Strategy& strategy) {
  return [strategy](const Question& question, Rng& /*rng*/) {
    const auto& offered = static_cast<const CppOptions&>(question.options);
    const Names& options = offered.names;
    const std::size_t taken =
        strategy.choose(offered.step.state.data(), question.seat + 1, options);
    if (taken < options.size()) return static_cast<int>(taken);
    throw RuleError(fmt::format("the strategy {} returned {}; return a position from 0 to {}",
                                in_quotes(strategy.name), taken, options.size() - 1));
  };
}

int checked_whole(const char* name, int value, Whole range) {
  return static_cast<int>(std::get<std::int64_t>(check({name, range}, value).data));
}

void refuse_taken(const char* what, const std::string& name, const Names& taken) {
  if (!find_name(name, taken)) return;
  throw InputError(
      fmt::format("there is a {} {} already; give this one another name", what, in_quotes(name)));
}

static_assert(Better{GameMetric::neither} == Better::neither &&
              Better{GameMetric::higher} == Better::higher &&
              Better{GameMetric::lower} == Better::lower);

CustomDefinition definition_of(const std::shared_ptr<const Written>& written) {
  const GameTerms& terms = written->game.terms;
  const int seats = checked_whole("seats", terms.seats, {1, kMostCustomSeats});
  CustomDefinition definition = {.name = terms.name,
                                 .summary = terms.summary,
                                 .seats = {seats, seats, seats},
                                 .has_choices = terms.has_choices,
                                 .identity = terms.name,
                                 .model = [written](const Value& rules, int seated) {
                                   return std::make_shared<CppModel>(written, rules, seated);
                                 }};
  for (const GameRule& rule : terms.rules) {
    refuse_taken("rule", rule.name, names_of(definition.rules));
    definition.rules.push_back({rule.name, Whole{rule.least, rule.most}, rule.usual, rule.help});
    check(definition.rules.back(), rule.usual);
  }
  for (const GameMetric& metric : terms.metrics) {
    definition.metrics.push_back({metric.name, metric.help, static_cast<Better>(metric.better),
                                  metric.by_seat, metric.negative,
                                  checked_whole("decimals", metric.decimals, {0, kMostDecimals}),
                                  checked_whole("up_to", metric.up_to, {0, kLongestDistribution})});
  }
  check_metrics(definition.metrics, {});
  for (const auto& strategy : written->game.strategies) {
    refuse_taken("strategy", strategy.name, names_of(declaration_of(definition).strategies));
    definition.strategies.push_back({strategy.name, strategy.help, chooser_of(strategy)});
  }
  return definition;
}

}  // namespace

void detail::add_game(const Game<void*>& game, std::size_t state_size,
                      std::function<void(void*, Play&)> start) {
  try {
    const auto written = std::make_shared<Written>(Written{game, state_size, std::move(start)});
    keep_added_game(custom_game(definition_of(written), game.terms.name));
  } catch (const InputError& error) {
    throw Error(error.what());
  }
}

std::int64_t Play::rule(std::string_view name) const {
  const Value* value = playing_.rules.find(name);
  if (value == nullptr) throw RuleError(unknown_name("rule", name, names_of(playing_.terms.rules)));
  return std::get<std::int64_t>(value->data);
}

int Play::seats() const { return playing_.seats; }

int Play::roll(int sides) { return playing_.step.roll(Items(sides)); }

std::vector<int> Play::roll_dice(int count, int sides) {
  const std::span<const int> hand = playing_.step.roll_dice(count, Items(sides));
  return {hand.begin(), hand.end()};
}

void Play::roll_into(std::span<int> faces, int sides) {
  std::size_t next = 0;
  for (const int face : playing_.step.roll_dice(std::ssize(faces), Items(sides)))
    faces[next++] = face;
}

std::size_t Play::choose(int seat, const std::vector<std::string>& options) {
  if (!playing_.terms.has_choices)
    throw RuleError("choose() needs has_choices = true in the terms");
  return playing_.step.choose(seat, CppOptions(options, playing_.step));
}

void Play::record(std::string_view metric, double amount, std::optional<int> seat) {
  playing_.step.record(playing_.step.metric_named(metric), amount, seat);
}

void Play::win(std::optional<int> seat) { playing_.step.win(seat); }
void Play::lose(std::optional<int> seat) { playing_.step.lose(seat); }
void Play::finish() { playing_.step.finish(); }

}  // namespace alea
