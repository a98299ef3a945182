#pragma once

#include <tuple>

// Names the members that core/archive.hpp stores. Stored data must open in every later release, so
// append to the list and never reorder it: a member that old data lacks keeps its default. Where that would
// change what old data means, give the struct an `upgrade(stored_fields)`, which runs after reading.
#define WEFT_FIELDS(...)                                 \
  auto stored_fields() { return std::tie(__VA_ARGS__); } \
  auto stored_fields() const { return std::tie(__VA_ARGS__); }

namespace weft {

class Reader;
class Writer;

}  // namespace weft
