#include "games/board/board.hpp"

#include "core/toml.hpp"
#include "testing/catch.hpp"
#include "testing/helpers.hpp"

namespace alea {
namespace {

std::string board_refusal(const std::string& text) {
  return testing::refusal([&] { read_board(parse_toml(text, "b.toml")); });
}

Names moves_of(const std::vector<Card>& deck) {
  Names moves;
  for (const Card& card : deck) {
    if (card.move != Card::Move::none)
      moves.push_back(card.move == Card::Move::to ? std::to_string(card.square) : card.name);
  }
  return moves;
}

TEST_CASE("the built-in boards have the published squares and decks") {
  const Board us = read_board("us");
  const Board uk = read_board("uk");
  for (const Board* board : {&us, &uk}) {
    CHECK(board->size() == 40);
    CHECK(board->jail == 10);
    CHECK(board->chance.size() == 16);
    CHECK(board->chest.size() == 16);
  }
  CHECK(us.name_of(24) == "Illinois Avenue");
  CHECK(uk.name_of(24) == "Trafalgar Square");
  CHECK(uk.name_of(40) == "In Jail");
  CHECK(moves_of(us.chance).size() == 10);
  CHECK(moves_of(uk.chance) == Names{"0", "11", "15", "24", "39", "Back three", "Go to jail"});
  CHECK(moves_of(uk.chest) == Names{"0", "1", "Go to jail"});
}

TEST_CASE("a faulty board is refused at the place of the fault") {
  const std::string squares = "squares = [{name='A', type='jail'}, {name='B', type='chance'}]\n";
  const auto with_card = [&](const std::string& card) {
    return board_refusal(squares + "chance = [{name='C', " + card + "}]");
  };
  CHECK(with_card("move_to=1").empty());
  CHECK_THAT(with_card("move_to=2"), Says("b.toml:2:30: 'move_to' must be 0 or 1; found 2"));
  CHECK_THAT(with_card("move_too=1"), Says("did you mean 'move_to'?"));
  CHECK_THAT(with_card("move_to=1, go_to_jail=true"), Says("a card does one thing"));
  CHECK_THAT(with_card("move_to_next='utility'"), Says("no square has the type 'utility'"));
  CHECK_THAT(board_refusal(squares), Says("that deck has no cards"));
  CHECK_THAT(board_refusal("squares = [{name='A'}, {name='B'}]"), Says("exactly one square"));
  CHECK_THAT(board_refusal("squares = [{name='A'}, {type='jail'}]"),
             Says("b.toml:1:24: 'name' is missing"));
}

TEST_CASE("a board file is found beside the config that names it") {
  const testing::Scratch folder;
  folder.write("my games/ring é.toml", "squares = [{name='Cell', type='jail'}, {name='Yard'}]");
  const std::string config =
      folder.write("my games/study.toml", "game = 'monopoly-turns'\nrules.board = 'ring é.toml'");
  CHECK_THAT(testing::run_alea({"solve", config}).out, Says("position[1] Yard"));
}

}  // namespace
}  // namespace alea
