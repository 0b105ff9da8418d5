#include "games/custom/sim/sim.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <vector>

#include "core/die.hpp"
#include "core/hand.hpp"
#include "games/custom/replay.hpp"
#include "games/custom/sample.hpp"
#include "games/custom/sorted_roll.hpp"

namespace alea::sim {
namespace {

// The dice of a user's game are not known in advance, so each die takes its own draw, from a range
// that most numbers of sides divide. Every number up to 16 divides this one.
constexpr std::uint32_t kCustomDrawWidth = 720'720;

// The smallest number from `sides` up that divides the width. The caller rolls a die of that size,
// and rolls again on a face above `sides`.
std::uint32_t covering_sides(int sides) {
  static constexpr auto kBySides = [] {
    std::array<std::uint16_t, kMostSides + 1> covers{};
    for (std::uint16_t cover = 1, covered = 0; covered <= kMostSides; ++cover) {
      while (kCustomDrawWidth % cover == 0 && covered <= std::min<int>(cover, kMostSides))
        covers[covered++] = cover;
    }
    return covers;
  }();
  return kBySides[sides];
}

const Die& covering_die(int sides) {
  static const std::vector<Die> by_sides = [] {
    std::vector<Die> dice;
    for (int each = 0; each <= kMostSides; ++each)
      dice.emplace_back(static_cast<int>(covering_sides(each)));
    return dice;
  }();
  return by_sides[sides];
}

// A few seconds of Lua's own interpreter.
constexpr std::int64_t kMostDirectSteps = 1'000'000;
// How much Lua's own interpreter replays.
constexpr std::int64_t kStepsInACheck = 100;
constexpr std::int64_t kStepsInAValidation = 10'000;

class SeededActions : public ActionSource {
 public:
  SeededActions(const SeatedGame& seated, std::uint64_t seed, std::uint64_t game)
      : seats_(seated.seats()),
        seed_(seed),
        streams_(seed, Streams::kDice),
        dice_(generator_of(streams_, game)),
        strategies_(seed, game) {}

  void begin_game(std::uint64_t game) {
    dice_ = generator_of(streams_, game);
    strategies_ = AuxiliaryStream(seed_, game);
  }

  int roll(const Items& faces) override {
    const auto sides = static_cast<int>(faces.count);
    return roll(covering_sides(sides), sides);
  }

  void roll_dice(int sides, std::span<int> faces) override {
    const std::uint32_t cover = covering_sides(sides);
    roll_in_order(faces, [&] { return roll(cover, sides); });
  }

  int choose(const Question& question) override {
    const CustomPolicy& policy = seats_[question.seat];
    return policy.choose ? policy.choose(question)
                         : strategies_.below(static_cast<int>(question.options.count));
  }

 private:
  static constexpr Draw kDraw{kCustomDrawWidth};

  // The dice of a table's steps, one word for each. With this draw known, nothing is looked up.
  int roll(std::uint32_t cover, int sides) {
    static_assert(kDraw.steps == 1);
    for (;;) {
      std::uint32_t word = accepted_word(dice_, kDraw.whole);
      if (const auto digit = static_cast<int>(take_digit(word, cover)); digit < sides)
        return digit + 1;
    }
  }

  std::span<const CustomPolicy> seats_;
  std::uint64_t seed_;
  Streams streams_;
  pcg32 dice_;
  AuxiliaryStream strategies_;
};

class TracedActions final : public SeededActions {
 public:
  TracedActions(const SeatedGame& seated, std::uint64_t seed, std::uint64_t game,
                const std::optional<GivenFaces>& given, Trace& trace)
      : SeededActions(seated, seed, game), given_(given), trace_(trace) {}

  // NOLINTNEXTLINE(bugprone-parent-virtual-call): each die must go through roll()
  void roll_dice(int sides, std::span<int> faces) override {
    ActionSource::roll_dice(sides, faces);
  }

  int roll(const Items& faces) override {
    return trace_.faces.emplace_back(
        given_ ? given_face(Die(static_cast<int>(faces.count)), *given_, trace_)
               : SeededActions::roll(faces));
  }

 private:
  const std::optional<GivenFaces>& given_;
  Trace& trace_;
};

Names event_texts(const Step& step, const Scores& scores) {
  Names texts;
  for (const auto& [kind, value, seat] : step.events()) {
    const std::string who = scores.seats() > 1 ? fmt::format("seat {} ", seat + 1) : "";
    texts.push_back((kind == Event::Kind::choice ? who + "chooses " : "rolls ") +
                    compact_text(value));
  }
  if (step.progress().moves.size() >= kMostMovesKept) texts.emplace_back("rolls or chooses on");
  for (const std::string& text : scores.texts_of(step.recorded())) texts.push_back(text);
  if (step.over()) texts.emplace_back("the game ends");
  return texts;
}

// Within an attempt of the stepper.
void play_steps(const CustomGame& game, Stepper& stepper, Step& step, const auto& after_each) {
  stepper.go_to({});
  for (std::int64_t steps = 0; steps < kMostDirectSteps; ++steps) {
    stepper.play(step);
    after_each();
    if (step.over()) return;
  }
  throw NeverEnds(
      fmt::format("the game may never end: one had gone {} steps, to {}, with no win(), lose() "
                  "or finish(); put a limit in the rules, or change the strategies",
                  with_commas(kMostDirectSteps), game.state_text(stepper.state())));
}

void check_games(const SeatedGame& seated, std::uint64_t seed, Range games, std::int64_t steps) {
  const auto actions_for = [&](std::uint64_t game) {
    return std::make_unique<SeededActions>(seated, seed, game);
  };
  check_stepper(seated.game(), seated.seats(), actions_for, games.begin, games.size(), steps);
}

// Plays a game by calling its rules for every step.
class CustomDirectSampler final : public Sampler {
 public:
  CustomDirectSampler(std::shared_ptr<const SeatedGame> seated, std::vector<Variable> variables)
      : Sampler(std::move(variables)), seated_(std::move(seated)) {}

  Kernel kernel() const override { return Kernel::direct; }

  void play(std::uint64_t seed, Range games, Batch& batch) const override {
    batch.reset(games.size());
    const CustomGame& game = seated_->game();
    const auto stepper = game.stepper(seated_->seats());
    SeededActions actions(*seated_, seed, games.begin);
    Step step(game.scores, actions, log_for(seated_->seats()));
    std::size_t lane = 0;
    const std::function<void()> play_one = [&] {
      const Batch::Game values = batch.of_game(lane);
      for (std::size_t variable = 0; variable < variables().size(); ++variable)
        values[variable] = 0;
      actions.begin_game(games.begin + lane);
      play_steps(game, *stepper, step, [&] {
        for (const auto& [variable, amount] : step.recorded()) values[variable] += amount;
      });
    };
    for (; lane < games.size(); ++lane) stepper->attempt(play_one);
    if (is_check_due(games.size())) check_games(*seated_, seed, games, kStepsInACheck);
  }

 private:
  // Now and then, ever more seldom, since the scripts may be compiled at any time.
  bool is_check_due(std::uint64_t more_games) const {
    const auto period = [](std::uint64_t games) {
      return games == 0 ? 0 : 1 + (std::bit_width(games >> 7U) + 2) / 3;
    };
    const std::uint64_t before = games_played_.fetch_add(more_games);
    return period(before) != period(before + more_games);
  }

  std::shared_ptr<const SeatedGame> seated_;
  mutable std::atomic<std::uint64_t> games_played_ = 0;
};

// The length of a run of `games`, going by a few fixed episodes that cost a small part of it.
double steps_in_a_run(const SeatedGame& seated, std::uint64_t games) {
  constexpr std::uint64_t kMostSampled = 16;
  constexpr std::uint64_t kPlayedForEachSampled = 50;
  const auto sampled = std::clamp<std::uint64_t>(games / kPlayedForEachSampled, 1, kMostSampled);
  const auto stepper = seated.game().stepper(seated.seats());
  double steps = 0;
  for (std::uint64_t game = 0; game < sampled; ++game) {
    stepper->attempt([&, before = steps] {
      steps = before;
      SeededActions actions(seated, 0, game);
      Step step(seated.game().scores, actions, log_for(seated.seats()));
      play_steps(seated.game(), *stepper, step, [&] { ++steps; });
    });
  }
  return steps / static_cast<double>(sampled) * static_cast<double>(games);
}

// Adapts a state space to the simulator's interface for rules. A step is one die roll and all that
// follows it, up to the next roll.
class StateSpaceRules {
 public:
  using State = StateSpace::Id;

  explicit StateSpaceRules(std::shared_ptr<const StateSpace> space) : space_(std::move(space)) {}

  static std::uint32_t draw_width() { return kCustomDrawWidth; }
  static State start() { return 0; }
  bool over(State at) const { return space_->nodes[at].kind == Kind::end; }

  template <class Dice, class Sink>
  void step(State& at, Dice& dice, Sink& sink) const {
    advance_to_die(at, dice, sink);
    if (over(at)) return;
    const auto faces = space_->edges_of(at);
    const int face = dice.roll(covering_die(static_cast<int>(faces.size())));
    if (face <= std::ssize(faces)) at = faces[face - 1];
    advance_to_die(at, dice, sink);
  }

  template <class Sink>
  void finish(State at, Sink& sink) const {
    for (const auto& [variable, amount] : space_->records[space_->nodes[at].detail])
      sink.add(variable, amount);
  }

 private:
  using Kind = StateSpace::Kind;

  template <class Dice, class Sink>
  void advance_to_die(State& at, Dice& dice, Sink& sink) const {
    for (std::int64_t moves = 0; moves < kLongestGame; ++moves) {
      const StateSpace::Node& node = space_->nodes[at];
      if (node.kind == Kind::die || node.kind == Kind::end) return;
      if (node.kind == Kind::pass) finish(at, sink);
      at = space_->edges_of(at)[node.kind == Kind::random ? dice.rng().below(node.edge_count) : 0];
    }
    refuse_endless_game();
  }

  std::shared_ptr<const StateSpace> space_;
};

bool has_random_choices(const StateSpace& space) {
  return std::ranges::count(space.nodes, StateSpace::Kind::random, &StateSpace::Node::kind) > 0;
}

class CustomSimulator final : public Simulator {
 public:
  CustomSimulator(std::shared_ptr<const SeatedGame> seated, std::vector<Variable> variables)
      : seated_(std::move(seated)), variables_(std::move(variables)) {}

  std::unique_ptr<Sampler> sampler(Kernel kernel, std::uint64_t games) const override {
    if (kernel == Kernel::direct) return direct_sampler(games);
    try {
      return state_space_sampler(seated_->state_space(replays_worth_making(kernel, games)), kernel);
    } catch (const TooLarge& error) {
      std::unique_ptr<Sampler> sampler = direct_sampler(games);
      sampler->remark =
          fmt::format("{} is played directly, which is slower than a table. For this run it is {}.",
                      seated_->game().definition->name, error.what());
      return sampler;
    }
  }

  Trace trace(std::uint64_t seed, std::uint64_t game,
              const std::optional<GivenFaces>& given) const override {
    Trace trace{.values = std::vector<std::int64_t>(variables_.size())};
    TracedActions actions(*seated_, seed, game, given, trace);
    Stepper stepper(*seated_->game().model);
    Step step(seated_->game().scores, actions);
    std::string next;
    play_steps(seated_->game(), stepper, step, [&] {
      const std::string from = std::exchange(next, stepper.state());
      for (const auto& [variable, amount] : step.recorded()) trace.values[variable] += amount;
      const Names texts = event_texts(step, seated_->game().scores);
      if (texts.empty() && from.empty()) return;
      trace.lines.push_back(fmt::format("At {}: {}.", seated_->game().state_text(from),
                                        texts.empty() ? "goes on" : join(texts, "; ")));
    });
    refuse_unused_faces(given, trace);
    return trace;
  }

  // Compares some episodes with their replays in one unbroken interpreter. Nothing for a C++ game.
  std::optional<Replays> replay(std::uint64_t seed, std::uint64_t games) const override {
    constexpr std::uint64_t kMostReplayed = 100;
    std::int64_t steps_left = kStepsInAValidation;
    const CustomGame& game = seated_->game();
    if (!game.model->unbroken()) return std::nullopt;
    Replays replays{};
    for (; replays.games < std::min(games, kMostReplayed) && steps_left > 0; ++replays.games) {
      SeededActions actions(*seated_, seed, replays.games);
      if (const auto how = replay_unbroken(*game.model, game.scores, actions, steps_left))
        return Replays{replays.games + 1, fmt::format("in game {}, {}", replays.games, *how)};
    }
    check_games(*seated_, seed, {0, replays.games}, kStepsInAValidation);
    return replays;
  }

 private:
  std::unique_ptr<Sampler> direct_sampler(std::uint64_t games) const {
    double steps = 0;
    try {
      steps = steps_in_a_run(*seated_, games);
    } catch (const NotCompilable&) {
      throw;
    } catch (
        const InputError&) {  // NOLINT(bugprone-empty-catch): the run's own games may have none
    }
    warm_up(seated_->game(), seated_->seats(), steps);
    return std::make_unique<CustomDirectSampler>(seated_, variables_);
  }

  // A replay costs about four steps of direct play, so a failed try wastes a tenth of the run.
  std::uint64_t replays_worth_making(Kernel kernel, std::uint64_t games) const {
    constexpr double kReplaysPerStep = 0.025;
    if (kernel != Kernel::automatic) return kMostReplays;
    const std::uint64_t cheap = seated_->cheap_replays();
    try {
      const double replays =
          std::min(kReplaysPerStep * steps_in_a_run(*seated_, games), double{kMostReplays});
      return std::max(cheap, static_cast<std::uint64_t>(replays));
    } catch (const NeverEnds&) {
      return cheap;  // exploring may find the state from which it never ends
    }
  }

  std::unique_ptr<Sampler> state_space_sampler(const std::shared_ptr<const StateSpace>& space,
                                               Kernel kernel) const {
    if (has_random_choices(*space))
      return std::make_unique<DirectSampler<StateSpaceRules>>(StateSpaceRules(space), variables_);
    auto sampler = SimulatorOf(StateSpaceRules(space), variables_).sampler(kernel, kMostGames);
    if (sampler->kernel() == Kernel::direct) {
      sampler->remark = fmt::format("{} is too large for a table, so it is played directly.",
                                    seated_->game().definition->name);
    }
    return sampler;
  }

  std::shared_ptr<const SeatedGame> seated_;
  std::vector<Variable> variables_;
};

}  // namespace

std::unique_ptr<Simulator> simulator(const CustomGame& /*game*/, const CustomPlayers& players,
                                     const Measures& measures) {
  return std::make_unique<CustomSimulator>(players.seated, measures.variables);
}

}  // namespace alea::sim
