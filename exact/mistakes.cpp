#include "exact/mistakes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/error.hpp"
#include "core/words.hpp"
#include "exact/advice.hpp"

namespace alea::exact {
namespace {

constexpr std::size_t kMistakesListed = 10;
constexpr double kNoLoss = 1e-10;  // relative; what ties between choices can add up to

}  // namespace

void Mistakes::add(double times, double cost, const std::function<Words()>& words) {
  if (times <= 0 || cost <= 0) return;
  if (costliest_.size() < kMistakesListed || times * cost > costliest_.back().loss()) {
    return list({words(), times, cost});
  }
  ++others_;
  others_loss_ += times * cost;
}

void Mistakes::add(const Mistakes& others) {
  for (const Listed& mistake : others.costliest_) list(mistake);
  others_ += others.others_;
  others_loss_ += others.others_loss_;
}

void Mistakes::list(Listed mistake) {
  const auto place =
      std::ranges::upper_bound(costliest_, mistake.loss(), std::greater(), &Listed::loss);
  costliest_.insert(place, std::move(mistake));
  if (costliest_.size() <= kMistakesListed) return;
  ++others_;
  others_loss_ += costliest_.back().loss();
  costliest_.pop_back();
}

Section Mistakes::section(const std::string& title, const Shortfall& shortfall) const {
  const auto& [metric, own, best] = shortfall;
  if (std::abs(best - own) <= kNoLoss * std::abs(best)) {
    return {title, fmt::format("Nothing: its {} of {:.6g} is the best there is.", metric, own)};
  }
  Section section{
      .title = title,
      .text = fmt::format(
          "Its {} is {:.6g} and the best is {:.6g}: a loss of {:.6g}. The costs below add "
          "up to that.",
          metric, own, best, std::abs(best - own)),
      .columns = {"situation", "it plays", "best is", "times a game", "cost each time", "cost"}};
  for (const Listed& mistake : costliest_) {
    const auto& [situation, did, better] = mistake.words;
    section.rows.push_back({situation, did, better, mistake.times, mistake.cost, mistake.loss()});
  }
  if (others_ > 0)
    section.rows.push_back({counted(others_, "other"), "", "", "", "", others_loss_});
  return section;
}

std::string seat_words(const Setup& setup, int seat) {
  if (setup.players.size() == 1) return {};
  const std::string own =
      (setup.seat_names.empty() ? ", in " : ", as ") + seat_text(setup.seat_names, seat);
  return setup.players.size() > 2 ? own : own + " facing " + setup.players[1 - seat].name;
}

std::string mistakes_title(const Setup& setup, int seat) {
  return fmt::format("What {} loses against the best play{}", setup.players[seat].name,
                     seat_words(setup, seat));
}

std::string probability_cell(double chance) {
  constexpr double kRounding = 1e-12;
  if (chance == 0) return {};
  return chance > 1 - kRounding ? "yes" : fmt::format("{:.3g}%", 100 * chance);
}

Section too_large_section(const std::string& title, const TooLarge& error) {
  return {title, fmt::format("This is {}.", error.what())};
}

Section unless_too_large(const std::string& title, const std::function<Section()>& find) {
  try {
    return find();
  } catch (const TooLarge& error) {
    return too_large_section(title, error);
  }
}

std::string other_metric_sentence(const std::string& usual_metric, const Objective& objective,
                                  const InputError& why) {
  if (usual_metric.empty())
    return fmt::format("Nor is it known in {}, since {}.", objective.metric.id(), reason_of(why));
  if (usual_metric == objective.metric.id()) {
    return fmt::format("This goes by the usual direction of {}, and not by `better`, since {}.",
                       usual_metric, reason_of(why));
  }
  return fmt::format("This is measured in {}, and not in {}, since {}.", usual_metric,
                     objective.metric.id(), reason_of(why));
}

Section mistakes_in(const Objective& objective, int seat, const std::function<Section()>& measured,
                    const std::string& usual_metric, const std::function<Section()>& usual) {
  if (objective.is_default) return usual();
  try {
    require_direction(objective);
    Section section = measured();
    if (seat != objective.seat) add_sentence(section, direction_sentence(objective, seat));
    return section;
  } catch (const InputError& why) {
    Section section = usual();
    add_sentence(section, other_metric_sentence(usual_metric, objective, why));
    return section;
  }
}

}  // namespace alea::exact
