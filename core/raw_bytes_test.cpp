#include "core/raw_bytes.hpp"

#include "core/toml.hpp"
#include "testing/catch.hpp"

namespace alea {
namespace {

TEST_CASE("any bytes come back from UTF-8, and from TOML, as they were") {
  // Latin-1, a character cut short, an overlong one, a surrogate, and an escape itself.
  const std::string bytes = GENERATE("caf\xE9 cr\xE8me\n", "\xE2\x82", "\xC0\x80", "\xED\xA0\x80",
                                     "\U0010FEE9", "\xF4\xFF");
  const std::string escaped = escape_raw_bytes(bytes);
  CHECK(replace_raw_bytes(escaped) == escaped);
  CHECK(unescape_raw_bytes(escaped) == bytes);

  Value table;
  table.set(bytes, bytes);
  CHECK(to_string(parse_toml(to_toml(table), "written")) == to_string(table));
}

TEST_CASE("UTF-8 is left as it is") {
  const std::string text = "dé ⚀ 🎲 \uFFFD \U0010FFFF";
  CHECK(escape_raw_bytes(text) == text);
  CHECK(unescape_raw_bytes(text) == text);
  CHECK(escape_raw_bytes("d\xE9s") == "d\U0010FEE9s");
  CHECK(replace_raw_bytes("d\xE9s") == "d\uFFFDs");
}

}  // namespace
}  // namespace alea
