// Any text is either refused with a position inside it, or gives a formula that brackets do not change.

#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <string>

#include "core/limits/particles.hpp"
#include "formula/formula.hpp"

namespace {

double evaluate(const weft::formula::Formula& formula) {
  weft::Random random(1);
  return formula({0.5, -3, 1e-300, 0, 1e300, -1, 7}, random);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text(reinterpret_cast<const char*>(data), size);
  weft::formula::Formula formula;
  try {
    formula = {text, "fx"};
  } catch (const weft::formula::Mistake& mistake) {
    if (mistake.position() < 1 || mistake.position() > size + 1) std::abort();
    return 0;
  }

  const double value = evaluate(formula);
  if (formula.is_zero() || size + 6 > weft::limits::kMaxFormulaLength) return 0;
  // A program that left its stack unbalanced would take the wrong operand here.
  const double doubled = evaluate({"2*(" + text + ")", "fx"});
  if (doubled != 2 * value && !(std::isnan(doubled) && std::isnan(value))) std::abort();
  return 0;
}
