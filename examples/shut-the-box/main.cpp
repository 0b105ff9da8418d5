// Shut the Box: roll two dice and shut open tiles that add up to the roll, until all are shut or
// none can be. With no arguments this validates the game; with some, it is alea with one more game.
#include <alea/alea.hpp>

#include <array>
#include <iostream>

namespace {

struct Box {
  unsigned open;  // the lowest bit is tile 1
};

std::vector<int> tiles_in(unsigned set) {
  std::vector<int> tiles;
  for (int tile = 1; set != 0; ++tile, set >>= 1U) {
    if ((set & 1U) != 0) tiles.push_back(tile);
  }
  return tiles;
}

Box start(alea::Play& play) { return {(1U << play.rule("tiles")) - 1}; }

void step(Box& box, alea::Play& play) {
  std::array<int, 2> dice{};
  play.roll_into(dice, 6);
  play.record("rolls");

  std::vector<unsigned> sets;  // those with the highest tiles first
  std::vector<std::string> names;
  for (unsigned set = box.open; set != 0; set = (set - 1) & box.open) {
    int sum = 0;
    std::string name;
    for (const int tile : tiles_in(set)) {
      sum += tile;
      name.append(name.empty() ? "" : "+").append(std::to_string(tile));
    }
    if (sum != dice[0] + dice[1]) continue;
    sets.push_back(set);
    names.push_back(name);
  }
  if (sets.empty()) return play.lose();

  box.open -= sets[play.choose(1, names)];
  if (box.open == 0) play.win();
}

alea::StateFields describe(const Box& box) {
  alea::StateFields fields;
  for (const int tile : tiles_in(box.open)) fields.emplace_back("tile" + std::to_string(tile), 1);
  return fields;
}

std::size_t shut_the_highest(const Box& /*box*/, int /*seat*/,
                             const std::vector<std::string>& /*options*/) {
  return 0;
}

}  // namespace

int main(int argc, char** argv) try {
  alea::add_game<Box>({.terms = {.name = "shut-the-box",
                                 .summary = "shut tiles that add up to each roll",
                                 .has_choices = true,
                                 .rules = {{.name = "tiles", .usual = 9, .least = 1, .most = 12}},
                                 .metrics = {{"win"}, {"rolls"}}},
                       .start = start,
                       .step = step,
                       .describe = describe,
                       .strategies = {{"highest", "shuts the highest tiles", shut_the_highest}}});
  if (argc > 1) return alea::run_command_line(argc, argv);

  alea::Simulation simulation("game = 'shut-the-box'\nseed = 1");
  const alea::Results best = simulation.validate();
  const alea::Results simple = simulation.set("players=highest").run();
  std::cout << best.table << "\nShutting the highest tiles wins "
            << simple["win"].estimate.value_or(0) << " of the time.\n";
  return best.agrees == true ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
