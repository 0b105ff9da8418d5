#include "script/vm/bytecode.hpp"

namespace alea::vm {
namespace {

// The version and format, a check on line ends, and the sizes of instructions, integers and floats.
constexpr std::string_view kDumpSignature{"\x1bLua\x54\0\x19\x93\r\n\x1a\n\4\10\10", 15};

class DumpReader {
 public:
  explicit DumpReader(std::string_view rest) : rest_(rest) {}

  Prototype function() {
    Prototype function;
    text();  // the name of its source
    const int first_line = number();
    number();
    function.parameters = take<std::uint8_t>();
    function.has_varargs = take<std::uint8_t>() != 0;
    function.registers = take<std::uint8_t>();
    for (int left = number(); left > 0; --left) function.code.push_back(take<Bytecode>());
    for (int left = number(); left > 0; --left) function.literals.push_back(literal());
    for (int left = number(); left > 0; --left) {
      function.upvalues.push_back({take<std::uint8_t>() != 0, take<std::uint8_t>()});
      take<std::uint8_t>();
    }
    for (int left = number(); left > 0; --left) function.children.push_back(this->function());
    function.lines = lines(first_line);
    skip_names();
    return function;
  }

 private:
  template <class T>
  T take() {
    T item{};
    rest_.copy(reinterpret_cast<char*>(&item), sizeof item);
    rest_.remove_prefix(sizeof item);
    return item;
  }

  // Seven bits to a byte, the highest first. The last byte has its top bit set.
  int number() {
    for (unsigned sum = 0;;) {
      const auto byte = take<std::uint8_t>();
      sum = (sum << 7U) | (byte & 0x7FU);
      if (byte >= 0x80) return static_cast<int>(sum);
    }
  }

  std::string text() {
    const int size = number();
    const std::string_view letters = rest_.substr(0, size > 0 ? size - 1 : 0);
    rest_.remove_prefix(letters.size());
    return std::string(letters);
  }

  Prototype::Literal literal() {
    enum Type : std::uint8_t { kNone = 0, kNo = 1, kYes = 17, kWhole = 3, kReal = 19 };
    switch (const auto type = take<std::uint8_t>()) {
      case kNone:
        return {};
      case kNo:
      case kYes:
        return type == kYes;
      case kWhole:
        return take<std::int64_t>();
      case kReal:
        return take<double>();
      default:
        return text();
    }
  }

  // Each instruction has a step from the last line, or a mark that its line is in a second list.
  std::vector<int> lines(int line) {
    constexpr int kInSecondList = 0x80;
    std::vector<int> all(number());
    for (int& step : all) step = take<std::uint8_t>();
    number();
    for (int& step : all) {
      if (step == kInSecondList) number();
      step = line = step == kInSecondList ? number() : line + static_cast<std::int8_t>(step);
    }
    return all;
  }

  void skip_names() {
    for (int locals = number(); locals > 0; --locals) {
      text();
      number();
      number();
    }
    for (int upvalues = number(); upvalues > 0; --upvalues) text();
  }

  std::string_view rest_;
};

}  // namespace

bool Prototype::assigns(int upvalue) const {
  for (const Bytecode instruction : code) {
    if (instruction.opcode() == Opcode::SETUPVAL && instruction.b() == upvalue) return true;
  }
  for (const Prototype& child : children) {
    for (int i = 0; i < std::ssize(child.upvalues); ++i) {
      const auto [is_register, index] = child.upvalues[i];
      if (!is_register && index == upvalue && child.assigns(i)) return true;
    }
  }
  return false;
}

std::optional<Prototype> read_bytecode(std::string_view dump) {
  constexpr std::size_t kRestOfHeader = 17;  // a sample integer and float, and a count of upvalues
  if (!dump.starts_with(kDumpSignature)) return std::nullopt;
  return DumpReader(dump.substr(kDumpSignature.size() + kRestOfHeader)).function();
}

}  // namespace alea::vm
