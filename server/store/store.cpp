#include "store/store.hpp"

#include <fmt/core.h>

#include "store/backends.hpp"

namespace weft::store {

Migrations missing_migrations(Migrations all, std::int64_t format) {
  if (format < 0 || format > std::ssize(all)) {
    throw Error(Error::Kind::refused,
                fmt::format("the store has format {}, and this version of Weft reads formats up to {}: "
                            "it was written by a newer version",
                            format, all.size()));
  }
  return all.subspan(static_cast<std::size_t>(format));
}

std::unique_ptr<Store> open(const std::string& location, const Options& options) {
  if (location.starts_with("postgres://") || location.starts_with("postgresql://")) {
    return open_postgres(location, options);
  }
  if (location == kInMemory) return open_in_memory();
  for (const std::string_view scheme : {"sqlite://", "sqlite:"}) {
    if (location.starts_with(scheme)) return open_sqlite(location.substr(scheme.size()), options);
  }
  // The location is not repeated, since a mistyped URL may hold a password.
  if (location.empty() || location.find("://") != std::string::npos) {
    throw Error(Error::Kind::refused, "a store must be a postgres:// URL, a directory or \"memory\"");
  }
  return open_sqlite(location, options);
}

}  // namespace weft::store
