#include "alea/app/commands/commands.hpp"
#include "alea/app/config.hpp"
#include "alea/app/play.hpp"

namespace alea::app {

Report explain_command(const Options& options) {
  Study study = load_study(options.inputs[0], options);
  return {
      .results = {result_for(study)},
      .sections = options.at ? study.advise(parse_fields(*options.at, {"--at"})) : study.explain()};
}

}  // namespace alea::app
