#include "games/custom/learned/episode.hpp"

#include "games/custom/sorted_roll.hpp"

namespace alea::learning {

EpisodePlayer::EpisodePlayer(const CustomGame& game, const Rewards& rewards, std::int64_t longest)
    : game_(game),
      rewards_(rewards),
      longest_(longest),
      stepper_(game.model->stepper(!game.has_secrets)),
      step_(game.scores, *this, Step::Log::moves) {}

const Episode& EpisodePlayer::play(Agent& agent, Purpose purpose, std::uint64_t number) {
  agent_ = &agent;
  const Scores& scores = game_.scores;
  stepper_->attempt([&] {
    TrainingRng rng(purpose, number);
    rng_ = &rng;
    episode_ = {.totals = std::vector<double>(scores.seats())};
    agent.start();
    stepper_->go_to({});
    while (!episode_.is_cut) {
      stepper_->play(step_);
      for (int seat = 0; seat < scores.seats(); ++seat)
        episode_.totals[seat] += rewards_.of(step_.recorded(), step_.over(), seat);
      if (step_.over()) break;
      if (++episode_.steps >= longest_) episode_.is_cut = true;
    }
  });
  episode_.reached_max_steps =
      scores.max_steps() > 0 && amount_of(step_.recorded(), scores.unfinished_variable()) > 0;
  return episode_;
}

void EpisodePlayer::roll_dice(const Items& die, std::span<int> faces) {
  roll_in_order(faces, [&] { return roll(die); });
}

// Random choices get out of a step that the agent would stay in for ever.
int EpisodePlayer::choose(const Question& question) {
  if (question.options.count == 1) return 0;
  if (++episode_.choices > longest_) episode_.is_cut = true;
  return episode_.is_cut ? rng_->below(static_cast<int>(question.options.count))
                         : agent_->choose(question, episode_, *rng_);
}

}  // namespace alea::learning
