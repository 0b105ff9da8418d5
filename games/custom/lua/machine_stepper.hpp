// Plays a Lua game on the machine, where its state stays as tables from step to step.
#pragma once

#include <memory>

#include "core/per_thread.hpp"
#include "games/custom/stepper.hpp"
#include "script/tiers.hpp"

namespace alea {

// Thread-safe.
class MachineGame {
 public:
  // `names` are as in lua::Globals.
  MachineGame(std::shared_ptr<lua::TieredScript> script, Names names);
  ~MachineGame();

  // What the machine gives up on is left to `rules`.
  std::unique_ptr<Stepper> stepper(const GameModel& rules, bool keeps_path);

 private:
  class OnThread;
  class MachineStepper;

  std::shared_ptr<lua::TieredScript> script_;
  Names names_;
  PerThread<std::shared_ptr<OnThread>> threads_;
};

}  // namespace alea
