// muParser orders a formula's operations, and its bytecode is copied out as a Program. Its own evaluator
// keeps the variables and the stack inside a parser of many kilobytes, which twin worlds on two threads could
// not share, and it takes powers from the C library, whose bits depend on the processor.

#include "formula/program.hpp"

#include <muParserBase.h>

#include <charconv>
#include <cmath>
#include <cstring>
#include <stdexcept>

#include "formula/formula.hpp"

namespace weft::formula {
namespace {

using Code = Instruction::Code;

double negated(double x) { return -x; }

template <class Comparison>
double compare(double a, double b) {
  return Comparison{}(a, b) ? 1 : 0;
}

int read_number(const char* text, int* position, double* value) {
  if ((*text < '0' || *text > '9') && *text != '.') return 0;
  *position += static_cast<int>(std::from_chars(text, text + std::strlen(text), *value).ptr - text);
  return 1;
}

Instruction binary_call(Binary function) { return {.code = Code::call_binary, .binary = function}; }

// muParser erases a function's type, and keeps its count of arguments: negative if any number will do.
Instruction function_call(mu::erased_fun_type function, int arguments) {
  if (arguments == 0) return {.code = Code::random};
  if (arguments == 2) return binary_call(reinterpret_cast<Binary>(function));
  if (arguments < 0) {
    return {
        .code = Code::call_variadic, .count = -arguments, .variadic = reinterpret_cast<Variadic>(function)};
  }
  const auto unary = reinterpret_cast<Unary>(function);
  return {.code = unary == negated ? Code::negate : Code::call_unary, .unary = unary};
}

class Compiler final : public mu::ParserBase {
 public:
  Compiler() {
    // The optimiser regroups sums and products, which changes their last bits.
    EnableOptimizer(false);
    AddValIdent(read_number);
    Init();
    for (std::size_t index = 0; index < variables_.size(); ++index) {
      DefineVar(std::string(kVariableNames[index]), &variables_[index]);
    }
  }

  Program compile(const std::string& spelling) {
    SetExpr(spelling);
    // The one call that parses without evaluating.
    GetUsedVar();
    Program program;
    for (const mu::SToken* token = GetByteCode().GetBase(); token->Cmd != mu::cmEND; ++token) {
      program.instructions.push_back(translate(*token));
    }
    return program;
  }

 private:
  void InitCharSets() override {
    DefineNameChars("0123456789_abcdefghijklmnopqrstuvwxyz");
    DefineOprtChars("*%=!");
    DefineInfixOprtChars("-");
  }

  void InitFun() override {
    for (const Function& function : functions()) {
      std::visit([&](auto call) { DefineFun(std::string(function.name), call); }, function.call);
    }
  }

  void InitConst() override {
    for (const Constant& constant : constants()) DefineConst(std::string(constant.name), constant.value);
  }

  void InitOprt() override {
    DefineInfixOprt("-", negated);
    DefineOprt("**", power, mu::prPOW, mu::oaRIGHT);
    DefineOprt(
        "%", [](double a, double b) { return std::fmod(a, b); }, mu::prMUL_DIV);
    // As in JavaScript, and unlike muParser's own, these bind less tightly than < and >.
    DefineOprt("===", compare<std::equal_to<>>, mu::prLOGIC);
    DefineOprt("!==", compare<std::not_equal_to<>>, mu::prLOGIC);
  }

  Instruction translate(const mu::SToken& token) const {
    switch (token.Cmd) {
      case mu::cmVAL:
        return {.code = Code::number, .number = token.Val.data2};
      case mu::cmVAR:
        return {.code = Code::variable, .count = static_cast<int>(token.Val.ptr - variables_.data())};
      case mu::cmADD:
        return {.code = Code::add};
      case mu::cmSUB:
        return {.code = Code::subtract};
      case mu::cmMUL:
        return {.code = Code::multiply};
      case mu::cmDIV:
        return {.code = Code::divide};
      case mu::cmLT:
        return binary_call(compare<std::less<>>);
      case mu::cmLE:
        return binary_call(compare<std::less_equal<>>);
      case mu::cmGT:
        return binary_call(compare<std::greater<>>);
      case mu::cmGE:
        return binary_call(compare<std::greater_equal<>>);
      case mu::cmFUNC:
        return function_call(token.Fun.cb._pRawFun, token.Fun.argc);
      case mu::cmIF:
        return {.code = Code::skip_if_false, .count = token.Oprt.offset};
      case mu::cmELSE:
        return {.code = Code::skip, .count = token.Oprt.offset};
      case mu::cmENDIF:
        return {.code = Code::skip, .count = 0};
      default:
        throw std::logic_error("muParser emitted an operation that formulas lack");
    }
  }

  Variables variables_{};
};

}  // namespace

Program compile(const std::string& spelling) {
  thread_local Compiler compiler;
  try {
    return compiler.compile(spelling);
  } catch (const mu::ParserError& error) {
    throw std::logic_error("muParser refused a checked formula: " + error.GetMsg());
  }
}

}  // namespace weft::formula
