#include "games/custom/sim/sim.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "core/die.hpp"
#include "games/custom/learned/describe.hpp"
#include "games/custom/replay.hpp"
#include "games/custom/sim/direct.hpp"
#include "games/custom/sim/seeded_actions.hpp"
#include "games/custom/sim/state_space_sampler.hpp"

namespace alea::sim {
namespace {

constexpr std::int64_t kStepsInAValidation = 10'000;

class TracedActions final : public SeededActions {
 public:
  TracedActions(const SeatedGame& seated, std::uint64_t seed, std::uint64_t game,
                const std::optional<GivenFaces>& given, Trace& trace)
      : SeededActions(seated, seed, game),
        game_(seated.game()),
        seats_(seated.seats()),
        given_(given),
        trace_(trace) {}

  void roll_dice(const Items& die, std::span<int> faces) override {
    // NOLINTNEXTLINE(bugprone-parent-virtual-call): each die must go through roll()
    ActionSource::roll_dice(die, faces);
  }

  void draw(std::span<const double> deck, std::span<int> cards) override {
    // NOLINTNEXTLINE(bugprone-parent-virtual-call): each card must go through pick()
    ActionSource::draw(deck, cards);
  }

  int roll(const Items& faces) override {
    return trace_.faces.emplace_back(
        given_ ? given_face(Die(static_cast<int>(faces.count)), *given_, trace_)
               : SeededActions::roll(faces));
  }

  // As a face, an outcome is its position from 1.
  int pick(const Weights& weights) override {
    if (!given_) return trace_.faces.emplace_back(SeededActions::pick(weights) + 1) - 1;
    std::vector<std::uint32_t> can_come_up(weights.size());
    for (int i = 0; i < weights.size(); ++i) can_come_up[i] = weights.ways(i) > 0 ? 1 : 0;
    return trace_.faces.emplace_back(given_face(Die(can_come_up), *given_, trace_)) - 1;
  }

  int choose(const Question& question) override {
    Names thoughts;
    if (game_.has_secrets) {
      const Fields view = game_.fields_of(question);
      thoughts.push_back("sees " + (view.empty() ? "nothing" : to_string(view)));
    }
    if (const auto& player = seats_[question.seat].learned; player && question.options.count > 1)
      thoughts.push_back("values " + learning::values_text(*player, question));
    views_.push_back(thoughts.empty() ? "" : join(thoughts) + " and ");
    return SeededActions::choose(question);
  }

  // For each choice since this was last asked: what the seat saw in a game with secrets, and what a
  // learned player made of its options.
  Names take_views() { return std::exchange(views_, {}); }

 private:
  const CustomGame& game_;
  std::span<const CustomPolicy> seats_;
  Names views_;
  const std::optional<GivenFaces>& given_;
  Trace& trace_;
};

Names event_texts(const Step& step, const Scores& scores, const Names& views) {
  Names texts;
  auto view = views.begin();
  for (const auto& [kind, value, seat] : step.events()) {
    std::string who = scores.seats() > 1 ? scores.seat_text(seat) + " " : "";
    if (kind == Event::Kind::choice && view != views.end()) who += *view++;
    const char* const verb = kind == Event::Kind::cards ? "draws " : "rolls ";
    texts.push_back((kind == Event::Kind::choice ? who + "chooses " : verb) + compact_text(value));
  }
  if (step.progress().moves.size() >= kMostMovesKept) texts.emplace_back("rolls or chooses on");
  for (const std::string& text : scores.texts_of(step.recorded())) texts.push_back(text);
  if (step.over()) texts.emplace_back("the game ends");
  return texts;
}

class CustomSimulator final : public Simulator {
 public:
  CustomSimulator(std::shared_ptr<const SeatedGame> seated, std::vector<Variable> variables)
      : seated_(std::move(seated)), variables_(std::move(variables)) {}

  std::unique_ptr<Sampler> sampler(Kernel kernel, std::uint64_t games) const override {
    if (kernel == Kernel::direct) return direct_sampler(seated_, variables_, games);
    try {
      return state_space_sampler(seated_, seated_->state_space(replays_worth_making(kernel, games)),
                                 variables_, kernel);
    } catch (const TooLarge& error) {
      std::unique_ptr<Sampler> sampler = direct_sampler(seated_, variables_, games);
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
      add_to_game(trace.values, step.recorded(), variables_);
      const Names texts = event_texts(step, seated_->game().scores, actions.take_views());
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

  std::shared_ptr<const SeatedGame> seated_;
  std::vector<Variable> variables_;
};

}  // namespace

std::unique_ptr<Simulator> simulator(const CustomGame& /*game*/, const CustomPlayers& players,
                                     const Measures& measures) {
  return std::make_unique<CustomSimulator>(players.seated, measures.variables);
}

}  // namespace alea::sim
