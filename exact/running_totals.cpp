#include "exact/running_totals.hpp"

namespace alea::exact {

std::vector<RunningTotals::Column> RunningTotals::columns_for(std::span<const Variable> variables,
                                                              std::span<const int> wanted) {
  std::vector<Column> columns;
  for (const int v : wanted) columns.push_back({v, variables[v].series});
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const auto counter = variables[wanted[i]].series;
    if (!counter) continue;
    const std::size_t place =
        std::ranges::find(columns, *counter, &Column::variable) - columns.begin();
    if (place == columns.size()) columns.emplace_back();
    columns[i].point = wanted[i] - *counter;
    columns[i].counter_column = place;
    columns[place] = {*counter, counter, std::max(columns[place].point, columns[i].point), place};
  }
  return columns;
}

RunningTotals::RunningTotals(std::span<const Variable> variables, std::span<const int> wanted)
    : wanted_(wanted.size()),
      columns_(columns_for(variables, wanted)),
      numbers_(columns_.size()),
      scratch_(columns_.size()) {
  numbers_.number(scratch_);
}

bool RunningTotals::changes_with(const Record& record) const {
  return std::ranges::any_of(record, [&](const Amount& amount) {
    return std::ranges::count(columns_, amount.is_point() ? amount.counter() : amount.variable,
                              &Column::variable) > 0;
  });
}

// A point stands for all the later ones too, until they are tracked.
void RunningTotals::track(const Amount& point) {
  const auto counter = std::ranges::find(columns_, point.counter(), &Column::variable);
  if (counter == columns_.end() || scratch_[counter->counter_column] == counter->point) return;
  const std::int64_t tracked = ++scratch_[counter->counter_column];
  for (std::size_t i = 0; i < wanted_; ++i) {
    const Column& column = columns_[i];
    if (column.counter == point.counter() && i != column.counter_column && column.point >= tracked)
      scratch_[i] = point.amount;
  }
}

RunningTotals::Id RunningTotals::after(Id id, const Record& record) {
  std::ranges::copy(numbers_[id], scratch_.begin());
  for (const Amount& amount : record) {
    if (amount.is_point()) track(amount);
    for (std::size_t i = 0; i < wanted_; ++i) {
      if (columns_[i].variable == amount.variable) scratch_[i] += amount.amount;
    }
  }
  return numbers_.number(scratch_);
}

bool RunningTotals::are_final(Id id) const {
  return std::ranges::all_of(columns_, [&](const Column& column) {
    return column.counter && numbers_[id][column.counter_column] >= column.point;
  });
}

}  // namespace alea::exact
