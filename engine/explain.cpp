#include "alea/app/commands/commands.hpp"
#include "alea/app/results.hpp"
#include "alea/app/study/load.hpp"
#include "alea/app/study/situation.hpp"

namespace alea::app {

Report explain_command(const Options& options) {
  Study study = single_study(load_config(options.inputs[0], options));
  Report report = empty_report(study);
  report.results = {empty_result(study)};
  report.sections =
      options.at ? study.advise(parse_fields(*options.at, {"--at"})) : study.explain();
  return report;
}

}  // namespace alea::app
