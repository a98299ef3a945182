#include "core/archive.hpp"

#include <limits>

#include "support/refusals.hpp"

namespace weft {
namespace {

using testing::refuses;

struct OldRecord {
  std::uint16_t count = 0;
  WEFT_FIELDS(count)
};

struct NewRecord {
  std::uint16_t count = 0;
  double added_later = 2.5;
  WEFT_FIELDS(count, added_later)
};

struct Mixed {
  std::string text;
  std::vector<Vec2f> points;
  std::map<int, std::optional<double>> table;
  std::variant<bool, Rect> choice;

  WEFT_FIELDS(text, points, table, choice)
  friend bool operator==(const Mixed&, const Mixed&) = default;
};

Mixed mixed_sample() {
  return {std::string("a\0b", 3), {{1, 2}, {3, 4}}, {{1, 0.1}, {2, std::nullopt}}, Rect{{0, 1}, {2, 3}}};
}

TEST(Archive, ReadsBackWhatItWrote) { EXPECT_EQ(unpack<Mixed>(pack(mixed_sample())), mixed_sample()); }

TEST(Archive, KeepsItsLayout) {
  EXPECT_EQ(pack(std::vector<OldRecord>{{0x0102}}), Bytes("\1\0\0\0\1\2\1", 7));
}

TEST(Archive, GivesAnAppendedFieldItsDefault) {
  const auto record = unpack<NewRecord>(pack(OldRecord{7}));
  EXPECT_EQ(record.count, 7);
  EXPECT_EQ(record.added_later, 2.5);
}

TEST(Archive, RefusesDataFromALaterVersion) {
  EXPECT_THAT([] { unpack<OldRecord>(pack(NewRecord{})); },
              refuses(ErrorCode::invalid_params, "this version lacks"));
}

TEST(Archive, RefusesDataCutShortAnywhere) {
  const Bytes whole = pack(mixed_sample());
  for (std::size_t size = 0; size < whole.size(); ++size) {
    EXPECT_THAT([&] { unpack<Mixed>(whole.substr(0, size)); }, refuses(ErrorCode::invalid_params)) << size;
  }
}

TEST(Archive, RefusesAHugeCountBeforeAllocating) {
  EXPECT_THAT([] { unpack<std::vector<double>>("\xff\xff\xff\xff"); },
              refuses(ErrorCode::invalid_params, "longer than"));
}

TEST(Archive, RefusesNumbersThatAreNotFinite) {
  const Bytes packed = pack(std::vector<Vec2f>{{1, std::numeric_limits<float>::quiet_NaN()}});
  EXPECT_THAT([&] { unpack<std::vector<Vec2f>>(packed); }, refuses(ErrorCode::invalid_params, "not finite"));
}

TEST(Compression, RefusesDamageAndGrowthPastTheLimit) {
  const Bytes plain(1000, 'x');
  Bytes packed = compress(plain);
  EXPECT_EQ(decompress(packed, 1000), plain);
  EXPECT_THAT([&] { decompress(packed, 999); }, refuses(ErrorCode::over_limit));
  packed.back() ^= 1;
  EXPECT_THAT([&] { decompress(packed, 1000); }, refuses(ErrorCode::invalid_params, "damaged"));
}

}  // namespace
}  // namespace weft
