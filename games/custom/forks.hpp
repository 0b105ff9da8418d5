// Enumerates a step's outcomes depth first: each replay takes the same branches as the previous
// one, up to the last fork that has a branch left. A fork becomes a node once all its branches are
// known.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "games/custom/hand_tree.hpp"
#include "games/custom/outcomes.hpp"

namespace alea {

class Forks final : public ActionSource {
 public:
  // How much may be replayed. Past the first two, StepTooLong is thrown if the step could be split.
  // Otherwise TooLarge is.
  enum class Limit : std::uint8_t { whole_step, short_step, part_of_a_step };

  Forks(const CustomGame& game, std::span<const CustomPolicy> seats, Outcomes& outcomes)
      : game_(game), seats_(seats), outcomes_(outcomes) {}

  // `from` is for messages.
  void begin(std::uint32_t state, std::string_view from, Limit limit);
  // Before each replay.
  void rewind() { used_ = 0; }
  // Records where the last replay led. False once there is no branch left, and the step has its
  // root.
  bool next_branch(std::uint32_t target);

  int roll(const Items& faces) override;
  void roll_dice(const Items& die, std::span<int> faces) override;
  int pick(const Weights& weights) override;
  void draw(std::span<const double> deck, std::span<int> cards) override;
  int choose(const Question& question) override;

  // The step as it stands at its last wide choice, from which the next replay may go on; or null.
  // `pause` plays it up to so many moves.
  using Pause = std::function<std::unique_ptr<PausedStep>(std::size_t moves)>;
  PausedStep* resume_from(const auto& pause) {
    return has_wide_choice_ ? find_paused(pause) : nullptr;
  }
  void drop(const PausedStep* paused);

  std::size_t size() const { return forks_.size(); }
  // The further calls of scripts that mix, since this was last asked.
  std::uint64_t take_script_calls() { return std::exchange(script_calls_, 0); }

  void require_all_used() const {
    if (used_ < forks_.size()) refuse_impure_step();
  }
  [[noreturn]] void refuse_impure_step() const;

 private:
  using Kind = StateSpace::Kind;

  struct Fork {
    StateSpace::Node node;
    std::size_t branches;
    std::size_t first_target;  // in targets_
    std::uint32_t taken = 0;
    std::shared_ptr<const HandTree> hands;
    std::vector<int> kinds;     // for a die with repeated faces: the first of each kind
    std::vector<int> kinds_of;  // by face
    std::optional<std::size_t> pause_after;  // a number of moves; cleared once tried
    std::unique_ptr<PausedStep> paused;

    std::size_t replayed() const { return kinds.empty() ? branches : kinds.size(); }
  };

  bool is_new() const { return used_ == forks_.size(); }
  Fork& add_fork(const StateSpace::Node& node, std::size_t branches);
  Fork& next_fork(Kind kind);
  void take_hand(std::span<int> items,
                 const std::function<std::shared_ptr<const HandTree>()>& find);
  std::shared_ptr<const HandTree> kept_hands(std::optional<HandTree> hands);
  static void sort_faces(const Items& faces, Fork& die);
  PausedStep* find_paused(const Pause& pause);

  std::uint32_t add_node(StateSpace::Node node, std::span<const std::uint32_t> targets);
  std::uint32_t add_hands(const HandTree& hands, std::span<const std::uint32_t> of_full_hands);

  void check_width() const;
  bool can_split() const;
  [[noreturn]] void refuse_step(const std::string& why, const std::string& remedy) const;
  [[noreturn]] void refuse_wide_step() const;

  const CustomGame& game_;
  std::span<const CustomPolicy> seats_;
  Outcomes& outcomes_;
  LotteryNumbers lottery_numbers_;
  std::map<std::tuple<int, int, std::vector<int>>, std::shared_ptr<const HandTree>> dice_;
  std::map<std::pair<std::size_t, std::vector<double>>, std::shared_ptr<const HandTree>> decks_;
  std::size_t edges_of_hands_ = 0;  // in those two

  std::uint32_t state_ = 0;
  std::string_view from_;
  Limit limit_ = Limit::whole_step;
  std::uint64_t replays_ = 0;  // of this step
  std::uint64_t script_calls_ = 0;
  bool has_wide_choice_ = false;
  std::vector<Fork> forks_;
  std::size_t used_ = 0;                // of the forks, in this replay
  std::vector<std::uint32_t> targets_;  // of the branches that are done, fork after fork
};

}  // namespace alea
