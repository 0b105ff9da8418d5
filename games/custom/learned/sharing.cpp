#include "games/custom/learned/sharing.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace alea::learning {

class Sharing::Builder {
 public:
  Builder(const Network& network, std::vector<std::vector<Term>>& terms)
      : encoder_(network.encoder()), terms_(terms) {
    for (int seat = 0; seat < network.seats(); ++seat) {
      for (int stop = 0; stop < kKindsOfStop; ++stop) {
        const Head head = {seat, stop};
        add(Network::bias_row(head), "bias", fmt::format("{} {}", seat, stop), 1);
        add(Network::bias_row(head), "bias", "", 1);
        add(Network::output_row(head), "output", fmt::format("{} {}", seat, stop), kOwnOutput);
        add(Network::output_row(head), "output", std::to_string(seat), 1);
      }
    }
    for (int root = 0; root < kRoots; ++root) add_field(root, std::to_string(root), 1);
  }

  std::size_t parameters() const { return numbers_.size(); }

 private:
  static constexpr std::size_t kCoarsePoints = 6;
  // A row with a larger amount learns faster.
  static constexpr double kOwnOutput = 3;
  static constexpr double kOwnAmongMany = 0.2;

  void add(std::uint32_t row, const std::string& group, const std::string& name, double amount) {
    if (amount == 0) return;
    const auto number = static_cast<std::uint32_t>(numbers_.size());
    terms_[row].push_back(
        {numbers_.try_emplace({group, name}, number).first->second, static_cast<float>(amount)});
  }

  // `list` is the path of the field with the index of its nearest list left open, and `items` is
  // the length of that list.
  void add_field(int number, const std::string& list, std::size_t items) {
    const Field& field = encoder_.survey().fields[number];
    const Encoder::Rows& rows = encoder_.rows_of(number);
    const std::string own = fmt::format("#{}", number);
    const double shared = items > 1 ? 1 / std::sqrt(static_cast<double>(items)) : 0;
    const auto add_word = [&](std::uint32_t row, const std::string& word) {
      add(row, own, word, 1);
      add(row, list, word, shared);
    };
    if (field.is_flag) add_word(rows.flag, "flag");
    for (std::uint32_t row = rows.texts; const std::string& text : field.texts)
      add_word(row++, "text " + text);
    for (std::uint32_t row = rows.letters; row < rows.flag; ++row)
      add_word(row, fmt::format("letter {}", row - rows.letters));
    add_numbers(field, rows.numbers, own, list, shared);

    const auto is_item = [&](int part) {
      return encoder_.survey().fields[part].key == Field::Key::index;
    };
    for (const int part : field.parts) {
      if (is_item(part)) {
        add_field(part, own + "[]", std::ranges::count_if(field.parts, is_item));
      } else {
        add_field(part, list + "." + encoder_.survey().fields[part].name, items);
      }
    }
  }

  void add_numbers(const Field& field, std::uint32_t row, const std::string& own,
                   const std::string& list, double shared) {
    const std::size_t count = field.numbers.size();
    const bool are_many = count > 2 * kCoarsePoints;
    for (std::size_t i = field.is_count ? 1 : 0; i < count; ++i) {
      const double rank = count > 1 ? static_cast<double>(i) / static_cast<double>(count - 1) : 1;
      const double size = field.is_count ? rank : (2 * rank) - 1;
      const std::string value = fmt::format("is {}", field.numbers[i]);
      const auto at = static_cast<std::uint32_t>(row + i);
      add(at, own, value, are_many ? kOwnAmongMany : 1);
      if (count > 2) add(at, own, "size", size);
      add(at, list, are_many ? "size" : value, are_many ? shared * size : shared);
      if (!are_many) continue;
      const double point = rank * kCoarsePoints;
      const double below = std::floor(point);
      add(at, own, fmt::format("near {}", below), 1 - (point - below));
      add(at, own, fmt::format("near {}", below + 1), point - below);
    }
  }

  const Encoder& encoder_;
  std::vector<std::vector<Term>>& terms_;
  std::map<std::pair<std::string, std::string>, std::uint32_t> numbers_;
};

Sharing::Sharing(const Network& network)
    : terms_(network.rows()), parameters_(Builder(network, terms_).parameters()) {}

void Sharing::merge(std::span<const Row> parameters, std::span<Row> rows) const {
  std::ranges::transform(terms_, rows.begin(), [&](const std::vector<Term>& terms) {
    return weighted_sum(parameters.data(), terms);
  });
}

}  // namespace alea::learning
