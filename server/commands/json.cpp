#include "commands/json.hpp"

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>
#include <utility>
#include <vector>

#include "commands/file_text.hpp"
#include "commands/json_fault.hpp"
#include "core/interruption.hpp"
#include "core/refusal.hpp"
#include "core/reserve_memory.hpp"

namespace weft::commands {
namespace {

constexpr std::size_t kExcerptBytes = 60;
constexpr std::size_t kPrettyColumns = 110;

// The parser tells its position only with a syntax error, so this iterator notes how far it has read.
struct TrackedChar {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char* at;
  std::size_t* consumed;

  reference operator*() const { return *at; }
  TrackedChar& operator++() { return ++at, ++*consumed, *this; }
  bool operator==(const TrackedChar& other) const { return at == other.at; }
};

// The library's message without its preamble, and without the token, which may be megabytes of broken UTF-8.
std::string syntax_fault(const Json::exception& error) {
  constexpr int kNumberOverflow = 406;
  if (error.id == kNumberOverflow) return "a number is too large";
  std::string_view text = error.what();
  if (const auto dash = text.find(" - "); dash != std::string_view::npos) text.remove_prefix(dash + 3);
  return std::string(text.substr(0, text.find("; last read")));
}

// A few whole characters either side of `at`, from the line that starts at `line_start`.
std::string_view surroundings(std::string_view text, std::size_t line_start, std::size_t at) {
  constexpr std::size_t kReach = 20;
  std::size_t start = std::max(line_start, at - std::min(at, kReach));
  std::size_t end = std::min(at + kReach, text.size());
  end = std::min(end, text.substr(0, end).find_first_of("\r\n", start));
  while (start < end && (text[start] == ' ' || continues_character(text[start]))) ++start;
  while (start < end && end < text.size() && continues_character(text[end])) --end;
  return text.substr(start, end - start);
}

// Builds the tree from the parser's events, within the limits.
class TreeBuilder {
 public:
  TreeBuilder(std::string_view text, std::size_t max_depth) : text_(text), max_depth_(max_depth) {}

  Json build() {
    Json::sax_parse(TrackedChar{text_.data(), &consumed_},
                    TrackedChar{text_.data() + text_.size(), &consumed_}, this);
    // The parser takes a zero byte for the end.
    if (text_[consumed_ - 1] == '\0') fail(ErrorCode::parse_error, "unexpected zero byte");
    return std::move(root_);
  }

  bool null() { return add(Json()); }
  bool boolean(bool value) { return add(value); }
  bool number_integer(std::int64_t value) { return add(value); }
  bool number_unsigned(std::uint64_t value) { return add(value); }
  bool number_float(double value, const std::string& /*text*/) { return add(value); }
  bool string(std::string& value) { return add(std::move(value)); }
  static bool binary(Json::binary_t& /*value*/) { return false; }
  bool start_object(std::size_t /*size*/) {
    // As many as a request has, which then takes no growing.
    constexpr std::size_t kUsualMembers = 4;
    open();
    open_.back().keys.reserve(kUsualMembers);
    open_.back().values.reserve(kUsualMembers);
    return true;
  }
  bool start_array(std::size_t /*size*/) { return open(); }

  bool key(std::string& name) {
    std::vector<std::string>& keys = open_.back().keys;
    if (keys.size() >= limits::kJsonMembers) {
      fail(ErrorCode::over_limit, fmt::format("an object has over {} members", limits::kJsonMembers));
    }
    if (std::ranges::find(keys, name) != keys.end()) {
      fail(ErrorCode::parse_error, fmt::format("the key {} comes twice in one object", in_quotes(name)));
    }
    keys.push_back(std::move(name));
    return true;
  }

  bool end_array() { return add(close().values); }

  bool end_object() {
    Container closed = close();
    Json::object_t members;
    members.reserve(closed.keys.size());
    for (std::size_t i = 0; i < closed.keys.size(); ++i) {
      members.emplace_back(std::move(closed.keys[i]), std::move(closed.values[i]));
    }
    return add(std::move(members));
  }

  bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& error) {
    // It reads one past a number to find its end.
    consumed_ = std::min(consumed_, position);
    const std::string message = syntax_fault(error);
    fail(ErrorCode::parse_error,
         explain_syntax({text_, std::min(position - 1, text_.size()), !open_.empty(), message}));
  }

 private:
  struct Container {
    std::vector<std::string> keys;
    Json::array_t values;
  };

  bool open() {
    if (open_.size() >= max_depth_) {
      fail(ErrorCode::over_limit, fmt::format("the nesting is over {} levels deep", max_depth_));
    }
    open_.emplace_back();
    return true;
  }

  Container close() {
    Container closed = std::move(open_.back());
    open_.pop_back();
    return closed;
  }

  bool add(Json value) {
    if (++values_ > limits::kJsonValues) {
      fail(ErrorCode::over_limit, fmt::format("there are over {} values", limits::kJsonValues));
    }
    constexpr std::size_t kValuesBetweenInterruptions = 100'000;
    if (values_ % kValuesBetweenInterruptions == 0) interruption_point();
    if (open_.empty()) {
      root_ = std::move(value);
    } else {
      open_.back().values.push_back(std::move(value));
    }
    return true;
  }

  [[noreturn]] void fail(ErrorCode code, const std::string& fault) const {
    const std::string_view read = text_.substr(0, consumed_);
    const std::string_view before = read.substr(0, read.size() - (read.empty() ? 0 : 1));
    const std::string_view line = read.substr(before.rfind('\n') + 1);
    const auto column = std::ranges::count_if(line, [](char c) { return !continues_character(c); });
    const std::string_view shown = surroundings(text_, read.size() - line.size(), read.size());
    refuse(code, "{} at line {}, column {}: {}{}",
           code == ErrorCode::parse_error ? "invalid JSON" : "JSON over a limit",
           std::ranges::count(before, '\n') + 1, std::max<std::ptrdiff_t>(column, 1), fault,
           shown.empty() ? "" : ", near " + in_quotes(shown));
  }

  std::string_view text_;
  std::size_t max_depth_;
  std::size_t consumed_ = 0;
  std::size_t values_ = 0;
  std::vector<Container> open_;
  Json root_;
};

// An upper bound on the memory of parsing `text`. Every value but the first follows a comma or a bracket.
std::size_t most_tree_bytes(std::string_view text) {
  // A value in a list that has just doubled; a container's or a string's own allocations; a member's key.
  constexpr std::size_t kValueBytes = 48;
  constexpr std::size_t kHeapValueBytes = 64;
  constexpr std::size_t kKeyBytes = 32;
  // The parser holds a string as written and as read.
  constexpr std::size_t kTextCopies = 3;
  const auto count = [text](char c) {
    return std::min(static_cast<std::size_t>(std::ranges::count(text, c)), 2 * limits::kJsonValues);
  };
  const std::size_t containers = count('[') + count('{');
  const std::size_t values = std::min(1 + count(',') + containers, limits::kJsonValues);
  const std::size_t keys = std::min(count(':'), values);
  return kTextCopies * text.size() + kValueBytes * values +
         kHeapValueBytes * std::min(containers + count('"') / 2, values) + kKeyBytes * keys;
}

// Appends `value` with spaces after commas and colons, and gives up once `out` is longer than `limit`.
bool append_line(std::string& out, const Json& value, std::size_t limit) {
  if (value.is_string()) {
    // A long string is cut before it is escaped, and still overruns the limit.
    const auto& text = value.get_ref<const std::string&>();
    out += dump_json(text.substr(0, limit));
  } else if (!value.is_structured()) {
    out += dump_json(value);
  } else {
    out += value.is_object() ? '{' : '[';
    for (auto item = value.begin(); item != value.end(); ++item) {
      if (item != value.begin()) out += ", ";
      if (value.is_object()) out += dump_json(item.key().substr(0, limit)) + ": ";
      if (out.size() > limit || !append_line(out, *item, limit)) return false;
    }
    out += value.is_object() ? '}' : ']';
  }
  return out.size() <= limit;
}

void append_pretty(std::string& out, const Json& value, std::size_t indent) {
  if (!value.is_structured() || value.empty()) {
    out += dump_json(value);
    return;
  }
  if (std::string line;
      indent > 0 && append_line(line, value, kPrettyColumns - std::min(indent, kExcerptBytes))) {
    out += line;
    return;
  }
  out += value.is_object() ? '{' : '[';
  for (auto item = value.begin(); item != value.end(); ++item) {
    out += item == value.begin() ? "\n" : ",\n";
    out.append(indent + 2, ' ');
    if (value.is_object()) out += dump_json(item.key()) + ": ";
    append_pretty(out, *item, indent + 2);
  }
  out += '\n';
  out.append(indent, ' ');
  out += value.is_object() ? '}' : ']';
}

}  // namespace

Json parse_json(std::string_view text, std::size_t max_depth) {
  // A shorter text makes too small a tree to count, and must be read even when the server is full.
  constexpr std::size_t kLongTextBytes = 16U << 10U;
  if (text.size() > kLongTextBytes) reserve_memory(most_tree_bytes(text));
  return TreeBuilder(text, max_depth).build();
}

Json parse_json_file(std::string_view bytes) { return parse_json(strict_json_text(text_of_file(bytes))); }

bool has_null_member(const Json& value) {
  return value.is_structured() && std::ranges::any_of(value, [&](const Json& each) {
           return (each.is_null() && value.is_object()) || has_null_member(each);
         });
}

void erase_null_members(Json& value) {
  if (!value.is_structured()) return;
  for (auto each = value.begin(); each != value.end();) {
    erase_null_members(*each);
    each = each->is_null() && value.is_object() ? value.erase(each) : std::next(each);
  }
}

Json parse_own_json(std::string_view text) {
  Json value = Json::parse(text, nullptr, false);
  if (value.is_discarded()) value = nullptr;
  return value;
}

std::string dump_json(const Json& value) {
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string pretty_json(const Json& value) {
  std::string out;
  append_pretty(out, value, 0);
  return out;
}

std::string excerpt(const Json& value) {
  std::string line;
  if (append_line(line, value, kExcerptBytes)) return line;
  std::size_t end = kExcerptBytes;
  while (continues_character(line[end])) --end;
  return line.substr(0, end) + "...";
}

std::string in_quotes(std::string_view text) { return excerpt(text.substr(0, 2 * kExcerptBytes)); }

}  // namespace weft::commands
