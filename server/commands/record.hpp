#pragma once

// A struct's fields as JSON, written once:
//
//   const Record<DragParams> drag{
//       field("grab", &DragParams::grab, types::integer(kGrabIds), "What `grab` gave you.").required(),
//       field("to", &DragParams::to, types::vector(kPointer), "Where to.").unit("m").required(),
//   };
//
// A field's default is the member's value in T{}. An empty std::optional is left out of the output.

#include <cstddef>
#include <initializer_list>
#include <memory>
#include <optional>

#include "commands/types.hpp"

namespace weft::commands {

// One field, without the type of its struct, so that the code that walks fields is compiled once.
struct AnyField {
  std::string_view name;
  Json schema;
  std::string allowed;
  bool required = false;
  // The field that can take a required one's place, if any.
  std::string_view unless;
  bool live = false;
  bool nullable = false;
  // Of the member within its struct, in bytes.
  std::ptrdiff_t offset = 0;
  std::function<void(void* member, const Json&, const JsonPath&)> read;
  // Null stands for no value.
  std::function<Json(const void* member)> write;
  // Set for a std::optional.
  void (*clear)(void* member) = nullptr;

  void* member_of(void* owner) const { return static_cast<std::byte*>(owner) + offset; }
  const void* member_of(const void* owner) const { return static_cast<const std::byte*>(owner) + offset; }
};

template <class T>
struct Field {
  AnyField any;

  Field&& required() && { return any.required = true, std::move(*this); }
  // `object.set` may change it.
  Field&& live() && { return any.live = true, std::move(*this); }
  // For a std::optional that null empties. Elsewhere null is refused, since JavaScript writes it for NaN.
  Field&& nullable() && { return any.nullable = true, std::move(*this); }
  Field&& unit(std::string_view name) && { return any.schema["x-unit"] = name, std::move(*this); }
};

AnyField described_field(std::string_view name, Json schema, std::string allowed,
                         std::string_view description);

template <class T, class Member>
std::ptrdiff_t offset_of(Member T::*member) {
  const T blank{};
  return reinterpret_cast<const std::byte*>(&(blank.*member)) - reinterpret_cast<const std::byte*>(&blank);
}

// Apart from `field`, so that its two functions are compiled once a type of member and not once a struct.
template <class Member, class V>
AnyField field_at(std::ptrdiff_t offset, std::string_view name, Type<V>&& type,
                  std::string_view description) {
  AnyField any = described_field(name, std::move(type.schema), std::move(type.allowed), description);
  any.offset = offset;
  any.read = [read = std::move(type.read)](void* member, const Json& value, const JsonPath& path) {
    *static_cast<Member*>(member) = read(value, path);
  };
  any.write = [write = std::move(type.write)](const void* member) -> Json {
    const Member& value = *static_cast<const Member*>(member);
    if constexpr (std::is_same_v<Member, V>) {
      return write(value);
    } else {
      return value ? write(*value) : Json();
    }
  };
  if constexpr (!std::is_same_v<Member, V>) {
    any.clear = [](void* member) { static_cast<Member*>(member)->reset(); };
  }
  return any;
}

// `name` must outlive the field, as a literal does. The member is a V or a std::optional<V>.
template <class T, class Member, class V>
Field<T> field(std::string_view name, Member T::*member, Type<V> type, std::string_view description) {
  return {field_at<Member>(offset_of(member), name, std::move(type), description)};
}

// A field that is accepted with any value, and neither kept nor written.
AnyField ignored_field(std::string_view name, std::string_view description);

template <class T>
std::vector<AnyField> any_fields(std::initializer_list<Field<T>> fields) {
  std::vector<AnyField> all;
  for (const Field<T>& each : fields) all.push_back(each.any);
  return all;
}

using Names = std::span<const std::string_view>;

class AnyRecord {
 public:
  // `blank` is a struct with the defaults.
  AnyRecord(std::vector<AnyField> fields, const void* blank);

  // Sets the fields that `value` has, and refuses unknown ones but for `others`, which the caller reads.
  // `whole` demands the required ones too.
  void read(void* owner, const Json& value, const JsonPath& path, bool whole, Names others = {}) const;
  Json write(const void* owner) const;

  const std::vector<AnyField>& fields() const { return shared_->fields; }
  const Json& schema() const { return shared_->schema; }
  std::string allowed() const;

 private:
  struct Shared {
    std::vector<AnyField> fields;
    Json schema;
  };

  [[noreturn]] void refuse_unknown(std::string_view key, const JsonPath& path, Names others) const;

  std::shared_ptr<const Shared> shared_;
};

// Cheap to copy.
template <class T>
class Record {
 public:
  Record(std::initializer_list<Field<T>> fields = {}) : Record(any_fields(fields)) {}
  // They must be fields of a T.
  explicit Record(std::vector<AnyField> fields, const T& blank = {}) : any_(std::move(fields), &blank) {}

  T read(const Json& value, const JsonPath& path = {}, Names others = {}) const {
    T result{};
    any_.read(&result, value, path, true, others);
    return result;
  }
  // Changes only the fields that `value` has.
  T update(T before, const Json& value, const JsonPath& path = {}, Names others = {}) const {
    any_.read(&before, value, path, false, others);
    return before;
  }
  Json write(const T& value) const { return any_.write(&value); }

  const Json& schema() const { return any_.schema(); }
  const AnyRecord& any() const { return any_; }
  // For a field or a list that holds a T.
  Type<T> type() const {
    return {schema(), any_.allowed(),
            [self = *this](const Json& value, const JsonPath& path) { return self.read(value, path); },
            [self = *this](const T& value) { return self.write(value); }};
  }

 private:
  AnyRecord any_;
};

// The fields of a member, as fields of its owner, followed by the owner's own.
template <class T, class Part>
Record<T> extend(Part T::*member, const Record<Part>& part, std::initializer_list<Field<T>> own) {
  std::vector<AnyField> fields = part.any().fields();
  for (AnyField& each : fields) each.offset += offset_of(member);
  for (const Field<T>& each : own) fields.push_back(each.any);
  return Record<T>(std::move(fields));
}

// One member of something that the server only writes. `type` is a JSON Schema type's name, or a whole
// schema.
struct Output {
  std::string_view name;
  Json type;
  std::string_view description;
  bool always = true;
};

Json output_schema(const std::vector<Output>& members);
Json array_schema(Json item);
// Refers to a named schema of the OpenRPC document.
Json schema_ref(std::string_view name);

}  // namespace weft::commands
