#include "snapshot/codec/series.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>

namespace weft::snapshot {
namespace {

constexpr std::size_t kBlockSize = 32;
constexpr unsigned kOrders = 3;
constexpr unsigned kMaxLowBits = 23;
// A quotient this large is followed by the whole word instead.
constexpr unsigned kEscape = 16;

// Zeros fill it up, so that every loop over it has a fixed length.
using Block = std::array<Word, kBlockSize>;

class BitPacker {
 public:
  explicit BitPacker(Packer& out) : out_(out) {}

  // At most 32 bits, the lowest first.
  void bits(std::uint64_t value, unsigned count) {
    pending_ |= value << used_;
    used_ += count;
    if (used_ < 32) return;
    out_.u32(static_cast<std::uint32_t>(pending_));
    pending_ >>= 32U;
    used_ -= 32;
  }

  void unary(unsigned value) { bits(1ULL << value, value + 1); }

  void finish() {
    for (unsigned done = 0; done < used_; done += 8) out_.u8(static_cast<std::uint8_t>(pending_ >> done));
  }

 private:
  Packer& out_;
  std::uint64_t pending_ = 0;
  unsigned used_ = 0;
};

Word zigzag(Word value) { return (value << 1U) ^ (0U - (value >> 31U)); }

// What is left of a block after predicting each value as 0, as the one before, and on the line through two.
std::array<Block, kOrders> block_residuals(std::span<const Word> values, std::size_t first,
                                           std::size_t count) {
  std::array<Word, kBlockSize + 2> window{};
  const std::size_t lead = std::min<std::size_t>(first, 2);
  std::copy_n(&values[first - lead], lead + count, &window[2 - lead]);

  std::array<Block, kOrders> residuals;
  for (std::size_t i = 0; i < kBlockSize; ++i) {
    residuals[0][i] = zigzag(window[i + 2]);
    residuals[1][i] = zigzag(window[i + 2] - window[i + 1]);
    residuals[2][i] = zigzag(window[i + 2] - 2 * window[i + 1] + window[i]);
  }
  for (Block& block : residuals)
    std::fill(block.begin() + static_cast<std::ptrdiff_t>(count), block.end(), 0);
  return residuals;
}

// Capped, so that the sum fits a word.
Word block_weight(const Block& block) {
  Word sum = 0;
  for (const Word value : block) sum += (value >> kMaxLowBits) == 0 ? value : 1U << kMaxLowBits;
  return sum;
}

unsigned rice_bits(const Block& block, unsigned count, unsigned low_bits) {
  unsigned bits = count * (low_bits + 1);
  for (const Word value : block) bits += (value >> low_bits) < kEscape ? value >> low_bits : kEscape + 32;
  return bits;
}

// The mean gives an upper bound, which a few outliers can put well above the best.
unsigned best_low_bits(const Block& block, unsigned count, Word weight) {
  unsigned low_bits =
      std::min(static_cast<unsigned>(std::bit_width((weight + count / 2) / count / 2)), kMaxLowBits);
  while (low_bits > 0 && rice_bits(block, count, low_bits - 1) <= rice_bits(block, count, low_bits))
    --low_bits;
  return low_bits;
}

void write_rice(BitPacker& out, Word value, unsigned low_bits) {
  const Word quotient = value >> low_bits;
  if (quotient >= kEscape) {
    out.unary(kEscape);
    out.bits(value, 32);
    return;
  }
  out.unary(quotient);
  out.bits(value & ((1U << low_bits) - 1), low_bits);
}

void write_block(BitPacker& out, const std::array<Block, kOrders>& residuals, unsigned count) {
  std::array<Word, kOrders> weights{};
  std::ranges::transform(residuals, weights.begin(), block_weight);
  const auto order = static_cast<unsigned>(std::ranges::min_element(weights) - weights.begin());
  out.unary(order);
  if (weights[order] == 0) {
    out.unary(0);
    return;
  }
  const unsigned low_bits = best_low_bits(residuals[order], count, weights[order]);
  out.unary(low_bits + 1);
  for (unsigned i = 0; i < count; ++i) write_rice(out, residuals[order][i], low_bits);
}

}  // namespace

void write_series(Packer& out, std::span<const Word> values) {
  BitPacker bits(out);
  for (std::size_t first = 0; first < values.size(); first += kBlockSize) {
    const std::size_t count = std::min(kBlockSize, values.size() - first);
    write_block(bits, block_residuals(values, first, count), static_cast<unsigned>(count));
  }
  bits.finish();
}

}  // namespace weft::snapshot
