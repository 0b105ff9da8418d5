#include "cli/result_writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>

#include "cli/commands.hpp"

namespace alea {
namespace {

namespace fs = std::filesystem;

// Without --out, a shard prints JSON, since `merge` needs it.
Format format_shown(const CommandOptions& options) {
  return options.format.value_or(options.shard && options.out.empty() ? Format::json
                                                                      : Format::table);
}

Format format_of_file(const std::string& path, const CommandOptions& options) {
  if (const auto format = format_of_path(path)) return *format;
  if (options.format) return *options.format;
  if (!find_name("--format", command_named(options.command).flags)) return Format::table;
  throw InputError({"--out"},
                   fmt::format("the format of {} is unclear; end it in .json, .csv, .html or "
                               ".txt, or give --format",
                               in_quotes(path)));
}

bool has_file_in(const CommandOptions& options, Format format) {
  return std::ranges::any_of(options.out, [&](const std::string& path) {
    return format_of_file(path, options) == format;
  });
}

}  // namespace

void refuse_overwriting(const CommandOptions& options) {
  Names taken = options.inputs;
  std::error_code ignored;
  // Skip inputs that are not files: a game's name, or the Lua file that `init` is about to write.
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
  if (options.files.each) take("--each", *options.files.each);
  if (options.save) take("--save", *options.save);
  if (options.files.checkpoint) take("--checkpoint", *options.files.checkpoint);
  for (const std::string& path : options.out) take("--out", path);
}

bool asks_for(const CommandOptions& options, Format format) {
  return format_shown(options) == format || has_file_in(options, format);
}

ResultWriter::ResultWriter(const CommandOptions& options, std::ostream& out)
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

Names ResultWriter::write(const Result& result) {
  Names failures = result.failures;
  // A run interrupted before it had any result does not overwrite existing files.
  if (result.partial && result.summaries.empty()) files_.clear();
  for (; !files_.empty(); files_.pop_front()) {
    File& file = files_.front();
    try {
      file.output.write(render(result, file.format, all_rows_));
      file.output.commit();
    } catch (const std::system_error& error) {
      failures.emplace_back(error.what());
      // Print JSON instead of a table, so that the shard's games are not lost.
      if (result.study.shard) shown_format_ = Format::json;
    }
  }
  out_ << render(result, shown_format_, all_rows_) << std::flush;
  if (!out_) failures.emplace_back("cannot write to standard output");
  return failures;
}

}  // namespace alea
