#include "games/custom/learned/player_file.hpp"

#include <boost/algorithm/hex.hpp>
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "core/digest.hpp"
#include "core/toml.hpp"

namespace alea::learning {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Field, key, name, index, numbers, texts, letters, is_flag,
                                   is_count, parts)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Survey, fields, counts_steps, is_partial)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(OutputScale, is_chance, mean, spread)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CurvePoint, games, reward, error)

// NOLINTBEGIN(misc-use-anonymous-namespace): argument-dependent lookup would not find them there
static void to_json(nlohmann::json& json, const Row& row) {
  json = static_cast<const std::array<float, kHiddenUnits>&>(row);
}
static void from_json(const nlohmann::json& json, Row& row) {
  row = {json.get<std::array<float, kHiddenUnits>>()};
}
// NOLINTEND(misc-use-anonymous-namespace)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Trained, games, pilot_games, survey, scale, temperature, weights,
                                   curve, notes, parameters)

namespace {

constexpr std::int64_t kPlayerFormat = 1;
constexpr const char* kTrainAgain = "train one for this game with `alea train CONFIG --save FILE`";

// Whether play can use it without reading past the end of anything.
bool is_sound(const Trained& trained, int seats) {
  const std::vector<Field>& fields = trained.survey.fields;
  if (fields.size() < kRoots) return false;
  std::vector<int> depths(fields.size());
  for (int whole = 0; whole < std::ssize(fields); ++whole) {
    if (!std::ranges::is_sorted(fields[whole].numbers)) return false;
    for (const int part : fields[whole].parts) {
      if (part <= whole || part < kRoots || part >= std::ssize(fields) || depths[part] > 0 ||
          depths[whole] > kDeepestInAPosition)
        return false;
      depths[part] = depths[whole] + 1;
    }
  }
  return !trained.is_finished() ||
         trained.weights.size() == Network(trained.survey, seats, trained.scale).rows();
}

Trained decoded(const Settings& file, int seats) {
  try {
    const std::string bytes = boost::algorithm::unhex(file.text("weights"));
    if (Digest().add_all(bytes).text() == file.text("checksum")) {
      auto trained = nlohmann::json::from_cbor(bytes).get<Trained>();
      if (is_sound(trained, seats)) return trained;
    }
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): it is refused below
  }
  file.refuse("weights", fmt::format("this player's file is damaged; {}", kTrainAgain));
}

Value header_of(std::string_view text, const std::string& source) {
  try {
    Value header = parse_toml(text, source);
    if (header.find("player_format") != nullptr) return header;
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): it is refused below
  }
  throw InputError({source},
                   fmt::format("this is not a whole file of a trained player; {}", kTrainAgain));
}

void refuse_other_rules(const Settings& file, const CustomGame& game) {
  const auto refuse = [&](const char* key, const std::string& what) {
    file.refuse(key, fmt::format("this player was trained {}; {}", what, kTrainAgain));
  };
  if (file.text("code") != game.definition->code_digest) {
    refuse("code",
           file.text("game") == game.definition->name
               ? fmt::format("before {} was changed", in_quotes(game.definition->name))
               : fmt::format("for {}, and the game here is {}", in_quotes(file.text("game")),
                             in_quotes(game.definition->name)));
  }
  if (file.whole("seats") != game.scores.seats()) {
    refuse("seats", fmt::format("for {}, and there are {} here",
                                counted(file.whole("seats"), "seat"), game.scores.seats()));
  }
  for (const std::string& rule : names_of(game.definition->rules)) {
    const Value* then = file.at("rules").find(rule);
    const std::string now = to_string(*game.rules.find(rule));
    if (then == nullptr || to_string(*then) != now) {
      refuse("rules", fmt::format("with rules.{} = {}, and it is {} here", rule,
                                  then != nullptr ? to_string(*then) : "nothing", now));
    }
  }
}

}  // namespace

std::string game_digest(const CustomGame& game) {
  return Digest()
      .add_all(game.definition->code_digest)
      .add_all(to_string(game.rules))
      .add(game.scores.seats())
      .text();
}

std::string player_text(const CustomGame& game, const Trained& trained) {
  std::string bytes;
  nlohmann::json::to_cbor(trained, bytes);
  Value header;
  header.set("player_format", kPlayerFormat);
  header.set("game", game.definition->name);
  header.set("code", game.definition->code_digest);
  header.set("seats", game.scores.seats());
  header.set("training_games", trained.games);
  header.set("checksum", Digest().add_all(bytes).text());
  header.set("weights", boost::algorithm::hex_lower(bytes));
  header.set("rules", game.rules);
  return "# A player trained by alea. To seat it, give a strategy kind = \"learned\" and this "
         "`file`.\n" +
         to_toml(header);
}

Trained read_player(const CustomGame& game, std::string_view text, const std::string& source) {
  static const std::vector<Parameter> keys = {
      {.name = "player_format", .type = Whole{1, kPlayerFormat}, .required = true},
      {.name = "game", .type = Text{}, .required = true},
      {.name = "code", .type = Text{}, .required = true},
      {.name = "seats", .type = Whole{1, kMostCustomSeats}, .required = true},
      {.name = "training_games", .type = Real{0, kAnyNumber.most}},
      {.name = "checksum", .type = Text{}, .required = true},
      {.name = "weights", .type = Text{}, .required = true},
      {.name = "rules", .type = Nested{}, .fallback = Value()}};
  const Settings file(keys, header_of(text, source), "key");
  refuse_other_rules(file, game);
  return decoded(file, game.scores.seats());
}

}  // namespace alea::learning
