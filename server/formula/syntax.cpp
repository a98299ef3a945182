#include "formula/syntax.hpp"

#include <utility>
#include <vector>

#include "formula/formula.hpp"
#include "formula/vocabulary.hpp"

namespace weft::formula {
namespace {

// Operands and operators must alternate, and brackets and ? : must pair up.
class SyntaxCheck {
 public:
  SyntaxCheck(std::span<const Token> tokens, std::string_view field) : tokens_(tokens), field_(field) {}

  std::string run() {
    for (; at_ < tokens_.size(); ++at_) {
      if (wants_operand_) {
        operand(tokens_[at_]);
      } else {
        after_operand(tokens_[at_]);
      }
    }
    return std::move(spelling_);
  }

 private:
  using Kind = Token::Kind;

  // The whole formula, or what is between two brackets.
  struct Group {
    const Token* open = nullptr;
    const Token* call = nullptr;
    std::size_t arguments = 1;
    std::size_t open_questions = 0;
  };

  [[noreturn]] void fail(const Token& token, const std::string& fault) const {
    throw Mistake(field_, token.position, fault);
  }

  void operand(const Token& token) {
    if (token.kind == Kind::sign) {
      negative_ = negative_ != (token.spelling == "-");
      return;
    }
    if (std::exchange(negative_, false)) spelling_ += "- ";

    if (token.kind == Kind::number || token.kind == Kind::value) {
      wants_operand_ = false;
    } else if (token.kind == Kind::open) {
      groups_.push_back({&token});
    } else if (token.kind == Kind::function) {
      return begin_call(token);
    } else if (token.kind == Kind::end) {
      fail(token, "it ends where a value should follow");
    } else {
      fail(token, fmt::format("'{}' stands where a value should", token.written));
    }
    spelling_ += token.spelling + ' ';
  }

  void begin_call(const Token& name) {
    const Token& open = tokens_[++at_];
    if (open.kind != Kind::open) {
      fail(name, fmt::format("'{0}' is a function and needs brackets: {0}(...)", name.written));
    }
    groups_.push_back({&open, &name});
    spelling_ += name.spelling + '(';
    if (tokens_[at_ + 1].kind == Kind::close) {
      groups_.back().arguments = 0;
      wants_operand_ = false;
    }
  }

  void after_operand(const Token& token) {
    wants_operand_ = true;
    switch (token.kind) {
      case Kind::number:
      case Kind::value:
      case Kind::function:
      case Kind::open:
        return implied_product(token);
      case Kind::sign:
      case Kind::infix:
        break;
      case Kind::question:
        ++groups_.back().open_questions;
        break;
      case Kind::colon:
        if (groups_.back().open_questions == 0) fail(token, "':' has no '?' before it");
        --groups_.back().open_questions;
        break;
      case Kind::comma:
        if (groups_.back().call == nullptr) {
          fail(token, "',' only separates a function's arguments; write decimals with a point, as in 1.5");
        }
        end_expression(token);
        ++groups_.back().arguments;
        break;
      case Kind::close:
        end_group(token);
        break;
      case Kind::end:
        if (groups_.back().open != nullptr) fail(*groups_.back().open, "this '(' is never closed");
        end_expression(token);
        break;
    }
    spelling_ += token.spelling + ' ';
  }

  // Two numbers in a row are more likely one that is mistyped, such as `1 000` or `1.2.3`.
  void implied_product(const Token& token) {
    if (tokens_[at_ - 1].kind == Kind::number && token.kind == Kind::number) {
      fail(token, fmt::format("an operator, such as *, is missing before '{}'", token.written));
    }
    spelling_ += "* ";
    operand(token);
  }

  void end_expression(const Token& token) const {
    if (groups_.back().open_questions > 0) fail(token, "a ':' is missing; a choice is written a ? b : c");
  }

  void end_group(const Token& close) {
    const Group group = groups_.back();
    if (group.open == nullptr) fail(close, "')' has no '(' before it");
    end_expression(close);
    if (group.call != nullptr) check_arguments(*group.call, group.arguments);
    groups_.pop_back();
    wants_operand_ = false;
  }

  void check_arguments(const Token& name, std::size_t given) const {
    const auto& call = name.function->call;
    if (std::holds_alternative<Variadic>(call)) {
      if (given == 0) fail(name, fmt::format("'{}' takes at least 1 argument", name.written));
    } else if (given != call.index()) {
      fail(name, fmt::format("'{}' takes {} argument{}, not {}", name.written, call.index(),
                             call.index() == 1 ? "" : "s", given));
    }
  }

  std::span<const Token> tokens_;
  std::string_view field_;
  std::size_t at_ = 0;
  bool wants_operand_ = true;
  bool negative_ = false;
  std::vector<Group> groups_{Group{}};
  std::string spelling_;
};

}  // namespace

std::string checked_spelling(std::span<const Token> tokens, std::string_view field) {
  return SyntaxCheck(tokens, field).run();
}

}  // namespace weft::formula
