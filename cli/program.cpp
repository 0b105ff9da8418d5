#include "alea/app/program.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <ostream>

#include "alea/app/commands/commands.hpp"
#include "alea/app/commands/flags.hpp"
#include "alea/app/delivery.hpp"
#include "alea/app/page/extras.hpp"
#include "alea/app/signals.hpp"
#include "alea/app/stopwatch.hpp"
#include "alea/model/parallel.hpp"

namespace alea::app {
namespace {

struct Start {
  Stopwatch wall;
  std::clock_t cpu = std::clock();
};

void complain(std::ostream& errors, const std::string& place, const std::string& message) {
  errors << printable(place.empty() ? "alea" : place) << ": error: ";
  for (const std::string& line : split(message, '\n')) errors << printable(line) << '\n';
}

std::string interruption_text(const Options& options) {
  if (options.checkpoint)
    return "Interrupted. The same command resumes from " + *options.checkpoint + ".";
  const bool plays = command_named(options.command).jobs != nullptr;
  return plays ? "Interrupted. With --checkpoint FILE, a run can be resumed." : "Interrupted.";
}

void run_command(Options options, Findings& findings) {
  const Command& command = command_named(options.command);
  note_ignored_flags(options, command.ignored, command.why_ignored);
  with_threads(options.threads, [&] {
    options.threads = threads_at_hand();
    command.run(options, findings);
  });
}

Report stamped(Report report, const Options& options, const Start& start) {
  if (report.request.command.empty()) report.request.command = options.command;
  if (report.timing.seconds > 0) return report;  // a stored result has its own
  report.timing.seconds = start.wall.seconds();
  report.timing.cpu_seconds = static_cast<double>(std::clock() - start.cpu) / CLOCKS_PER_SEC;
  return report;
}

bool disagrees(const Report& report) {
  return (report.verdict && !report.verdict->agrees) ||
         std::ranges::any_of(report.others, disagrees);
}

// A finished result is worth more than its charts.
void complete_for_a_page(Report& report, const Options& options) {
  try {
    with_threads(options.threads, [&] { add_what_a_page_shows(report, options); });
  } catch (const std::exception& error) {
    options.tell(std::string("The page lacks some of its charts: ") + error.what());
  }
}

ExitStatus carry_out(const Options& options, std::ostream& out, std::ostream& errors) {
  Delivery delivery(options, out);
  const Start start;
  const auto deliver = [&](const Report& report) {
    const Names failures = delivery.deliver(report);
    for (const std::string& failure : failures) complain(errors, "", failure);
    return failures.empty();
  };

  Findings findings;
  {
    const OnSignal on_signal([&] {
      const Report so_far = stamped(findings.interrupt(), options, start);
      if (so_far.failures.empty()) options.tell(interruption_text(options));
      deliver(so_far);
    });
    run_command(options, findings);
  }
  Report report = stamped(findings.take(), options, start);
  if (asks_for(options, Format::html)) {
    const OnSignal on_signal([&, plain = report] { deliver(plain); });
    complete_for_a_page(report, options);
  }
  if (!deliver(report)) return kFailed;
  return disagrees(report) ? kDisagree : kDone;
}

// A file that is opened later would otherwise take a closed stream's number, and get its text.
// What holds the number is open the wrong way, so the stream still fails as a closed one does.
void reserve_closed_streams() {
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) == -1)
      open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

}  // namespace

void set_up_process() {
  reserve_closed_streams();
  take_signals();
}

Report run_for_report(const Options& options) {
  const Start start;
  Findings findings;
  run_command(options, findings);
  return stamped(findings.take(), options, start);
}

ExitStatus run_program(const std::vector<std::string>& arguments, std::ostream& out,
                       std::ostream& errors, const Surroundings& surroundings) {
  try {
    CommandLine line = parse_command_line(arguments);
    if (line.text) {
      out << *line.text << std::flush;
      return out ? kDone : kFailed;
    }
    line.options.surroundings = surroundings;
    line.options.tell = [&](const std::string& text) {
      errors << printable(text) << '\n' << std::flush;
    };
    return carry_out(line.options, out, errors);
  } catch (const InputError& error) {
    complain(errors, to_string(error.place()), error.what());
    return kBadInput;
  } catch (const std::bad_alloc&) {
    complain(errors, "",
             "out of memory; make the study smaller, use fewer --threads, or allow more memory");
  } catch (const std::exception& error) {
    complain(errors, "", error.what());
  }
  return kFailed;
}

}  // namespace alea::app
