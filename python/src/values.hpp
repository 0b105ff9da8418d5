// Plain data to Python and back. These need the GIL.
#pragma once

#include <pybind11/pybind11.h>

#include "core/value.hpp"

namespace alea::python {

// Bytes that are not UTF-8 become the surrogates that Python uses for them, and back.
pybind11::str to_python(std::string_view text);
std::string text_from(pybind11::handle text);

// `table` makes each table from a dict.
pybind11::object to_python(const Value& value, pybind11::handle table);

// Takes numbers, text, booleans, paths, lists, dicts and NumPy's forms of those. Throws InputError
// for anything else.
Value value_from(pybind11::handle object, const Place& place, std::size_t depth = 0);

}  // namespace alea::python
