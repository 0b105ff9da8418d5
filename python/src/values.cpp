#include "python/src/values.hpp"

#include <fmt/format.h>

#include "core/toml.hpp"
#include "core/words.hpp"
#include "script/values.hpp"

namespace alea::python {
namespace {

namespace py = pybind11;

// As Lua's key 3 is written in a Value.
std::string key_from(py::handle key) {
  return py::isinstance<py::int_>(key) ? fmt::format("[{}]", text_from(py::str(key)))
                                       : text_from(py::str(key));
}

Value::Data data_from(py::handle object, const Place& place, std::size_t depth) {
  if (py::isinstance<py::bool_>(object)) return object.cast<bool>();
  if (py::isinstance<py::float_>(object)) return object.cast<double>();
  if (py::isinstance<py::str>(object)) return text_from(object);
  if (py::isinstance<py::int_>(object)) {
    int overflow = 0;
    const std::int64_t whole = PyLong_AsLongLongAndOverflow(object.ptr(), &overflow);
    if (overflow != 0) throw InputError(place, "a whole number may have at most 64 bits");
    return whole;
  }
  if (py::isinstance<py::dict>(object)) {
    Value::Table table;
    for (const auto [key, item] : py::dict(py::reinterpret_borrow<py::dict>(object))) {
      if (item.is_none()) continue;
      Value& entry = table.entries.emplace_back(value_from(item, place, depth + 1));
      entry.key = key_from(key);
      entry.key_place = place;
    }
    return table;
  }
  if (py::isinstance<py::list>(object) || py::isinstance<py::tuple>(object)) {
    Value::List items;
    for (const py::handle item : object) items.push_back(value_from(item, place, depth + 1));
    return items;
  }
  if (py::hasattr(object, "tolist"))
    return value_from(object.attr("tolist")(), place, depth + 1).data;
  if (py::hasattr(object, "__fspath__"))
    return text_from(py::module_::import("os").attr("fsdecode")(object));
  if (py::hasattr(object, "__float__"))
    return py::float_(py::reinterpret_borrow<py::object>(object)).cast<double>();
  throw InputError(place,
                   fmt::format("a {} cannot be used here; give a number, text, a list or a dict",
                               text_from(py::type::of(object).attr("__name__"))));
}

}  // namespace

py::str to_python(std::string_view text) {
  return py::bytes(text.data(), text.size()).attr("decode")("utf-8", "surrogateescape");
}

std::string text_from(py::handle text) {
  return py::bytes(text.attr("encode")("utf-8", "surrogateescape"));
}

py::object to_python(const Value& value, py::handle table) {
  if (const auto* flag = value.as<bool>()) return py::bool_(*flag);
  if (const auto* whole = value.as<std::int64_t>()) return py::int_(*whole);
  if (const auto* real = value.as<double>()) return py::float_(*real);
  if (const auto* text = value.as<std::string>()) return to_python(*text);
  if (const auto* items = value.as<Value::List>()) {
    py::list list;
    for (const Value& item : *items) list.append(to_python(item, table));
    return list;
  }
  const py::dict entries;
  for (const Value& entry : value.entries()) {
    const auto index = lua::index_in_key(entry.key);
    entries[index ? py::object(py::int_(*index)) : py::object(to_python(entry.key))] =
        to_python(entry, table);
  }
  return table(entries);
}

// A list that holds itself is stopped by its depth, and one that holds itself twice by its size.
Value value_from(py::handle object, const Place& place, std::size_t depth) {
  thread_local std::size_t values = 0;
  values = depth == 0 ? 1 : values + 1;
  if (depth > kDeepestNesting || values > kMostValues) {
    throw InputError(place, fmt::format("this may have at most {} values, nested {} deep",
                                        with_commas(kMostValues), kDeepestNesting));
  }
  Value value;
  value.data = data_from(object, place, depth);
  value.place = place;
  return value;
}

}  // namespace alea::python
