#include "core/near_name.hpp"

#include <algorithm>
#include <cctype>
#include <numeric>
#include <string>
#include <vector>

namespace weft {
namespace {

// From these lengths on, a name may have one typing error, or two. In shorter ones they make another word.
constexpr std::size_t kLettersForOneSlip = 3;
constexpr std::size_t kLettersForTwoSlips = 7;
// No name is longer, and the work grows with the length.
constexpr std::size_t kLongestComparedName = 512;

// So that windEnabled, Wind-Enabled and wind_enabled are the same.
std::string bare_letters(std::string_view name) {
  std::string letters;
  for (const char c : name) {
    if (c != '_' && c != '-' && c != ' ' && c != '.')
      letters += static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  }
  return letters;
}

// The optimal string alignment distance, in which swapping two neighbours is one edit.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> last = older;
  std::vector<std::size_t> row = older;
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 0; i < a.size(); ++i) {
    older.swap(last);
    last.swap(row);
    row[0] = i + 1;
    for (std::size_t j = 0; j < b.size(); ++j) {
      row[j + 1] = std::min({last[j + 1] + 1, row[j] + 1, last[j] + (a[i] == b[j] ? 0 : 1)});
      if (i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j])
        row[j + 1] = std::min(row[j + 1], older[j - 1] + 1);
    }
  }
  return row.back();
}

bool is_plural_of(const std::string& plural, const std::string& word) {
  if (plural == word + "s") return true;
  if (word.ends_with('y')) return plural == word.substr(0, word.size() - 1) + "ies";
  return word.find_last_of("hsx") == word.size() - 1 && plural == word + "es";
}

// How many slips lead from one to the other, if they are few enough for such names.
std::optional<std::size_t> count_slips(std::string_view given, std::string_view name) {
  // The group of a method is no likeness: object.move is as far from object.remove as move from remove.
  if (const std::size_t group = name.find('.') + 1; given.starts_with(name.substr(0, group))) {
    given.remove_prefix(group);
    name.remove_prefix(group);
  }
  const std::string a = bare_letters(given);
  const std::string b = bare_letters(name);
  const auto [shorter, longer] = std::minmax({a.size(), b.size()});
  if (shorter == 0) return std::nullopt;
  if (a == b) return 0;
  const bool is_swapped_pair = longer == 2 && std::ranges::is_permutation(a, b);
  if (is_swapped_pair || is_plural_of(a, b) || is_plural_of(b, a)) return 1;

  const std::size_t allowed =
      (shorter >= kLettersForOneSlip ? 1U : 0U) + (shorter >= kLettersForTwoSlips ? 1U : 0U);
  if (longer - shorter > allowed) return std::nullopt;
  const std::size_t slips = edit_distance(a, b);
  return slips <= allowed ? std::optional(slips) : std::nullopt;
}

}  // namespace

std::optional<std::string_view> near_name(std::string_view given, std::span<const std::string_view> known) {
  if (given.size() > kLongestComparedName) return std::nullopt;
  std::optional<std::string_view> nearest;
  std::size_t fewest = kLongestComparedName;
  for (const std::string_view name : known) {
    const std::size_t slips = count_slips(given, name).value_or(fewest);
    if (slips >= fewest) continue;
    nearest = name;
    fewest = slips;
  }
  return nearest;
}

}  // namespace weft
