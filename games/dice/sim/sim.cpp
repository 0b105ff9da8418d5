// A step is one die. Its draw is as wide as the least common multiple of all the roll's dice, or
// where that would not fit a word, each die takes a word of its own.
#include "games/dice/sim/sim.hpp"

#include <fmt/format.h>

#include <map>
#include <numeric>

#include "games/dice/sim/roller.hpp"

namespace alea::sim {
namespace {

using SharedRoll = std::shared_ptr<const notation::Notation>;

std::optional<Draw> draw_for(const notation::Notation& roll) {
  constexpr std::int64_t kWidest = std::int64_t{1} << 30U;
  std::int64_t width = 1;
  for (const notation::Operation& operation : roll.operations) {
    if (operation.op == notation::Operator::pool)
      width = std::lcm<std::int64_t>(width, operation.pool.sides);
    if (width > kWidest) return std::nullopt;
  }
  return Draw(static_cast<std::uint32_t>(width));
}

class RollSampler final : public Sampler {
 public:
  RollSampler(SharedRoll roll, std::vector<Variable> variables)
      : Sampler(std::move(variables)), roll_(std::move(roll)), draw_(draw_for(*roll_)) {}

  Kernel kernel() const override { return Kernel::direct; }

  void play(std::uint64_t seed, Range games, Batch& batch) const override {
    batch.reset(games.size());
    const Streams streams(seed, Streams::kDice);
    Roller roller(*roll_);
    for (std::size_t lane = 0; lane < games.size(); ++lane) {
      if (draw_) {
        StepWords words(streams, games.begin + lane, *draw_);
        roll(roller, [&](int sides) {
          std::uint32_t word = words.next();
          return static_cast<int>(take_digit(word, static_cast<std::uint32_t>(sides)));
        });
      } else {
        AuxiliaryStream words(seed, games.begin + lane, Streams::kAside);
        roll(roller, [&](int sides) { return words.below(sides); });
      }
      batch.column(DiceRoll::kTotal)[lane] = roller.total();
    }
  }

 private:
  static void roll(Roller& roller, const auto& side_of) {
    for (roller.restart(); !roller.is_done();) roller.roll_pool(side_of);
  }

  SharedRoll roll_;
  std::optional<Draw> draw_;
};

// Numbers the rollers as a table is made, on one thread.
class RollRules {
 public:
  using State = std::uint32_t;

  // States that take more than `most_dice` to reach are left out, since dice may explode for ever.
  RollRules(const notation::Notation& roll, std::uint32_t draw_width, std::int64_t most_dice)
      : draw_width_(draw_width), most_dice_(most_dice) {
    number_of(Roller(roll), 0);
  }

  std::uint32_t draw_width() const { return draw_width_; }
  static State start() { return 0; }
  bool over(State state) const { return met_[state].roller->is_done(); }
  bool is_rare(State state) const { return !over(state) && met_[state].dice > most_dice_; }

  void step(State& state, auto& dice, auto& /*sink*/) const {
    Roller next = *met_[state].roller;
    next.take(dice.roll_fair(next.operation().pool.sides) - 1);
    state = number_of(std::move(next), met_[state].dice + 1);
  }
  void finish(State state, auto& sink) const {
    sink.add(DiceRoll::kTotal, met_[state].roller->total());
  }

 private:
  struct Met {
    const Roller* roller;
    std::int64_t dice;  // the fewest that lead to it
  };

  State number_of(Roller roller, std::int64_t dice) const {
    const auto [found, is_new] = numbers_.try_emplace(std::move(roller), numbers_.size());
    if (is_new) met_.push_back({&found->first, dice});
    return found->second;
  }

  std::uint32_t draw_width_;
  std::int64_t most_dice_;
  mutable std::map<Roller, State> numbers_;
  mutable std::vector<Met> met_;
};

// The most dice in any of a fixed sample of rolls.
std::int64_t most_dice_in_a_sample(const notation::Notation& roll) {
  constexpr std::int64_t kDiceSampled = 30'000;
  AuxiliaryStream words(0, 0, Streams::kAside);
  std::int64_t most = 0;
  Roller roller(roll);
  for (std::int64_t all = 0; all < kDiceSampled && !roller.is_done(); roller.restart()) {
    std::int64_t dice = 0;
    for (; !roller.is_done(); ++dice) roller.take(words.below(roller.operation().pool.sides));
    most = std::max(most, dice);
    all += dice;
  }
  return most;
}

class RollSimulator final : public Simulator {
 public:
  RollSimulator(const notation::Notation& roll, std::vector<Variable> variables)
      : roll_(std::make_shared<notation::Notation>(roll)), variables_(std::move(variables)) {}

  std::unique_ptr<Sampler> sampler(Kernel kernel, std::uint64_t games) const override {
    auto direct = std::make_unique<RollSampler>(roll_, variables_);
    const auto draw = draw_for(*roll_);
    if (kernel == Kernel::direct || !draw) return direct;
    // An entry takes about as long to make as a hundred dice do to roll.
    constexpr std::uint64_t kFewestEntries = 20'000;
    constexpr std::uint64_t kMostEntries = 500'000;
    constexpr std::int64_t kDiceToSpare = 3;
    const std::int64_t most_dice = most_dice_in_a_sample(*roll_);
    const std::uint64_t entries =
        kernel == Kernel::automatic
            ? std::clamp(games / 500 * most_dice, kFewestEntries, kMostEntries)
            : kMostEntries;
    auto table = tabulate(RollRules(*roll_, draw->step_width, most_dice + kDiceToSpare), entries);
    if (!table) return direct;
    return table_sampler(std::move(*table), kernel, std::move(direct));
  }

  Trace trace(std::uint64_t seed, std::uint64_t game,
              const std::optional<GivenFaces>& given) const override {
    const auto draw = draw_for(*roll_);
    Trace trace{.values = std::vector<std::int64_t>(variables_.size())};
    TracedDice dice(RandomDice(seed, game, draw.value_or(Draw(1))), given, trace);
    Roller roller(*roll_);
    for (Names faces; !roller.is_done();) {
      const notation::Operation& dice_rolled = roller.operation();
      const int sides = dice_rolled.pool.sides;
      dice.draw();
      const int side = (draw ? dice.roll_fair(sides) : dice.roll_aside(sides)) - 1;
      faces.push_back(std::to_string(dice_rolled.pool.face(side)));
      if (const auto value = roller.take(side))
        trace.lines.push_back(fmt::format("The {} shows {}, which counts as {}.", dice_rolled.text,
                                          join(std::exchange(faces, {})), *value));
    }
    trace.lines.push_back(fmt::format("{} comes to {}.", trim(roll_->text), roller.total()));
    trace.values[DiceRoll::kTotal] = roller.total();
    refuse_unused_faces(given, trace);
    return trace;
  }

 private:
  SharedRoll roll_;
  std::vector<Variable> variables_;
};

}  // namespace

std::unique_ptr<Simulator> dice_simulator(const DiceRoll& game, const Measures& measures) {
  return std::make_unique<RollSimulator>(game.roll, measures.variables);
}

}  // namespace alea::sim
