// Turns a position into a network's inputs: one for the value that each field has.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "games/custom/learned/rows.hpp"
#include "games/custom/learned/survey.hpp"

namespace alea::learning {

class Encoder {
 public:
  // The first row of each kind of input of a field.
  struct Rows {
    std::uint32_t numbers, texts, letters, flag;
  };

  // The rows before `first_row` are left to the caller.
  Encoder(Survey survey, std::uint32_t first_row);

  const Survey& survey() const { return survey_; }
  const Rows& rows_of(int field) const { return rows_[field]; }
  std::uint32_t rows() const { return end_row_; }

  // Each writes at most so many inputs from `out` on, and returns their end.
  std::size_t most_inputs() const { return most_inputs_; }
  Term* encode(const LuaPosition& position, int step_number, Term* out) const;

 private:
  // A field as the loop over a table reads it.
  struct Part {
    std::int64_t index;
    std::int64_t least;
    std::uint32_t wholes;  // how many numbers it has, if they are all those from `least` on
    std::uint32_t row;     // of its first number
    std::uint32_t first_with_an_input;
    int field;
  };
  struct Parts {
    std::vector<Part> items;
    std::vector<Part> named;
    std::optional<Part> length;
  };

  Part part_for(int field) const;
  Parts parts_for(const Field& field) const;
  Term* encode_value(vm::Machine& machine, const Part& part, vm::TValue value, Term* out) const;
  Term* encode_other(vm::Machine& machine, int field, vm::TValue value, Term* out) const;
  Term* encode_number(int field, double number, Term* out) const;
  Term* encode_text(int field, std::string_view text, Term* out) const;
  Term* encode_items(vm::Machine& machine, const Parts& parts, const auto& item_at,
                     Term* out) const;

  Survey survey_;
  std::vector<Rows> rows_;
  std::vector<Parts> parts_;  // of each field
  std::uint32_t end_row_;
  std::size_t most_inputs_ = 0;
};

}  // namespace alea::learning
