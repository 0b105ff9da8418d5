#include "games/monopoly/overrides.hpp"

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

Data deed_names(DeedSet set, const Deeds& deeds) {
  lua::Field::Words words;
  for (const int deed : Members(set)) words.emplace_back(deeds[deed].name);
  return words;
}

Data colour_names(DeedSet in_sets, const Deeds& deeds) {
  lua::Field::Words words;
  for (const Group& group : deeds.groups) {
    if ((group.deeds & in_sets) != 0) words.emplace_back(group.name);
  }
  return words;
}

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
  const Seat& own = at.seats[question.seat];
  // Null where the question is about no one property, whose fields are then nil.
  const Deed* deed = question.deed != Deeds::kNone ? &deeds[question.deed] : nullptr;
  Seat rivals;  // what they hold between them
  int rival_held = 0;
  for (const int rival : Members(at.rivals_of(question.seat))) {
    rivals.deeds |= at.seats[rival].deeds;
    rivals.in_sets |= at.seats[rival].in_sets;
    if (deed != nullptr)
      rival_held = std::max(rival_held, size_of(at.seats[rival].deeds & deed->peers));
  }
  int rival_houses = 0;
  for (const int street : Members(at.built() & ~own.deeds)) rival_houses += at.level[street];

  const bool is_bid = question.decision == Decision::bid;
  const bool is_trade = question.decision == Decision::trade;
  const Script::Fields fields = {
      {"usual", is_bid ? Data(usual) : Data(usual != 0)},
      {"price", question.price},
      {"property", deed != nullptr ? Data(std::string_view(deed->name)) : Data()},
      {"colour", deed != nullptr ? Data(std::string_view(deeds.groups[deed->group].name)) : Data()},
      {"size", deed != nullptr ? Data(size_of(deed->peers)) : Data()},
      {"held", deed != nullptr ? Data(size_of(own.deeds & deed->peers)) : Data()},
      {"rival_held", deed != nullptr ? Data(rival_held) : Data()},
      {"houses", deed != nullptr ? Data(int{at.level[question.deed]}) : Data()},
      {"gets", is_trade ? deed_names(question.gets, deeds) : Data()},
      {"gives", is_trade ? deed_names(question.gives, deeds) : Data()},
      {"seat", question.seat + 1},
      {"round", at.round},
      {"players", size_of(at.playing)},
      {"cash", own.cash},
      {"tries", own.tries},
      {"jail_cards", own.all_jail_cards()},
      {"owns", script_->sees("owns") ? deed_names(own.deeds, deeds) : Data()},
      {"sets", colour_names(own.in_sets, deeds)},
      {"rival_sets", colour_names(rivals.in_sets, deeds)},
      {"rival_houses", rival_houses},
      {"unsold", deeds.size() - size_of(own.deeds | rivals.deeds)},
      {"bank_houses", at.houses},
  };
  const char* function = kFunctions[static_cast<std::size_t>(question.decision)];
  return script_->ask(function, fields, is_bid ? &read_bid : &read_choice).value_or(usual);
}

}  // namespace alea::monopoly
