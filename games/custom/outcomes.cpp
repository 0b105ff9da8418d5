#include "games/custom/outcomes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "games/custom/forks.hpp"

namespace alea {
namespace {

// The workers share the budget, so paying for each replay would keep them waiting for each other.
constexpr std::uint64_t kReplaysPaidAtOnce = 64;
// A replay to a fingerprint takes as long as this many others, and one more for each few moves or
// bytes.
constexpr std::uint64_t kCostOfAFingerprint = 30;
constexpr std::uint64_t kMovesInACost = 2;
constexpr std::uint64_t kBytesInACost = 40;

constexpr int kChoicesInAPart = 2;

// Stops a replay that has come to the end of its part of a step.
struct ReachedNextPart : std::exception {};

// Replays a step with each of its outcomes. Where steps are split, it replays the moves that lead
// to one part, and then each of that part's outcomes as far as the next.
class Replayer final : public ActionSource {
 public:
  Replayer(const CustomGame& game, std::span<const CustomPolicy> seats, Listing listing,
           Outcomes& outcomes)
      : game_(game),
        listing_(listing),
        outcomes_(outcomes),
        forks_(game, seats, outcomes),
        step_(game.scores, *this, std::max(log_for(seats), Step::Log::moves)),
        stepper_(game.stepper(seats, true)),
        moves_matter_(std::ranges::any_of(seats, &CustomPolicy::sees_moves)) {}

  void add_step(std::string_view state, std::uint32_t number, ReplayBudget& budget) {
    from_ = StepStart::of(state, listing_);
    if (!listing_.splits_steps) return add_outcomes(number, Forks::Limit::whole_step, budget);
    if (from_.moves.empty()) {
      const auto sizes =
          std::tuple(outcomes_.nodes.size(), outcomes_.edges.size(), outcomes_.leaves.size(),
                     outcomes_.states.size(), outcomes_.records.size());
      try {
        return add_outcomes(number, Forks::Limit::short_step, budget);
      } catch (const StepTooLong&) {
        std::apply([&](auto... size) { cut_back(size...); }, sizes);
      }
    }
    splitter_ = game_.model->with_fingerprints();
    add_outcomes(number, Forks::Limit::part_of_a_step, budget);
    splitter_ = nullptr;
  }

  void pay(ReplayBudget& budget) {
    const auto [replays, bytes] = std::exchange(unpaid_, {});
    outcomes_.replays += replays;
    budget.spend(replays, bytes);
  }

  int roll(const Items& faces) override {
    return is_given() ? next_given() + 1 : forks_at_roll().roll(faces);
  }
  int pick(const Weights& weights) override {
    return is_given() ? next_given() : forks_at_roll().pick(weights);
  }
  int choose(const Question& question) override {
    return is_given() ? next_given() : forks_at_choice().choose(question);
  }

  void roll_dice(const Items& die, std::span<int> faces) override {
    is_given() ? ActionSource::roll_dice(die, faces) : forks_at_roll().roll_dice(die, faces);
  }
  void draw(std::span<const double> deck, std::span<int> cards) override {
    is_given() || cards.size() == 1 ? ActionSource::draw(deck, cards)
                                    : forks_at_roll().draw(deck, cards);
  }

 private:
  bool is_given() const { return given_ < from_.moves.size(); }
  int next_given() { return from_.moves[given_++]; }

  // A part of a step has one roll, and a few choices.
  Forks& forks_at_roll() { return splitter_ == nullptr ? forks_ : forks_unless(rolls_++ > 0); }
  Forks& forks_at_choice() {
    return splitter_ == nullptr ? forks_ : forks_unless(choices_++ >= kChoicesInAPart);
  }

  Forks& forks_unless(bool ends_the_part) {
    // What came before the part was recorded on the way to it.
    if (rolls_ + choices_ == 1 && !from_.moves.empty()) step_.forget_records();
    if (!ends_the_part) return forks_;
    const std::vector<int>& moves = step_.progress().moves;
    std::optional<std::string> fingerprint =
        moves.size() < kMostMovesKept ? splitter_->fingerprint() : std::nullopt;
    if (!fingerprint) return forks_;
    if (moves_matter_)
      *fingerprint += fmt::format("{}{}", to_string(rolled_in(step_.events())),
                                  to_string(chosen_in(step_.events())));
    unpaid_.replays += fingerprint->size() / kBytesInACost;
    next_ = own_next_ = StepStart{from_.state, from_.number, moves}.bytes_of_part(*fingerprint);
    throw ReachedNextPart();
  }

  void cut_back(std::size_t nodes, std::size_t edges, std::size_t leaves, std::size_t states,
                std::size_t records) {
    outcomes_.nodes.resize(nodes);
    outcomes_.edges.resize(edges);
    outcomes_.leaves.resize(leaves);
    outcomes_.states.resize(states);
    outcomes_.records.resize(records);
  }

  void add_outcomes(std::uint32_t state, Forks::Limit limit, ReplayBudget& budget) {
    forks_.begin(state, from_.state, limit);
    do {
      splitter_ != nullptr ? replay_part() : replay();
      if (!is_sandboxed_) replay_and_compare();
      unpaid_.replays += 1 + forks_.take_script_calls();
      unpaid_.bytes += next_.size();
      if (unpaid_.replays >= kReplaysPaidAtOnce) pay(budget);
    } while (forks_.next_branch(add_leaf()));
  }

  // Plays the rest of the step from its last wide choice, if it has one and can.
  bool resume() {
    PausedStep* const paused = forks_.resume_from(
        [&](std::size_t moves) { return step_.pause(*game_.model, from_.state, moves); });
    if (paused == nullptr) return false;
    if (paused->resume(step_)) return true;
    forks_.drop(paused);
    return false;
  }

  void play_with(Stepper& stepper) {
    stepper.attempt([&] {
      forks_.rewind();
      given_ = 0;
      rolls_ = choices_ = 0;
      stepper.go_to(from_.state, from_.number);
      stepper.play(step_);
      set_next(step_.over() ? std::string_view() : stepper.state());
    });
  }

  void set_next(std::string_view state) {
    next_ = listing_.limit == StepLimit::in_state
                ? own_next_ = StepStart{state, from_.number + 1}.bytes(listing_)
                : state;
  }

  void replay() {
    if (resume()) {
      step_.apply_max_steps();
      set_next(step_.over() ? std::string_view() : step_.state);
    } else {
      play_with(*stepper_);
    }
    forks_.require_all_used();
  }

  void replay_part() {
    unpaid_.replays += kCostOfAFingerprint + (from_.moves.size() / kMovesInACost);
    if (!slow_stepper_) slow_stepper_.emplace(*splitter_);
    try {
      play_with(*slow_stepper_);
    } catch (const ReachedNextPart&) {  // NOLINT(bugprone-empty-catch): next_ has that part
    } catch (const InputError&) {
      splitter_ = nullptr;
      play_with(*stepper_);  // which fails too, with the user's own line
      throw;
    }
  }

  void replay_and_compare() {
    const auto first =
        std::tuple(std::string(next_), step_.recorded(), step_.over(), forks_.size());
    replay();
    if (first != std::tuple(next_, step_.recorded(), step_.over(), forks_.size()))
      forks_.refuse_impure_step();
  }

  std::uint32_t add_leaf() {
    outcomes_.states += next_;
    outcomes_.records.insert(outcomes_.records.end(), step_.recorded().begin(),
                             step_.recorded().end());
    outcomes_.leaves.push_back({outcomes_.states.size(), outcomes_.records.size(),
                                StateSet::hash_of(next_), step_.over()});
    return static_cast<std::uint32_t>(outcomes_.leaves.size() - 1) | Outcomes::kLeaf;
  }

  const CustomGame& game_;
  Listing listing_;
  Outcomes& outcomes_;
  Forks forks_;
  Step step_;
  std::unique_ptr<Stepper> stepper_;
  bool is_sandboxed_ = game_.model->is_sandboxed();
  bool moves_matter_;  // a script may tell apart two ways to one part

  StepStart from_;         // its number is always 0 unless the states hold it
  std::size_t given_ = 0;  // how many of its moves this replay has made
  std::string_view next_;  // where the last replay led; empty if the game ended
  std::string own_next_;
  struct {
    std::uint64_t replays = 0;
    std::size_t bytes = 0;
  } unpaid_;

  const GameModel* splitter_ = nullptr;  // while a step is being split
  std::optional<Stepper> slow_stepper_;
  int rolls_ = 0;  // these two are of this replay, after the given moves
  int choices_ = 0;
};

}  // namespace

Outcomes outcomes_of(const CustomGame& game, std::span<const CustomPolicy> seats,
                     std::span<const std::string_view> states, std::size_t first, Listing listing,
                     ReplayBudget& budget) {
  Outcomes outcomes;
  Replayer replayer(game, seats, listing, outcomes);
  for (const std::string_view state : states)
    replayer.add_step(state, static_cast<std::uint32_t>(first++), budget);
  replayer.pay(budget);
  return outcomes;
}

}  // namespace alea
