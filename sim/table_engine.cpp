#include "alea/sim/table_engine.hpp"

#include <utility>

#include "alea/sim/walk.hpp"

namespace alea::sim {
namespace {

// Counting by ending pays while the endings are few beside the games.
constexpr std::size_t kGamesPerEnding = 8;

class TableEngine final : public Engine {
 public:
  TableEngine(Table table, Kernel kernel, std::vector<Variable> variables)
      : Engine(std::move(variables)),
        table_(std::move(table)),
        kernel_(kernel),
        walk_(walker_for(kernel)) {
    for (const Record& ending : table_.endings) {
      ending_classes_.push_back(static_cast<std::uint8_t>(class_of(amount_of(ending, 0))));
    }
  }

  Kernel kernel() const override { return kernel_; }

  void play(std::uint64_t seed, Range games, Batch& batch) const override {
    Walked walked(table_);
    walk_(table_, Streams(seed, Streams::kDice), games, walked);
    batch.reset(games.size());
    for (std::size_t lane = 0; lane < games.size(); ++lane) {
      for (const auto& [variable, amount] : table_.endings[walked.endings[lane]]) {
        batch.column(variable)[lane] = amount;
      }
    }
    for (std::size_t event = 1; event < table_.events.size(); ++event) {
      for (const auto& [variable, amount] : table_.events[event]) {
        add_counts(&walked.counts[event * kLanes], amount, batch.column(variable));
      }
    }
  }

  void tally(std::uint64_t seed, Range games, Tally& tally) const override {
    if (table_.events.size() > 1 || games.size() < kGamesPerEnding * table_.endings.size()) {
      Engine::tally(seed, games, tally);
    } else {
      tally_endings(seed, games, tally);
    }
  }

 private:
  static void add_counts(const std::uint32_t* counts, std::int64_t amount,
                         std::span<std::int64_t> column) {
    if (amount == 1) {  // the usual case needs no 64-bit products, so it becomes vector code
      for (std::size_t lane = 0; lane < column.size(); ++lane) column[lane] += counts[lane];
    } else {
      for (std::size_t lane = 0; lane < column.size(); ++lane)
        column[lane] += amount * counts[lane];
    }
  }

  // When its ending says all about a game, one increment tallies every variable.
  void tally_endings(std::uint64_t seed, Range games, Tally& tally) const {
    const Streams streams(seed, Streams::kDice);
    const std::size_t endings = table_.endings.size();
    std::vector<std::uint64_t> seen((kClasses + 1) * endings);  // [class before][ending]
    std::size_t before = class_before(seed, games.begin);
    Walked walked(table_);
    in_batches(games, [&](Range part) {
      walk_(table_, streams, part, walked);
      for (const std::uint32_t ending : std::span(walked.endings).first(part.size())) {
        ++seen[(before * endings) + ending];
        before = ending_classes_[ending];
      }
    });
    for (std::size_t ending = 0; ending < endings; ++ending) {
      std::uint64_t times = 0;
      for (std::size_t earlier = 0; earlier <= kClasses; ++earlier) {
        const std::uint64_t pairs = seen[(earlier * endings) + ending];
        times += pairs;
        if (earlier < kClasses) tally.neighbours[earlier][ending_classes_[ending]] += pairs;
      }
      tally.add(variables(), table_.endings[ending], times);
    }
  }

  Table table_;
  Kernel kernel_;
  Walker walk_;
  std::vector<std::uint8_t> ending_classes_;
};

}  // namespace

std::unique_ptr<Engine> table_engine(Table table, Kernel kernel, std::vector<Variable> variables) {
  return std::make_unique<TableEngine>(std::move(table), kernel, std::move(variables));
}

}  // namespace alea::sim
