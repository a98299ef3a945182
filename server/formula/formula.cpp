#include "formula/formula.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/limits/particles.hpp"
#include "formula/compiler.hpp"

namespace weft::formula {
namespace {

// Every value but the last needs at least one more character before the next.
constexpr std::size_t kStackDepth = limits::kMaxFormulaLength / 2 + 2;

// In nanoseconds, roughly. They decide which worlds fit a room's budget, so raising one would refuse old
// ones.
constexpr std::uint32_t kInstructionCost = 2;
constexpr std::uint32_t kBranchCost = 4;
constexpr std::uint32_t kCallCost = 40;

std::uint32_t instruction_cost(const Instruction& instruction) {
  switch (instruction.code) {
    case Instruction::Code::call_unary:
    case Instruction::Code::call_binary:
      return kCallCost;
    case Instruction::Code::call_variadic:
      return kCallCost * static_cast<std::uint32_t>(instruction.count);
    case Instruction::Code::skip_if_false:
      return kBranchCost;
    default:
      return kInstructionCost;
  }
}

}  // namespace

Mistake::Mistake(std::string_view field, std::size_t position, const std::string& fault)
    : Refusal(ErrorCode::invalid_params,
              fmt::format("{} has a mistake at position {}: {}", field, position, fault)),
      position_(position),
      fault_offset_(std::string_view(what()).size() - fault.size()) {}

Formula::Formula(std::string_view text, std::string_view field, Scope scope) {
  if (text.empty()) return;
  const std::vector<Token> tokens = tokenize(text, field, scope);
  const bool blank = tokens.size() == 1;
  if (blank || (tokens.size() == 2 && tokens[0].written == "0")) return;
  Program program = compile(tokens, field);
  program.instructions.shrink_to_fit();
  program_ = std::make_shared<const Program>(std::move(program));
}

// No character makes more than one instruction.
std::size_t Formula::most_bytes(std::string_view text) {
  constexpr std::size_t kFixedBytes = 200;
  return text.empty() ? 0 : kFixedBytes + text.size() * (sizeof(Instruction) + 2);
}

bool Formula::is_of_time_alone() const {
  return is_zero() || std::ranges::none_of(program_->instructions, [](const Instruction& each) {
           return each.code == Instruction::Code::random ||
                  (each.code == Instruction::Code::variable && each.count != 0);
         });
}

void Formula::check_constant(std::string_view field) const {
  const auto varies = [](const Instruction& each) {
    return each.code == Instruction::Code::random || each.code == Instruction::Code::variable;
  };
  Random unused;
  if (is_zero() || std::ranges::any_of(program_->instructions, varies) || std::isfinite((*this)({}, unused)))
    return;
  refuse(ErrorCode::invalid_params, "{} is not finite; it must come to a number", field);
}

std::uint32_t Formula::cost() const {
  if (is_zero()) return 0;
  std::uint32_t total = 0;
  for (const Instruction& instruction : program_->instructions) total += instruction_cost(instruction);
  return total;
}

double Formula::operator()(const Variables& variables, Random& random) const {
  if (is_zero()) return 0;

  // The top of the stack is kept apart, in a register. Clearing the rest would take longer than most
  // formulas.
  std::array<double, kStackDepth> stack;
  double* above = stack.data();
  double top = 0;

  const Instruction* const end = program_->instructions.data() + program_->instructions.size();
  for (const Instruction* step = program_->instructions.data(); step != end; ++step) {
    switch (step->code) {
      case Instruction::Code::number:
        *above++ = std::exchange(top, step->number);
        break;
      case Instruction::Code::variable:
        *above++ = std::exchange(top, variables[static_cast<std::size_t>(step->count)]);
        break;
      case Instruction::Code::random:
        *above++ = std::exchange(top, random.unit());
        break;
      case Instruction::Code::negate:
        top = -top;
        break;
      case Instruction::Code::add:
        top = *--above + top;
        break;
      case Instruction::Code::subtract:
        top = *--above - top;
        break;
      case Instruction::Code::multiply:
        top = *--above * top;
        break;
      case Instruction::Code::divide:
        top = *--above / top;
        break;
      case Instruction::Code::call_unary:
        top = step->unary(top);
        break;
      case Instruction::Code::call_binary:
        top = step->binary(*--above, top);
        break;
      case Instruction::Code::call_variadic:
        *above = top;
        above -= step->count - 1;
        top = step->variadic(above, step->count);
        break;
      case Instruction::Code::skip_if_false:
        if (top == 0 || std::isnan(top)) step += step->count;
        top = *--above;
        break;
      case Instruction::Code::skip:
        step += step->count;
        break;
    }
  }
  return top;
}

}  // namespace weft::formula
