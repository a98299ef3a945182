#pragma once

#include <span>
#include <string>
#include <vector>

namespace weft::commands {

// A table of recorded numbers. NaN stands for no value.
struct Series {
  std::vector<std::string> columns;
  // Row after row.
  std::vector<double> cells;

  void add_row(std::span<const double> row) { cells.insert(cells.end(), row.begin(), row.end()); }

  // {columns, rows}
  std::string json_text() const;
  // RFC 4180. A name that a spreadsheet would run as a formula stays text.
  std::string csv() const;
};

}  // namespace weft::commands
