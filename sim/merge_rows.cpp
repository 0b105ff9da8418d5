#include <numeric>
#include <unordered_map>
#include <utility>

#include "core/context.hpp"
#include "core/digest.hpp"
#include "sim/table.hpp"

namespace alea::sim {
namespace {

struct Row {
  std::vector<Transition> transitions;
  std::uint32_t timed_ending = 0;

  bool operator==(const Row&) const = default;
};

struct RowHash {
  std::size_t operator()(const Row& row) const { return Digest().add_all(row.transitions).value(); }
};

// If every run of equal transitions has a length that is a multiple of n, keeps only every nth.
void narrow(std::vector<Transition>& transitions) {
  std::size_t stride = transitions.size();
  for (std::size_t i = 1; i < transitions.size() && stride > 1; ++i) {
    if (transitions[i] != transitions[i - 1]) stride = std::gcd(stride, i);
  }
  for (std::size_t i = 0; i < transitions.size() / stride; ++i)
    transitions[i] = transitions[i * stride];
  transitions.resize(transitions.size() / stride);
}

void renumber(std::span<Transition> transitions, const std::vector<std::uint32_t>& numbers) {
  for (Transition& transition : transitions) {
    if (transition.to == Transition::To::state) transition.next = numbers[transition.next];
  }
}

// Merges each mix when it is first met, by which time the states that it leads to mostly are.
class MixMerger {
 public:
  MixMerger(std::vector<Mix> mixes, const std::vector<std::uint32_t>& same_states)
      : unmerged_(std::move(mixes)), same_states_(same_states), same_as_(unmerged_.size()) {}

  void renumber_all(std::span<Transition> transitions) {
    renumber(transitions, same_states_);
    for (Transition& transition : transitions) {
      if (transition.to != Transition::To::mix) continue;
      if (Mix mix = std::exchange(unmerged_[transition.next], {}); !mix.empty()) {
        renumber_all(mix);
        same_as_[transition.next] = numbers_.number(std::move(mix), mixes_);
      }
      transition.next = same_as_[transition.next];
    }
  }

  std::vector<Mix> take() { return std::move(mixes_); }

 private:
  std::vector<Mix> unmerged_;
  const std::vector<std::uint32_t>& same_states_;
  std::vector<std::uint32_t> same_as_;
  std::vector<Mix> mixes_;
  MixNumbers numbers_;
};

}  // namespace

// States were numbered as they were met, so going backwards mostly finds a state's successors
// merged already. Some equal states on a cycle are missed, which costs only room.
Rows merged(Rows rows) {
  const auto states = static_cast<std::uint32_t>(rows.widths.size());
  std::vector<std::uint32_t> same_as(states);
  std::iota(same_as.begin(), same_as.end(), 0);
  std::unordered_map<Row, std::uint32_t, RowHash> distinct;
  MixMerger mixes(std::move(rows.mixes), same_as);
  std::vector<const Row*> row_of(states);
  for (std::uint32_t state = states; state-- > 0;) {
    throw_if_stopped();
    Row row{{rows.transitions.end() - rows.widths[state], rows.transitions.end()},
            rows.clock > 0 ? rows.timed_endings[state] : 0};
    rows.transitions.resize(rows.transitions.size() - rows.widths[state]);
    mixes.renumber_all(row.transitions);
    narrow(row.transitions);
    const auto found = distinct.try_emplace(std::move(row), state).first;
    same_as[state] = found->second;
    row_of[state] = &found->first;
  }

  rows.widths.clear();
  rows.timed_endings.clear();
  std::vector<std::uint32_t> numbers(states, states);
  for (std::uint32_t state = 0; state < states; ++state) {
    std::uint32_t& shared = numbers[same_as[state]];
    if (shared == states) {
      const Row& row = *row_of[state];
      shared = static_cast<std::uint32_t>(rows.widths.size());
      rows.widths.push_back(static_cast<std::uint32_t>(row.transitions.size()));
      rows.transitions.insert(rows.transitions.end(), row.transitions.begin(),
                              row.transitions.end());
      if (rows.clock > 0) rows.timed_endings.push_back(row.timed_ending);
    }
    numbers[state] = shared;
  }
  renumber(rows.transitions, numbers);
  rows.mixes = mixes.take();
  for (Mix& mix : rows.mixes) renumber(mix, numbers);
  return rows;
}

}  // namespace alea::sim
