#include "commands/file_text.hpp"

#include <algorithm>
#include <array>
#include <boost/locale/encoding_utf.hpp>
#include <cctype>
#include <cstdint>

#include "core/refusal.hpp"

namespace weft::commands {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
// Comes along when a scene is copied from a chat or a manual.
constexpr std::string_view kCodeFence = "```";
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

template <class Unit>
std::string from_wide(std::string_view bytes, bool big_endian) {
  std::basic_string<Unit> units(bytes.size() / sizeof(Unit), 0);
  for (std::size_t i = 0; i < units.size() * sizeof(Unit); ++i) {
    const std::size_t rank = big_endian ? sizeof(Unit) - 1 - i % sizeof(Unit) : i % sizeof(Unit);
    units[i / sizeof(Unit)] |=
        static_cast<Unit>(std::uint32_t{static_cast<unsigned char>(bytes[i])} << (8 * rank));
  }
  try {
    if (bytes.size() % sizeof(Unit) != 0) throw boost::locale::conv::conversion_error();
    return boost::locale::conv::utf_to_utf<char>(units, boost::locale::conv::stop);
  } catch (const boost::locale::conv::conversion_error&) {
    refuse(ErrorCode::parse_error, "the file starts as UTF-{} but is not valid as such; save it as UTF-8",
           8 * sizeof(Unit));
  }
}

// JSON starts with a mark or with ASCII, so the zero bytes among the first four tell the encoding.
std::string decoded(std::string_view bytes) {
  if (bytes.size() < 4) return std::string(bytes);
  if (bytes[0] == 0 && bytes[1] == 0) return from_wide<char32_t>(bytes, true);
  if (bytes[2] == 0 && bytes[3] == 0) return from_wide<char32_t>(bytes, false);
  if (bytes[0] == 0 || bytes.starts_with("\xFE\xFF")) return from_wide<char16_t>(bytes, true);
  if (bytes[1] == 0 || bytes.starts_with("\xFF\xFE")) return from_wide<char16_t>(bytes, false);
  return std::string(bytes);
}

// Each takes the index where the thing starts, and gives the index past it.
std::size_t string_end(std::string_view text, std::size_t at) {
  for (++at; at < text.size() && text[at] != '"'; ++at) {
    if (text[at] == '\\') ++at;
  }
  return at + 1;
}

// Gives `at` if no comment or odd space starts there. A comment that never ends is left for the parser to
// refuse.
std::size_t filler_end(std::string_view text, std::size_t at) {
  const std::string_view rest = text.substr(at);
  if (rest.starts_with("//") || rest.starts_with(kCodeFence))
    return std::min(text.find('\n', at), text.size());
  if (rest.starts_with(kNoBreakSpace)) return at + kNoBreakSpace.size();
  if (!rest.starts_with("/*")) return at;
  const std::size_t close = text.find("*/", at + 2);
  return close == std::string_view::npos ? at : close + 2;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), [](unsigned char c) { return std::tolower(c); });
  return lower;
}

std::string utf8_text(std::string_view bytes) {
  std::string text = decoded(bytes);
  std::size_t marks = 0;
  while (std::string_view(text).substr(marks).starts_with(kByteOrderMark)) marks += kByteOrderMark.size();
  text.erase(0, marks);
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  return text;
}

std::string strict_json_text(std::string text) {
  // The last two characters outside strings and comments that are not white space.
  std::array<char, 2> recent{};
  std::size_t last_at = 0;
  for (std::size_t at = 0; at < text.size();) {
    if (const std::size_t end = filler_end(text, at); end > at) {
      for (; at < end; ++at) text[at] = text[at] == '\n' ? '\n' : ' ';
      continue;
    }
    const char c = text[at];
    if (c == '/') break;
    if (c != ' ' && c != '\t' && c != '\r' && c != '\n') {
      const bool follows_value = recent[0] != '[' && recent[0] != '{';
      if ((c == ']' || c == '}') && recent[1] == ',' && follows_value) text[last_at] = ' ';
      recent = {recent[1], c};
      last_at = at;
    }
    at = c == '"' ? string_end(text, at) : at + 1;
  }
  return text;
}

}  // namespace weft::commands
