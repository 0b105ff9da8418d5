#include "alea/model/games/own/replay.hpp"

#include <fmt/format.h>

#include "alea/model/games/own/fields.hpp"

namespace alea {
namespace {

// Something that a step did, in words, and the umpire's answer if it was a question.
struct Act {
  std::string text;
  int answer = 0;
};

// With no umpire, it gives the answers in `earlier` for as long as the step asks the same.
class Recorder final : public Umpire {
 public:
  Recorder(const Rulebook& rules, Umpire* umpire, std::span<const Act> earlier = {})
      : rules_(rules), umpire_(umpire), earlier_(earlier) {}

  int roll(const Items& faces) override {
    return answer(fmt::format("rolls a die of {}", counted(faces.count, "side")),
                  [&] { return umpire_->roll(faces); });
  }

  int choose(const Question& question) override {
    return answer(fmt::format("asks seat {} to choose from {} at {}", question.seat + 1,
                              compact_text(question.option_values()),
                              to_string(flattened(rules_.value_of(question.state())))),
                  [&] { return umpire_->choose(question); });
  }

  // Gives the next state; nothing if the game is over, or has failed.
  std::optional<std::string> play(const Scores& scores, std::string_view from) {
    Step step(scores, *this);
    try {
      step.play(rules_, from);
    } catch (const Parted&) {
      return std::nullopt;
    } catch (const InputError&) {
      acts.push_back({"fails"});
      return std::nullopt;
    }
    for (const std::string& text : scores.texts_of(step.recorded())) acts.push_back({text});
    acts.push_back({step.over() ? "ends the game" : "goes on"});
    return step.over() ? std::nullopt : std::optional(step.state);
  }

  std::vector<Act> acts;

 private:
  struct Parted : std::exception {};

  int answer(std::string text, const auto& ask) {
    const std::size_t at = acts.size();
    Act& act = acts.emplace_back(Act{std::move(text)});
    if (umpire_ != nullptr) return act.answer = ask();
    if (at >= earlier_.size() || earlier_[at].text != act.text) throw Parted();
    return earlier_[at].answer;
  }

  const Rulebook& rules_;
  Umpire* umpire_;
  std::span<const Act> earlier_;
};

}  // namespace

std::optional<std::string> replay_unbroken(const Rulebook& rules, const Scores& scores,
                                           Umpire& umpire, std::int64_t& steps_left) {
  const std::unique_ptr<Rulebook> unbroken = rules.unbroken();
  std::optional<std::string> state = "";
  for (int step = 0; state && steps_left-- > 0; ++step) {
    Recorder first(rules, &umpire);
    std::optional<std::string> next = first.play(scores, *state);
    Recorder second(*unbroken, nullptr, first.acts);
    second.play(scores, *state);
    const auto [a, b] = std::ranges::mismatch(first.acts, second.acts, {}, &Act::text, &Act::text);
    if (a != first.acts.end() && b != second.acts.end()) {
      return fmt::format("in step {} it {}, and in one unbroken interpreter it {}", step, a->text,
                         b->text);
    }
    state = std::move(next);
  }
  return std::nullopt;
}

}  // namespace alea
