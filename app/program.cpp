#include "alea/app/program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <filesystem>
#include <ostream>

#include "alea/app/commands/commands.hpp"
#include "alea/app/output_file.hpp"
#include "alea/app/render/render.hpp"
#include "alea/app/render/text.hpp"
#include "alea/model/parallel.hpp"

namespace alea::app {
namespace {

namespace fs = std::filesystem;

Format format_of_file(const std::string& path, const Options& options) {
  const auto found = find_name(fs::path(path).extension().string(), {".txt", ".json", ".csv"});
  if (found) return static_cast<Format>(*found);
  if (options.format) return *options.format;
  throw InputError({"--out"}, fmt::format("the format of {} is unclear; end it in .json, .csv or "
                                          ".txt, or give --format",
                                          in_quotes(path)));
}

void refuse_overwriting(const Options& options) {
  Names taken = options.inputs;
  for (const auto& input : {options.against, options.observed}) {
    if (input) taken.push_back(*input);
  }
  for (const auto& [flag, output] : {std::pair("--each", options.each), {"--out", options.out}}) {
    if (!output) continue;
    std::error_code ignored;
    const fs::path target = fs::weakly_canonical(fs::absolute(*output, ignored), ignored);
    for (const std::string& path : taken) {
      if (target.empty() || target != fs::weakly_canonical(fs::absolute(path, ignored), ignored)) {
        continue;
      }
      throw InputError({flag}, fmt::format("this command also uses {}; write to another file",
                                           in_quotes(*output)));
    }
    taken.push_back(*output);
  }
}

Report timed(const Command& command, const Options& options) {
  const auto started = std::chrono::steady_clock::now();
  const std::clock_t cpu_started = std::clock();
  Report report;
  with_threads(options.threads, [&] { report = command.run(options); });
  report.command = command.name;
  report.timing.seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
  report.timing.cpu_seconds = static_cast<double>(std::clock() - cpu_started) / CLOCKS_PER_SEC;
  return report;
}

ExitStatus carry_out(const Options& options, std::ostream& out) {
  refuse_overwriting(options);
  const Format file_format = options.out ? format_of_file(*options.out, options) : Format::table;
  std::optional<OutputFile> file;
  if (options.out) file.emplace(*options.out, "--out");

  const Report report =
      timed(*std::ranges::find(commands(), options.command, &Command::name), options);

  // Each destination gets its chance, whatever becomes of the other.
  const auto show = [&] {
    out << render(report, options.format.value_or(Format::table), options.all_rows) << std::flush;
  };
  try {
    if (file) file->write(render(report, file_format, options.all_rows));
    if (file) file->commit();
  } catch (const std::system_error&) {
    show();
    throw;
  }
  show();
  if (!out) throw std::runtime_error("cannot write to standard output");
  return report.verdict && !report.verdict->agrees ? kDisagree : kDone;
}

void complain(std::ostream& errors, const std::string& place, const std::string& message) {
  errors << printable(place.empty() ? "alea" : place) << ": error: ";
  for (const std::string& line : split(message, '\n')) errors << printable(line) << '\n';
}

}  // namespace

ExitStatus run_program(const std::vector<std::string>& arguments, std::ostream& out,
                       std::ostream& errors, bool progress) {
  try {
    CommandLine line = parse_command_line(arguments);
    if (line.text) {
      out << *line.text;
      return kDone;
    }
    line.options.progress = progress;
    return carry_out(line.options, out);
  } catch (const InputError& error) {
    complain(errors, to_string(error.place()), error.what());
    return kBadInput;
  } catch (const std::bad_alloc&) {
    complain(errors, "", "out of memory; make the study smaller");
  } catch (const std::exception& error) {
    complain(errors, "", error.what());
  }
  return kFailed;
}

}  // namespace alea::app
