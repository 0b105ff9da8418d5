#include "games/custom/lua/machine_calls.hpp"

#include <algorithm>
#include <array>

#include "games/custom/position.hpp"
#include "games/custom/scripted.hpp"
#include "script/chance_arguments.hpp"
#include "script/vm/library.hpp"
#include "script/vm/slow_paths.hpp"
#include "script/vm_values.hpp"

namespace alea {
namespace {

using vm::Arguments;
using vm::TValue;

// Within seen_by(), which must neither roll nor record, the machine's owner is the callee.
MachineStep& step_of(const Arguments& in) {
  in.require(in.machine.owner == vm::kCaller);
  return *static_cast<MachineStep*>(in.machine.native_data);
}

// No pcall may catch a misuse of these functions, so none of them fails with vm::kError.
[[gnu::noinline]] std::int64_t whole_in_float(const Arguments& in, TValue value) {
  in.require(value.tag == vm::kFloat);
  const TValue whole = vm::op_floor(&in.machine, value);
  in.require(whole.tag == vm::kInteger && vm::op_equal(&in.machine, whole, value));
  return whole.bits;
}

std::int64_t whole_in(const Arguments& in, int index) {
  return in[index].tag == vm::kInteger ? in[index].bits : whole_in_float(in, in[index]);
}

std::optional<std::int64_t> seat_in(const Arguments& in, int index) {
  return index < in.count ? std::optional(whole_in(in, index)) : std::nullopt;
}

const vm::Table& list_in(const Arguments& in, int index) {
  const vm::Table& list = in.table(index);
  if (list.rest != nullptr) in.machine.burn(list.length + list.rest->size);
  in.require(vm::is_a_list(list));
  return list;
}

[[gnu::noinline]] void add_to_log(std::vector<TValue>& log, std::span<const TValue> items) {
  log.insert(log.end(), items.begin(), items.end());
}

[[gnu::always_inline]] inline void log_moves(MachineStep& playing, std::vector<TValue>& log,
                                             std::span<const TValue> items) {
  playing.moves += items.size();
  if (playing.logs_moves && playing.moves <= kMostMovesKept) add_to_log(log, items);
}

// The argument that gives a die: its number of sides, or a list of its faces.
class MachineDie final : public Items {
 public:
  MachineDie(const Arguments& in, int index)
      : Items(in[index].tag == vm::kTable ? list_in(in, index).length : whole_in(in, index)),
        faces_(in[index].tag == vm::kTable ? in.table(index).items : nullptr) {}

  bool may_repeat() const override { return faces_ != nullptr; }
  bool same(int a, int b) const override { return vm::are_identical(faces_[a], faces_[b]); }

  TValue face(int number) const {
    return faces_ != nullptr ? vm::load(&faces_[number - 1]) : vm::integer(number);
  }

 private:
  const TValue* faces_;
};

class MachineOptions final : public Options {
 public:
  explicit MachineOptions(const Arguments& in) : Options(list_in(in, 1).length), in_(in) {
    has_secrets = step_of(in).seen_by.tag != vm::kNil;
  }

  // Only the sandbox shows options and states to people.
  Value value(int /*position*/) const override { vm::fail(&in_.machine, vm::kUnsupported); }
  std::string state() const override { vm::fail(&in_.machine, vm::kUnsupported); }

  int ask(const Script& script, int seat, Rng& rng) const override {
    const MachineStep& playing = step_of(in_);
    vm::Machine& machine = in_.machine;
    if (!script.tiered()) vm::fail(&machine, vm::kOnlyInTheSandbox);
    in_.require(playing.moves < kMostMovesKept || has_secrets);
    machine.burn(count);
    const MachineStep::Chooser& chooser = chooser_for(script);
    if (has_secrets) return run_with_secrets(chooser, seat, rng);
    const TValue state =
        playing.state.tag == vm::kNil ? vm::new_table(machine) : vm::load(&playing.state);
    return run(chooser, state, in_[1], seat, rng);
  }

  bool show_view(int seat, const std::function<void(const LuaPosition&)>& look) const override {
    return with_view(seat, [&](TValue view, TValue options) {
      look({in_.machine, view, std::span(vm::table_of(options)->items, count)});
      return true;
    });
  }

 private:
  // Calls `use` with the seat's view and its options. Copies share no tables, so not even `==`
  // tells a script where a table came from.
  template <class Use>
  std::invoke_result_t<Use, TValue, TValue> with_view(int seat, const Use& use) const {
    const MachineStep& playing = step_of(in_);
    vm::Machine& machine = in_.machine;
    const auto is_plain = [](const TValue& item) {
      return item.tag == vm::kInteger || item.tag == vm::kString;
    };
    const TValue options = std::ranges::all_of(std::span(in_.table(1).items, count), is_plain)
                               ? in_[1]
                               : vm::plain_copy(machine, in_[1]);
    if (playing.state.tag == vm::kNil) return use(vm::new_table(machine), options);
    const std::array arguments = {vm::load(&playing.state), vm::integer(seat + 1)};
    return machine.call_and_undo(playing.seen_by, arguments, [&](TValue seen) {
      const TValue view = vm::plain_copy(machine, vm::op_check_table(&machine, seen));
      machine.undo_writes();
      return use(view, options);
    });
  }

  [[gnu::noinline]] int run_with_secrets(const MachineStep::Chooser& chooser, int seat,
                                         Rng& rng) const {
    return with_view(
        seat, [&](TValue view, TValue options) { return run(chooser, view, options, seat, rng); });
  }

  [[gnu::always_inline]] int run(const MachineStep::Chooser& chooser, TValue state, TValue options,
                                 int seat, Rng& rng) const {
    vm::Machine& machine = in_.machine;
    std::array<TValue, 5> arguments;
    vm::store(arguments.data(), state);
    vm::store(&arguments[1], options);
    vm::store(&arguments[2], vm::integer(seat + 1));
    if (chooser.sees_moves) {
      arguments[3] =
          has_secrets ? vm::new_table(machine) : vm::new_list(machine, step_of(in_).rolled);
      arguments[4] =
          has_secrets ? vm::new_table(machine) : vm::new_list(machine, step_of(in_).chosen);
    }
    lua::Draws draws(rng);
    machine.draws = &draws;
    // The script may reorder the options, but it does that to a copy of their items.
    const TValue* const items = vm::table_of(options)->items;
    return machine.run_nested(*chooser.instance, chooser.function,
                              std::span(arguments).first(chooser.sees_moves ? 5 : 3),
                              [&](TValue answer) { return position_of(answer, items); });
  }

  const MachineStep::Chooser& chooser_for(const Script& script) const {
    const MachineStep& playing = step_of(in_);
    for (const MachineStep::Chooser& known : playing.choosers) {
      if (known.script == script.tiered().get()) return known;
    }
    return add_chooser(script);
  }

  [[gnu::noinline]] const MachineStep::Chooser& add_chooser(const Script& script) const {
    MachineStep& playing = step_of(in_);
    vm::Instance& instance = playing.runner.instance_of(script.tiered());
    const TValue function = instance.global(in_.machine, "choose");
    const vm::Code* code = vm::closure_of(function)->function->code;
    const bool sees_moves = code == nullptr || !code->is_direct || code->parameters > 3;
    // The step is played again, this time with a log.
    if (sees_moves && !std::exchange(playing.logs_moves, true))
      vm::fail(&in_.machine, vm::kUnexpectedType);
    return playing.choosers.emplace_back(script.tiered().get(), &instance, function, sees_moves);
  }

  int position_of(TValue answer, const TValue* items) const {
    in_.require(answer.tag != vm::kFunction);
    for (int i = 0; i < count; ++i) {
      if (vm::are_identical(vm::load(&items[i]), answer)) return i;
    }
    return position_by_text(answer, items);
  }

  [[gnu::noinline]] int position_by_text(TValue answer, const TValue* items) const {
    in_.require(!in_.machine.has_undo_log());
    Value plain;
    lua::from_machine(in_.machine, answer, plain);
    Value::List options(count);
    for (int i = 0; i < count; ++i) lua::from_machine(in_.machine, items[i], options[i]);
    try {
      return read_option(plain, options);
    } catch (const lua::Fault&) {
      vm::fail(&in_.machine, vm::kUnsupported);
    }
  }

  const Arguments& in_;
};

TValue logged_roll(MachineStep& playing, TValue face) {
  log_moves(playing, playing.rolled, {&face, 1});
  return face;
}

[[gnu::noinline]] TValue roll_with_weights(const Arguments& in) {
  MachineStep& playing = step_of(in);
  if (in[0].tag == vm::kString)
    return logged_roll(playing, vm::integer(playing.step->roll(lua::roll_in(in))));
  const std::span<const TValue> keys = lua::keys_in(in, playing.numbers);
  const Weights& weights = lua::on_machine(
      in, [&]() -> const Weights& { return lua::weights_of_table(playing.numbers); });
  return logged_roll(playing,
                     vm::load(&keys[playing.step->pick(weights, Items(std::ssize(keys)), "roll")]));
}

TValue machine_roll(const Arguments& in) {
  in.require(in.count == 1);
  if (in[0].tag == vm::kString || lua::has_weights(in[0])) return roll_with_weights(in);
  MachineStep& playing = step_of(in);
  const MachineDie die(in, 0);
  return logged_roll(playing, die.face(playing.step->roll(die)));
}

TValue machine_chance(const Arguments& in) {
  MachineStep& playing = step_of(in);
  return logged_roll(playing, vm::boolean(playing.step->chance(lua::chance_in(in))));
}

TValue machine_draw(const Arguments& in) {
  in.require(in.count <= 2);
  MachineStep& playing = step_of(in);
  const std::int64_t count = in.count == 2 ? whole_in(in, 1) : 1;
  const std::span<const TValue> keys = lua::keys_in(in, playing.numbers);
  lua::on_machine(in, [&] { lua::check_deck(playing.numbers, count); });
  const std::span<const int> cards =
      playing.step->draw(playing.numbers, count, Items(std::ssize(keys)));
  in.machine.burn(count * std::ssize(keys));
  for (const int card : cards) {
    const TValue key = logged_roll(playing, vm::load(&keys[card]));
    const double left = --playing.numbers[card];
    const bool is_whole = vm::raw_get(in.table(0), key).tag == vm::kInteger;
    vm::op_set(&in.machine, in[0], key,
               is_whole ? vm::integer(static_cast<std::int64_t>(left)) : vm::floating(left));
  }
  if (in.count == 1) return vm::load(&keys[cards[0]]);
  const TValue hand = vm::new_table(in.machine);
  for (int key = 0; key < std::ssize(keys); ++key)
    vm::op_set(&in.machine, hand, vm::load(&keys[key]),
               vm::integer(std::ssize(std::ranges::equal_range(cards, key))));
  return hand;
}

TValue machine_roll_dice(const Arguments& in) {
  MachineStep& playing = step_of(in);
  const MachineDie die(in, 1);
  const std::span<const int> hand = playing.step->roll_dice(whole_in(in, 0), die);
  const TValue list = vm::new_table(in.machine, static_cast<std::uint32_t>(hand.size()));
  TValue* const faces = vm::table_of(list)->items;
  vm::table_of(list)->length = static_cast<std::uint32_t>(hand.size());
  for (std::size_t i = 0; i < hand.size(); ++i) vm::store(&faces[i], vm::integer(hand[i]));
  for (std::size_t i = 0; die.may_repeat() && i < hand.size(); ++i) {
    faces[i] = die.face(hand[i]);
    in.machine.doubts_state |= !vm::is_plain_data(faces[i]);
  }
  log_moves(playing, playing.rolled, {faces, hand.size()});
  return list;
}

TValue machine_choose(const Arguments& in) {
  MachineStep& playing = step_of(in);
  const MachineOptions options(in);
  const int taken = playing.step->choose(whole_in(in, 0), options);
  const TValue option = vm::load(&in.table(1).items[taken]);
  if (options.count > 1) log_moves(playing, playing.chosen, {&option, 1});
  return option;
}

const CustomMetric& metric_in(const Arguments& in) {
  MachineStep& playing = step_of(in);
  for (const auto& [name, position] : playing.metrics) {
    if (name == vm::string_of(in[0])) return playing.step->scores().metrics()[position];
  }
  const CustomMetric& metric = playing.step->metric_named(vm::text_of(in[0]));
  playing.metrics.emplace_back(vm::string_of(in.machine.strings.permanent(metric.name)),
                               &metric - playing.step->scores().metrics().data());
  return metric;
}

TValue machine_record(const Arguments& in) {
  in.require(in[0].tag == vm::kString && (in.count < 2 || vm::is_number(in[1])));
  step_of(in).step->record(metric_in(in), in.count < 2 ? 1 : vm::to_float(&in.machine, in[1]),
                           seat_in(in, 2));
  return vm::nil();
}

TValue machine_track(const Arguments& in) {
  in.require(in[0].tag == vm::kString && vm::is_number(in[1]));
  step_of(in).step->track(metric_in(in), vm::to_float(&in.machine, in[1]), seat_in(in, 2));
  return vm::nil();
}

TValue machine_win(const Arguments& in) {
  step_of(in).step->win(seat_in(in, 0));
  return vm::nil();
}

TValue machine_lose(const Arguments& in) {
  step_of(in).step->lose(seat_in(in, 0));
  return vm::nil();
}

TValue machine_finish(const Arguments& in) {
  in.require(in.count == 0);
  step_of(in).step->finish();
  return vm::nil();
}

}  // namespace

std::span<const vm::Native> game_natives() {
  static constexpr auto kNatives = std::to_array<vm::Native>({
      {"roll", vm::entry_of<machine_roll>, 1},
      {"roll_dice", vm::entry_of<machine_roll_dice>, 1},
      {"chance", vm::entry_of<machine_chance>, 1},
      {"draw", vm::entry_of<machine_draw>, 1},
      {"choose", vm::entry_of<machine_choose>, 1},
      {"record", vm::entry_of<machine_record>, 0},
      {"track", vm::entry_of<machine_track>, 0},
      {"win", vm::entry_of<machine_win>, 0},
      {"lose", vm::entry_of<machine_lose>, 0},
      {"finish", vm::entry_of<machine_finish>, 0},
  });
  return kNatives;
}

}  // namespace alea
