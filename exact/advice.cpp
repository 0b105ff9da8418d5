#include "exact/advice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "exact/limits.hpp"

namespace alea::exact {
namespace {

constexpr const char* kOwnPlay = " (own play)";
constexpr const char* kBestPlay = " (best play)";

bool has_column(const Section& section, const std::string& name) {
  return std::ranges::count(section.columns, name) > 0;
}

void add_column(Section& section, const std::string& name, const std::vector<Cell>& cells) {
  section.columns.push_back(name);
  for (std::size_t row = 0; row < cells.size(); ++row) section.rows[row].push_back(cells[row]);
}

}  // namespace

void add_sentence(Section& section, const std::string& sentence) {
  if (section.text.find(sentence) != std::string::npos) return;
  section.text += (section.text.empty() ? "" : " ") + sentence;
}

std::string reason_of(const InputError& error) {
  const bool is_too_large = dynamic_cast<const TooLarge*>(&error) != nullptr;
  return (is_too_large ? "that is " : "") + std::string(error.what());
}

void require_direction(const Objective& objective) {
  if (objective.metric.kind == MetricKind::solved)
    throw InputError("it is not measured in a game, and so no choice has a value in it");
  if (objective.better == Better::neither)
    throw InputError(R"(it has no direction; set `better` to "higher" or "lower")");
}

std::string direction_sentence(const Objective& objective, int seat) {
  return fmt::format("Seat {} plays to make {} {}.", seat + 1, objective.metric.id(),
                     objective.sign(seat) > 0 ? "high" : "low");
}

void add_own_play(Section& section, const std::string& quantity, const OptionValues& values) {
  const std::string name = quantity + kOwnPlay;
  if (has_column(section, name)) return;
  add_sentence(section, "Own play is the seated strategies playing on as they do.");
  try {
    add_column(section, name, values());
  } catch (const InputError& error) {
    add_column(section, name, std::vector<Cell>(section.rows.size(), "unknown"));
    const std::string reason = reason_of(error);
    const bool is_repeat = section.text.find(reason) != std::string::npos;
    add_sentence(section, fmt::format("Under own play {} is unknown, {}.", quantity,
                                      is_repeat ? "for the same reason" : "since " + reason));
  }
}

void add_best_play(Section& section, const std::string& quantity, const OptionValues& values) {
  if (has_column(section, quantity + kBestPlay)) return;
  try {
    add_column(section, quantity + kBestPlay, values());
  } catch (const InputError& error) {
    add_sentence(section, fmt::format("No best play is shown for {}, since {}.", quantity,
                                      reason_of(error)));
  }
}

void add_objective(Section& section, const Objective& objective, int seat, const BestValues& best,
                   const OptionValues& own) {
  const std::string id = objective.metric.id();
  if (objective.metric.kind == MetricKind::solved) {
    return add_sentence(
        section, fmt::format("No option has a value in {}, which is not measured in a game.", id));
  }
  add_best_play(section, id, [&] {
    if (const auto* why = std::get_if<std::string>(&best)) throw InputError(*why);
    require_direction(objective);
    return std::get<OptionValues>(best)();
  });
  add_own_play(section, id, own);
  rank_rows(section, objective, seat);
}

// Rows that differ only by rounding keep their order, and those with no number come last.
void rank_rows(Section& section, const Objective& objective, int seat) {
  const std::string id = objective.metric.id();
  if (objective.better == Better::neither) return;
  const bool has_best = has_column(section, id + kBestPlay);
  if (has_best && seat != objective.seat)
    add_sentence(section, direction_sentence(objective, seat));

  const std::string name = id + (has_best ? kBestPlay : kOwnPlay);
  const double sign = objective.sign(seat);
  const auto column = std::ranges::find(section.columns, name) - section.columns.begin();
  const auto merit = [&](const std::vector<Cell>& row) {
    const auto* value = std::get_if<double>(&row[column]);
    return value != nullptr ? sign * *value : -HUGE_VAL;
  };
  auto& rows = section.rows;
  if (merit(std::ranges::max(rows, {}, merit)) == -HUGE_VAL) return;
  for (auto next = rows.begin(); next != rows.end(); ++next) {
    const double most = merit(*std::ranges::max_element(next, rows.end(), {}, merit));
    const auto first = std::find_if(next, rows.end(), [&](const std::vector<Cell>& row) {
      return merit(row) >= most - (kTie * std::abs(most));
    });
    std::rotate(next, first, first + 1);
  }
  add_sentence(section, fmt::format("The rows are ranked by {}, the {} first.", name,
                                    sign > 0 ? "highest" : "lowest"));
}

}  // namespace alea::exact
