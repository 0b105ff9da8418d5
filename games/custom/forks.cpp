#include "games/custom/forks.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace alea {
namespace {

// A step that goes deeper is most likely a loop that only the dice can end.
constexpr std::size_t kMostForksInAStep = 200;
constexpr std::size_t kMostForksInAShortStep = 12;
constexpr std::uint64_t kMostOutcomesOfAStep = 4'000'000;
constexpr double kMostOutcomesOfAShortStep = 2000;
constexpr std::uint64_t kReplaysBetweenChecks = 128;
// A step is paused at a choice with this many options. Rebuilding the list of options for each of
// them would take quadratic time.
constexpr std::int64_t kOptionsWorthAPause = 500;

}  // namespace

void Forks::begin(std::uint32_t state, std::string_view from, Limit limit) {
  state_ = state;
  from_ = from;
  limit_ = limit;
  replays_ = 0;
  has_wide_choice_ = false;
  forks_.clear();
  targets_.clear();
}

Forks::Fork& Forks::add_fork(const StateSpace::Node& node, std::size_t branches) {
  if (used_ == (limit_ == Limit::short_step ? kMostForksInAShortStep : kMostForksInAStep)) {
    if (can_split()) throw StepTooLong();
    refuse_step(fmt::format("can roll or choose more than {} times", kMostForksInAStep),
                "make each time round its loop a step of its own");
  }
  ++used_;
  return forks_.emplace_back(Fork{node, branches, targets_.size()});
}

Forks::Fork& Forks::next_fork(Kind kind) {
  if (forks_[used_].node.kind != kind) refuse_impure_step();
  return forks_[used_++];
}

// Equal faces share one replay.
int Forks::roll(const Items& faces) {
  const bool was_new = is_new();
  Fork& here = was_new ? add_fork({.kind = Kind::die}, faces.count) : next_fork(Kind::die);
  if (here.hands || std::cmp_not_equal(here.branches, faces.count)) refuse_impure_step();
  if (was_new && faces.may_repeat()) sort_faces(faces, here);
  return (here.kinds.empty() ? static_cast<int>(here.taken) : here.kinds[here.taken]) + 1;
}

// In a very long list, a face is compared only with the latest kinds.
void Forks::sort_faces(const Items& faces, Fork& die) {
  const std::ptrdiff_t compared = faces.count <= kMostSides ? kMostSides : 16;
  for (int face = 0; face < faces.count; ++face) {
    const auto kind =
        std::find_if(die.kinds.end() - std::min(compared, std::ssize(die.kinds)), die.kinds.end(),
                     [&](int first) { return faces.same(first, face); });
    die.kinds_of.push_back(static_cast<int>(kind - die.kinds.begin()));
    if (kind == die.kinds.end()) die.kinds.push_back(face);
  }
}

int Forks::pick(const Weights& weights) {
  if (!is_new()) {
    const Fork& here = next_fork(Kind::weighted);
    const Lottery& lottery = outcomes_.lotteries[here.node.detail];
    const Weights& first = lottery.draws[0].weights;
    if (first.size() != weights.size() || first.total() != weights.total()) refuse_impure_step();
    return lottery.moves[here.taken];
  }
  const std::uint32_t number = lottery_numbers_.place(weights, outcomes_.lotteries);
  const std::vector<int>& moves = outcomes_.lotteries[number].moves;
  if (moves.size() > Weights::kMostSlots) refuse_wide_step();
  add_fork({.detail = number, .kind = Kind::weighted}, moves.size());
  return moves[0];
}

void Forks::take_hand(std::span<int> items,
                      const std::function<std::shared_ptr<const HandTree>()>& find) {
  const std::shared_ptr<const HandTree> fresh = is_new() ? find() : nullptr;
  Fork& here = fresh ? add_fork({.kind = Kind::die}, fresh->full_hands()) : next_fork(Kind::die);
  if (fresh) here.hands = fresh;
  if (!here.hands || here.hands->size != std::ssize(items)) refuse_impure_step();
  std::ranges::copy(here.hands->full_hand(here.taken), items.begin());
}

std::shared_ptr<const HandTree> Forks::kept_hands(std::optional<HandTree> hands) {
  constexpr std::size_t kMostEdgesKept = 20'000'000;
  if (!hands) refuse_wide_step();
  edges_of_hands_ += hands->larger.size() + hands->items.size();
  if (edges_of_hands_ > kMostEdgesKept) {
    dice_.clear();
    decks_.clear();
    edges_of_hands_ = 0;
  }
  return std::make_shared<HandTree>(std::move(*hands));
}

void Forks::roll_dice(const Items& die, std::span<int> faces) {
  take_hand(faces, [&] {
    const auto count = static_cast<int>(faces.size());
    const auto sides = static_cast<int>(die.count);
    const auto key = std::tuple(
        count, sides,
        game_.definition->is_legacy ? runs_of_equal_faces(Items(sides)) : runs_of_equal_faces(die));
    if (const auto known = dice_.find(key); known != dice_.end()) return known->second;
    return dice_[key] = kept_hands(HandTree::of_dice(count, sides, std::get<2>(key)));
  });
  if (faces.back() > die.count) refuse_impure_step();
}

void Forks::draw(std::span<const double> deck, std::span<int> cards) {
  take_hand(cards, [&] {
    const auto key = std::pair(cards.size(), std::vector(deck.begin(), deck.end()));
    if (const auto known = decks_.find(key); known != decks_.end()) return known->second;
    return decks_[key] = kept_hands(HandTree::of_cards(static_cast<int>(cards.size()), deck));
  });
}

int Forks::choose(const Question& question) {
  const CustomPolicy& policy = seats_[question.seat];
  StateSpace::Node node = {.seat = static_cast<std::uint8_t>(question.seat)};
  if (policy.kind != CustomPolicy::Kind::decided) {
    node.kind = policy.kind == CustomPolicy::Kind::open ? Kind::open : Kind::random;
    const bool was_new = is_new();
    Fork& here = was_new ? add_fork(node, question.options.count) : next_fork(node.kind);
    if (std::cmp_not_equal(here.branches, question.options.count)) refuse_impure_step();
    if (was_new && question.options.count >= kOptionsWorthAPause) {
      here.pause_after = question.so_far.moves.size();
      has_wide_choice_ = true;
    }
    return static_cast<int>(here.taken);
  }
  if (is_new()) {
    const Lottery lottery = Lottery::of(policy.choose, question);
    node.kind = lottery.draws.empty() ? Kind::decided : Kind::mixed;
    node.detail = lottery.draws.empty() ? lottery.moves[0]
                                        : lottery_numbers_.place(lottery, outcomes_.lotteries);
    script_calls_ += lottery.size();
    add_fork(node, lottery.moves.size());
    return lottery.moves[0];
  }
  const Fork& here =
      next_fork(forks_[used_].node.kind == Kind::mixed ? Kind::mixed : Kind::decided);
  return here.node.kind == Kind::mixed ? outcomes_.lotteries[here.node.detail].moves[here.taken]
                                       : static_cast<int>(here.node.detail);
}

PausedStep* Forks::find_paused(const Pause& pause) {
  std::size_t wide = forks_.size();
  while (wide > 0 && !forks_[wide - 1].pause_after && !forks_[wide - 1].paused) --wide;
  if (wide-- == 0) return nullptr;
  if (const auto moves = std::exchange(forks_[wide].pause_after, std::nullopt)) {
    used_ = 0;
    auto paused = pause(*moves);
    forks_[wide].paused = std::move(paused);
  }
  used_ = wide;
  return forks_[wide].paused.get();
}

void Forks::drop(const PausedStep* paused) {
  for (Fork& fork : forks_) {
    if (fork.paused.get() == paused) fork.paused.reset();
  }
}

std::uint32_t Forks::add_node(StateSpace::Node node, std::span<const std::uint32_t> targets) {
  node.state = state_ & StateSpace::k24Bits;
  node.first_edge = static_cast<std::uint32_t>(outcomes_.edges.size());
  node.edge_count = targets.size() & StateSpace::k24Bits;
  outcomes_.edges.insert(outcomes_.edges.end(), targets.begin(), targets.end());
  outcomes_.nodes.push_back(node);
  return static_cast<std::uint32_t>(outcomes_.nodes.size() - 1);
}

// A node for each hand that is still short, the fullest first.
std::uint32_t Forks::add_hands(const HandTree& hands,
                               std::span<const std::uint32_t> of_full_hands) {
  std::vector<std::uint32_t> of_hand(hands.partial_hands());
  of_hand.insert(of_hand.end(), of_full_hands.begin(), of_full_hands.end());
  std::vector<std::uint32_t> targets;
  for (std::size_t hand = hands.partial_hands(); hand-- > 0;) {
    targets.clear();
    for (const std::uint32_t larger : hands.larger_than(hand)) targets.push_back(of_hand[larger]);
    StateSpace::Node node = {.kind = Kind::die};
    if (!hands.decks.empty())
      node = {.detail = lottery_numbers_.place(hands.decks[hand], outcomes_.lotteries),
              .kind = Kind::weighted};
    of_hand[hand] = add_node(node, targets);
  }
  return of_hand[0];
}

bool Forks::next_branch(std::uint32_t target) {
  if (++replays_ % kReplaysBetweenChecks == 0) check_width();
  for (; !forks_.empty(); forks_.pop_back()) {
    Fork& last = forks_.back();
    targets_.push_back(target);
    if (++last.taken < last.replayed()) return true;
    for (const int kind : last.kinds_of) targets_.push_back(targets_[last.first_target + kind]);
    const auto targets = std::span(targets_).last(last.branches);
    target = last.hands ? add_hands(*last.hands, targets) : add_node(last.node, targets);
    targets_.resize(last.first_target);
  }
  if ((target & Outcomes::kLeaf) != 0) target = add_node({.kind = Kind::pass}, {&target, 1});
  outcomes_.roots.push_back(target);
  return false;
}

// Splitting is slow, so it is for a step whose outcomes multiply over several rolls.
void Forks::check_width() const {
  constexpr std::uint64_t kReplaysOfAHopelessStep = 2000;
  constexpr int kRollsWorthASplit = 3;
  double outcomes = 1;  // if all its branches are like this one
  int rolls = 0;
  for (const Fork& fork : forks_) {
    outcomes *= static_cast<double>(fork.replayed());
    rolls += fork.node.is_roll() ? 1 : 0;
  }
  const bool is_over = replays_ > kMostOutcomesOfAStep;
  const bool is_hopeless = limit_ == Limit::short_step ? outcomes > kMostOutcomesOfAShortStep
                                                       : replays_ > kReplaysOfAHopelessStep &&
                                                             outcomes > kMostOutcomesOfAStep;
  if ((is_over || is_hopeless) && rolls >= kRollsWorthASplit && can_split()) throw StepTooLong();
  if (is_over) refuse_wide_step();
}

bool Forks::can_split() const {
  return limit_ != Limit::part_of_a_step && game_.model->with_fingerprints() != nullptr;
}

void Forks::refuse_step(const std::string& why, const std::string& remedy) const {
  throw TooLarge(fmt::format("too large to list in full: the step from {} {}; {}",
                             game_.state_text(from_), why, remedy));
}

void Forks::refuse_wide_step() const {
  refuse_step("has too many outcomes",
              R"(roll or draw less in a step, or roll a pool at once, as in roll("12d6cs>=5"))");
}

void Forks::refuse_impure_step() const {
  throw InputError(
      fmt::format("the step from {} went differently when it was played again with the same "
                  "dice; a step may depend only on the state, the rules, the dice and the choices",
                  game_.state_text(from_)));
}

}  // namespace alea
