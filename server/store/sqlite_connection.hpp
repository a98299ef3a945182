#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "core/bytes.hpp"

struct sqlite3;

namespace weft::store {

// Throws a store::Error when a call fails. One thread at a time.
class SqliteConnection {
 public:
  struct Blob {
    BytesView bytes;
  };
  using Parameter = std::variant<std::string_view, Blob>;
  using Row = std::vector<Bytes>;

  SqliteConnection(const std::string& file, bool read_only);

  // Any number of statements, without parameters.
  void run_script(const std::string& sql);
  std::vector<Row> run(const char* sql, std::initializer_list<Parameter> parameters = {});
  void in_transaction(const std::function<void()>& work);

 private:
  void check(int result) const;

  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database_;
};

}  // namespace weft::store
