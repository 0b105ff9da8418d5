#include "alea/app/delivery.hpp"

#include <fmt/format.h>

#include <ostream>

#include "alea/app/commands/commands.hpp"
#include "alea/app/page/page.hpp"
#include "alea/app/render/render.hpp"

namespace alea::app {
namespace {

namespace fs = std::filesystem;

void refuse_overwriting(const Options& options) {
  Names taken = options.inputs;
  std::error_code ignored;
  // A game's name is no file, and neither is the Lua that `init` is about to write.
  std::erase_if(taken, [&](const std::string& path) { return !fs::exists(path, ignored); });
  for (const auto& input : {options.against, options.observed}) {
    if (input) taken.push_back(*input);
  }
  for (const auto& [flag, output] : {std::pair("--each", options.each),
                                     {"--checkpoint", options.checkpoint},
                                     {"--out", options.out}}) {
    if (!output) continue;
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

}  // namespace

std::string render(const Report& report, Format format, bool all_rows) {
  if (format == Format::html) return render_page(report, all_rows);
  if (report.text) return *report.text;
  if (format == Format::json) return render_json(report);
  return format == Format::csv ? render_csv(report) : render_table(report, all_rows);
}

// With no file to go to, a shard's result is needed on standard output.
Format format_shown(const Options& options) {
  return options.format.value_or(options.shard && !options.out ? Format::json : Format::table);
}

Format format_of_file(const Options& options) {
  if (!options.out) return format_shown(options);
  const std::string& path = *options.out;
  const auto found =
      find_name(fs::path(path).extension().string(), {".txt", ".json", ".csv", ".html"});
  if (found) return static_cast<Format>(*found);
  if (options.format) return *options.format;
  if (!find_name("--format", command_named(options.command).flags)) return Format::table;
  throw InputError({"--out"},
                   fmt::format("the format of {} is unclear; end it in .json, .csv, .html or "
                               ".txt, or give --format",
                               in_quotes(path)));
}

Delivery::Delivery(const Options& options, std::ostream& out)
    : out_(out),
      all_rows_(options.all_rows),
      shown_format_(format_shown(options)),
      file_format_(format_of_file(options)) {
  refuse_overwriting(options);
  if (options.shard && file_format_ != Format::json) {
    throw InputError({"--shard"}, "only a JSON result can be merged; give --out FILE.json");
  }
  if (options.out) file_.emplace(*options.out, "--out");
}

Names Delivery::deliver(const Report& report) {
  Names failures = report.failures;
  try {
    // An interruption that found nothing leaves an earlier file as it was.
    if (file_ && !(report.partial && report.results.empty())) {
      file_->write(render(report, file_format_, all_rows_));
      file_->commit();
    }
  } catch (const std::system_error& error) {
    failures.emplace_back(error.what());
    // Unlike a table, JSON has all that the file would have had.
    if (report.request.shard) shown_format_ = Format::json;
  }
  file_.reset();
  out_ << render(report, shown_format_, all_rows_) << std::flush;
  if (!out_) failures.emplace_back("cannot write to standard output");
  return failures;
}

}  // namespace alea::app
