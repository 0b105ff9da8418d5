// A strategy's regret against optimal play, split among its decisions.
//
// The regret of an action is the optimal value before it minus the optimal value after it. Weighted
// by how often the strategy takes each action, the regrets add up to its whole loss.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "core/declaration.hpp"
#include "core/error.hpp"
#include "core/explanation.hpp"
#include "core/objective.hpp"

namespace alea::exact {

struct Shortfall {
  std::string metric;
  double own;
  double best;
};

class Mistakes {
 public:
  struct Words {
    std::string situation;  // as `explain --at` takes it
    std::string did;
    std::string best;
  };

  // A choice that is made this many times in a game, and costs this much each time.
  void add(double times, double cost, const std::function<Words()>& words);
  // Takes in another's mistakes, such as those that another thread found.
  void add(const Mistakes& others);

  Section section(const std::string& title, const Shortfall& shortfall) const;

 private:
  struct Listed {
    Words words;
    double times, cost;

    double loss() const { return times * cost; }
  };

  void list(Listed mistake);

  std::vector<Listed> costliest_;
  std::uint64_t others_ = 0;
  double others_loss_ = 0;
};

// ", in seat 2 facing solo"; nothing in a game of one seat.
std::string seat_words(const Setup& setup, int seat);
std::string mistakes_title(const Setup& setup, int seat = 0);

// The probability of an action, as a table cell: "yes", "25%" or "".
std::string probability_cell(double chance);

Section too_large_section(const std::string& title, const TooLarge& error);

// The section that `find` gives, or else one which says that the study is too large.
Section unless_too_large(const std::string& title, const std::function<Section()>& find);

// "This is measured in score, and not in score_sd, since it has no direction." The usual metric
// is empty in a game that has none.
std::string other_metric_sentence(const std::string& usual_metric, const Objective& objective,
                                  const InputError& why);

// A seat's mistakes in the objective, from `measured`. Falls back to `usual` for the default
// objective, and also, giving the reason, when `measured` throws an InputError.
Section mistakes_in(const Objective& objective, int seat, const std::function<Section()>& measured,
                    const std::string& usual_metric, const std::function<Section()>& usual);

}  // namespace alea::exact
