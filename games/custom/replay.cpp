#include "games/custom/replay.hpp"

#include <fmt/format.h>

#include "games/custom/fields.hpp"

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

  int choose(const Question& question) override {
    return answer(fmt::format("asks seat {} to choose from {} at {}", question.seat + 1,
                              compact_text(question.option_values()),
                              to_string(flattened(rules_.value_of(question.state())))),
                  [&] { return actions_->choose(question); });
  }

  // Gives the next state; nothing if the game is over, or has failed.
  std::optional<std::string> play(const Scores& scores, std::string_view from) {
    Step step(scores, *this);
    try {
      step.play(rules_, from);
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

}  // namespace

std::optional<std::string> replay_unbroken(const GameModel& rules, const Scores& scores,
                                           ActionSource& actions, std::int64_t& steps_left) {
  const std::unique_ptr<GameModel> unbroken = rules.unbroken();
  std::optional<std::string> state = "";
  for (int step = 0; state && steps_left-- > 0; ++step) {
    Recorder first(rules, &actions);
    std::optional<std::string> next = first.play(scores, *state);
    Recorder second(*unbroken, nullptr, first.entries);
    second.play(scores, *state);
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
