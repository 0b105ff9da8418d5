#include "script/vm/strings.hpp"

namespace alea::vm {

TValue StringPool::temporary(std::string_view text) {
  if (const auto known = all_.find(text); known != all_.end())
    return reference(known->second.get(), kString);

  auto fresh = std::make_unique<InternedString>();
  fresh->letters = text;
  fresh->text = fresh->letters.c_str();
  fresh->size = static_cast<std::uint32_t>(text.size());
  temporary_bytes_ += sizeof(InternedString) + text.size();
  const TValue string = reference(fresh.get(), kString);
  all_.emplace(text_of(string), std::move(fresh));
  return string;
}

TValue StringPool::permanent(std::string_view text) {
  const std::size_t before = temporary_bytes_;
  const TValue string = temporary(text);
  temporary_bytes_ = before;
  interned(string).is_permanent = true;
  return string;
}

bool StringPool::give_symbol(TValue string) {
  InternedString& name = interned(string);
  if (name.symbol == 0 && name.is_permanent && symbols_ < kSymbols) name.symbol = symbols_++;
  return name.symbol != 0;
}

void StringPool::drop_temporaries() {
  std::erase_if(all_, [](const auto& entry) { return !entry.second->is_permanent; });
  temporary_bytes_ = 0;
}

}  // namespace alea::vm
