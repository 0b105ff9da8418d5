#include "cli/flags.hpp"

#include <fmt/format.h>

#include "cli/options.hpp"

namespace alea {

const std::map<std::string, FlagSpec>& flag_specs() {
  static const std::map<std::string, FlagSpec> specs = {
      {"--games", {"N", "How many games: 1e8, 100M, 100,000,000"}},
      {"--seed", {"N", "Fixes the dice; by default one is drawn and reported"}},
      {"--metric", {"NAME", "The main metric, such as win[2] or sum[>=10]"}},
      {"--show", {"NAME", "Also shows this metric, and a number's distribution; repeatable"}},
      {"--given", {"CONDITION", "Counts only the games in which this is true: 'win[2]'"}},
      {"--precision",
       {"X", "Stops once the main metric's 95% interval is within plus or minus this"}},
      {"--round-robin", {nullptr, "Plays every candidate against every other"}},
      {"--until-decided", {nullptr, "Stops once the ranking is settled"}},
      {"--budget", {"N", "The most games that the search plays: 1e6 unless given"}},
      {"--save", {"FILE", "Saves the trained player there"}},
      {"--secrets", {nullptr, "Starts a game in which each seat has something hidden"}},
      {"--set", {"KEY=VALUE", "Changes any config key, such as rules.rounds=5; repeatable"}},
      {"--threads", {"N", "How many threads; by default one for each core"}},
      {"--kernel",
       {"NAME", "auto, direct, scalar, avx2, avx512 or neon; all give the same digits"}},
      {"--scripts", {"WAY", "auto, interpreted, compiled or reference; all give the same digits"}},
      {"--format", {"NAME", "table, json, csv or html"}},
      {"--out",
       {"FILE", "Also writes the result there, in the format of its extension; repeatable"}},
      {"--all", {nullptr, "Shows every row of long distributions in the table"}},
      {"--each", {"FILE.csv", "Writes a row for each game"}},
      {"--checkpoint", {"FILE", "Saves the games there every few seconds, and resumes from it"}},
      {"--shard", {"I/N", "Plays only part I of N, from 1, for `alea merge`"}},
      {"--partial", {nullptr, "Merges what there is, though shards are missing"}},
      {"--against", {"CONFIG", "Takes the exact values from another config"}},
      {"--observed",
       {"FILE.csv", "Tests counts or a log of games from elsewhere instead of simulating"}},
      {"--alpha", {"P", "The chance of a false alarm for the whole command (0.001)"}},
      {"--at", {"FIELDS", "Ranks the options in one situation: 'dice=[4,4] rolls_left=1'"}},
      {"--index", {"N", "Which game of the run, from 0"}},
      {"--dice", {"FACES", "Plays with these dice instead: 4,4,2"}},
  };
  return specs;
}

void note_ignored_flags(const CommandOptions& options, const Names& flags, const std::string& why) {
  Names given = flags;
  std::erase_if(given, [&](const std::string& flag) { return !find_name(flag, options.flags); });
  if (given.empty()) return;
  notify(fmt::format("{} {} no effect here: {}.", join_last(given, "and"),
                     given.size() == 1 ? "has" : "have", why));
}

}  // namespace alea
