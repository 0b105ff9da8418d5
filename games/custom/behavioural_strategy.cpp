#include "games/custom/behavioural_strategy.hpp"

#include <boost/container_hash/hash.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace alea {
namespace {

class Unroller {
 public:
  Unroller(const ObservedSpace& observed, std::span<const CustomPolicy> seats)
      : observed_(observed), from_(observed.space), seats_(seats) {
    space_.records = from_.records;
    space_.lotteries = from_.lotteries;
    space_.is_cut = from_.is_cut;
    space_.missing = from_.missing;
    for (std::size_t seat = 0; seat < seats.size(); ++seat) {
      first_lottery_[seat] = static_cast<std::uint32_t>(space_.lotteries.size());
      if (seats[seat].strategy)
        std::ranges::copy(seats[seat].strategy->lotteries(), std::back_inserter(space_.lotteries));
    }
  }

  StateSpace run(std::uint64_t most_nodes) {
    number_of({0, {}});
    while (space_.nodes.size() < found_.size()) {
      throw_if_stopped();
      if (found_.size() > most_nodes) {
        throw TooLarge(fmt::format("too large to list in full: its games have over {} histories",
                                   with_commas(most_nodes)));
      }
      add_node(found_[space_.nodes.size()]);
    }
    space_.replays = space_.nodes.size();
    return std::move(space_);
  }

 private:
  using Kind = StateSpace::Kind;
  using Position = std::pair<StateSpace::Id, std::array<Memory, 2>>;

  StateSpace::Id number_of(Position position) {
    if (from_.nodes[position.first].edge_count == 0) position.second = {};
    const auto [known, is_new] = numbers_.try_emplace(position, found_.size());
    if (is_new) found_.push_back(position);
    return known->second;
  }

  void add_node(Position position) {
    StateSpace::Node node = from_.nodes[position.first];
    node.first_edge = static_cast<std::uint32_t>(space_.edges.size());
    if (node.kind == Kind::open) {
      add_choice(position, node);
    } else {
      for (const StateSpace::Id to : from_.edges_of(position.first))
        space_.edges.push_back(number_of({to, position.second}));
    }
    space_.nodes.push_back(node);
  }

  void add_choice(Position position, StateSpace::Node& node) {
    const StateSpace::Id id = position.first;
    Memory& memory = position.second[node.seat];
    const auto move = seats_[node.seat].strategy->move_in({memory, observed_.observations[id]});
    node.kind = Kind::random;
    if (move.first != BehaviouralStrategy::kLost) {
      const bool mixes = move.option < 0;
      node.kind = mixes ? Kind::mixed : Kind::decided;
      node.detail = mixes ? first_lottery_[node.seat] + ~move.option : move.option;
      node.edge_count =
          (mixes ? space_.lotteries[node.detail].moves.size() : 1) & StateSpace::k24Bits;
    }
    for (int edge = 0; edge < static_cast<int>(node.edge_count); ++edge) {
      const int option = space_.move_of(node, edge);
      memory = move.after(option);
      space_.edges.push_back(number_of({from_.edges_of(id)[option], position.second}));
    }
  }

  const ObservedSpace& observed_;
  const StateSpace& from_;
  std::span<const CustomPolicy> seats_;
  std::array<std::uint32_t, 2> first_lottery_{};
  StateSpace space_;
  std::vector<Position> found_;
  std::unordered_map<Position, StateSpace::Id, boost::hash<Position>> numbers_;
};

}  // namespace

void BehaviouralStrategy::add(InformationState state, Memory first,
                              std::span<const double> chances) {
  const auto is_taken = [](double chance) { return chance > 0; };
  int option = static_cast<int>(std::ranges::find_if(chances, is_taken) - chances.begin());
  if (std::ranges::count_if(chances, is_taken) > 1)
    option = ~static_cast<int>(lottery_numbers_.place(Weights(chances), lotteries_));
  moves_[state] = {first, option};
}

BehaviouralStrategy::Move BehaviouralStrategy::move_in(InformationState state) const {
  const auto found = moves_.find(state);
  return found != moves_.end() ? found->second : Move();
}

std::vector<double> BehaviouralStrategy::chances_of(Move move, std::size_t options) const {
  std::vector<double> chances(options, move.first == kLost ? 1 / static_cast<double>(options) : 0);
  if (move.first == kLost) return chances;
  if (move.option >= 0) {
    chances[move.option] = 1;
    return chances;
  }
  const Lottery& lottery = lotteries_[~move.option];
  for (std::size_t edge = 0; edge < lottery.moves.size(); ++edge)
    chances[lottery.moves[edge]] = lottery.chances[edge];
  return chances;
}

// The whole state serves only to look up the observation, which saves calling seen_by().
int BehaviouralStrategy::choose(const Question& question, Memory& memory, Rng& rng) const {
  const auto node =
      observed_->space.follow({question.from, question.so_far.number}, question.so_far.moves);
  const Move move = node ? move_in({memory, observed_->observations[*node]}) : Move();
  int option = move.option;
  if (move.first == kLost) option = rng.below(static_cast<int>(question.options.count));
  if (option < 0) option = lotteries_[~option].play(rng);
  memory = move.after(option);
  return option;
}

StateSpace unrolled(const ObservedSpace& observed, std::span<const CustomPolicy> seats,
                    std::uint64_t most_nodes) {
  return Unroller(observed, seats).run(most_nodes);
}

}  // namespace alea
