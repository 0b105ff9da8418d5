// Lua's values, and the common case of each operation on them. This is both C and C++: it starts
// every compiled script, and the interpreter includes it, so the two cannot disagree.
//
// Nothing here reports an error. An operation that cannot go on calls fail(), which unwinds to the
// host, and Lua's own interpreter then plays the same game or call again.
#ifndef ALEA_VM_RUNTIME_H
#define ALEA_VM_RUNTIME_H

#ifdef __cplusplus
#include <cstdint>
#define ALEA_CAST(type, value) static_cast<type>(value)
#define ALEA_REINTERPRET(type, value) reinterpret_cast<type>(value)
namespace alea::vm {
#else
#include <stdbool.h>
#include <stdint.h>
#define ALEA_CAST(type, value) ((type)(value))
#define ALEA_REINTERPRET(type, value) ((type)(value))
#endif

#define ALEA_INLINE static inline __attribute__((always_inline))
#define ALEA_LIKELY(condition) __builtin_expect(!!(condition), 1)

// Values with a tag below kFloat are equal exactly when their bits are.
enum Tag { kNil, kFalse, kTrue, kInteger, kString, kTable, kFloat, kFunction };

// Type feedback has a bit for each tag that an instruction has given, and these.
enum Feedback {
  kAnyTag = 0xFF,
  kSlowPath = 0x100,
  kReached = 0x200,  // by a call or a jump, or by passing a jump
  kCalledIndirectly = 0x400,
  kSlotShift = 16,  // a field's slots, combined with `or`; eight bits higher, their complements
};

// Why a game or a call was given up.
enum Reason {
  kUnexpectedType,  // compiled code met a type or a branch that its feedback lacked
  kError,           // Lua is sure to raise an error here
  kUnsupported,
  kWarning,  // Lua's interpreter has a warning or a line to print
  kOutOfFuel,
  kOutOfMemory,
  kTooDeep,
  kHoles,
  kChangesConstant,
  kForeignFunction,
  kOnlyInTheSandbox,  // a strategy that is not run on a machine, through no fault of the game
};

enum Limits { kSymbols = 512, kMostResults = 250 };
enum FloatOperation { kFloatModulo, kFloatPower, kFloatFloorDivision };
enum Order { kLess, kEqual, kGreater, kUnordered };

typedef struct Vm Vm;
typedef struct Closure Closure;

// A tagged value: an integer, the bits of a float, or an address.
typedef struct TValue {
  int64_t bits;
  uint32_t tag;
} TValue;

// Strings are interned. One that is used as a field's name also gets a small number, its symbol.
typedef struct String {
  const char* text;
  uint32_t size;
  uint16_t symbol;  // 0 for none
} String;

// The layout that all tables with the same fields share, which is also known as a hidden class.
typedef struct Shape {
  uint16_t slot_of[kSymbols];  // 0 for a field that it lacks
} Shape;

typedef struct Table {
  TValue* items;   // under the keys 1..length, the last not nil; items[-1] is under 0
  TValue* fields;  // by slot; the first is always nil
  const Shape* shape;
  struct Rest* rest;  // all other keys; null if there are none
  uint32_t length;
  uint32_t capacity;
  uint32_t holes;   // nils among the items, plus positive integer keys in the rest
  uint16_t number;  // while it is being packed
  uint8_t field_capacity;
  uint8_t owner;  // only its owner writes to it directly
} Table;

// Returns the first result, or nil. A function with no fixed number of results also sets
// result_count, and puts the others in results[1...].
typedef TValue (*Entry)(Vm* vm, const Closure* self, const TValue* arguments, int count);

typedef struct Function {
  Entry entry;
  int results;  // 0, 1, or -1 for any other number
  struct Instance* instance;
  const struct Code* code;  // null for a function of the library or the host
  const char* name;         // of such a function
} Function;

struct Closure {
  const Function* function;
  TValue** cells;  // the variables that it has captured
};

struct Vm {
  char* top;  // of the arena, in which tables and closures are allocated
  char* end;
  int64_t fuel;  // at least as much is burnt as Lua would run instructions
  const TValue* constants;
  int32_t line;
  int32_t result_count;
  uint8_t owner;

  void (*fail)(Vm* vm, int reason);
  int64_t (*refuel)(Vm* vm);  // or it stops the call
  TValue (*call)(Vm* vm, TValue function, const TValue* arguments, int count);
  TValue (*slow_get)(Vm* vm, TValue object, TValue key);
  void (*slow_set)(Vm* vm, TValue object, TValue key, TValue value);
  TValue (*string_to_number)(Vm* vm, TValue string);
  bool (*slow_equal)(Vm* vm, TValue a, TValue b);
  int (*slow_order)(Vm* vm, TValue a, TValue b);
  double (*float_operation)(int operation, double a, double b);

  TValue shared_nil;  // the storage of tables with no fields, or no items
  TValue results[kMostResults];
};

static __attribute__((noreturn, noinline, cold, unused)) void fail(Vm* vm, int reason) {
  vm->fail(vm, reason);
  __builtin_unreachable();
}

// Lua may convert a string, and a function may stand for one.
static __attribute__((noreturn, noinline, cold, unused)) void fail_on(Vm* vm, uint32_t tag) {
  fail(vm, tag == kString || tag == kFunction ? kUnsupported : kError);
}

// Values

ALEA_INLINE TValue tagged(int64_t bits, uint32_t tag) {
  const TValue value = {bits, tag};
  return value;
}

ALEA_INLINE TValue nil(void) { return tagged(0, kNil); }
ALEA_INLINE TValue boolean(bool flag) { return tagged(0, flag ? kTrue : kFalse); }
ALEA_INLINE TValue integer(int64_t number) { return tagged(number, kInteger); }
ALEA_INLINE TValue wrapped(uint64_t number) { return integer(ALEA_CAST(int64_t, number)); }
ALEA_INLINE uint64_t unsigned_of(TValue value) { return ALEA_CAST(uint64_t, value.bits); }

ALEA_INLINE TValue floating(double number) {
  int64_t bits = 0;
  __builtin_memcpy(&bits, &number, sizeof bits);
  return tagged(bits, kFloat);
}

ALEA_INLINE double float_of(TValue value) {
  double number = 0;
  __builtin_memcpy(&number, &value.bits, sizeof number);
  return number;
}

ALEA_INLINE TValue reference(const void* object, uint32_t tag) {
  return tagged(ALEA_REINTERPRET(intptr_t, object), tag);
}

// NOLINTNEXTLINE(performance-no-int-to-ptr): a union would keep values out of registers
ALEA_INLINE void* address_of(TValue value) { return ALEA_REINTERPRET(void*, value.bits); }
ALEA_INLINE Table* table_of(TValue value) { return ALEA_CAST(Table*, address_of(value)); }
ALEA_INLINE String* string_of(TValue value) { return ALEA_CAST(String*, address_of(value)); }
ALEA_INLINE Closure* closure_of(TValue value) { return ALEA_CAST(Closure*, address_of(value)); }

// Member by member, since one wide load would have to wait for two narrow stores.
ALEA_INLINE TValue load(const TValue* from) { return tagged(from->bits, from->tag); }
ALEA_INLINE void store(TValue* to, TValue value) {
  to->bits = value.bits;
  to->tag = value.tag;
}

// Checks a value against its type feedback, so that the C compiler knows its tag from here on.
ALEA_INLINE TValue expect(Vm* vm, TValue value, unsigned seen) {
  const unsigned tags = seen & kAnyTag;
  if (tags == kAnyTag) return value;
  if ((tags & (tags - 1)) == 0) {
    const uint32_t only = ALEA_CAST(uint32_t, __builtin_ctz(tags));
    if (value.tag != only) fail(vm, kUnexpectedType);
    return tagged(value.bits, only);
  }
  const unsigned others = tags & ~(1U << kNil);
  if ((others & (others - 1)) == 0) {
    const uint32_t only = ALEA_CAST(uint32_t, __builtin_ctz(others));
    if (value.tag == only) return tagged(value.bits, only);
    if (value.tag != kNil) fail(vm, kUnexpectedType);
    return nil();
  }
  return value;
}

// Arithmetic

ALEA_INLINE bool are_integers(TValue a, TValue b) {
  return ALEA_LIKELY(a.tag == kInteger && b.tag == kInteger);
}

ALEA_INLINE double to_float(Vm* vm, TValue value) {
  if (value.tag == kFloat) return float_of(value);
  if (value.tag != kInteger) fail_on(vm, value.tag);
  return ALEA_CAST(double, value.bits);
}

// For an operand that has been a string, such as "2".
ALEA_INLINE TValue coerced(Vm* vm, TValue value) {
  return value.tag == kString ? vm->string_to_number(vm, value) : value;
}

ALEA_INLINE bool fits_an_integer(double number) { return number >= -0x1p63 && number < 0x1p63; }

ALEA_INLINE uint64_t to_bits(Vm* vm, TValue value) {
  if (ALEA_LIKELY(value.tag == kInteger)) return unsigned_of(value);
  const double number = to_float(vm, value);
  if (!fits_an_integer(number) || ALEA_CAST(double, ALEA_CAST(int64_t, number)) != number)
    fail(vm, kError);
  return ALEA_CAST(uint64_t, ALEA_CAST(int64_t, number));
}

ALEA_INLINE TValue op_add(Vm* vm, TValue a, TValue b) {
  if (are_integers(a, b)) return wrapped(unsigned_of(a) + unsigned_of(b));
  return floating(to_float(vm, a) + to_float(vm, b));
}

ALEA_INLINE TValue op_subtract(Vm* vm, TValue a, TValue b) {
  if (are_integers(a, b)) return wrapped(unsigned_of(a) - unsigned_of(b));
  return floating(to_float(vm, a) - to_float(vm, b));
}

ALEA_INLINE TValue op_multiply(Vm* vm, TValue a, TValue b) {
  if (are_integers(a, b)) return wrapped(unsigned_of(a) * unsigned_of(b));
  return floating(to_float(vm, a) * to_float(vm, b));
}

ALEA_INLINE TValue op_divide(Vm* vm, TValue a, TValue b) {
  return floating(to_float(vm, a) / to_float(vm, b));
}

ALEA_INLINE TValue on_floats(Vm* vm, int operation, TValue a, TValue b) {
  return floating(vm->float_operation(operation, to_float(vm, a), to_float(vm, b)));
}

ALEA_INLINE TValue op_power(Vm* vm, TValue a, TValue b) { return on_floats(vm, kFloatPower, a, b); }

// Rounds down, where C rounds towards zero.
static __attribute__((noinline, unused)) int64_t wide_quotient(Vm* vm, int64_t a, int64_t b) {
  if (b == 0) fail(vm, kError);
  if (b == -1) return ALEA_CAST(int64_t, 0 - ALEA_CAST(uint64_t, a));
  return (a / b) - (a % b != 0 && (a < 0) != (b < 0) ? 1 : 0);
}

// Many processors divide 32-bit numbers several times as fast.
ALEA_INLINE uint64_t quotient(Vm* vm, TValue a, TValue b) {
  if (ALEA_LIKELY(b.bits > 0 && (unsigned_of(a) | unsigned_of(b)) >> 32U == 0))
    return ALEA_CAST(uint32_t, a.bits) / ALEA_CAST(uint32_t, b.bits);
  return ALEA_CAST(uint64_t, wide_quotient(vm, a.bits, b.bits));
}

ALEA_INLINE TValue op_floor_divide(Vm* vm, TValue a, TValue b) {
  if (are_integers(a, b)) return wrapped(quotient(vm, a, b));
  return on_floats(vm, kFloatFloorDivision, a, b);
}

ALEA_INLINE TValue op_modulo(Vm* vm, TValue a, TValue b) {
  if (are_integers(a, b)) return wrapped(unsigned_of(a) - (quotient(vm, a, b) * unsigned_of(b)));
  return on_floats(vm, kFloatModulo, a, b);
}

ALEA_INLINE TValue op_negate(Vm* vm, TValue a) {
  return a.tag == kInteger ? wrapped(0 - unsigned_of(a)) : floating(-to_float(vm, a));
}

ALEA_INLINE TValue op_bit_and(Vm* vm, TValue a, TValue b) {
  return wrapped(to_bits(vm, a) & to_bits(vm, b));
}

ALEA_INLINE TValue op_bit_or(Vm* vm, TValue a, TValue b) {
  return wrapped(to_bits(vm, a) | to_bits(vm, b));
}

ALEA_INLINE TValue op_bit_xor(Vm* vm, TValue a, TValue b) {
  return wrapped(to_bits(vm, a) ^ to_bits(vm, b));
}

ALEA_INLINE TValue op_bit_not(Vm* vm, TValue a) { return wrapped(~to_bits(vm, a)); }

// A negative count shifts to the right.
ALEA_INLINE TValue shifted(uint64_t bits, uint64_t count) {
  if (count < 64) return wrapped(bits << count);
  return wrapped(0 - count < 64 ? bits >> (0 - count) : 0);
}

ALEA_INLINE TValue op_shift_left(Vm* vm, TValue a, TValue b) {
  return shifted(to_bits(vm, a), to_bits(vm, b));
}

ALEA_INLINE TValue op_shift_right(Vm* vm, TValue a, TValue b) {
  return shifted(to_bits(vm, a), 0 - to_bits(vm, b));
}

// Tests. They all take two values, so that jumps have one form.

ALEA_INLINE bool is_exact_float(TValue a) {
  return a.tag == kFloat || (a.tag == kInteger && (unsigned_of(a) + (1ULL << 53U)) >> 54U == 0);
}

ALEA_INLINE bool op_equal(Vm* vm, TValue a, TValue b) {
  if (ALEA_LIKELY(a.tag < kFloat && b.tag < kFloat)) return a.tag == b.tag && a.bits == b.bits;
  if (is_exact_float(a) && is_exact_float(b)) return to_float(vm, a) == to_float(vm, b);
  return vm->slow_equal(vm, a, b);
}

ALEA_INLINE bool op_less(Vm* vm, TValue a, TValue b) {
  if (are_integers(a, b)) return a.bits < b.bits;
  if (ALEA_LIKELY(is_exact_float(a) && is_exact_float(b))) return to_float(vm, a) < to_float(vm, b);
  return vm->slow_order(vm, a, b) == kLess;
}

ALEA_INLINE bool op_at_most(Vm* vm, TValue a, TValue b) {
  if (are_integers(a, b)) return a.bits <= b.bits;
  if (ALEA_LIKELY(is_exact_float(a) && is_exact_float(b)))
    return to_float(vm, a) <= to_float(vm, b);
  return vm->slow_order(vm, a, b) <= kEqual;
}

// Whether a's tag is above the integer b: kNil tests for a value, and kFalse for a true one.
ALEA_INLINE bool op_tag_above(Vm* vm __attribute__((unused)), TValue a, TValue b) {
  return a.tag > b.bits;
}

ALEA_INLINE TValue op_logical_not(Vm* vm __attribute__((unused)), TValue a) {
  return boolean(a.tag <= kFalse);
}

// The parts of `math` that are worth inlining

ALEA_INLINE TValue op_abs(Vm* vm, TValue a) {
  if (a.tag == kInteger) return wrapped(a.bits < 0 ? 0 - unsigned_of(a) : unsigned_of(a));
  return floating(__builtin_fabs(to_float(vm, a)));
}

ALEA_INLINE TValue op_floor(Vm* vm, TValue a) {
  if (a.tag == kInteger) return a;
  const double number = to_float(vm, a);
  if (!fits_an_integer(number)) return a;
  const int64_t whole = ALEA_CAST(int64_t, number);
  return integer(whole - (ALEA_CAST(double, whole) > number ? 1 : 0));
}

ALEA_INLINE TValue op_min(Vm* vm, TValue a, TValue b) { return op_less(vm, b, a) ? b : a; }
ALEA_INLINE TValue op_max(Vm* vm, TValue a, TValue b) { return op_less(vm, a, b) ? b : a; }

// Numeric loops. In a loop over integers, `limit` becomes the number of rounds left.

ALEA_INLINE int64_t integer_limit(Vm* vm, TValue limit, bool rises) {
  if (ALEA_LIKELY(limit.tag == kInteger)) return limit.bits;
  const double number = to_float(vm, limit);
  if (rises && number >= 0x1p63) return INT64_MAX;  // as in `for i = 1, math.huge`
  if (!(number > -0x1p63 && number < 0x1p63)) fail(vm, kUnsupported);
  return rises ? op_floor(vm, limit).bits : -op_floor(vm, floating(-number)).bits;
}

// Returns whether the loop is skipped.
ALEA_INLINE bool op_for_prepare(Vm* vm, TValue* index, TValue* limit, TValue* step) {
  if (are_integers(*index, *step)) {
    if (step->bits == 0) fail(vm, kError);
    const bool rises = step->bits > 0;
    const TValue last = integer(integer_limit(vm, load(limit), rises));
    const uint64_t span = unsigned_of(last) - unsigned_of(*index);
    store(limit,
          wrapped(rises ? span / unsigned_of(*step) : (0 - span) / (0 - unsigned_of(*step))));
    return rises ? index->bits > last.bits : index->bits < last.bits;
  }
  store(index, floating(to_float(vm, *index)));
  store(limit, floating(to_float(vm, *limit)));
  store(step, floating(to_float(vm, *step)));
  if (float_of(*step) == 0) fail(vm, kError);
  return float_of(*step) > 0 ? float_of(*limit) < float_of(*index)
                             : float_of(*index) < float_of(*limit);
}

// Returns whether there is another round.
ALEA_INLINE bool op_for_loop(Vm* vm __attribute__((unused)), TValue* index, TValue* limit,
                             const TValue* step) {
  if (ALEA_LIKELY(step->tag == kInteger)) {
    if (limit->bits == 0) return false;
    limit->bits = wrapped(unsigned_of(*limit) - 1).bits;
    store(index, wrapped(unsigned_of(*index) + unsigned_of(*step)));
    return true;
  }
  store(index, floating(float_of(*index) + float_of(*step)));
  return float_of(*step) > 0 ? float_of(*index) <= float_of(*limit)
                             : float_of(*limit) <= float_of(*index);
}

// The next index of `ipairs`.
ALEA_INLINE TValue op_successor(Vm* vm, TValue index) { return wrapped(to_bits(vm, index) + 1); }

// Tables

// `bytes` is a multiple of 8.
ALEA_INLINE void* allocate(Vm* vm, uint64_t bytes) {
  char* block = vm->top;
  if (bytes > ALEA_CAST(uint64_t, vm->end - block)) fail(vm, kOutOfMemory);
  vm->top = block + bytes;
  return block;
}

// `fields` is at least the shape's number of them.
ALEA_INLINE TValue op_new_table(Vm* vm, TValue shape, uint32_t items, uint32_t fields) {
  const uint64_t slots = (fields > 0 ? fields + 1 : 0) + (items > 0 ? 1 : 0);
  Table* table =
      ALEA_CAST(Table*, allocate(vm, sizeof(Table) + (sizeof(TValue) * (slots + items))));
  TValue* room = ALEA_REINTERPRET(TValue*, table + 1);
  for (uint64_t slot = 0; slot < slots; ++slot) store(room + slot, nil());
  table->items = items > 0 ? room + slots : &vm->shared_nil + 1;
  table->fields = fields > 0 ? room : &vm->shared_nil;
  table->shape = ALEA_CAST(const Shape*, address_of(shape));
  table->rest = ALEA_CAST(struct Rest*, address_of(nil()));
  table->length = 0;
  table->capacity = items;
  table->holes = 0;
  table->number = 0;
  table->field_capacity = ALEA_CAST(uint8_t, fields);
  table->owner = vm->owner;
  return reference(table, kTable);
}

// If the feedback has no nil, the caller must refuse one.
ALEA_INLINE bool try_to_get(TValue object, TValue key, unsigned seen, TValue* value) {
  const bool may_be_absent = (seen & (kSlowPath | (1U << kNil))) != 0;
  if (!ALEA_LIKELY(object.tag == kTable)) return false;
  const Table* table = table_of(object);
  if (key.tag == kInteger) {
    if (ALEA_LIKELY(unsigned_of(key) <= table->length)) {
      *value = load(&table->items[key.bits - 1]);
      return true;
    }
    *value = nil();
    return may_be_absent && !table->rest;
  }
  if (!ALEA_LIKELY(key.tag == kString)) return false;
  *value = load(&table->fields[table->shape->slot_of[string_of(key)->symbol]]);
  return !may_be_absent || ALEA_LIKELY(value->tag != kNil) || !table->rest;
}

ALEA_INLINE TValue op_get(Vm* vm, TValue object, TValue key, unsigned seen) {
  TValue value = nil();
  if (!try_to_get(object, key, seen, &value)) {
    if ((seen & kSlowPath) == 0) fail(vm, kUnexpectedType);
    value = vm->slow_get(vm, object, key);
  }
  const bool is_mixed = (seen & (seen - 1) & kAnyTag) != 0;
  if (is_mixed && (seen & (1U << kNil)) == 0 && value.tag == kNil) fail(vm, kUnexpectedType);
  return expect(vm, value, seen);
}

// For a field that has always been in one slot. The processor need not wait for the look-up.
ALEA_INLINE TValue* field_at(Vm* vm, TValue object, int64_t symbol, int slot) {
  if (object.tag != kTable || table_of(object)->shape->slot_of[symbol] != slot)
    fail(vm, kUnexpectedType);
  return &table_of(object)->fields[slot];
}

// Where the feedback has neither nil nor the slow path.
ALEA_INLINE TValue op_get_field(Vm* vm, TValue object, int64_t symbol, int slot, unsigned seen) {
  const TValue value = load(field_at(vm, object, symbol, slot));
  if (value.tag == kNil) fail(vm, kUnexpectedType);
  return expect(vm, value, seen);
}

// A state may hold neither a function nor NaN, so storing one takes the slow path, which notes it.
ALEA_INLINE bool is_plain_data(TValue value) {
  return value.tag < kFloat || (value.tag == kFloat && !__builtin_isnan(float_of(value)));
}

ALEA_INLINE bool try_to_set(Vm* vm, TValue object, TValue key, TValue value) {
  if (object.tag != kTable || !is_plain_data(value)) return false;
  Table* table = table_of(object);
  if (table->owner != vm->owner) return false;
  if (key.tag == kString) {
    const uint16_t slot = table->shape->slot_of[string_of(key)->symbol];
    if (slot != 0) store(&table->fields[slot], value);
    return slot != 0;
  }
  if (key.tag != kInteger || value.tag == kNil) return false;
  if (unsigned_of(key) <= table->length) {
    if (table->items[key.bits - 1].tag == kNil) return false;
  } else {
    if (key.bits != table->length + 1 || key.bits > table->capacity || table->rest) return false;
    ++table->length;
  }
  store(&table->items[key.bits - 1], value);
  return true;
}

ALEA_INLINE void op_set(Vm* vm, TValue object, TValue key, TValue value) {
  if (!ALEA_LIKELY(try_to_set(vm, object, key, value))) vm->slow_set(vm, object, key, value);
}

// Where the feedback lacks the slow path, so that the C compiler can see all that changes.
ALEA_INLINE void op_set_quickly(Vm* vm, TValue object, TValue key, TValue value) {
  if (!try_to_set(vm, object, key, value)) fail(vm, kUnexpectedType);
}

ALEA_INLINE void op_set_field(Vm* vm, TValue object, int64_t symbol, int slot, TValue value) {
  TValue* field = field_at(vm, object, symbol, slot);
  if (table_of(object)->owner != vm->owner || !is_plain_data(value)) fail(vm, kUnexpectedType);
  store(field, value);
}

ALEA_INLINE TValue op_check_table(Vm* vm, TValue a) {
  if (a.tag != kTable) fail(vm, kUnsupported);
  return tagged(a.bits, kTable);
}

// What Lua gives for a list with holes depends on how the list grew.
ALEA_INLINE TValue op_length(Vm* vm, TValue a) {
  if (a.tag == kString) return integer(string_of(a)->size);
  if (a.tag != kTable) fail_on(vm, a.tag);
  if (table_of(a)->holes != 0) fail(vm, kHoles);
  return integer(table_of(a)->length);
}

ALEA_INLINE TValue op_append(Vm* vm, TValue list, TValue item) {
  op_set(vm, list, integer(op_length(vm, op_check_table(vm, list)).bits + 1), item);
  return nil();
}

// Calls, and the variables that closures capture

// It changes nothing that a script can see, so loads may be kept in registers across it.
static __attribute__((pure, noinline, cold, unused)) int64_t more_fuel(Vm* vm) {
  return vm->refuel(vm);
}

ALEA_INLINE TValue op_burn(Vm* vm, TValue fuel) {
  vm->fuel -= fuel.bits;
  if (!ALEA_LIKELY(vm->fuel >= 0)) vm->fuel = more_fuel(vm);
  return nil();
}

ALEA_INLINE TValue op_give_up(Vm* vm, TValue reason) { fail(vm, ALEA_CAST(int, reason.bits)); }

ALEA_INLINE TValue argument(const TValue* arguments, int count, int index) {
  return index < count ? load(&arguments[index]) : nil();
}

ALEA_INLINE TValue call_native(Vm* vm, TValue function, const TValue* arguments, int count) {
  return closure_of(function)->function->entry(vm, closure_of(function), arguments, count);
}

ALEA_INLINE TValue return_all(Vm* vm, const TValue* values, int count) {
  if (count > kMostResults) fail(vm, kUnsupported);
  for (int i = 1; i < count; ++i) store(&vm->results[i], load(&values[i]));
  vm->result_count = count;
  return argument(values, count, 0);
}

ALEA_INLINE TValue op_varargs(Vm* vm, const TValue* arguments, int count, int parameters) {
  return count > parameters ? return_all(vm, arguments + parameters, count - parameters)
                            : return_all(vm, arguments, 0);
}

// A result of the last call, other than the first.
ALEA_INLINE TValue op_result(Vm* vm, TValue index) {
  return argument(vm->results, vm->result_count, ALEA_CAST(int, index.bits));
}

// Puts the first result of the last call with the others, for a call that takes them all.
ALEA_INLINE TValue op_keep_results(Vm* vm, TValue first) {
  store(&vm->results[0], first);
  return nil();
}

ALEA_INLINE TValue op_new_cell(Vm* vm, TValue value) {
  TValue* cell = ALEA_CAST(TValue*, allocate(vm, sizeof(TValue)));
  store(cell, value);
  return reference(cell, kInteger);
}

ALEA_INLINE TValue op_load_cell(Vm* vm __attribute__((unused)), TValue cell) {
  return load(ALEA_CAST(const TValue*, address_of(cell)));
}

ALEA_INLINE TValue op_store_cell(Vm* vm __attribute__((unused)), TValue cell, TValue value) {
  store(ALEA_CAST(TValue*, address_of(cell)), value);
  return nil();
}

ALEA_INLINE TValue op_upvalue(const Closure* self, int index) {
  return reference(self->cells[index], kInteger);
}

#ifdef __cplusplus
}  // namespace alea::vm
#endif
#endif  // ALEA_VM_RUNTIME_H
