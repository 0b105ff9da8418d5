#include "alea/exact/games/yahtzee/course.hpp"

#include <map>
#include <numeric>
#include <utility>

#include "alea/exact/limits.hpp"
#include "alea/model/parallel.hpp"

namespace alea::exact::yahtzee {
namespace {

constexpr double kStepsForACard = 50;
constexpr double kStepsForAScore = 4;
// By then it shows what share of the scorecards a strategy reaches.
constexpr int kTurnsToTell = 3;
constexpr double kMostScoresAtOnce = 1.5e8;  // eight bytes each, in each of two turns

// The games that reach one scorecard.
struct Reach {
  Scorecard card;
  Spread bonuses;  // by twice the Yahtzee bonuses earned so far, plus 1 for the upper bonus
  Spread scores;   // by the points so far
  std::size_t play = 0;
};

struct Page {
  std::vector<Reach> reached;
  std::vector<std::vector<Ending>> plays;  // the ways in which its cards are played
  std::vector<double> entries;
};

int bonus_step(const Effect& effect) {
  return (2 * int{effect.yahtzee_bonus}) + int{effect.upper_bonus};
}

void add_bonuses(const Spread& bonuses, Course& course) {
  course.upper_bonus.chances.resize(2);
  course.yahtzee_bonuses.chances.resize((bonuses.end() + 1) / 2);
  for (int both = bonuses.least; both < bonuses.end(); ++both) {
    course.upper_bonus.chances[both % 2] += bonuses.chances[both - bonuses.least];
    course.yahtzee_bonuses.chances[both / 2] += bonuses.chances[both - bonuses.least];
  }
}

std::string cure_for(const YahtzeePolicy& policy) {
  std::string cure = "name fewer 'boxes', or simulate it with `alea run`";
  if (!policy.asked.boxes_see.upper) return cure;
  return "the script reads s.upper, and so must be asked about every upper total: leave that "
         "out, " +
         cure;
}

class Follower {
 public:
  Follower(const Scoring& scoring, const YahtzeePolicy& policy, const Following& following)
      : scoring_(scoring),
        following_(following),
        player_(scoring, policy),
        start_(following.first_turn ? following.first_turn->card
                                    : Scorecard{.open = scoring.game.in_play}),
        cards_(scoring.game, start_, detail_for(scoring.game, policy)),
        pages_(start_.open + 1),
        with_scores_(following.scores),
        cure_(cure_for(policy)) {}

  Course run() {
    Course course;
    pages_[start_.open].reached = {
        {start_, {int{scoring_.has_upper_bonus(start_)}, {1}}, {scoring_.points_at_start(), {1}}}};
    const auto& turns = cards_.turns();
    for (int turn = 0; turn + 1 < std::ssize(turns); ++turn) {
      afford(turn);
      in_parallel(turns[turn].size(), [&](std::size_t i) { play(pages_[turns[turn][i]]); });
      in_parallel(turns[turn + 1].size(), [&](std::size_t i) { gather(turns[turn + 1][i]); });
      std::vector<double>& entries = course.entries.emplace_back(scoring_.entries().size());
      for (const BoxSet open : turns[turn]) {
        const Page page = std::exchange(pages_[open], {});
        for (std::size_t e = 0; e < page.entries.size(); ++e) entries[e] += page.entries[e];
      }
    }
    add_bonuses(at_the_end(&Reach::bonuses), course);
    if (with_scores_) course.scores = at_the_end(&Reach::scores);
    return course;
  }

 private:
  double steps_to_play(const std::vector<Scorecard>& page) const {
    std::vector<std::uint32_t> keys;
    keys.reserve(page.size());
    for (const Scorecard& card : page) keys.push_back(player_.key(card));
    std::ranges::sort(keys);
    const auto plays = std::ranges::unique(keys).begin() - keys.begin();
    return (kStepsForACard * static_cast<double>(page.size())) +
           (player_.steps() * static_cast<double>(plays));
  }

  // The steps of all the turns from this one on, over this one's, if every card were reached.
  double turns_like(int turn) {
    for (std::size_t t = steps_of_all_.size(); t < cards_.turns().size(); ++t) {
      steps_of_all_.push_back(0);
      for (const BoxSet open : cards_.turns()[t])
        steps_of_all_[t] += steps_to_play(cards_.page(open));
    }
    return std::reduce(steps_of_all_.begin() + turn, steps_of_all_.end()) / steps_of_all_[turn];
  }

  // Looks ahead, so that a refusal comes early. The scores alone may be given up.
  void afford(int turn) {
    double steps = 0;
    double scores = 0;
    for (const BoxSet open : cards_.turns()[turn]) {
      std::vector<Scorecard> page;
      for (const Reach& reach : pages_[open].reached) {
        page.push_back(reach.card);
        scores += static_cast<double>(reach.scores.chances.size());
      }
      steps += steps_to_play(page);
    }
    const double ahead = turn >= kTurnsToTell ? turns_like(turn) : 1;
    require_steps(steps_ + (steps * ahead), following_.effort, cure_);
    steps_ += steps;
    const double score_steps = kStepsForAScore * scores;
    with_scores_ = with_scores_ && scores <= kMostScoresAtOnce &&
                   score_steps_ + (score_steps * ahead) <= following_.effort.most_steps;
    score_steps_ += score_steps;
  }

  void play(Page& page) const {
    if (page.reached.empty()) return;
    page.entries.resize(scoring_.entries().size());
    std::map<std::uint32_t, std::pair<std::size_t, Moves>> played;
    Visits visits;
    for (Reach& reach : page.reached) {
      const auto [found, is_new] = played.try_emplace(player_.key(reach.card));
      auto& [number, moves] = found->second;
      if (is_new) {
        number = page.plays.size();
        const bool is_given = following_.first_turn && reach.card.open == start_.open;
        moves = is_given ? following_.first_turn->moves : player_.play(reach.card);
        page.plays.push_back(endings_of(moves, page.entries.size()));
      }
      reach.play = number;
      if (!with_scores_) reach.scores = {};
      const double chance = reach.bonuses.total();
      for (const auto [entry, share] : page.plays[number]) page.entries[entry] += chance * share;
      visits.cards.push_back(reach.card);
      visits.chances.push_back(chance);
      visits.moves.push_back(&moves);
    }
    if (following_.watch) following_.watch(visits);
  }

  template <class Each>
  void for_each_arrival(BoxSet open, Each each) const {
    for (int box = 0; box < scoring_.game.box_count(); ++box) {
      if (!has(start_.open & ~open, box)) continue;
      const Page& before = pages_[open | only(box)];
      for (const Reach& from : before.reached) {
        const std::vector<Ending>& endings = before.plays[from.play];
        auto ending =
            std::ranges::lower_bound(endings, scoring_.first_entry(box), {}, &Ending::entry);
        for (; ending != endings.end() && ending->entry < scoring_.first_entry(box + 1); ++ending) {
          const Entry& entry = scoring_.entries()[ending->entry];
          const Effect effect = scoring_.effect(from.card, entry);
          each(from, effect, entry.points + effect.bonus_points, ending->chance);
        }
      }
    }
  }

  // A page pulls from those before it, in a fixed order, so threads cannot change a digit.
  void gather(BoxSet open) {
    const std::vector<Scorecard> cards = cards_.page(open);
    std::vector<std::pair<Room, Room>> rooms(cards.size());
    for_each_arrival(open, [&](const Reach& from, const Effect& effect, int points, double) {
      auto& [bonuses, scores] = rooms[cards_.place_on_page(effect.next)];
      bonuses.include(from.bonuses, bonus_step(effect));
      scores.include(from.scores, points);
    });

    std::vector<Reach>& reached = pages_[open].reached;
    for (std::size_t i = 0; i < cards.size(); ++i) {
      reached.push_back({cards[i], rooms[i].first.empty_spread(), rooms[i].second.empty_spread()});
    }
    for_each_arrival(open, [&](const Reach& from, const Effect& effect, int points, double share) {
      Reach& to = reached[cards_.place_on_page(effect.next)];
      to.bonuses.add(from.bonuses, share, bonus_step(effect));
      if (with_scores_) to.scores.add(from.scores, share, points);
    });
    std::erase_if(reached, [](const Reach& reach) { return reach.bonuses.chances.empty(); });
  }

  Spread at_the_end(Spread Reach::* spread) const {
    Room room;
    for (const Reach& reach : pages_[0].reached) room.include(reach.*spread, 0);
    Spread all = room.empty_spread();
    for (const Reach& reach : pages_[0].reached) all.add(reach.*spread, 1, 0);
    return all;
  }

  const Scoring& scoring_;
  const Following& following_;
  TurnPlayer player_;
  Scorecard start_;
  Cards cards_;
  std::vector<Page> pages_;  // by the open boxes; only two turns' worth are filled at a time
  bool with_scores_;
  std::string cure_;
  std::vector<double> steps_of_all_;  // by turn
  double steps_ = 0;
  double score_steps_ = 0;
};

}  // namespace

Detail detail_for(const Yahtzee& game, const YahtzeePolicy& policy) {
  Detail detail = detail_of_rules(game);
  if (policy.asked.boxes_see.upper) detail.upper = Detail::Upper::total;
  detail.yahtzee_scored |= policy.asked.boxes_see.yahtzee_scored;
  return detail;
}

Course follow(const Scoring& scoring, const YahtzeePolicy& policy, const Following& following) {
  return Follower(scoring, policy, following).run();
}

}  // namespace alea::exact::yahtzee
