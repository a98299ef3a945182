#include "snapshot/codec/series.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <utility>

namespace weft::snapshot {
namespace {

constexpr std::size_t kBlockSize = 32;
constexpr unsigned kOrders = 3;
constexpr unsigned kMaxLowBits = 23;
// A quotient this large is followed by the whole word instead.
constexpr unsigned kEscape = 16;

// Zeros fill it up, so that every loop over it has a fixed length.
using Block = std::array<Word, kBlockSize>;

// Gathers bits, the lowest first. Every write stores a whole word, which saves a branch that cannot be
// predicted.
class BitPacker {
 public:
  // Its order and width, and an escape for each number, with the word that the last write stores.
  static constexpr std::size_t kMostBlockBytes =
      (kOrders + kMaxLowBits + 2 + kBlockSize * (kEscape + 33)) / 8 + 9;

  explicit BitPacker(char* out) : next_(out) {}

  // At most 56.
  void bits(std::uint64_t value, unsigned count) {
    pending_ |= value << used_;
    used_ += count;
    std::memcpy(next_, &pending_, sizeof pending_);
    next_ += used_ / 8;
    pending_ >>= used_ / 8 * 8;
    used_ %= 8;
  }

  void unary(unsigned value) { bits(1ULL << value, value + 1); }

  // The bytes from `start` that are full, and after which it goes on at `start`.
  BytesView take(char* start) {
    return {start, static_cast<std::size_t>(std::exchange(next_, start) - start)};
  }

  void pad() { bits(0, (8 - used_) % 8); }

 private:
  char* next_;
  std::uint64_t pending_ = 0;
  unsigned used_ = 0;
};

Word zigzag(Word value) { return (value << 1U) ^ (0U - (value >> 31U)); }

// What is left of a block after predicting each value as 0, as the one before, and on the line through two.
std::array<Block, kOrders> block_residuals(std::span<const Word> values, std::size_t first,
                                           std::size_t count) {
  // Only the first block and a short last one need a copy with zeros round it.
  std::array<Word, kBlockSize + 2> padded;
  const std::size_t lead = std::min<std::size_t>(first, 2);
  std::span<const Word> window = values.subspan(first - lead, lead + count);
  if (window.size() < padded.size()) {
    padded.fill(0);
    std::ranges::copy(window, &padded[2 - lead]);
    window = padded;
  }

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
  const Word quotient = std::min(value >> low_bits, kEscape);
  const unsigned rest_bits = quotient < kEscape ? low_bits : 32;
  const std::uint64_t rest = value & ((1ULL << rest_bits) - 1);
  out.bits((2 * rest + 1) << quotient, quotient + 1 + rest_bits);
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
  std::array<char, BitPacker::kMostBlockBytes> bytes{};
  BitPacker bits(bytes.data());
  for (std::size_t first = 0; first < values.size(); first += kBlockSize) {
    const std::size_t count = std::min(kBlockSize, values.size() - first);
    write_block(bits, block_residuals(values, first, count), static_cast<unsigned>(count));
    out.raw(bits.take(bytes.data()));
  }
  bits.pad();
  out.raw(bits.take(bytes.data()));
}

}  // namespace weft::snapshot
