// The system's C compiler.
#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>

#include "core/words.hpp"

namespace alea::compile {

// The message gives the cause and the cure.
struct CannotCompile : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class CCompiler {
 public:
  // The one that CC names, or else cc, gcc or clang. Throws CannotCompile.
  CCompiler();

  // It changes with anything that could change the compiler's output.
  std::string identity() const;

  // Makes a shared library. Throws CannotCompile, or Interrupted.
  void compile(const std::filesystem::path& source, const std::filesystem::path& library) const;

 private:
  Names command_;
};

}  // namespace alea::compile
