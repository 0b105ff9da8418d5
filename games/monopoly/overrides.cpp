#include "alea/model/games/monopoly/overrides.hpp"

#include <algorithm>

namespace alea::monopoly {
namespace {

using Data = lua::Field::Data;

// In the order of Decision.
constexpr std::array kFunctions = {"buy", "bid", "build", "lift", "trade", "leave_jail"};

std::optional<Money> read_bid(const Script::Answer& answer) {
  if (!answer) return std::nullopt;
  const auto bid = number_in(answer);
  if (!bid || !(*bid >= 0)) {
    refuse_answer(answer, "return the most that it would pay, 0 to pass, or nil for the usual bid");
  }
  return static_cast<Money>(std::min(*bid, static_cast<double>(kMostCash)));
}

std::optional<Money> read_choice(const Script::Answer& answer) {
  if (!answer) return std::nullopt;
  const bool* yes = answer->as<bool>();
  if (yes == nullptr) refuse_answer(answer, "return true, false, or nil for the usual choice");
  return Money{*yes};
}

// What a script is told of the position.
class View {
 public:
  View(const Question& question, const Position& at, const Deeds& deeds)
      : question_(question), at_(at), deeds_(deeds) {}

  const Seat& own() const { return at_.seats[question_.seat]; }

  // Nil where the question is about no one property.
  Data of_deed(const auto& read) const {
    return question_.deed == Deeds::kNone ? Data() : Data(read(deeds_[question_.deed]));
  }

  Data names(DeedSet set) const {
    lua::Field::Words words;
    for (const int deed : Members(set)) words.emplace_back(deeds_[deed].name);
    return words;
  }

  Data colours(DeedSet in_sets) const {
    lua::Field::Words words;
    for (const Group& group : deeds_.groups) {
      if ((group.deeds & in_sets) != 0) words.emplace_back(group.name);
    }
    return words;
  }

  DeedSet of_rivals(DeedSet Seat::* which) const {
    DeedSet set = 0;
    for (const int rival : Members(at_.rivals_of(question_.seat))) set |= at_.seats[rival].*which;
    return set;
  }

  int most_held_by_a_rival(const Deed& deed) const {
    int most = 0;
    for (const int rival : Members(at_.rivals_of(question_.seat))) {
      most = std::max(most, size_of(at_.seats[rival].deeds & deed.peers));
    }
    return most;
  }

  int rival_houses() const {
    int houses = 0;
    for (const int street : Members(at_.built() & ~own().deeds)) houses += at_.level[street];
    return houses;
  }

 private:
  const Question& question_;
  const Position& at_;
  const Deeds& deeds_;
};

}  // namespace

Overrides::Overrides(const Strategy& strategy, const Deeds& deeds)
    : script_(Script(strategy, Names(kFunctions.begin(), kFunctions.end()))) {
  for (int decision = 0; decision < std::ssize(kFunctions); ++decision) {
    if (script_->defines(kFunctions[decision])) covered_ |= only(decision);
  }
  Names names = names_of(deeds.groups);
  for (const Deed& deed : deeds.all) names.push_back(deed.name);
  script_->warn_of_misspelt({.what = "colour or property on this board",
                             .names = names,
                             .fields = {"colour", "property"},
                             .sets = {"sets", "rival_sets", "owns", "gets", "gives"}});
}

Money Overrides::ask(const Question& question, const Position& at, const Deeds& deeds,
                     Money usual) const {
  if (!script_) return usual;
  const View view(question, at, deeds);
  const Seat& own = view.own();
  const bool is_bid = question.decision == Decision::bid;
  const bool is_trade = question.decision == Decision::trade;
  const Script::Fields fields = {
      {"usual", is_bid ? Data(usual) : Data(usual != 0)},
      {"price", question.price},
      {"property", view.of_deed([](const Deed& deed) { return std::string_view(deed.name); })},
      {"colour", view.of_deed([&](const Deed& deed) {
         return std::string_view(deeds.groups[deed.group].name);
       })},
      {"size", view.of_deed([](const Deed& deed) { return size_of(deed.peers); })},
      {"held", view.of_deed([&](const Deed& deed) { return size_of(own.deeds & deed.peers); })},
      {"rival_held",
       view.of_deed([&](const Deed& deed) { return view.most_held_by_a_rival(deed); })},
      {"houses", view.of_deed([&](const Deed& /*deed*/) { return int{at.level[question.deed]}; })},
      {"gets", is_trade ? view.names(question.gets) : Data()},
      {"gives", is_trade ? view.names(question.gives) : Data()},
      {"seat", question.seat + 1},
      {"round", at.round},
      {"players", size_of(at.playing)},
      {"cash", own.cash},
      {"tries", own.tries},
      {"jail_cards", own.all_jail_cards()},
      {"owns", script_->sees("owns") ? view.names(own.deeds) : Data()},
      {"sets", view.colours(own.in_sets)},
      {"rival_sets", view.colours(view.of_rivals(&Seat::in_sets))},
      {"rival_houses", view.rival_houses()},
      {"unsold", deeds.size() - size_of(own.deeds | view.of_rivals(&Seat::deeds))},
      {"bank_houses", at.houses},
  };
  const char* function = kFunctions[static_cast<std::size_t>(question.decision)];
  return script_->ask(function, fields, is_bid ? &read_bid : &read_choice).value_or(usual);
}

}  // namespace alea::monopoly
