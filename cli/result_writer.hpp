// Writes a command's result to standard output and to the files of `--out`.
#pragma once

#include <iosfwd>
#include <list>

#include "cli/options.hpp"
#include "engine/result/result.hpp"
#include "io/output_file.hpp"

namespace alea {

// Whether this format is wanted, on standard output or in any file.
bool asks_for(const CommandOptions& options, Format format);

// Refuses an output that is one of the inputs, or another output.
void refuse_overwriting(const CommandOptions& options);

class ResultWriter {
 public:
  // Checks the destinations, so that a bad one is refused before any work is done.
  ResultWriter(const CommandOptions& options, std::ostream& out);

  // Tries every destination, even after one fails. Returns a message for each failure.
  Names write(const Result& result);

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

}  // namespace alea
