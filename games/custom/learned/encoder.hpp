// Turns a position into a network's inputs: one for the value that each field has.
#pragma once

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
  Term* encode(const Position& position, int step_number, Term* out) const;

 private:
  // A field as the loop over a table reads it.
  struct Part {
    int field;
    Field::Key key;
    bool is_count;
    std::uint32_t row;     // of its first number
    std::uint32_t wholes;  // how many numbers it has, if they are all those from `least` on
    std::int64_t least;
    std::int64_t index;
  };

  Part part_for(int field) const;
  Term* encode_value(vm::Machine& machine, const Part& part, vm::TValue value, Term* out) const;
  Term* encode_other(vm::Machine& machine, int field, vm::TValue value, Term* out) const;
  Term* encode_number(int field, double number, Term* out) const;
  Term* encode_text(int field, std::string_view text, Term* out) const;
  Term* encode_parts(vm::Machine& machine, int field, const auto& value_of, Term* out) const;

  Survey survey_;
  std::vector<Rows> rows_;
  std::vector<std::vector<Part>> parts_;  // of each field, with its length last
  std::uint32_t end_row_;
  std::size_t most_inputs_ = 0;
};

}  // namespace alea::learning
