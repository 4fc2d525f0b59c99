#include "base/unicode.h"

#include "outcome.h"

using namespace skep;

namespace {

std::string bytesOf(std::u16string_view text) {
  return {reinterpret_cast<const char*>(text.data()), 2 * text.size()};
}

}  // namespace

TEST_CASE("every Unicode scalar value survives both encodings") {
  std::u16string all;
  for (char32_t code = 0; code < 0x10000; ++code) {
    all.append(code < 0xD800 || code >= 0xE000 ? 1 : 0, static_cast<char16_t>(code));
  }
  for (char16_t high = 0xD800; high < 0xDC00; ++high) {
    for (char16_t low = 0xDC00; low < 0xE000; ++low) {
      all += {high, low};
    }
  }
  const std::string narrow = fromWide(bytesOf(all));
  CHECK(countCharacters(narrow) == 0x110000 - 0x800);
  CHECK((toWide(narrow) == bytesOf(all)));
  CHECK(fromWide(bytesOf(u"aé€😀")) == "aé€😀");
}

TEST_CASE("invalid text is replaced in a result, and refused in a parameter") {
  for (const char* invalid : {"\x80", "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82"}) {
    CHECK(toWide(invalid) == bytesOf(u"\uFFFD"));
    CHECK(outcomeOf([&] { return std::to_string(countCharacters(invalid)); }) == "22018");
  }
  CHECK(outcomeOf([] { return fromWide(bytesOf(std::u16string(1, 0xD800))); }) == "22018");
}

TEST_CASE("a cut text ends between characters") {
  char buffer[8] = "#######";
  CHECK_FALSE(copyTerminated("a😀", 1, buffer, 5));
  CHECK(std::string(buffer) == "a");
  CHECK_FALSE(copyTerminated(bytesOf(u"a😀"), 2, buffer, 7));
  CHECK(terminatedSize(buffer, 2) == 2);
  CHECK(copyTerminated("a😀", 1, buffer, 6));
  CHECK_FALSE(copyTerminated("", 1, nullptr, 0));
}
