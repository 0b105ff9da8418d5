// Where a command's report goes: standard output, and the files of `--out`.
#pragma once

#include <iosfwd>
#include <list>

#include "alea/app/options.hpp"
#include "alea/app/output_file.hpp"
#include "alea/app/report.hpp"

namespace alea::app {

std::string render(const Report& report, Format format, bool all_rows);

// On standard output or in any file.
bool asks_for(const Options& options, Format format);

class Delivery {
 public:
  // Refuses, before any work, whatever would keep the report from arriving.
  Delivery(const Options& options, std::ostream& out);

  // Each destination gets its chance, whatever becomes of the others. Says which failed.
  Names deliver(const Report& report);

 private:
  struct File {
    File(const std::string& path, Format its_format) : output(path, "--out"), format(its_format) {}

    OutputFile output;
    Format format;
  };

  std::ostream& out_;
  bool all_rows_;
  Format shown_format_;
  std::list<File> files_;
};

}  // namespace alea::app
