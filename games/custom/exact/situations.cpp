#include "alea/exact/games/own/situations.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "alea/model/parallel.hpp"

namespace alea::exact {
namespace {

constexpr std::size_t kMostSituationsRanked = 4;

struct Found {
  Unfolding::Id choice;
  Fields fields;
  std::string key;  // the same where the options lead to the same places
};

// Dice that are rolled together come sorted, and may be given as they fell.
bool same_value(const FieldText& field, const std::string& given) {
  const auto items = [](const std::string& list) {
    Names all = split(list.substr(1, list.size() - 2), ',');
    std::ranges::sort(all);
    return all;
  };
  if (field.name != "rolled") return same_name(field.value, given);
  return items(field.value) == items(given.starts_with('[') ? given : "[" + given + "]");
}

bool has_fields(const Fields& fields, const Fields& wanted) {
  return std::ranges::all_of(wanted, [&](const FieldText& one) {
    return std::ranges::any_of(fields, [&](const FieldText& field) {
      return same_name(field.name, one.name) && same_value(field, one.value);
    });
  });
}

// Searches all the choices of a game for those that have the wanted fields.
class SituationFinder {
 public:
  SituationFinder(const OwnGame& game, const Unfolding& all, const Value& at)
      : game_(game), all_(all), place_(at.place) {
    for (const Value& field : at.entries()) wanted_.push_back({field.key, compact_text(field)});
  }

  std::vector<Found> run() const {
    constexpr std::size_t kNodesInAPart = 4096;
    std::vector<Part> parts((all_.nodes.size() + kNodesInAPart - 1) / kNodesInAPart);
    in_parallel(parts.size(), [&](std::size_t part) {
      const std::size_t end = std::min(all_.nodes.size(), (part + 1) * kNodesInAPart);
      for (std::size_t id = part * kNodesInAPart; id < end; ++id)
        look_at(static_cast<Unfolding::Id>(id), parts[part]);
    });
    Part whole;
    for (const Part& part : parts) {
      for (const Found& found : part.found) whole.add(found);
      for (const std::string& name : part.names) whole.add(name);
      if (!whole.example) whole.example = part.example;
    }
    refuse_unless_few(whole);
    return whole.found;
  }

 private:
  struct Part {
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

  void look_at(Unfolding::Id id, Part& part) const {
    if (!all_.nodes[id].is_choice()) return;
    all_.revisit(id, game_, [&](const Question& question) {
      const Fields fields = game_.fields_of(question);
      for (const FieldText& field : fields) part.add(field.name);
      if (!part.example) part.example = to_string(fields);
      if (!has_fields(fields, wanted_)) return;
      Fields shown = fields;
      std::erase_if(shown, [&](const FieldText& field) {
        return field.name == "rolled" && !find_name("rolled", names_of(wanted_));
      });
      std::string key = fmt::format("{} {}", question.seat, to_string(shown));
      for (const Unfolding::Id to : all_.edges_of(id)) key += fmt::format(" {}", to);
      part.add(Found{id, fields, key});
    });
  }

  void refuse_unless_few(const Part& whole) const {
    if (!whole.example) throw InputError(place_, "nobody has a choice in this game");
    for (const FieldText& field : wanted_) {
      if (!find_name(field.name, whole.names))
        throw InputError(place_, unknown_name("field", field.name, whole.names));
    }
    if (whole.found.empty()) {
      throw InputError(place_, fmt::format("no game comes to a choice at {}; give a situation that "
                                           "can come up, such as '{}'",
                                           to_string(wanted_), *whole.example));
    }
    if (whole.found.size() <= kMostSituationsRanked) return;
    throw InputError(
        place_, fmt::format("many situations fit, such as '{}' and '{}'; give more of "
                            "their fields",
                            to_string(whole.found[0].fields), to_string(whole.found[1].fields)));
  }

  const OwnGame& game_;
  const Unfolding& all_;
  Place place_;
  Fields wanted_;
};

}  // namespace

std::vector<Unfolding::Id> find_situations(const OwnGame& game, const Unfolding& all,
                                           const Value& at) {
  const std::vector<Found> found = SituationFinder(game, all, at).run();
  std::vector<Unfolding::Id> choices(found.size());
  std::ranges::transform(found, choices.begin(), &Found::choice);
  return choices;
}

}  // namespace alea::exact
