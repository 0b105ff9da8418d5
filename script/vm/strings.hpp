// One machine's interned strings.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

#include "script/vm/runtime.h"

namespace alea::vm {

struct InternedString : String {
  std::string letters;
  bool is_permanent = false;
  int name_number = -1;  // among the names that a packed state refers to by number
};

inline std::string_view text_of(TValue string) {
  return {string_of(string)->text, string_of(string)->size};
}

inline InternedString& interned(TValue string) {
  return *static_cast<InternedString*>(string_of(string));
}

class StringPool {
 public:
  // It lasts until drop_temporaries().
  TValue temporary(std::string_view text);
  TValue permanent(std::string_view text);

  // The same as permanent(), but quicker for a text that comes from the same address each time.
  TValue name(std::string_view text) {
    TValue& known = names_[(reinterpret_cast<std::uintptr_t>(text.data()) / 8) % names_.size()];
    if (known.tag != kString || text_of(known) != text) known = permanent(text);
    return known;
  }

  // Gives a permanent string a symbol, while there are any left. False if it has none.
  bool give_symbol(TValue string);

  std::size_t temporary_bytes() const { return temporary_bytes_; }
  void drop_temporaries();

 private:
  std::unordered_map<std::string_view, std::unique_ptr<InternedString>> all_;
  std::array<TValue, 509> names_{};
  std::size_t temporary_bytes_ = 0;
  std::uint16_t symbols_ = 1;
};

}  // namespace alea::vm
