#include "core/context.hpp"

#include <utility>

namespace alea {
namespace {

thread_local Context* current_context = nullptr;

}  // namespace

Context::Scope::Scope(Context* context) : outer_(std::exchange(current_context, context)) {}
Context::Scope::~Scope() { current_context = outer_; }

Context* Context::current() { return current_context; }

void notify(const std::string& line) {
  if (current_context == nullptr || !current_context->on_message) return;
  const std::scoped_lock lock(current_context->mutex_);
  current_context->on_message(line);
}

void notify_once(const std::string& line) {
  constexpr std::size_t kMostLines = 20;
  if (current_context == nullptr) return;
  {
    const std::scoped_lock lock(current_context->mutex_);
    std::set<std::string>& notified = current_context->notified_;
    if (notified.size() == kMostLines || !notified.insert(line).second) return;
  }
  notify(line);
}

void report_progress(const Progress& progress) {
  if (current_context == nullptr || !current_context->on_progress) return;
  const std::scoped_lock lock(current_context->mutex_);
  current_context->on_progress(progress);
}

Scripts scripts_mode() {
  return current_context != nullptr ? current_context->scripts : Scripts::automatic;
}

bool is_stop_requested() {
  return current_context != nullptr && current_context->stop.stop_requested();
}

void throw_if_stopped() {
  if (is_stop_requested()) throw Interrupted();
}

}  // namespace alea
