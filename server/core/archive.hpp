#pragma once

// The binary form of everything that is saved or hashed.
//
//   number, enum, bool   little-endian, at its own width
//   string, vector, map  a u32 count, then the items
//   optional, pointer    a bool, then the value if there is one
//   variant              a u8 index, then the value: append alternatives, never reorder them
//   WEFT_FIELDS struct   a u8 count, then that many members
//   any other class      whatever its save(Writer&) writes and its load(Reader&) reads

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <map>
#include <optional>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include "core/bytes.hpp"
#include "core/fields.hpp"
#include "core/refusal.hpp"
#include "core/vec2.hpp"

namespace weft {

static_assert(std::endian::native == std::endian::little, "the archive copies numbers as they lie in memory");

template <class T>
concept PlainNumber = (std::is_arithmetic_v<T> && !std::is_same_v<T, bool>) || std::is_enum_v<T>;

class Writer {
 public:
  template <class... T>
  void operator()(const T&... values) {
    (write(values), ...);
  }

  Bytes take() { return std::move(bytes_); }

 private:
  void raw(const void* data, std::size_t size) {
    if (size > 0) bytes_.append(static_cast<const char*>(data), size);
  }
  void count(std::size_t items) { write(static_cast<std::uint32_t>(items)); }

  void write(bool value) { write(static_cast<std::uint8_t>(value)); }
  void write(const Rect& rect) { (*this)(rect.min, rect.max); }
  void write(const std::string& text) {
    count(text.size());
    raw(text.data(), text.size());
  }
  void write(const SharedBytes& bytes) {
    write(bytes != nullptr);
    if (bytes) write(*bytes);
  }
  template <class T>
  void write(const Vector2<T>& v) {
    (*this)(v.x, v.y);
  }
  template <class T>
  void write(const std::optional<T>& value) {
    write(value.has_value());
    if (value) write(*value);
  }
  template <class T, std::size_t N>
  void write(const std::array<T, N>& items) {
    for (const T& item : items) write(item);
  }
  template <class T>
  void write(const std::vector<T>& items) {
    count(items.size());
    if constexpr (PlainNumber<T> || std::is_same_v<T, Vec2f>) {
      raw(items.data(), items.size() * sizeof(T));
    } else {
      for (const T& item : items) write(item);
    }
  }
  template <class Key, class Value>
  void write(const std::map<Key, Value>& items) {
    count(items.size());
    for (const auto& [key, value] : items) (*this)(key, value);
  }
  template <class... T>
  void write(const std::variant<T...>& choice) {
    write(static_cast<std::uint8_t>(choice.index()));
    std::visit([this](const auto& value) { this->write(value); }, choice);
  }
  template <class T>
  void write(const T& value) {
    if constexpr (PlainNumber<T>) {
      raw(&value, sizeof value);
    } else if constexpr (requires { value.stored_fields(); }) {
      write(static_cast<std::uint8_t>(std::tuple_size_v<decltype(value.stored_fields())>));
      std::apply(*this, value.stored_fields());
    } else {
      value.save(*this);
    }
  }

  Bytes bytes_;
};

// Reads data that may be damaged or forged. It refuses what is cut short and floats that are not
// finite; ranges, enums and indices are for the caller to check, with `require`.
class Reader {
 public:
  explicit Reader(BytesView bytes) : rest_(bytes) {}

  template <class... T>
  void operator()(T&... values) {
    (read(values), ...);
  }

  template <class T>
  T get() {
    T value{};
    read(value);
    return value;
  }

  bool done() const { return rest_.empty(); }

  static void require(bool condition, const char* fault) {
    if (!condition) refuse(ErrorCode::invalid_params, "the saved data is damaged: {}", fault);
  }

 private:
  void raw(void* data, std::size_t size) {
    require(size <= rest_.size(), "it ends too early");
    if (size > 0) std::memcpy(data, rest_.data(), size);
    rest_.remove_prefix(size);
  }
  std::size_t count(std::size_t least_item_bytes) {
    const std::size_t items = get<std::uint32_t>();
    require(items * least_item_bytes <= rest_.size(), "a list is longer than the data");
    return items;
  }
  template <class T>
  static void require_finite(T number) {
    if constexpr (std::is_floating_point_v<T>) require(std::isfinite(number), "a number is not finite");
  }

  void read(bool& value) { value = get<std::uint8_t>() != 0; }
  void read(Rect& rect) { (*this)(rect.min, rect.max); }
  void read(std::string& text) {
    text.resize(count(1));
    raw(text.data(), text.size());
  }
  void read(SharedBytes& bytes) { bytes = get<bool>() ? share(get<Bytes>()) : nullptr; }
  template <class T>
  void read(Vector2<T>& v) {
    (*this)(v.x, v.y);
  }
  template <class T>
  void read(std::optional<T>& value) {
    value.reset();
    if (get<bool>()) value = get<T>();
  }
  template <class T, std::size_t N>
  void read(std::array<T, N>& items) {
    for (T& item : items) read(item);
  }
  template <class T>
  void read(std::vector<T>& items) {
    if constexpr (PlainNumber<T>) {
      items.resize(count(sizeof(T)));
      raw(items.data(), items.size() * sizeof(T));
      for (const T item : items) require_finite(item);
    } else {
      items.clear();
      for (auto left = count(1); left > 0; --left) items.push_back(get<T>());
    }
  }
  template <class Key, class Value>
  void read(std::map<Key, Value>& items) {
    items.clear();
    for (auto left = count(1); left > 0; --left) {
      auto key = get<Key>();
      require(items.emplace(std::move(key), get<Value>()).second, "a key comes twice");
    }
  }
  template <class... T>
  void read(std::variant<T...>& choice) {
    const std::size_t wanted = get<std::uint8_t>();
    require(wanted < sizeof...(T), "it names a kind that this version lacks");
    std::size_t index = 0;
    ((index++ == wanted ? void(choice = get<T>()) : void()), ...);
  }
  template <class T>
  void read(T& value) {
    if constexpr (PlainNumber<T>) {
      raw(&value, sizeof value);
      require_finite(value);
    } else if constexpr (requires { value.stored_fields(); }) {
      const std::size_t stored = get<std::uint8_t>();
      require(stored <= std::tuple_size_v<decltype(value.stored_fields())>,
              "it has fields that this version lacks");
      std::size_t index = 0;
      std::apply([&](auto&... field) { ((index++ < stored ? this->read(field) : void()), ...); },
                 value.stored_fields());
      if constexpr (requires { value.upgrade(stored); }) value.upgrade(stored);
    } else {
      value.load(*this);
    }
  }

  BytesView rest_;
};

template <class T>
Bytes pack(const T& value) {
  Writer out;
  out(value);
  return out.take();
}

template <class T>
T unpack(BytesView bytes) {
  Reader in(bytes);
  T value = in.get<T>();
  Reader::require(in.done(), "it goes on past its end");
  return value;
}

}  // namespace weft
