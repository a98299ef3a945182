#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <filesystem>
#include <mutex>

#include "store/backends.hpp"
#include "store/sqlite_connection.hpp"

namespace weft::store {
namespace {

constexpr std::array kSqliteMigrations{
    "CREATE TABLE records (room TEXT NOT NULL, name TEXT NOT NULL, data BLOB NOT NULL, PRIMARY KEY (room, "
    "name))",
};

// Keeps other servers out of a data directory. The kernel lets go of it however the process ends.
class DirectoryLock {
 public:
  explicit DirectoryLock(const std::filesystem::path& directory)
      : file_(::open((directory / "weft.lock").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR)) {
    if (file_ < 0) throw std::system_error(errno, std::generic_category());
    if (flock(file_, LOCK_EX | LOCK_NB) == 0) return;
    const int cause = errno;
    close(file_);
    if (cause != EWOULDBLOCK) throw std::system_error(cause, std::generic_category());
    throw Error(Error::Kind::refused, "it is in use by another Weft server; stop that one or choose another");
  }
  DirectoryLock(const DirectoryLock&) = delete;
  DirectoryLock& operator=(const DirectoryLock&) = delete;
  ~DirectoryLock() { close(file_); }

 private:
  int file_;
};

// With one server to a directory, leases live in memory and never run out.
class SqliteStore final : public Store {
 public:
  SqliteStore(std::unique_ptr<DirectoryLock> lock, const std::string& file, bool read_only)
      : lock_(std::move(lock)), connection_(file, read_only) {
    const std::int64_t format = std::stoll(connection_.run("PRAGMA user_version").at(0).at(0));
    const Migrations missing = missing_migrations(kSqliteMigrations, format);
    if (read_only) return;

    // FULL, so that an acknowledged edit outlives a power cut too.
    connection_.run_script(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA journal_size_limit = 16777216");
    if (missing.empty()) return;
    connection_.in_transaction([&] {
      for (const char* migration : missing) connection_.run_script(migration);
      connection_.run_script(fmt::format("PRAGMA user_version = {}", kSqliteMigrations.size()));
    });
  }

  std::variant<Lease, Owner> claim(const std::string& room) override {
    const std::scoped_lock lock(mutex_);
    return Lease{room, epochs_[room] = ++last_epoch_};
  }

  Renewal renew(std::span<const Lease> leases) override {
    const std::scoped_lock lock(mutex_);
    Renewal renewal;
    for (const Lease& lease : leases) {
      if (holds(lease)) renewal.held.insert(lease.epoch);
    }
    return renewal;
  }

  void release(std::span<const Lease> leases) override {
    const std::scoped_lock lock(mutex_);
    for (const Lease& lease : leases) {
      if (holds(lease)) epochs_.erase(lease.room);
    }
  }

  bool shared() const override { return false; }

  std::vector<std::string> rooms() override {
    const std::scoped_lock lock(mutex_);
    std::vector<std::string> names;
    for (auto& row : connection_.run("SELECT DISTINCT room FROM records ORDER BY room")) {
      names.push_back(std::move(row[0]));
    }
    return names;
  }

  Records read(const std::string& room) override {
    const std::scoped_lock lock(mutex_);
    Records records;
    for (auto& row : connection_.run("SELECT name, data FROM records WHERE room = ?", {room})) {
      records.emplace(std::move(row[0]), std::move(row[1]));
    }
    return records;
  }

  Held commit(std::span<const Write> writes) override {
    const std::scoped_lock lock(mutex_);
    Held held;
    connection_.in_transaction([&] {
      for (const Write& write : writes) {
        if (!holds(write.lease)) continue;
        apply(write);
        held.insert(write.lease.epoch);
      }
    });
    return held;
  }

 private:
  bool holds(const Lease& lease) const {
    const auto found = epochs_.find(lease.room);
    return found != epochs_.end() && found->second == lease.epoch;
  }

  void apply(const Write& write) {
    const std::string& room = write.lease.room;
    if (write.erase_prefix) {
      connection_.run("DELETE FROM records WHERE room = ?1 AND substr(name, 1, length(?2)) = ?2",
                      {room, *write.erase_prefix});
    }
    for (const auto& [name, data] : write.records) {
      if (data) {
        connection_.run("REPLACE INTO records VALUES (?, ?, ?)", {room, name, SqliteConnection::Blob{*data}});
      } else {
        connection_.run("DELETE FROM records WHERE room = ? AND name = ?", {room, name});
      }
    }
  }

  std::unique_ptr<DirectoryLock> lock_;
  std::mutex mutex_;
  SqliteConnection connection_;
  std::map<std::string, std::uint64_t> epochs_;
  std::uint64_t last_epoch_ = 0;
};

std::unique_ptr<DirectoryLock> make_and_lock(const std::filesystem::path& directory) {
  // Private rooms are in it.
  if (std::filesystem::create_directories(directory)) {
    std::filesystem::permissions(directory, std::filesystem::perms::owner_all);
  }
  return std::make_unique<DirectoryLock>(directory);
}

}  // namespace

std::unique_ptr<Store> open_sqlite(const std::string& directory, const Options& options) {
  const auto explained = [&](Error::Kind kind, const std::string& cause) {
    return Error(kind, fmt::format("cannot use the data directory {}: {}", directory, cause));
  };
  try {
    const auto path = std::filesystem::absolute(directory);
    return std::make_unique<SqliteStore>(options.read_only ? nullptr : make_and_lock(path), path / "weft.db",
                                         options.read_only);
  } catch (const Error& error) {
    throw explained(error.kind(), error.what());
  } catch (const std::system_error& error) {
    throw explained(Error::Kind::refused, error.code().message());
  }
}

std::unique_ptr<Store> open_in_memory() { return std::make_unique<SqliteStore>(nullptr, ":memory:", false); }

}  // namespace weft::store
