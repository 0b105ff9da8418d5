#include "cli/rank.hpp"

#include <ostream>

#include "cli/options.hpp"
#include "engine/engine.hpp"

namespace alea {
namespace {

// Rank 0 reports a faulty command line, and then dismisses the workers.
CommandOptions options_or_defaults(const Names& arguments) {
  try {
    return parse_command_line(arguments).options;
  } catch (const InputError&) {
    return {};
  }
}

void serve(const Names& arguments, std::ostream& errors, const Environment& environment) {
  const CommandOptions options = options_or_defaults(arguments);
  Context context;
  context.scripts = options.scripts;
  context.stop = environment.signals->token();
  context.on_message = [&](const std::string& line) { errors << printable(line) + '\n'; };
  Engine(context, {options.threads, options.kernel, environment.cluster}).serve();
}

}  // namespace

int run_rank(const Names& arguments, std::ostream& out, std::ostream& errors,
             const Environment& environment) {
  Cluster& cluster = *environment.cluster;
  const Names lines = cluster.gather(join(arguments, "\n"));
  if (cluster.rank() > 0) {
    serve(arguments, errors, environment);
    return kDone;
  }
  int status = kBadInput;
  if (std::ranges::count(lines, lines[0]) == std::ssize(lines)) {
    status = run_program(arguments, out, errors, environment);
  } else {
    errors << "alea: error: the ranks were given different command lines; give all the same one, "
              "or set ALEA_MPI=off to run them apart\n";
  }
  cluster.broadcast({});
  return status;
}

}  // namespace alea
