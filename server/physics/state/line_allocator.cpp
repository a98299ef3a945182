#include "physics/state/line_allocator.hpp"

#include <atomic>
#include <cstdint>
#include <new>

#include "core/parallel.hpp"

namespace weft::physics {
namespace {

// malloc starts all large arrays at the same place in a page. A pass over a dozen of them then has each
// slot's lines in one set of the cache, where they evict each other. So each starts further in than the last:
// cache colouring (Bonwick 1994).
constexpr std::size_t kLeastColouredBytes = 128U << 10U;
constexpr std::size_t kPageBytes = 4096;
constexpr std::size_t kColourStepBytes = 9 * kLineBytes;

}  // namespace

void* allocate_lines(std::size_t bytes) {
  if (bytes < kLeastColouredBytes) return ::operator new(bytes, std::align_val_t{kLineBytes});
  static std::atomic<std::size_t> next_offset = 0;
  const std::size_t offset = next_offset.fetch_add(kColourStepBytes, std::memory_order_relaxed) % kPageBytes;
  return static_cast<std::byte*>(::operator new(offset + bytes, std::align_val_t{kPageBytes})) + offset;
}

void free_lines(void* array, std::size_t bytes) {
  if (bytes < kLeastColouredBytes) return ::operator delete(array, std::align_val_t{kLineBytes});
  const std::size_t offset = reinterpret_cast<std::uintptr_t>(array) % kPageBytes;
  ::operator delete(static_cast<std::byte*>(array) - offset, std::align_val_t{kPageBytes});
}

}  // namespace weft::physics
