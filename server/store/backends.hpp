#pragma once

#include <cstddef>
#include <span>

#include "store/store.hpp"

namespace weft::store {

std::unique_ptr<Store> open_sqlite(const std::string& directory, const Options& options);
std::unique_ptr<Store> open_in_memory();
std::unique_ptr<Store> open_postgres(const std::string& url, const Options& options);

// A store's format is the number of migrations that it has had. To change the tables, append one.
using Migrations = std::span<const char* const>;

// The migrations that a store of this format has yet to get. Refuses a newer format.
Migrations missing_migrations(Migrations all, std::int64_t format);

}  // namespace weft::store
