#include "report/schema.hpp"

#include <nlohmann/json.hpp>

#include "engine/questions/definitions.hpp"
#include "engine/study/config_keys.hpp"
#include "games/games.hpp"

namespace alea {
namespace {

using Schema = nlohmann::ordered_json;

Schema any_of(const std::vector<Schema>& choices) {
  return choices.size() == 1 ? choices[0] : Schema{{"anyOf", choices}};
}

// A number may be written as text, such as "10M".
Schema number_schema(const char* type, auto least, auto most) {
  return any_of({{{"type", type}, {"minimum", least}, {"maximum", most}},
                 {{"type", "string"}, {"pattern", "^ *[-+]?[.0-9]"}}});
}

Schema schema_of(Flag /*type*/) { return {{"type", "boolean"}}; }
Schema schema_of(Whole range) { return number_schema("integer", range.least, range.most); }
Schema schema_of(Real range) { return number_schema("number", range.least, range.most); }
Schema schema_of(Word /*type*/) { return nullptr; }
Schema schema_of(Text /*type*/) { return {{"type", "string"}}; }
Schema schema_of(Label /*type*/) { return {{"type", Names{"string", "number"}}}; }
Schema schema_of(Nested /*type*/) { return {{"type", "object"}}; }
Schema schema_of(const alea::Rows& /*type*/) { return {{"type", "array"}}; }
Schema schema_of(Document /*type*/) { return {{"type", Names{"string", "object"}}}; }
Schema schema_of(TextFile /*type*/) { return schema_of(Document()); }

Schema schema_of(const Parameter& parameter) {
  std::vector<Schema> choices;
  if (!parameter.words.empty()) choices.push_back({{"enum", parameter.words}});
  const Schema own = std::visit([](auto type) { return schema_of(type); }, parameter.type);
  if (!own.is_null()) choices.push_back(own);
  if (parameter.list) choices.push_back({{"type", "array"}, {"items", any_of(choices)}});
  Schema schema = any_of(choices);
  schema["description"] = parameter.help + " (" + allowed(parameter) + ")";
  if (parameter.fallback && parameter.fallback->as<Value::Table>() == nullptr)
    schema["description"] =
        schema["description"].get<std::string>() + "; by default " + to_string(*parameter.fallback);
  return schema;
}

Schema table_schema(std::span<const Parameter> parameters) {
  Schema schema = {
      {"type", "object"}, {"properties", Schema::object()}, {"additionalProperties", false}};
  for (const Parameter& parameter : parameters)
    schema["properties"][parameter.name] = schema_of(parameter);
  return schema;
}

// What must hold of a table in which this key has this text.
Schema when(const char* key, const Schema& value, const Schema& then) {
  return {{"if", {{"properties", {{key, value}}}, {"required", Names{key}}}}, {"then", then}};
}

// A table that is named after a built-in strategy needs no `kind`.
Schema strategies_schema(const Declaration& game) {
  Schema own = {{"type", "object"}, {"required", Names{"kind"}}};
  own["properties"]["kind"] = {{"enum", names_of(game.strategies)}};
  Schema schema;
  for (const StrategyKind& kind : game.strategies) {
    Schema settings = table_schema(kind.parameters);
    settings["properties"]["kind"] = {{"description", kind.help}};
    own["allOf"].push_back(when("kind", {{"const", kind.name}}, settings));
    schema["properties"][kind.name] = {{"if", {{"required", Names{"kind"}}}}, {"else", settings}};
  }
  schema["additionalProperties"] = own;
  return schema;
}

Schema game_schema(const Declaration& game) {
  const Schema name = {{"examples", names_of(game.strategies)}};
  Schema names = name;
  names["items"] = name;
  return {{"properties",
           {{"rules", table_schema(game.rules)},
            {"strategies", strategies_schema(game)},
            {"players", names},
            {"compare", names}}}};
}

Schema common_schema() {
  Schema schema = {{"$schema", "http://json-schema.org/draft-07/schema#"},
                   {"title", "A config of alea"}};
  schema.update(table_schema(config_keys()));
  schema["required"] = Names{"game"};
  Schema& keys = schema["properties"];
  keys["game"].erase("type");
  keys["game"]["anyOf"] = {
      {{"enum", game_names()}}, {{"type", "string"}, {"pattern", "\\.lua$"}}, {{"type", "object"}}};
  keys["metrics"]["additionalProperties"] =
      any_of({schema_of(Text()), table_schema(definition_keys())});
  return schema;
}

std::string text_of_schema(const Schema& schema) {
  return schema.dump(1, ' ', false, Schema::error_handler_t::replace) + '\n';
}

}  // namespace

std::string config_schema() {
  Schema schema = common_schema();
  for (const GameType& game : all_games())
    schema["allOf"].push_back(
        when("game", {{"const", game.declaration.name}}, game_schema(game.declaration)));

  // Any game in Lua has the strategies of one with secrets, or some of them.
  Value file;
  file.set("name", "any.lua");
  file.set("text", std::string(starter_game(Starter::with_secrets)));
  Schema in_lua = game_schema(find_game(file).declaration);
  in_lua["properties"].erase("rules");
  schema["allOf"].push_back(when("game", {{"type", "string"}, {"pattern", "\\.lua$"}}, in_lua));
  return text_of_schema(schema);
}

std::string config_schema(const GameType& game) {
  Schema schema = common_schema();
  schema["allOf"].push_back(game_schema(game.declaration));
  return text_of_schema(schema);
}

}  // namespace alea
