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

// What a script's fields are computed from.
struct Asked : lua::Situation {
  const Seat& own() const { return at.seats[question.seat]; }

  // What the rivals hold between them.
  DeedSet of_rivals(DeedSet Seat::* holding) const {
    DeedSet all = 0;
    for (const int rival : Members(at.rivals_of(question.seat))) all |= at.seats[rival].*holding;
    return all;
  }

  // Nil where the question is about no one property.
  Data of_deed(const auto& value_of) const {
    return question.deed != Deeds::kNone ? Data(value_of(deeds[question.deed])) : Data();
  }

  Data in_trade(DeedSet set) const {
    return question.decision == Decision::trade ? deed_list(set) : Data();
  }

  Data deed_list(DeedSet set) const { return lua::Field::Words{deed_names, set}; }

  Data colour_list(DeedSet in_sets) const {
    Bits groups = 0;
    for (const int deed : Members(in_sets)) groups |= only(deeds[deed].group);
    return lua::Field::Words{group_names, groups};
  }

  int most_held_by_a_rival(const Deed& deed) const {
    int most = 0;
    for (const int rival : Members(at.rivals_of(question.seat)))
      most = std::max(most, size_of(at.seats[rival].deeds & deed.peers));
    return most;
  }

  int rival_houses() const {
    int houses = 0;
    for (const int street : Members(at.built() & ~own().deeds)) houses += at.level[street];
    return houses;
  }

  const Question& question;
  const Position& at;
  const Deeds& deeds;
  const Names& deed_names;
  const Names& group_names;
  Money usual;
};

template <class Compute>
constexpr lua::Field field(const char* name, Compute /*with no captures*/) {
  return {.name = name, .compute = [](const lua::Situation& asked) {
            return Compute()(static_cast<const Asked&>(asked));
          }};
}

// clang-format off
constexpr auto kScriptFields = std::to_array<lua::Field>({
    field("usual", [](const Asked& s) {
       return s.question.decision == Decision::bid ? Data(s.usual) : Data(s.usual != 0); }),
    field("price", [](const Asked& s) { return Data(s.question.price); }),
    field("property", [](const Asked& s) {
       return s.of_deed([](const Deed& deed) { return std::string_view(deed.name); }); }),
    field("colour", [](const Asked& s) {
       return s.of_deed([&](const Deed& deed) { return std::string_view(s.group_names[deed.group]); }); }),
    field("size", [](const Asked& s) {
       return s.of_deed([](const Deed& deed) { return size_of(deed.peers); }); }),
    field("held", [](const Asked& s) {
       return s.of_deed([&](const Deed& deed) { return size_of(s.own().deeds & deed.peers); }); }),
    field("rival_held", [](const Asked& s) {
       return s.of_deed([&](const Deed& deed) { return s.most_held_by_a_rival(deed); }); }),
    field("houses", [](const Asked& s) {
       return s.of_deed([&](const Deed& /*deed*/) { return int{s.at.level[s.question.deed]}; }); }),
    field("gets", [](const Asked& s) { return s.in_trade(s.question.gets); }),
    field("gives", [](const Asked& s) { return s.in_trade(s.question.gives); }),
    field("seat", [](const Asked& s) { return Data(s.question.seat + 1); }),
    field("round", [](const Asked& s) { return Data(s.at.round); }),
    field("players", [](const Asked& s) { return Data(size_of(s.at.playing)); }),
    field("cash", [](const Asked& s) { return Data(s.own().cash); }),
    field("tries", [](const Asked& s) { return Data(s.own().tries); }),
    field("jail_cards", [](const Asked& s) { return Data(s.own().all_jail_cards()); }),
    field("owns", [](const Asked& s) { return s.deed_list(s.own().deeds); }),
    field("sets", [](const Asked& s) { return s.colour_list(s.own().in_sets); }),
    field("rival_sets", [](const Asked& s) { return s.colour_list(s.of_rivals(&Seat::in_sets)); }),
    field("rival_houses", [](const Asked& s) { return Data(s.rival_houses()); }),
    field("unsold", [](const Asked& s) {
       return Data(s.deeds.size() - size_of(s.own().deeds | s.of_rivals(&Seat::deeds))); }),
    field("bank_houses", [](const Asked& s) { return Data(s.at.houses); }),
});
// clang-format on

}  // namespace

Overrides::Overrides(const Strategy& strategy, const Deeds& deeds)
    : script_(Script(strategy, Names(kFunctions.begin(), kFunctions.end()))),
      deed_names_(names_of(deeds.all)),
      group_names_(names_of(deeds.groups)),
      sees_property_(script_->sees("property")) {
  for (int decision = 0; decision < std::ssize(kFunctions); ++decision) {
    if (script_->defines(kFunctions[decision])) covered_ |= only(decision);
  }
  Names names = group_names_;
  names.insert(names.end(), deed_names_.begin(), deed_names_.end());
  script_->warn_of_misspelt({.what = "colour or property on this board",
                             .names = names,
                             .fields = {"colour", "property"},
                             .sets = {"sets", "rival_sets", "owns", "gets", "gives"}});
}

Money Overrides::ask(const Question& question, const Position& at, const Deeds& deeds,
                     Money usual) const {
  if (!script_) return usual;
  const Asked situation = {
      lua::Situation(kScriptFields), question, at, deeds, deed_names_, group_names_, usual};
  const char* function = kFunctions[static_cast<std::size_t>(question.decision)];
  if (question.decision == Decision::bid)
    return script_->ask(function, situation, *at.rng, read_bid).value_or(usual);
  return script_->ask(function, situation, *at.rng, read_choice).value_or(usual);
}

}  // namespace alea::monopoly
