#include "alea/app/delivery.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "alea/app/commands/commands.hpp"
#include "alea/app/page/page.hpp"
#include "alea/app/render/render.hpp"
#include "alea/model/raw_bytes.hpp"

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
  const auto take = [&](const char* flag, const std::string& output) {
    const fs::path target = fs::weakly_canonical(fs::absolute(output, ignored), ignored);
    for (const std::string& path : taken) {
      if (target.empty() || target != fs::weakly_canonical(fs::absolute(path, ignored), ignored)) {
        continue;
      }
      throw InputError({flag}, fmt::format("this command also uses {}; write to another file",
                                           in_quotes(output)));
    }
    taken.push_back(output);
  };
  if (options.each) take("--each", *options.each);
  if (options.checkpoint) take("--checkpoint", *options.checkpoint);
  for (const std::string& path : options.out) take("--out", path);
}

// With no file to go to, a shard's result is needed on standard output.
Format format_shown(const Options& options) {
  return options.format.value_or(options.shard && options.out.empty() ? Format::json
                                                                      : Format::table);
}

Format format_of_file(const std::string& path, const Options& options) {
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

bool has_file_in(const Options& options, Format format) {
  return std::ranges::any_of(options.out, [&](const std::string& path) {
    return format_of_file(path, options) == format;
  });
}

}  // namespace

std::string render(const Report& report, Format format, bool all_rows) {
  if (format == Format::html) return replace_raw_bytes(render_page(report, all_rows));
  if (report.text) return *report.text;
  if (format == Format::json) return render_json(report);
  return format == Format::csv ? render_csv(report) : render_table(report, all_rows);
}

bool asks_for(const Options& options, Format format) {
  return format_shown(options) == format || has_file_in(options, format);
}

Delivery::Delivery(const Options& options, std::ostream& out)
    : out_(out), all_rows_(options.all_rows), shown_format_(format_shown(options)) {
  refuse_overwriting(options);
  const bool keeps_json =
      options.out.empty() ? shown_format_ == Format::json : has_file_in(options, Format::json);
  if (options.shard && !keeps_json) {
    throw InputError({"--shard"}, "only a JSON result can be merged; give --out FILE.json");
  }
  for (const std::string& path : options.out)
    files_.emplace_back(path, format_of_file(path, options));
}

Names Delivery::deliver(const Report& report) {
  Names failures = report.failures;
  // An interruption that found nothing leaves earlier files as they were.
  if (report.partial && report.results.empty()) files_.clear();
  for (; !files_.empty(); files_.pop_front()) {
    File& file = files_.front();
    try {
      file.output.write(render(report, file.format, all_rows_));
      file.output.commit();
    } catch (const std::system_error& error) {
      failures.emplace_back(error.what());
      // Unlike a table, JSON has all that the file would have had.
      if (report.request.shard) shown_format_ = Format::json;
    }
  }
  out_ << render(report, shown_format_, all_rows_) << std::flush;
  if (!out_) failures.emplace_back("cannot write to standard output");
  return failures;
}

}  // namespace alea::app
