#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "core/random.hpp"
#include "core/refusal.hpp"

namespace weft::formula {

// All that a formula can read: t, x, y, z, vx, vy, vz, m.
using Variables = std::array<double, 8>;

// Only a force's formula knows the mass, `m`.
enum class Scope : std::uint8_t { usual, with_mass };

// What is wrong with a formula, and where.
class Mistake : public Refusal {
 public:
  Mistake(std::string_view field, std::size_t position, const std::string& fault);

  // In characters, from 1. One past the end if the formula stops short.
  std::size_t position() const { return position_; }
  const char* fault() const { return what() + fault_offset_; }

 private:
  std::size_t position_;
  std::size_t fault_offset_;
};

struct Program;

// A compiled formula. It never changes, so copies share it and any thread may evaluate it. The same inputs
// give the same bits on every processor.
class Formula {
 public:
  // Zero.
  Formula() = default;
  // Throws a Mistake that names `field`. Blank text is zero.
  Formula(std::string_view text, std::string_view field, Scope scope = Scope::usual);

  // The most heap that this text takes, compiled and as written.
  static std::size_t most_bytes(std::string_view text);

  // The result may be NaN or infinite. Each `random()` draws from `random`.
  double operator()(const Variables& variables, Random& random) const;

  bool is_zero() const { return program_ == nullptr; }
  // Whether it reads no variable but t, and draws no random number.
  bool is_of_time_alone() const;
  // Refuses one that reads nothing and is not finite, so never could be.
  void check_constant(std::string_view field) const;
  // About how many nanoseconds one evaluation takes.
  std::uint32_t cost() const;

 private:
  std::shared_ptr<const Program> program_;
};

}  // namespace weft::formula
