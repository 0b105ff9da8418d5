#include "games/custom/exact/situations.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/parallel.hpp"

namespace alea::exact {
namespace {

constexpr std::size_t kMostSituationsRanked = 4;

struct Found {
  StateSpace::Id choice;
  Fields fields;
  std::string key;  // the same where the options lead to the same places
};

// Dice that are rolled together come sorted, and may be given as they fell.
bool same_value(const FieldText& field, const std::string& given) {
  const auto items = [](const std::string& list) {
    Names sorted = split(list.substr(1, list.size() - 2), ',');
    std::ranges::sort(sorted);
    return sorted;
  };
  if (field.name != "rolled") return same_name(field.value, given);
  return items(field.value) == items(given.starts_with('[') ? given : "[" + given + "]");
}

// What a search of some of the choices has found.
struct Matches {
  // One situation is often reached in several ways.
  void add(const Found& more) {
    if (found.size() <= kMostSituationsRanked &&
        std::ranges::count(found, more.key, &Found::key) == 0)
      found.push_back(more);
  }

  void add(const std::string& name) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  }

  std::vector<Found> found;
  Names names;
  std::optional<std::string> example;
};

void look_at(const CustomGame& game, const StateSpace& space, StateSpace::Id id,
             const Fields& wanted, Matches& part) {
  if (!space.nodes[id].is_choice()) return;
  space.revisit(id, game, [&](const Question& question) {
    const Fields fields = game.fields_of(question);
    for (const FieldText& field : fields) part.add(field.name);
    if (!part.example) part.example = to_string(fields);
    if (!has_fields(fields, wanted)) return;
    Fields shown = fields;
    std::erase_if(shown, [&](const FieldText& field) {
      return field.name == "rolled" && !find_name("rolled", names_of(wanted));
    });
    std::string key = fmt::format("{} {}", question.seat, to_string(shown));
    for (const StateSpace::Id to : space.edges_of(id)) key += fmt::format(" {}", to);
    part.add(Found{id, fields, key});
  });
}

void refuse_unless_few(const Matches& whole, const Fields& wanted, const Place& place) {
  if (!whole.example) throw InputError(place, "nobody has a choice in this game");
  for (const FieldText& field : wanted) {
    if (!find_name(field.name, whole.names))
      throw InputError(place, unknown_name("field", field.name, whole.names));
  }
  if (whole.found.empty()) {
    throw InputError(place, fmt::format("no game comes to a choice at {}; give a situation that "
                                        "can come up, such as '{}'",
                                        to_string(wanted), *whole.example));
  }
  if (whole.found.size() <= kMostSituationsRanked) return;
  throw InputError(place,
                   fmt::format("many situations fit, such as '{}' and '{}'; give more of "
                               "their fields",
                               to_string(whole.found[0].fields), to_string(whole.found[1].fields)));
}

}  // namespace

bool has_fields(const Fields& fields, const Fields& wanted) {
  return std::ranges::all_of(wanted, [&](const FieldText& one) {
    return std::ranges::any_of(fields, [&](const FieldText& field) {
      return same_name(field.name, one.name) && same_value(field, one.value);
    });
  });
}

std::string choices_sentence(double times, std::size_t situations) {
  const std::string number = fmt::format("{:.4g}", times);
  return fmt::format("It makes {} choice{} a game, in {}.", number, number == "1" ? "" : "s",
                     counted(situations, "situation"));
}

Fields wanted_fields(const Value& at) {
  Fields wanted;
  for (const Value& field : at.entries()) wanted.push_back({field.key, compact_text(field)});
  return wanted;
}

std::vector<StateSpace::Id> find_situations(const CustomGame& game, const StateSpace& space,
                                            const Value& at) {
  const Fields wanted = wanted_fields(at);
  constexpr std::size_t kNodesInAPart = 4096;
  std::vector<Matches> parts((space.nodes.size() + kNodesInAPart - 1) / kNodesInAPart);
  in_parallel(parts.size(), [&](std::size_t part) {
    const std::size_t end = std::min(space.nodes.size(), (part + 1) * kNodesInAPart);
    for (std::size_t id = part * kNodesInAPart; id < end; ++id)
      look_at(game, space, static_cast<StateSpace::Id>(id), wanted, parts[part]);
  });
  Matches whole;
  for (const Matches& part : parts) {
    for (const Found& found : part.found) whole.add(found);
    for (const std::string& name : part.names) whole.add(name);
    if (!whole.example) whole.example = part.example;
  }
  if (whole.found.empty() && space.listing.splits_steps &&
      (at.find("rolled") != nullptr || at.find("chosen") != nullptr)) {
    throw InputError(at.place,
                     "in a step that loops, alea keeps only one of the ways that lead to each "
                     "situation; leave out `rolled` and `chosen`, and give fields of the state");
  }
  refuse_unless_few(whole, wanted, at.place);
  std::vector<StateSpace::Id> choices(whole.found.size());
  std::ranges::transform(whole.found, choices.begin(), &Found::choice);
  return choices;
}

}  // namespace alea::exact
