// One command, as a Python thread carries it out while another watches.
#pragma once

#include <pybind11/pybind11.h>

#include <memory>
#include <mutex>
#include <sstream>
#include <stop_token>

#include "cli/options.hpp"
#include "engine/engine.hpp"
#include "python/src/strategies.hpp"

namespace alea::python {

class Call {
 public:
  // `words` are a command and its flags. `config`, unless it is None, stands for the one input: it
  // is a dict, or the text of a TOML file. `changes` has pairs of a key's parts and its value.
  Call(const pybind11::list& words, const pybind11::list& inputs, pybind11::handle config,
       const pybind11::list& changes);

  // The functions that a script may define in the config's game.
  Names script_functions() const;
  void set_changes(const pybind11::list& changes);
  void set_strategies(std::map<int, pybind11::object> functions, pybind11::object table);

  // These three release the GIL. A Python strategy's exception comes out of them as itself.
  Result run(bool shows_progress);
  std::optional<GameTable> each(bool shows_progress);
  // The page of a result, for which some of its games are played again.
  std::string page(Result result);

  // These two are for the thread that watches.
  void stop() { stop_.request_stop(); }
  // The notes and the progress bar, since the last call.
  std::string take_output();

 private:
  void with_engine(bool shows_progress, const std::function<void(Engine&)>& work);

  CommandOptions options_;
  std::unique_ptr<Strategies> strategies_;
  std::stop_source stop_;
  std::mutex mutex_;
  std::ostringstream output_;
};

}  // namespace alea::python
