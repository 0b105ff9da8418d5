// Where a command's report goes: standard output, and the file of `--out`.
#pragma once

#include <iosfwd>

#include "alea/app/options.hpp"
#include "alea/app/output_file.hpp"
#include "alea/app/report.hpp"

namespace alea::app {

std::string render(const Report& report, Format format, bool all_rows);

Format format_shown(const Options& options);
// With no --out, the format that is shown.
Format format_of_file(const Options& options);

class Delivery {
 public:
  // Refuses, before any work, whatever would keep the report from arriving.
  Delivery(const Options& options, std::ostream& out);

  bool needs(Format format) const { return shown_format_ == format || file_format_ == format; }

  // Each destination gets its chance, whatever becomes of the other. Says which failed.
  Names deliver(const Report& report);

 private:
  std::ostream& out_;
  bool all_rows_;
  Format shown_format_;
  Format file_format_;
  std::optional<OutputFile> file_;
};

}  // namespace alea::app
