// The cases of indexing, comparing and arithmetic that runtime.h does not inline.
#pragma once

#include "script/vm/runtime.h"

namespace alea::vm {

TValue get_slowly(Vm* vm, TValue object, TValue key);
void set_slowly(Vm* vm, TValue object, TValue key, TValue value);
// As tonumber does.
TValue number_in_string(Vm* vm, TValue string);
// The same, but it gives up in place of nil.
TValue coerce_string(Vm* vm, TValue string);
bool equal_slowly(Vm* vm, TValue a, TValue b);
// Returns an Order.
int order_slowly(Vm* vm, TValue a, TValue b);
double compute_float(int operation, double a, double b);

inline bool is_number(TValue value) { return value.tag == kInteger || value.tag == kFloat; }

// Whether two values are equal in every way that Lua can tell: 1 is not 1.0, nor 0.0 -0.0.
inline bool are_identical(TValue a, TValue b) {
  return a.tag == b.tag && a.bits == b.bits && (a.tag != kFloat || is_plain_data(a));
}

}  // namespace alea::vm
