// What every store must do, and then what is particular to SQLite.

#include <fstream>

#include "store/copy.hpp"
#include "store/fixtures.hpp"
#include "store/sqlite_connection.hpp"

namespace weft::store {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

class EveryStore : public ::testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (GetParam() == "postgres") {
      if (ScratchSchema::database() == nullptr) GTEST_SKIP() << kNoDatabase;
      location_ = schema_.emplace().url();
    }
    store_ = open(location_);
  }

  void set_format(int format) {
    if (schema_) {
      schema_->run("UPDATE weft_format SET format = " + std::to_string(format));
    } else {
      SqliteConnection(location_ + "/weft.db", false)
          .run_script("PRAGMA user_version = " + std::to_string(format));
    }
  }

  testing::ScratchFolder folder_;
  std::optional<ScratchSchema> schema_;
  std::string location_ = folder_.path();
  std::unique_ptr<Store> store_;
};

INSTANTIATE_TEST_SUITE_P(Stores, EveryStore, ::testing::Values("sqlite", "postgres"),
                         [](const auto& each) { return each.param; });

TEST_P(EveryStore, KeepsAnyBytesUnderAnyNameAcrossARestart) {
  Bytes all;
  for (int i = 0; i < 3'000'000; ++i) all += static_cast<char>(i);
  const std::string name = "save/'); DROP TABLE records; -- \"{é,\\}%";
  ASSERT_TRUE(commit_one(*store_, {claim_free(*store_, "a"), {}, {{name, all}, {"empty", ""}}}));

  store_.reset();
  store_ = open(location_);
  EXPECT_TRUE(store_->read("a") == (Records{{name, all}, {"empty", ""}}));
}

TEST_P(EveryStore, ListsOnlyRoomsWithRecords) {
  claim_free(*store_, "visited");
  const std::vector<Write> writes{{claim_free(*store_, "b"), {}, {{"x", "1"}, {"y", "2"}}},
                                  {claim_free(*store_, "a"), {}, {{"x", "3"}}}};
  EXPECT_EQ(store_->commit(writes).size(), 2);
  EXPECT_THAT(store_->rooms(), ElementsAre("a", "b"));
  EXPECT_THAT(store_->read("visited"), IsEmpty());
}

TEST_P(EveryStore, ErasesByPrefixAndByNameBeforeItWritesAndOnlyInThatRoom) {
  const Lease lease = claim_free(*store_, "a");
  commit_one(*store_, {lease, {}, {{"j_0", "0"}, {"j_1", "1"}, {"jx2", "2"}, {"gone", "3"}}});
  commit_one(*store_, {claim_free(*store_, "b"), {}, {{"j_1", "other"}, {"gone", "other"}}});

  const Write write{lease, "j_", {{"j_0", "new"}, {"gone", std::nullopt}, {"never", std::nullopt}}};
  for (int attempt = 0; attempt < 2; ++attempt) {
    ASSERT_TRUE(commit_one(*store_, write));
    EXPECT_EQ(store_->read("a"), (Records{{"j_0", "new"}, {"jx2", "2"}}));
  }
  EXPECT_EQ(store_->read("b").size(), 2);
}

TEST_P(EveryStore, LeavesOutOnlyTheWriteWhoseLeaseIsLost) {
  const Lease old = claim_free(*store_, "a");
  const Lease current = claim_free(*store_, "a");
  const Lease other = claim_free(*store_, "b");
  EXPECT_GT(current.epoch, old.epoch);
  commit_one(*store_, {current, {}, {{"x", "current"}}});

  const std::vector<Write> writes{{old, "", {{"y", "stale"}}}, {other, {}, {{"x", "fine"}}}};
  EXPECT_THAT(store_->commit(writes), ElementsAre(other.epoch));
  EXPECT_EQ(store_->read("a"), (Records{{"x", "current"}}));
  EXPECT_EQ(store_->read("b"), (Records{{"x", "fine"}}));
}

TEST_P(EveryStore, RenewsAndReleasesOnlyTheCurrentLease) {
  const std::vector leases{claim_free(*store_, "a"), claim_free(*store_, "a")};
  store_->release({leases.data(), 1});
  EXPECT_THAT(store_->renew(leases).held, ElementsAre(leases[1].epoch));

  store_->release(leases);
  EXPECT_THAT(store_->renew(leases).held, IsEmpty());
  EXPECT_THAT(store_->renew({}).held, IsEmpty());
  EXPECT_FALSE(commit_one(*store_, {leases[1], {}, {{"x", "late"}}}));
}

TEST_P(EveryStore, RefusesANewerFormat) {
  store_.reset();
  set_format(2);
  EXPECT_THAT([&] { open(location_); }, fails_with("has format 2"));
}

TEST_P(EveryStore, IsBackedUpWhileInUseAndRestoredOnlyOnRequest) {
  const Lease lease = claim_free(*store_, "a");
  commit_one(*store_, {lease, {}, {{"x", "1"}}});
  const auto backup = open(kInMemory);
  EXPECT_EQ(copy_room(*open(location_, {.read_only = true}), *backup, "a", false), CopyOutcome::copied);

  commit_one(*store_, {lease, {}, {{"x", "2"}, {"y", "3"}}});
  EXPECT_EQ(copy_room(*backup, *store_, "a", false), CopyOutcome::already_there);
  EXPECT_EQ(store_->read("a").size(), 2);
  EXPECT_EQ(copy_room(*backup, *store_, "a", true), CopyOutcome::copied);
  EXPECT_EQ(store_->read("a"), (Records{{"x", "1"}}));
}

TEST(Sqlite, AllowsOneServerADirectory) {
  const testing::ScratchFolder folder;
  auto first = open(folder.path() + "/made/on/demand");
  const auto open_second = [&] { open("sqlite:" + folder.path() + "/made/on/demand"); };
  EXPECT_THAT(open_second, fails_with("in use by another Weft server"));
  first.reset();
  EXPECT_NO_THROW(open_second());
}

TEST(Sqlite, LeavesAFileThatIsNoDatabaseAlone) {
  const testing::ScratchFolder folder;
  const std::string file = folder.path() + "/weft.db";
  std::ofstream(file) << std::string(5000, 'x');
  EXPECT_THAT([&] { open(folder.path()); }, fails_with("not a database"));
  EXPECT_EQ(std::filesystem::file_size(file), 5000);
}

TEST(Sqlite, CreatesNothingForABackup) {
  const testing::ScratchFolder folder;
  EXPECT_THAT([&] { open(folder.path(), {.read_only = true}); }, fails_with("No such file"));
  EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(StoreLocation, IsNeverQuotedWhenItMayHoldAPassword) {
  for (const char* location : {"mysql://me:hunter2@localhost/db", "postgres://me:hunter2@[oops/db"}) {
    EXPECT_THAT([&] { open(location); },
                ::testing::AllOf(fails_with("postgres://"), Not(fails_with("hunter2"))));
  }
}

}  // namespace
}  // namespace weft::store
