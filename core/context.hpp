// Lines on standard error, from deep in some work and on any thread.
#pragma once

#include <string>
#include <string_view>

namespace alea {

void notify(std::string_view text);

// For what every thread and every point of a sweep would find again.
void notify_once(const std::string& text);

}  // namespace alea
