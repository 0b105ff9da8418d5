#include "games/custom/lua/machine_stepper.hpp"

#include <algorithm>

#include "games/custom/lua/machine_calls.hpp"
#include "script/vm/state_packer.hpp"

namespace alea {

// The game as one thread has loaded it.
class MachineGame::OnThread {
 public:
  OnThread(const std::shared_ptr<lua::TieredScript>& script, const Names& names)
      : game_(runner.instance_of(script)),
        start_(game_.global(machine_, "start")),
        step_(game_.global(machine_, "step")),
        packer_(machine_, game_, names) {
    machine_.native_data = &playing_;
    const vm::TValue seen_by = game_.global(machine_, "seen_by");
    if (seen_by.tag == vm::kFunction) playing_.seen_by = seen_by;
  }

  // Listing a game goes to each state many times, and copying its memory is quicker than unpacking.
  void go_to(std::string_view bytes) {
    machine_.clear();
    steps_unchecked_ = 0;
    if (bytes == saved_.bytes && saved_.string_drops == machine_.times_strings_were_dropped()) {
      std::ranges::copy(saved_.arena, machine_.make<char>(saved_.arena.size()));
    } else {
      const vm::TValue state = packer_.unpack(bytes);
      saved_.arena.assign(machine_.used_arena().begin(), machine_.used_arena().end());
      saved_.bytes = bytes;
      saved_.string_drops = machine_.times_strings_were_dropped();
      saved_.state = state;
    }
    playing_.state = saved_.state;
    machine_.doubts_state = bytes.size() > packed::kLargestState / 2;
  }

  // The bytes that it last went to.
  std::string_view from() const { return saved_.bytes; }
  std::string_view pack() { return packer_.pack(playing_.state); }

  LuaPosition position() const { return {machine_, playing_.state}; }
  LuaPosition position_in_step() const {
    return {machine_, playing_.state, playing_.rolled, playing_.chosen};
  }
  void log_moves() { playing_.logs_moves = true; }

  // The sandbox checks the state after every step. Here that is done when there is a reason to.
  bool is_check_due() const {
    return machine_.should_collect() || steps_unchecked_ >= kStepsBetweenChecks;
  }

  void play(Step& step) {
    constexpr std::size_t kBytesWorthACheck = 16'000;
    if (++steps_played % kStepsBetweenChecks == 0) throw_if_stopped();
    ++steps_unchecked_;
    playing_.step = &step;
    playing_.moves = 0;
    playing_.rolled.clear();
    playing_.chosen.clear();
    const vm::TValue state = vm::load(&playing_.state);
    const vm::TValue result =
        machine_.run(game_, state.tag == vm::kNil ? start_ : step_, {&state, 1});
    if (step.over()) {
      if (state.tag != vm::kNil && machine_.used_arena().size() > kBytesWorthACheck) pack();
    } else if (result.tag != vm::kNil || state.tag == vm::kNil) {
      vm::store(&playing_.state, vm::op_check_table(&machine_, result));
    }
  }

  lua::Runner runner;
  std::int64_t steps_played = 0;

 private:
  static constexpr int kStepsBetweenChecks = 1024;

  struct Saved {
    std::string bytes;
    std::vector<char> arena;
    std::uint64_t string_drops = 0;
    vm::TValue state{};
  };

  vm::Machine& machine_ = runner.machine;
  vm::Instance& game_;
  vm::TValue start_;
  vm::TValue step_;
  vm::StatePacker packer_;
  MachineStep playing_{runner};
  Saved saved_;
  int steps_unchecked_ = 0;
};

class MachineGame::MachineStepper final : public Stepper {
 public:
  MachineStepper(const GameModel& model, OnThread& game, bool keeps_path)
      : Stepper(model), game_(game), keeps_path_(keeps_path) {}

  void attempt(const std::function<void()>& work) override {
    is_on_machine_ = true;
    const bool is_done = game_.runner.attempt([&] {
      try {
        work();
      } catch (const RuleError&) {
        vm::fail(&game_.runner.machine, vm::kUnsupported);
      }
    });
    is_on_machine_ = false;
    try {
      if (!is_done) work();
    } catch (const InputError&) {
      game_.runner.forget_warnings();
      throw;
    }
  }

  std::string_view state() override { return is_on_machine_ ? game_.pack() : Stepper::state(); }

  LuaPosition position() override {
    return is_on_machine_ ? game_.position() : Stepper::position();
  }
  LuaPosition position_in(const Step& step) override {
    return is_on_machine_ ? game_.position_in_step() : Stepper::position_in(step);
  }
  void log_moves() override { game_.log_moves(); }

  bool has_its_own_rules() const override { return true; }
  bool would_compile(double steps_ahead) override {
    return game_.runner.would_compile(times(steps_ahead));
  }
  void compile_for(double steps_ahead) override { game_.runner.compile_for(times(steps_ahead)); }

 protected:
  void set_state(std::string_view state) override {
    is_at_bytes_ = true;
    is_on_machine_ ? game_.go_to(state) : Stepper::set_state(state);
  }

  // Going to the packed state both checks it and collects the garbage.
  void play_rules(Step& step) override {
    if (!is_on_machine_) return Stepper::play_rules(step);
    if (!is_at_bytes_ && game_.is_check_due()) set_state(game_.pack());
    std::string_view from;
    if (std::exchange(is_at_bytes_, false)) {
      from = game_.from();
    } else if (keeps_path_) {
      from = game_.pack();
    }
    step.begin_without_events(rules(), from, keeps_path_);
    game_.play(step);
  }

 private:
  double times(double steps_ahead) const {
    return steps_ahead / static_cast<double>(game_.steps_played + 1);
  }

  OnThread& game_;
  bool keeps_path_;
  bool is_on_machine_ = false;
  bool is_at_bytes_ = false;  // no step has been played since go_to()
};

MachineGame::MachineGame(std::shared_ptr<lua::TieredScript> script, Names names)
    : script_(std::move(script)), names_(std::move(names)) {}

MachineGame::~MachineGame() = default;

std::unique_ptr<Stepper> MachineGame::stepper(const GameModel& rules, bool keeps_path) {
  std::shared_ptr<OnThread>& own = threads_.local();
  if (!own) own = std::make_shared<OnThread>(script_, names_);
  return std::make_unique<MachineStepper>(rules, *own, keeps_path);
}

}  // namespace alea
