#include "cli/program.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <ostream>

#include "cli/commands.hpp"
#include "cli/flags.hpp"
#include "cli/progress_bar.hpp"
#include "cli/result_writer.hpp"

namespace alea {
namespace {

void print_error(std::ostream& errors, const std::string& place, const std::string& message) {
  errors << error_text(place, message) << '\n';
}

std::string interruption_text(const CommandOptions& options) {
  if (options.files.checkpoint)
    return "Interrupted. The same command resumes from " + *options.files.checkpoint + ".";
  const bool plays = find_name("--checkpoint", command_named(options.command).flags).has_value();
  return plays ? "Interrupted. With --checkpoint FILE, a run can be resumed." : "Interrupted.";
}

bool disagrees(const Result& result) {
  return (result.verdict && !result.verdict->agrees) ||
         std::ranges::any_of(result.others, disagrees);
}

int run_command(const CommandOptions& options, const Environment& environment, Context& context,
                std::ostream& out, std::ostream& errors) {
  ResultWriter writer(options, out);
  context.scripts = options.scripts;
  Engine engine(context, {options.threads, options.kernel, environment.cluster});
  const Command& command = command_named(options.command);
  note_ignored_flags(options, command.ignored, command.why_ignored);
  Result result = unless_stopped(command.name, [&] { return command.run(options, engine); });
  if (is_stop_requested() && result.failures.empty()) notify(interruption_text(options));
  if (asks_for(options, Format::html)) engine.add_page_data(result);

  const Names failures = writer.write(result);
  for (const std::string& failure : failures) print_error(errors, "", failure);
  if (is_stop_requested()) return environment.signals->exit_status();
  if (!failures.empty()) return kFailed;
  return disagrees(result) ? kDisagree : kDone;
}

// Fills the descriptor of each closed standard stream, or a file opened later would take it and
// receive the stream's text. /dev/null is opened in the wrong direction, so using the stream still
// fails.
void reserve_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) == -1)
      open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

}  // namespace

std::string error_text(const std::string& place, const std::string& message) {
  Names lines = split(message, '\n');
  for (std::string& line : lines) line = printable(line);
  return printable(place.empty() ? "alea" : place) + ": error: " + join(lines, "\n");
}

Environment set_up_process() {
  reserve_closed_streams();
  return {.signals = &Signals::install(), .shows_progress = isatty(STDERR_FILENO) == 1};
}

int run_program(const std::vector<std::string>& arguments, std::ostream& out, std::ostream& errors,
                const Environment& environment) {
  ProgressBar bar(errors);
  Context context;
  context.added_games = environment.added_games;
  if (environment.signals != nullptr) context.stop = environment.signals->token();
  context.on_message = [&](const std::string& line) {
    errors << printable(line) + '\n' << std::flush;
  };
  context.on_progress = [&](const Progress& progress) {
    if (environment.shows_progress) bar.show(progress);
    if (progress.is_last && environment.signals != nullptr) environment.signals->acknowledge();
  };
  const Context::Scope scope(&context);

  try {
    const CommandLine line = parse_command_line(arguments);
    if (!line.text) return run_command(line.options, environment, context, out, errors);
    out << *line.text << std::flush;
    return out ? kDone : kFailed;
  } catch (const InputError& error) {
    print_error(errors, to_string(error.place()), error.what());
    return kBadInput;
  } catch (const std::bad_alloc&) {
    print_error(errors, "",
                "out of memory; make the study smaller, use fewer --threads, or allow more memory");
  } catch (const std::exception& error) {
    print_error(errors, "", error.what());
  }
  return kFailed;
}

}  // namespace alea
