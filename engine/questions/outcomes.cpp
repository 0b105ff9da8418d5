#include "engine/questions/outcomes.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "core/formula.hpp"

namespace alea {
namespace {

using exact::Number;

void add_with_inputs(int variable, std::span<const Variable> variables, std::set<int>& needed) {
  if (!needed.insert(variable).second) return;
  const Variable& own = variables[variable];
  if (own.given) add_with_inputs(*own.given, variables, needed);
  if (!own.formula) return;
  for (const int input : own.formula->inputs) add_with_inputs(input, variables, needed);
}

std::vector<int> underived(const std::set<int>& needed, std::span<const Variable> variables) {
  std::vector<int> own;
  std::ranges::copy_if(needed, std::back_inserter(own),
                       [&](int v) { return !variables[v].formula; });
  return own;
}

bool is_rounded(const Variable& variable, std::int64_t units, double unrounded) {
  return std::abs((variable.unit * static_cast<double>(units)) - unrounded) >
         1e-14 * std::abs(unrounded);
}

// Derives the variables for a batch of a joint distribution's outcomes at a time.
class OutcomeDeriver {
 public:
  OutcomeDeriver(std::span<const Variable> variables, const std::set<int>& needed, int x, int y)
      : variables_(variables), needed_(needed), x_(x), y_(y), batch_(variables.size()) {}

  CountedOutcomes run(const exact::JointDistribution& joint) {
    for (std::size_t first = 0; first < joint.chances.size(); first += Batch::kCapacity) {
      throw_if_stopped();
      fill(joint, first);
      const auto given = variables_[x_].given;
      for (std::size_t lane = 0; lane < batch_.games(); ++lane) {
        if (given && batch_.column(*given)[lane] == 0) continue;
        found_.all.push_back({joint.chances[first + lane], batch_.column(x_)[lane],
                              value_of(x_, lane), value_of(y_, lane)});
      }
    }
    Number counted;
    for (const auto& outcome : found_.all) counted += outcome.chance;
    for (auto& outcome : found_.all) outcome.chance = outcome.chance / counted;
    std::ranges::stable_sort(found_.all, {}, &CountedOutcomes::Outcome::units);
    found_.counted = variables_[x_].given ? counted.value() : 1;
    const double share = found_.all.empty() ? 1 : found_.counted;
    found_.missing = joint.missing / share;
    found_.tolerance = found_.missing + (joint.tolerance / share);
    return std::move(found_);
  }

 private:
  void fill(const exact::JointDistribution& joint, std::size_t first) {
    batch_.reset(std::min(Batch::kCapacity, joint.chances.size() - first));
    std::size_t column = 0;
    for (const int v : needed_) {
      const Variable& variable = variables_[v];
      if (variable.formula) unrounded_[v] = derive(variables_, v, batch_);
      for (std::size_t lane = 0; lane < batch_.games(); ++lane) {
        if (!variable.formula) batch_.column(v)[lane] = joint.outcome(first + lane)[column];
        const bool has_lost_digits =
            variable.formula ? v != x_ && v != y_ &&
                                   is_rounded(variable, batch_.column(v)[lane], unrounded_[v][lane])
                             : variable.unit != 1;
        if (has_lost_digits)
          found_.rounding = std::max(found_.rounding, (variable.formula ? 1 : 4) * variable.unit);
      }
      if (!variable.formula) ++column;
    }
    apply_conditions(variables_, batch_);
  }

  Number value_of(int v, std::size_t lane) {
    const Variable& variable = variables_[v];
    const std::int64_t units = batch_.column(v)[lane];
    if (!variable.formula)
      return variable.unit == 1 ? Number::whole(units)
                                : Number::floating(variable.unit * static_cast<double>(units));
    const double unrounded = unrounded_[v][lane];
    if (is_rounded(variable, units, unrounded)) return Number::floating(unrounded);
    return Number::whole(units) / std::llround(1 / variable.unit);
  }

  std::span<const Variable> variables_;
  const std::set<int>& needed_;
  int x_, y_;
  Batch batch_;
  std::map<int, Unrounded> unrounded_;
  CountedOutcomes found_;
};

}  // namespace

const CountedOutcomes& OutcomeFinder::of(int variable, std::optional<int> partner) {
  if (last_pair_ == Pair(variable, partner)) return last_;
  std::set<int> needed;
  for (const int v : {variable, partner.value_or(variable)}) add_with_inputs(v, variables_, needed);
  const std::vector<int> own = underived(needed, variables_);

  last_ =
      OutcomeDeriver(variables_, needed, variable, partner.value_or(variable)).run(joint_of(own));
  last_pair_ = {variable, partner};
  return last_;
}

const exact::ConditionalMeans* OutcomeFinder::means_given(int condition) {
  constexpr double kLeastChance = 1e-6;  // below this they have too few digits
  const auto [known, is_new] = means_.try_emplace(condition);
  std::optional<exact::ConditionalMeans>& means = known->second;
  if (is_new) {
    std::set<int> needed;
    add_with_inputs(condition, variables_, needed);
    means = solver_.means_given(
        underived(needed, variables_), [&](std::span<const std::int64_t> outcome) {
          exact::JointDistribution one;
          one.add(outcome, Number::floating(1));
          const CountedOutcomes met =
              OutcomeDeriver(variables_, needed, condition, condition).run(one);
          return !met.all.empty() && met.all[0].units == 1;
        });
  }
  return means && means->chance >= kLeastChance ? &*means : nullptr;
}

const exact::JointDistribution& OutcomeFinder::joint_of(const std::vector<int>& own) {
  if (const auto known = joints_.find(own); known != joints_.end()) return known->second;
  for (const auto& [refused, why] : refusals_) {
    if (std::ranges::includes(own, refused)) throw TooLarge(why);
  }
  for (const auto& [wider, joint] : joints_) {
    if (!std::ranges::includes(wider, own)) continue;
    std::vector<int> columns;
    columns.reserve(own.size());
    for (const int v : own)
      columns.push_back(static_cast<int>(std::ranges::find(wider, v) - wider.begin()));
    return joints_[own] = exact::marginal(joint, columns);
  }
  try {
    return joints_.emplace(own, solver_.of(own)).first->second;
  } catch (const TooLarge& why) {
    refusals_.emplace(own, why);
    throw;
  }
}

}  // namespace alea
