#pragma once

#include <optional>

#include "script/sandbox.hpp"
#include "script/vm/machine.hpp"

namespace alea::lua {

// Computes the functions of Lua's library that the machine lacks, in a sandbox of its own.
class SandboxHost final : public vm::Host {
 public:
  bool call_library(vm::Machine& machine, std::string_view name,
                    std::span<const vm::TValue> arguments,
                    std::vector<vm::TValue>& results) override;
  bool has_printed_enough() override;

 private:
  std::optional<Sandbox> sandbox_;
  bool has_printed_enough_ = false;
};

}  // namespace alea::lua
