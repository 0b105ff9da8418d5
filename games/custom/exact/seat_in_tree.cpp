#include "games/custom/exact/seat_in_tree.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "games/custom/exact/graphs.hpp"

namespace alea::exact {

SeatInTree::SeatInTree(const CustomGame& game, const GameTree& tree, int seat, CustomPolicy policy)
    : game_(game),
      tree_(tree),
      seat_(seat),
      policy_(std::move(policy)),
      behaviour_(tree.form.players[seat].sequences),
      plan_(behaviour_.size()),
      memories_(behaviour_.size()) {
  behaviour_[0] = plan_[0] = 1;
  for (std::size_t number = 0; number < sets().size(); ++number) {
    const InformationSet& set = sets()[number];
    // A script may have no answer for what never comes up.
    if (policy_.strategy || own_chance(number) * others_chance(number) > 0)
      std::ranges::copy(chances_in(number), behaviour_.begin() + set.first);
    const auto move = policy_.strategy
                          ? policy_.strategy->move_in(
                                {memories_[set.parent], tree.state_of(seat, number).observation})
                          : BehaviouralStrategy::Move();
    for (std::uint32_t option = 0; option < set.options; ++option) {
      plan_[set.first + option] = plan_[set.parent] * behaviour_[set.first + option];
      memories_[set.first + option] = move.after(static_cast<int>(option));
    }
  }
}

void SeatInTree::revisit(std::size_t set, const std::function<void(const Question&)>& look) const {
  tree_.observed->space.revisit(tree_.examples[seat_][set].choice, game_, look);
}

std::vector<double> SeatInTree::chances_in(std::size_t set) {
  const auto [parent, observation] = tree_.state_of(seat_, set);
  const std::size_t options = sets()[set].options;
  if (const auto& strategy = policy_.strategy)
    return strategy->chances_of(strategy->move_in({memories_[parent], observation}), options);
  if (const auto known = answers_.find(observation); known != answers_.end()) return known->second;
  std::vector<double> chances(options);
  revisit(set, [&](const Question& question) {
    for (const auto [option, chance] : options_taken(policy_, question)) chances[option] = chance;
  });
  return answers_[observation] = chances;
}

const SeatInTree::Seen& SeatInTree::seen_in(std::size_t set) {
  Seen& seen = seen_[tree_.state_of(seat_, set).observation];
  if (!seen.options.empty()) return seen;
  revisit(set, [&](const Question& question) {
    seen.view = game_.fields_of(question);
    for (const Value& option : question.option_values())
      seen.options.push_back(compact_text(option));
  });
  return seen;
}

std::string SeatInTree::history_of(std::size_t set) {
  const Fields& now = seen_in(set).view;
  Names choices;
  for (std::uint32_t sequence = sets()[set].parent; sequence != 0; sequence = sets()[set].parent) {
    set =
        std::ranges::upper_bound(sets(), sequence, {}, &InformationSet::first) - sets().begin() - 1;
    const Seen& then = seen_in(set);
    Fields changed = then.view;
    std::erase_if(changed, [&](const FieldText& field) {
      return std::ranges::any_of(now, [&](const FieldText& same) {
        return same.name == field.name && same.value == field.value;
      });
    });
    choices.push_back(then.options[sequence - sets()[set].first] +
                      (changed.empty() ? "" : " at " + to_string(changed)));
  }
  std::ranges::reverse(choices);
  return join(choices, ", then ");
}

std::string SeatInTree::text_of(std::size_t set) {
  const Fields& view = seen_in(set).view;
  const std::string history = history_of(set);
  return fmt::format("{}{}{}", view.empty() ? "nothing" : to_string(view),
                     history.empty() ? "" : ", having chosen ", history);
}

}  // namespace alea::exact
