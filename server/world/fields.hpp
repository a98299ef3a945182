#pragma once

// The fields that users set, each written once. A struct lists them in `fields`, and its member initialisers
// are their defaults:
//
//   static void fields(auto list) {
//     list(field(1, "at", &Disc::at, accepts::Vector{kCoordinate}, "Its centre.").unit("m").required(),
//          field(2, "spin", &Disc::spin, accepts::Number{{0, 10}}, "How fast it turns.").live().was(0));
//   }
//
// Range checks, JSON, the OpenRPC document, the inspector, undo and the stored form all follow from that
// list.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "core/ids.hpp"
#include "core/range.hpp"

// What a field may hold. Each also fits a std::optional of its C++ type.
namespace weft::world::accepts {

struct Flag {};

struct Number {
  Range range;
};

struct NumberOrZero {
  Range range;
  std::string_view zero_means;
};

struct Integer {
  Range range;
};

struct Vector {
  Range each;
  std::string_view form = "[x, y]";
};

struct Vector3 {
  Range each;
};

// A vector of Vec2.
struct Points {
  Range each;
  std::size_t max_items;
};

struct PointLists {
  Points list;
  std::size_t max_items;
};

// One bit a layer. In JSON it is a list of their numbers.
struct LayerSet {
  static constexpr int kCount = 16;
};

// An array of two Vec2.
struct TwoPoints {
  Range each;
};

// A Rect.
struct Area {
  Range each;
};

// An enum. The names stand in the order of its enumerators.
template <std::size_t N>
struct OneOf {
  std::array<std::string_view, N> names;
};

template <class... Names>
constexpr OneOf<sizeof...(Names)> one_of(Names... names) {
  return {{names...}};
}

// A std::variant of an enum and an int.
template <std::size_t N>
struct OneOfOrInteger {
  OneOf<N> named;
  Integer number;
};

struct Text {
  std::size_t max_characters;
  bool multiline = false;
};

// A CSS colour, or empty for none.
struct Color {};

// Another program's id, a number or a text. It is kept as JSON text, to read back as it was given.
struct ForeignId {
  std::size_t max_bytes;
};

struct Formula {
  bool knows_mass = false;
};

// A formula, which reads back as a number if it is one.
struct NumberOrFormula {};

// An array of three.
struct Formulas {};

// A PointRef. The object depends on the one that has the point: it is built after it, and goes with it.
struct Anchor {};

// An ObjectOrPoint, which it depends on likewise. Its kind checks what sort of object that is.
struct Attachment {};

// A std::optional of a struct that has `fields` of its own.
struct Struct {};

// A vector of structs that have `fields` of their own.
struct List {
  std::size_t max_items;
};

}  // namespace weft::world::accepts

namespace weft::world {

// Another object, named by its id alone or by one of its points.
struct ObjectOrPoint {
  PointRef point;
  bool is_point = false;

  WEFT_FIELDS(point, is_point)
  friend bool operator==(const ObjectOrPoint&, const ObjectOrPoint&) = default;
};

struct FieldInfo {
  // Its place in stored data. A struct's tags count from 1 with no gap, and never change.
  std::uint8_t tag = 0;
  std::string_view name;
  std::string_view description;
  std::string_view unit;
  bool required = false;
  std::string_view unless;
  bool live = false;
  bool moves = false;
  bool nullable = false;
};

template <class Owner, class Value, class Accepts>
struct FieldDef {
  FieldInfo info;
  Value Owner::*member;
  Accepts accepts;
  std::optional<Value> old_value;

  FieldDef unit(std::string_view name) && { return info.unit = name, std::move(*this); }
  FieldDef required() && { return info.required = true, std::move(*this); }
  // A required field that may be left out if this other one is given.
  FieldDef unless(std::string_view name) && { return info.unless = name, std::move(*this); }
  // It may change once the object exists.
  FieldDef live() && { return info.live = true, std::move(*this); }
  // Live, and a change moves the object or lets it move, so undo must put its motion back too.
  FieldDef moves() && { return info.live = info.moves = true, std::move(*this); }
  // Null empties the std::optional. Elsewhere null is refused, since JavaScript writes it for NaN.
  FieldDef nullable() && { return info.nullable = true, std::move(*this); }
  // For a field that a release lacked: the value under which that release's data means what it did. It need
  // not be today's default. Without this, data that lacks the field is refused as damaged.
  FieldDef was(Value value) && { return old_value.emplace(std::move(value)), std::move(*this); }
};

template <class Owner, class Value, class Accepts>
FieldDef<Owner, Value, Accepts> field(std::uint8_t tag, std::string_view name, Value Owner::*member,
                                      Accepts accepts, std::string_view description) {
  return {{.tag = tag, .name = name, .description = description}, member, accepts};
}

// Input that is taken with any value and dropped. A struct lists these in `kIgnored`.
struct IgnoredField {
  std::string_view name;
  std::string_view description;
};

template <class Owner>
void for_each_field(auto use) {
  Owner::fields([&](const auto&... each) { (use(each), ...); });
}

}  // namespace weft::world
