#include "io/json_input.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "core/raw_bytes.hpp"
#include "core/toml.hpp"

namespace alea {
namespace {

using Json = nlohmann::json;

// Room for a config at the limits, inside a result.
constexpr std::size_t kDeepestJson = kDeepestNesting + 4;
constexpr std::size_t kDepthOfAResult = 3;

// Builds a Value directly: nlohmann's own trees either lose the order of the keys, or take
// quadratic time to keep it.
class ValueBuilder final : public Json::json_sax_t {
 public:
  ValueBuilder(std::string_view text, const std::string& source, Figures figures)
      : text_(text), source_(source), figures_(figures) {}

  Value take() { return std::move(root_); }

  bool null() override { return add("null"); }
  bool boolean(bool flag) override { return add(flag); }
  bool number_integer(number_integer_t whole) override { return add(whole); }
  bool number_float(number_float_t real, const string_t& /*text*/) override { return add(real); }
  bool string(string_t& text) override { return add(unescape_raw_bytes(std::move(text))); }
  bool binary(binary_t& /*bytes*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(Value()); }
  bool start_array(std::size_t /*size*/) override { return open(Value::List()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool number_unsigned(number_unsigned_t whole) override {
    const auto fitted = static_cast<std::int64_t>(whole);
    return fitted >= 0 ? add(fitted) : add(static_cast<double>(whole));
  }

  bool key(string_t& name) override {
    key_ = unescape_raw_bytes(std::move(name));
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    const std::string_view read = text_.substr(0, position - 1);
    const auto line = static_cast<int>(std::ranges::count(read, '\n') + 1);
    const auto column = static_cast<int>(read.size() - (read.rfind('\n') + 1) + 1);
    throw InputError({source_, line, column},
                     "the JSON is damaged or cut short here; use a whole copy");
  }

 private:
  Value& place(Value value) {
    if (open_.empty()) return root_ = std::move(value);
    if (auto* items = std::get_if<Value::List>(&open_.back()->data))
      return items->emplace_back(std::move(value));
    auto& entries = std::get<Value::Table>(open_.back()->data).entries;
    const bool are_metrics = open_.size() == kDepthOfAResult + 1 && open_[1]->key == "results" &&
                             open_.back()->key == "metrics";
    if (entries.size() == kMostKeys && !are_metrics) refuse("has a table with too many keys");
    value.key = std::move(key_);
    return entries.emplace_back(std::move(value));
  }

  bool add(Value value) {
    if (depth_skipped_ == 0) place(std::move(value));
    return true;
  }

  bool open(Value container) {
    if (open_.size() + depth_skipped_ == kDeepestJson) refuse("is nested too deeply");
    const bool in_a_result = open_.size() == kDepthOfAResult && open_[1]->key == "results";
    if (depth_skipped_ > 0 ||
        (in_a_result && figures_ == Figures::skipped && find_name(key_, {"metrics", "tests"}))) {
      ++depth_skipped_;
    } else {
      open_.push_back(&place(std::move(container)));
    }
    return true;
  }

  bool close() {
    if (depth_skipped_ > 0) {
      --depth_skipped_;
    } else {
      open_.pop_back();
    }
    return true;
  }

  [[noreturn]] void refuse(const char* fault) const {
    throw InputError(
        {source_},
        fmt::format("this JSON {} to be a result of alea; check that it is the right file", fault));
  }

  std::string_view text_;
  const std::string& source_;
  Figures figures_;
  Value root_;
  std::vector<Value*> open_;
  std::string key_;
  std::size_t depth_skipped_ = 0;
};

}  // namespace

Value parse_json(std::string_view text, const std::string& source, Figures figures) {
  ValueBuilder builder(text, source, figures);
  Json::sax_parse(text, &builder);
  return builder.take();
}

}  // namespace alea
