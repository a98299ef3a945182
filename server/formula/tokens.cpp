#include "formula/tokens.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <utility>

#include "core/limits/particles.hpp"
#include "core/near_name.hpp"
#include "formula/formula.hpp"

namespace weft::formula {
namespace {

constexpr std::array<std::pair<char, Token::Kind>, 5> kPunctuation{{
    {'(', Token::Kind::open},
    {')', Token::Kind::close},
    {',', Token::Kind::comma},
    {'?', Token::Kind::question},
    {':', Token::Kind::colon},
}};

constexpr std::string_view kMinusSign = "\u2212";
constexpr std::string_view kNoBreakSpace = "\u00a0";
constexpr std::string_view kMathPrefix = "math.";

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || c == '_'; }

const Name* find_name(std::span<const Name> names, std::string_view word) {
  const auto found = std::ranges::find(names, word, &Name::text);
  return found == names.end() ? nullptr : &*found;
}

class Scanner {
 public:
  // Up to the first character that formulas lack, each is now one byte, so an offset is a position.
  Scanner(std::string_view text, std::string_view field, Scope scope) : field_(field), scope_(scope) {
    while (!text.empty() && written_.size() <= limits::kMaxFormulaLength) {
      if (text.starts_with(kMinusSign)) {
        written_ += '-';
        text.remove_prefix(kMinusSign.size());
      } else if (text.starts_with(kNoBreakSpace)) {
        written_ += ' ';
        text.remove_prefix(kNoBreakSpace.size());
      } else {
        written_ += text.front();
        text.remove_prefix(1);
      }
    }
    if (written_.size() > limits::kMaxFormulaLength) {
      fail(limits::kMaxFormulaLength,
           fmt::format("it is too long; a formula may have {} characters", limits::kMaxFormulaLength));
    }
    for (const char c : written_) lower_ += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }

  Token next() {
    at_ = std::min(lower_.find_first_not_of(" \t\r\n", at_), lower_.size());
    if (at_ == lower_.size()) return take(Token::Kind::end, 0);
    if (is_digit(peek(0)) || (peek(0) == '.' && is_digit(peek(1)))) return number();
    if (is_letter(peek(0))) return name();
    const char first = peek(0);
    for (const Operator& each : operators()) {
      if (each.text.front() != first || !rest().starts_with(each.text)) continue;
      return take(Token::Kind::infix, each.text.size(), each.instruction, each.precedence);
    }
    for (const auto& [character, kind] : kPunctuation) {
      if (first == character) return take(kind, 1);
    }
    fail(at_, stray_character());
  }

 private:
  std::string_view rest() const { return std::string_view(lower_).substr(at_); }
  char peek(std::size_t ahead) const { return ahead < rest().size() ? rest()[ahead] : '\0'; }

  [[noreturn]] void fail(std::size_t offset, const std::string& fault) const {
    throw Mistake(field_, offset + 1, fault);
  }

  Token take(Token::Kind kind, std::size_t length, Instruction instruction = {},
             Precedence precedence = Precedence::none) {
    Token token{kind, at_ + 1, written_.substr(at_, length), instruction, precedence};
    at_ += length;
    return token;
  }

  Token number() {
    double value = 0;
    const std::string_view text = rest();
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc{}) fail(at_, "this number is too large or too small");
    const auto length = static_cast<std::size_t>(end - text.data());
    return take(Token::Kind::number, length, {.code = Instruction::Code::number, .number = value});
  }

  Token name() {
    const std::size_t prefix = rest().starts_with(kMathPrefix) ? kMathPrefix.size() : 0;
    std::size_t length = prefix;
    while (is_letter(peek(length)) || is_digit(peek(length))) ++length;
    const std::string_view word = rest().substr(prefix, length - prefix);

    if (const Name* variable = find_name(variables(scope_), word); variable != nullptr && prefix == 0) {
      return take(Token::Kind::value, length, variable->instruction);
    }
    if (const Name* constant = find_name(constants(), word)) {
      return take(Token::Kind::value, length, constant->instruction);
    }
    if (const Name* function = find_name(functions(), word)) {
      return take(Token::Kind::function, length, function->instruction);
    }
    fail(at_,
         fmt::format("'{}' is unknown{} t, x, y, z, vx, vy, vz, {}pi, e or a name from JavaScript's Math",
                     written_.substr(at_, length), advice(word, prefix == 0),
                     scope_ == Scope::with_mass ? "m, " : ""));
  }

  std::string advice(std::string_view word, bool may_be_variable) const {
    std::vector<std::string_view> known;
    for (const auto names :
         {functions(), constants(), may_be_variable ? variables(scope_) : std::span<const Name>()}) {
      for (const Name& each : names) known.push_back(each.text);
    }
    const std::optional<std::string_view> nearest = near_name(word, known);
    return nearest ? fmt::format("; did you mean '{}'? Use", *nearest) : "; use";
  }

  std::string stray_character() const {
    const char c = peek(0);
    if (c == '=') return "'=' would assign, which a formula cannot; compare with '=='";
    const std::string subject = c > ' ' && c <= '~' ? fmt::format("'{}'", c) : "this character";
    return subject + " is not allowed; the operators are + - * / % ^ ** < <= > >= == != and ? :";
  }

  std::string_view field_;
  Scope scope_;
  std::string written_;
  std::string lower_;
  std::size_t at_ = 0;
};

}  // namespace

std::vector<Token> tokenize(std::string_view text, std::string_view field, Scope scope) {
  Scanner scanner(text, field, scope);
  std::vector<Token> tokens;
  tokens.reserve(std::min(text.size(), limits::kMaxFormulaLength) + 1);
  tokens.push_back(scanner.next());
  while (tokens.back().kind != Token::Kind::end) tokens.push_back(scanner.next());
  return tokens;
}

}  // namespace weft::formula
