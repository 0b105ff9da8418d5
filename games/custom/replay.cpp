#include "games/custom/replay.hpp"

#include <fmt/format.h>

#include "games/custom/fields.hpp"
#include "games/custom/sample.hpp"
#include "script/tiers.hpp"

namespace alea {
namespace {

// Something that a step did, in words, and the result if it was a roll or a choice.
struct LogEntry {
  std::string text;
  int answer = 0;
};

// If `actions` is null, it repeats the answers in `earlier` for as long as the requests match.
class Recorder final : public ActionSource {
 public:
  Recorder(const GameModel& rules, ActionSource* actions, std::span<const LogEntry> earlier = {})
      : rules_(rules), actions_(actions), earlier_(earlier) {}

  int roll(const Items& faces) override {
    return answer(fmt::format("rolls a die of {}", counted(faces.count, "side")),
                  [&] { return actions_->roll(faces); });
  }

  int pick(const Weights& weights) override {
    double mean = 0;  // stands for all the chances, which may be many
    for (int outcome = 0; outcome < weights.size(); ++outcome)
      mean += outcome * weights.chance(outcome);
    return answer(fmt::format("rolls among {}, whose mean position is {}",
                              counted(weights.size(), "weighted outcome"), mean + 1),
                  [&] { return actions_->pick(weights); });
  }

  int choose(const Question& question) override {
    return answer(fmt::format("asks seat {} to choose from {} at {}", question.seat + 1,
                              compact_text(question.option_values()),
                              to_string(flattened(rules_.value_of(question.options.state())))),
                  [&] { return actions_->choose(question); });
  }

  // Gives the next state; nothing if the game is over, or has failed.
  std::optional<std::string> play(const Scores& scores, std::string_view from, int number) {
    Step step(scores, *this);
    step.set_number(number);
    try {
      step.play(rules_, from);
      step.apply_max_steps();
    } catch (const Diverged&) {
      return std::nullopt;
    } catch (const InputError&) {
      entries.push_back({"fails"});
      return std::nullopt;
    }
    for (const std::string& text : scores.texts_of(step.recorded())) entries.push_back({text});
    entries.push_back({step.over() ? "ends the game" : "goes on"});
    return step.over() ? std::nullopt : std::optional(step.state);
  }

  std::vector<LogEntry> entries;

 private:
  struct Diverged : std::exception {};

  int answer(std::string text, const auto& ask) {
    const std::size_t at = entries.size();
    LogEntry& entry = entries.emplace_back(LogEntry{std::move(text)});
    if (actions_ != nullptr) return entry.answer = ask();
    if (at >= earlier_.size() || earlier_[at].text != entry.text) throw Diverged();
    return earlier_[at].answer;
  }

  const GameModel& rules_;
  ActionSource* actions_;
  std::span<const LogEntry> earlier_;
};

struct StepTaken {
  bool operator==(const StepTaken&) const = default;

  std::string state;  // empty once the game is over
  Record recorded;
};

}  // namespace

void check_stepper(
    const CustomGame& game, std::span<const CustomPolicy> seats,
    const std::function<std::unique_ptr<ActionSource>(std::uint64_t game)>& actions_for,
    std::uint64_t first, std::uint64_t games, std::int64_t steps) {
  const auto own = game.stepper(seats);
  if (!own->has_its_own_rules()) return;
  const auto steps_of = [&](Stepper& stepper, std::uint64_t number) {
    std::vector<StepTaken> taken;
    stepper.attempt([&] {
      const auto actions = actions_for(number);
      Step step(game.scores, *actions, log_for(seats));
      taken.clear();
      stepper.go_to({});
      while (!step.over() && std::ssize(taken) < steps) {
        stepper.play(step);
        taken.push_back({std::string(step.over() ? "" : stepper.state()), step.recorded()});
      }
    });
    return taken;
  };
  Stepper plain(*game.model);
  for (std::uint64_t number = first; number - first < games && steps > 0; ++number) {
    const std::vector<StepTaken> fast = steps_of(*own, number);
    const std::vector<StepTaken> judged = steps_of(plain, number);
    if (fast != judged) {
      const auto step = std::ranges::mismatch(fast, judged).in1 - fast.begin();
      lua::refuse_disagreement("the game or a strategy",
                               fmt::format("in step {} of game {}", step, number));
    }
    steps -= std::ssize(fast);
  }
}

void check_split_steps(const StateSpace& space, const CustomGame& game,
                       std::span<const CustomPolicy> seats) {
  constexpr int kMostGames = 200;
  const auto totals = [](Record record) {
    std::erase_if(record,
                  [](const Amount& amount) { return amount.is_point() || amount.amount == 0; });
    return record;
  };
  std::int64_t moves_left = 20'000;
  Stepper stepper(*game.model);
  for (int number = 0; number < kMostGames && moves_left > 0; ++number) {
    SampleActions actions(seats, number);
    Step step(game.scores, actions);
    stepper.go_to({});
    for (std::string from; !step.over() && moves_left > 0; from = stepper.state()) {
      stepper.play(step);
      const StepProgress& played = step.progress();
      moves_left -= 1 + std::ssize(played.moves);
      if (played.moves.empty()) continue;
      Record recorded;
      const auto end = space.follow({from, played.number}, played.moves, &recorded);
      if (!end && space.is_cut) break;
      const bool goes_alike =
          end && totals(recorded) == totals(played.recorded) &&
          (played.over ? space.nodes[*end].kind == StateSpace::Kind::end
                       : end == space.follow({stepper.state(), played.number + 1}, {}));
      if (!goes_alike)
        throw TooLarge(
            fmt::format("too large to list in full: the step from {} cannot be split at its rolls; "
                        "make each time round its loop a step of its own",
                        game.state_text(from)));
    }
  }
}

std::optional<std::string> replay_unbroken(const GameModel& rules, const Scores& scores,
                                           ActionSource& actions, std::int64_t& steps_left) {
  const std::unique_ptr<GameModel> unbroken = rules.unbroken();
  std::optional<std::string> state = "";
  for (int step = 0; state && steps_left-- > 0; ++step) {
    Recorder first(rules, &actions);
    std::optional<std::string> next = first.play(scores, *state, step);
    Recorder second(*unbroken, nullptr, first.entries);
    second.play(scores, *state, step);
    const auto [a, b] =
        std::ranges::mismatch(first.entries, second.entries, {}, &LogEntry::text, &LogEntry::text);
    if (a != first.entries.end() && b != second.entries.end()) {
      return fmt::format("in step {} it {}, and in one unbroken interpreter it {}", step, a->text,
                         b->text);
    }
    state = std::move(next);
  }
  return std::nullopt;
}

}  // namespace alea
