// The engine's results and errors, as the library gives them.
#pragma once

#include <system_error>

#include "engine/result/result.hpp"
#include "include/alea/alea.hpp"

namespace alea {

Report report_of(Result result, int threads);

auto with_public_errors(const auto& work) {
  try {
    return work();
  } catch (const InputError& error) {
    const std::string place = to_string(error.place());
    throw Error((place.empty() ? "" : place + ": ") + error.what());
  } catch (const std::system_error& error) {
    throw Error(error.what());
  }
}

}  // namespace alea
