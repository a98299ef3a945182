#include "commands/json_fault.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "commands/file_text.hpp"

namespace weft::commands {
namespace {

constexpr std::string_view kDecimalDigits = "0123456789";
constexpr std::string_view kJsonSpace = " \t\r\n";
// The search for a cause goes no further from the fault than this, in bytes.
constexpr std::size_t kCauseReach = 40;

constexpr std::array<std::string_view, 7> kCurlyQuotes{"“", "”", "„", "‘", "’", "«", "»"};
constexpr std::string_view kCurlyCause = "curly quotes are not JSON; write straight double quotes (\")";

bool has_digit_at(std::string_view text, std::size_t at) {
  return at < text.size() && kDecimalDigits.find(text[at]) != std::string_view::npos;
}

bool is_in_word(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') ||
         std::string_view("0123456789_$.+-").find(c) != std::string_view::npos;
}

// The nearest characters that are not white space, or zero.
char sign_before(std::string_view text, std::size_t at) {
  const std::size_t found = text.substr(0, at).find_last_not_of(kJsonSpace);
  return found == std::string_view::npos ? '\0' : text[found];
}
char sign_from(std::string_view text, std::size_t at) {
  const std::size_t found = text.find_first_not_of(kJsonSpace, at);
  return found == std::string_view::npos ? '\0' : text[found];
}

// An editor may curl only the closing quote. The string then runs on, and the fault shows a little later.
bool follows_curly_end(const SyntaxFault& fault) {
  const std::size_t start = fault.at - std::min(fault.at, kCauseReach);
  const std::string_view before = fault.text.substr(start, fault.at + 1 - start);
  return std::ranges::any_of(kCurlyQuotes, [&](std::string_view quote) {
    const std::size_t found = before.rfind(quote);
    if (found == std::string_view::npos) return false;
    const std::size_t after = found + quote.size();
    return after < before.size() &&
           std::string_view(":,]}\r\n").find(before[after]) != std::string_view::npos;
  });
}

std::string string_cause(const SyntaxFault& fault) {
  if (fault.message.find("UTF-8") != std::string_view::npos) return "the text is not UTF-8; save it as UTF-8";
  if (fault.at < fault.text.size() && (fault.text[fault.at] == '\n' || fault.text[fault.at] == '\r')) {
    return "the line ends inside a text; close its double quote, or write a line break as \\n";
  }
  return {};
}

std::string character_cause(const SyntaxFault& fault) {
  const std::string_view rest = fault.text.substr(fault.at);
  if (std::ranges::any_of(kCurlyQuotes, [&](std::string_view quote) { return rest.starts_with(quote); })) {
    return std::string(kCurlyCause);
  }
  if (rest.starts_with('\'')) return "single quotes are not JSON; write double quotes (\")";
  if (rest.starts_with("\u2212") || rest.starts_with("\u2013")) return "a typeset minus is not JSON; write -";
  if (rest.starts_with("//")) return "only a scene file may have comments";
  if (rest.starts_with("/*")) return "only a scene file may have comments, and */ must close this one";
  if (rest.starts_with('#'))
    return "# is not JSON; put a colour in double quotes, and start a file's comment with //";
  if (!fault.nested) return {};
  if (rest.starts_with('=')) return "a colon, not =, goes between a key and its value";
  if (rest.starts_with('/') || rest.starts_with('*')) return "JSON does no arithmetic; write the result";
  if ((rest.starts_with(']') || rest.starts_with('}')) && sign_before(fault.text, fault.at) == ',') {
    return "a trailing comma is not JSON; remove the comma before this bracket";
  }
  return {};
}

std::string number_cause(std::string_view word) {
  const std::string_view sign = word.starts_with('-') ? "-" : "";
  const std::string_view size = word.substr(sign.size());
  if (size.starts_with('.') && has_digit_at(size, 1)) {
    return fmt::format("{} needs a digit before its decimal point; write {}0{}", word, sign, size);
  }
  if (word.starts_with('+')) return fmt::format("{} has a plus sign, which a JSON number may not", word);
  if (!has_digit_at(size, 0)) return {};
  if (size.starts_with('0') && has_digit_at(size, 1))
    return fmt::format("{} has a leading zero, which a JSON number may not", word);
  if (size.ends_with('.')) return fmt::format("{0} needs a digit after its decimal point; write {0}0", word);
  if (size.find_first_not_of("0123456789.eE+-") == std::string_view::npos) return {};
  return fmt::format("{} is not a number; write it in decimals, without a unit", word);
}

// For the number or name that the parser stopped in, or just after.
std::string word_cause(const SyntaxFault& fault) {
  const std::string_view text = fault.text;
  std::size_t start = fault.at;
  std::size_t end = fault.at;
  while (end < text.size() && end - fault.at < kCauseReach && is_in_word(text[end])) ++end;
  if (end == start && !fault.message.starts_with("invalid")) return {};
  while (start > 0 && fault.at - start < kCauseReach && is_in_word(text[start - 1])) --start;
  const std::string_view word = text.substr(start, end - start);
  if (word.empty()) return {};

  if (sign_from(text, end) == ':') return fmt::format("the key {0} needs double quotes; write \"{0}\"", word);
  const std::string lower = lower_case(word);
  if (lower == "nan" || lower.ends_with("infinity") || lower == "inf" || lower == "undefined")
    return fmt::format("{} is not JSON; write a finite number, or leave the field out", word);
  if (std::string cause = number_cause(word); !cause.empty()) return cause;
  if (fault.message.starts_with("unexpected number") && start >= 2 && text[start - 1] == ',' &&
      has_digit_at(text, start - 2)) {
    return "a number has a comma in it; write 1.5 or 1500";
  }
  if (!fault.message.starts_with("invalid literal")) return {};
  if (lower == "true" || lower == "false" || lower == "null" || lower == "none")
    return fmt::format("{} is not JSON; write {}", word, lower == "none" ? "null" : lower);
  return fmt::format("{} is text without double quotes", word);
}

std::string structure_cause(const SyntaxFault& fault) {
  const std::string_view message = fault.message;
  if (sign_from(fault.text, 0) == '\0' && fault.at >= fault.text.size())
    return "unexpected end of input; the text is empty";
  if (fault.at >= fault.text.size()) {
    return fault.nested ? "unexpected end of input; the text is cut short, or a closing bracket is missing"
                        : "";
  }
  if (!fault.nested) {
    if (message.ends_with("expected end of input")) return "more follows where the JSON has ended";
    return message.starts_with("invalid literal") ? "there is text outside the JSON's brackets" : "";
  }
  const bool wants_end = message.ends_with("expected ']'") || message.ends_with("expected '}'");
  const bool starts_value = std::string_view("]}:").find(fault.text[fault.at]) == std::string_view::npos;
  return wants_end && starts_value ? "a comma is missing before this item" : "";
}

}  // namespace

std::string explain_syntax(const SyntaxFault& fault) {
  const bool in_string = fault.message.starts_with("invalid string");
  std::string cause = in_string ? string_cause(fault) : character_cause(fault);
  if (follows_curly_end(fault)) cause = kCurlyCause;
  if (cause.empty() && !in_string && fault.nested && fault.at < fault.text.size()) cause = word_cause(fault);
  if (cause.empty()) cause = structure_cause(fault);
  return cause.empty() ? std::string(fault.message) : cause;
}

}  // namespace weft::commands
