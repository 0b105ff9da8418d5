#include "python/src/strategies.hpp"

#include <fmt/format.h>

#include "core/context.hpp"
#include "python/src/values.hpp"
#include "script/foreign.hpp"

namespace alea::python {
namespace {

// Unlike to_string(), it never gives two values one text.
void append_key(std::string& key, const Value& value) {
  key += static_cast<char>(value.data.index());
  const auto append_text = [&](const std::string& text) {
    key += fmt::format("{}:{}", text.size(), text);
  };
  if (const auto* text = value.as<std::string>()) return append_text(*text);
  const auto* table = value.as<Value::Table>();
  const auto* parts = table != nullptr ? &table->entries : value.as<Value::List>();
  if (parts == nullptr) key += to_string(value);
  for (const Value& part : parts != nullptr ? std::span(*parts) : std::span<const Value>()) {
    if (table != nullptr) append_text(part.key);
    append_key(key, part);
  }
  key += ';';
}

}  // namespace

std::optional<Value> Strategies::ask(int number, const Value::List& arguments) {
  constexpr std::size_t kMostBytes = std::size_t{1} << 30U;
  constexpr std::size_t kBytesOfAnEntry = 80;
  if (!functions_.contains(number)) lua::refuse_lost_function();
  std::string key = std::to_string(number);
  for (const Value& argument : arguments) append_key(key, argument);

  const std::scoped_lock lock(mutex_);
  if (const auto known = answered_.find(key); known != answered_.end())
    return answers_[known->second];
  throw_if_stopped();
  try {
    if (!failure_) {
      std::optional<Value> answer = call(number, arguments);
      if ((bytes_ += key.size() + kBytesOfAnEntry) > kMostBytes) return answer;
      std::string text;
      if (answer) append_key(text, *answer);
      const auto [place, is_new] = places_.try_emplace(std::move(text), answers_.size());
      if (is_new) answers_.push_back(answer);
      answered_.emplace(std::move(key), place->second);
      return answer;
    }
  } catch (const InputError& error) {
    throw lua::Fault(fmt::format("in what its Python function returned, {}", error.what()));
  } catch (const pybind11::error_already_set&) {
    failure_ = std::current_exception();
  }
  throw lua::Fault("its Python function raised an exception");
}

std::optional<Value> Strategies::call(int number, const Value::List& arguments) const {
  const pybind11::gil_scoped_acquire gil;
  const pybind11::object answer = functions_.at(number)(*to_python(arguments, table_));
  return answer.is_none() ? std::nullopt : std::optional(value_from(answer, {}));
}

}  // namespace alea::python
