#include "commands/series.hpp"

#include <nlohmann/json.hpp>

#include "commands/object_text.hpp"

namespace weft::commands {
namespace {

// Spreadsheets in many languages split at a semicolon or a tab too, so a formula may start after any of them.
std::string csv_name(std::string_view name) {
  constexpr std::string_view kFormulaStarts = "=+-@";
  constexpr std::string_view kBreaks = ",;\t\r\n";
  std::string cell;
  bool at_start = true;
  for (const char c : name) {
    const bool control_first = cell.empty() && (c == '\t' || c == '\r');
    if (control_first || (at_start && kFormulaStarts.find(c) != std::string_view::npos)) cell += '\'';
    at_start = kBreaks.find(c) != std::string_view::npos || (at_start && (c == ' ' || c == '"'));
    cell.append(c == '"' ? 2 : 1, c);
  }
  return cell.find_first_of(",;\t\r\n\"") == std::string::npos ? cell : '"' + cell + '"';
}

}  // namespace

std::string Series::json_text() const {
  std::string text = R"({"columns":)" + dump_json(columns) + R"(,"rows":[)";
  for (std::size_t start = 0; start < cells.size(); start += columns.size()) {
    text += start == 0 ? "[" : ",[";
    append_numbers(text, std::span(cells).subspan(start, columns.size()));
    text += ']';
  }
  text += "]}";
  return text;
}

std::string Series::csv() const {
  std::string text;
  for (const std::string& name : columns) text += (text.empty() ? "" : ",") + csv_name(name);
  text += "\r\n";
  for (std::size_t start = 0; start < cells.size(); start += columns.size()) {
    append_numbers(text, std::span(cells).subspan(start, columns.size()), "");
    text += "\r\n";
  }
  return text;
}

}  // namespace weft::commands
