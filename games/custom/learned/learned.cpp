#include "games/custom/learned/learned.hpp"

#include <fmt/format.h>

#include <list>
#include <mutex>

#include "core/cache_folder.hpp"
#include "games/custom/learned/describe.hpp"
#include "games/custom/learned/player_file.hpp"
#include "games/custom/learned/training.hpp"

namespace alea::learning {
namespace {

// Raise this with any change to training, so that players in the cache are trained again.
constexpr int kMethod = 1;
constexpr const char* kExtension = ".player";
constexpr std::uintmax_t kMostCachedBytes = std::uintmax_t{256} << 20U;

Trained cached_or_trained(const Strategy& strategy, const CustomGame& game,
                          const Lookahead& lookahead, const std::string& key) {
  const CacheFolder cache;
  const std::string entry = key + kExtension;
  TrainingRequest request;
  if (!strategy.settings.is("training_games", "auto"))
    request.games = strategy.settings.whole("training_games");
  if (const auto text = cache.read(entry)) request.unfinished = read_player(game, *text, entry);
  if (request.unfinished && request.unfinished->is_finished()) return *request.unfinished;

  const auto keep = [&](const Trained& trained) {
    const std::string flaw = cache.write(entry, player_text(game, trained));
    if (flaw.empty()) return cache.evict(kExtension, kMostCachedBytes);
    notify_once(fmt::format(
        "Note: the learned player cannot be kept for later runs, since {}. Set XDG_CACHE_HOME to a "
        "folder of your own, or save the player with `alea train`.",
        flaw));
  };
  std::optional<std::pair<std::int64_t, std::int64_t>> kept;
  request.after_each_stage = [&](const Trained& trained) {
    keep(trained);
    kept = {trained.curve.back().games, trained.games};
  };
  try {
    Trained trained = train(game, lookahead, std::move(request));
    keep(trained);
    return trained;
  } catch (const Interrupted&) {
    if (kept && cache.flaw().empty()) {
      notify(fmt::format("Training was stopped. The same command goes on from game {} of {}.",
                         with_commas(kept->first), with_commas(kept->second)));
    }
    throw;
  }
}

std::shared_ptr<const Player> made_player(const Strategy& strategy, const CustomGame& game,
                                          const std::string& key) {
  constexpr double kStepsInAUsualRun = 1e8;
  auto lookahead = std::make_shared<const Lookahead>(game);
  Trained trained;
  if (const Value* file = strategy.settings.values().find("file")) {
    const Value& text = *file->find("text");
    trained = read_player(game, std::get<std::string>(text.data), text.place.source);
    if (!trained.is_finished())
      throw InputError(text.place,
                       "this player's training is unfinished; save it with `alea train`");
  } else {
    trained = cached_or_trained(strategy, game, *lookahead, key);
  }
  lookahead->warm_up(kStepsInAUsualRun);
  return std::make_shared<const Player>(std::move(lookahead), game.scores.seats(),
                                        std::move(trained));
}

// Every seat and every point of a comparison asks for its player, so a job keeps the last few.
std::shared_ptr<const Player> shared_player(const Strategy& strategy, const CustomGame& game) {
  constexpr std::size_t kMostKept = 8;
  struct Kept {
    std::string key;
    std::mutex mutex;
    std::shared_ptr<const Player> player;
  };
  struct Recent {
    std::mutex mutex;
    std::list<std::shared_ptr<Kept>> players;
  };
  const std::string key = Digest()
                              .add(kMethod)
                              .add_all(game_digest(game))
                              .add_all(to_string(strategy.settings.values()))
                              .text();
  const auto recent = Context::shared<Recent>();
  std::unique_lock lock(recent->mutex);
  auto found = std::ranges::find(recent->players, key, &Kept::key);
  if (found == recent->players.end()) {
    if (recent->players.size() == kMostKept) recent->players.pop_front();
    found = recent->players.insert(recent->players.end(), std::make_shared<Kept>());
    (*found)->key = key;
  }
  const std::shared_ptr<Kept> kept = *found;
  lock.unlock();

  const std::scoped_lock making(kept->mutex);
  if (!kept->player) kept->player = made_player(strategy, game, key);
  return kept->player;
}

}  // namespace

CustomPolicy learned_policy(const Strategy& strategy, const CustomGame& game) {
  if (game.scores.reward_metric() == nullptr) {
    throw InputError(strategy.place,
                     fmt::format(R"({} cannot play here: the game has no metric to play for, such )"
                                 R"(as "win" or {{ name = "points", better = "higher" }})",
                                 in_quotes(strategy.name)));
  }
  if (strategy.settings.has("file") && !strategy.settings.is("training_games", "auto")) {
    strategy.settings.refuse("training_games",
                             "a player from a `file` is already trained; give one of the two");
  }
  const std::shared_ptr<const Player> player = shared_player(strategy, game);
  return {.kind = CustomPolicy::Kind::decided,
          .choose = [player](const Question& question,
                             Rng& rng) { return player->choose(question, rng); },
          .sees_moves = !game.has_secrets,
          .learned = player,
          .counts_steps = player->trained().survey.counts_steps};
}

TrainedPlayer trained_player(const Strategy& strategy, const CustomGame& game) {
  const std::shared_ptr<const Player> player = learned_policy(strategy, game).learned;
  Section section = training_section(*player, strategy.name, game.scores.seats());
  for (const std::string& note : player->trained().notes) section.text += " " + note;
  return {player_text(game, player->trained()), {section}};
}

}  // namespace alea::learning
