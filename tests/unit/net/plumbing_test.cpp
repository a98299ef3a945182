#include <gmock/gmock.h>

#include "net/outbox.hpp"
#include "net/rpc.hpp"
#include "net/url.hpp"
#include "rooms/limits/server.hpp"

namespace weft::net {
namespace {

using ::testing::ElementsAre;

std::vector<Bytes> sent_from(Outbox& outbox) {
  std::vector<Bytes> sent;
  for (; !outbox.empty(); outbox.pop()) sent.push_back(**outbox.front().bytes.begin());
  return sent;
}

class OutboxTest : public ::testing::Test {
 protected:
  void deliver(Outbox::ReplyNumber number, const SharedBytes& text) {
    unread.replace(0, text->size());
    outbox.deliver_reply(number, text);
  }

  std::shared_ptr<Quota> quota = std::make_shared<Quota>(Quota::Rules{});
  Quota::Share unread{quota};
  Outbox outbox{unread};
};

TEST_F(OutboxTest, RepliesKeepTheirOrderWhileMotionAndSnapshotsGoPast) {
  const Outbox::ReplyNumber edit = outbox.expect_reply(true);
  const Outbox::ReplyNumber notification = outbox.expect_reply(true);
  const Outbox::ReplyNumber read = outbox.expect_reply(true);
  deliver(read, share("read"));
  deliver(notification, share(""));
  deliver(outbox.expect_reply(false), share("drag"));
  outbox.add_snapshot(share("frame"));
  EXPECT_THAT(sent_from(outbox), ElementsAre("drag", "frame"));
  EXPECT_EQ(outbox.in_flight(), 3U);

  deliver(edit, share("edit"));
  EXPECT_THAT(sent_from(outbox), ElementsAre("edit", "read"));
  EXPECT_EQ(outbox.in_flight(), 0U);
}

TEST_F(OutboxTest, ShortMessagesShareAWriteWithTheNextOne) {
  const SharedBytes longest_of_two_length_bytes = share(Bytes(65'535, 'c'));
  outbox.add_snapshot(share(Bytes(125, 'a')));
  outbox.add_notification(share(Bytes(126, 'b')));
  outbox.add_snapshot(longest_of_two_length_bytes);
  outbox.add_snapshot(share(Bytes(65'536, 'd')));

  const Outbox::Frames first = outbox.front_frames();
  EXPECT_EQ(first.count, 3U);
  EXPECT_EQ(first.bytes, 125U + 126 + 65'535);
  EXPECT_EQ(first.head,
            "\x82\x7d" + Bytes(125, 'a') + Bytes("\x81\x7e\0\x7e", 4) + Bytes(126, 'b') + "\x82\x7e\xff\xff");
  EXPECT_EQ(*first.tail->begin(), longest_of_two_length_bytes);

  for (std::size_t i = 0; i < first.count; ++i) outbox.pop();
  EXPECT_EQ(outbox.front_frames().head, Bytes("\x82\x7f\0\0\0\0\0\x01\0\0", 10));
}

TEST_F(OutboxTest, OverflowsPastItsLimitsAndNotAtThem) {
  const SharedBytes mebibyte = share(Bytes(1U << 20U, ' '));
  for (std::size_t n = 0; n < limits::kUnreadNotificationBytes >> 20U; ++n) outbox.add_notification(mebibyte);
  for (std::size_t n = 0; n < limits::kUnreadReplyBytes >> 20U; ++n) {
    deliver(outbox.expect_reply(true), mebibyte);
  }
  EXPECT_FALSE(outbox.overflows());
  outbox.add_notification(share("x"));
  EXPECT_TRUE(outbox.overflows());
  outbox.pop();
  EXPECT_FALSE(outbox.overflows());
  deliver(outbox.expect_reply(true), share("x"));
  EXPECT_TRUE(outbox.overflows());
}

TEST_F(OutboxTest, ASharedSnapshotIsChargedOnce) {
  constexpr std::size_t kSize = 1'000'000;
  Quota::Share other_unread(quota);
  Outbox other(other_unread);
  SharedBytes snapshot = share(Bytes(kSize, ' '));
  outbox.add_snapshot(snapshot);
  other.add_snapshot(std::move(snapshot));
  EXPECT_NEAR(quota->used(), kSize, 1000);

  other.pop();
  outbox.recharge();
  EXPECT_NEAR(unread.amount(), kSize, 1000);
  outbox.expect_reply(true);
  deliver(outbox.expect_reply(true), share("held back"));
  outbox.clear();
  EXPECT_EQ(quota->used(), 0U);
}

TEST(Acknowledgement, OnlyTheUsualSpellingIsReadWithoutTheParser) {
  const std::string start = R"({"jsonrpc":"2.0","method":"stream.ack","params":{"received":)";
  EXPECT_EQ(usual_acknowledgement(start + "120}}"), 120U);
  for (const char* rest :
       {"", "}}", "12}", "12}}x", "012}}", "-1}}", "1.5}}", "99999999999999999999}}", R"(1},"id":1})"})
    EXPECT_EQ(usual_acknowledgement(start + rest), std::nullopt) << rest;
}

TEST(Pieces, JoinsShortTextsAndCopiesNoLongOne) {
  Bytes result(100'000, 'x');
  const char* const place = result.data();
  Pieces text;
  text.append("[");
  text.take("1,");
  text.take(std::move(result));
  text.append("]");
  const std::vector<SharedBytes> pieces(text.begin(), text.end());
  ASSERT_EQ(pieces.size(), 3U);
  EXPECT_EQ(*pieces[0] + *pieces[2], "[1,]");
  EXPECT_EQ(static_cast<const void*>(pieces[1]->data()), place);
  EXPECT_EQ(text.size(), 100'004U);
}

TEST(Url, IsNormalised) {
  EXPECT_EQ(Url::parse("HTTPS://Example.org/Physics").value_or(Url{}).text(), "https://example.org/Physics/");
  EXPECT_EQ(Url::parse("http://[::1]:080").value_or(Url{}).text(), "http://[::1]:80/");
}

TEST(Url, TakesWhatBrowsersTake) {
  for (const char* text : {"http://10.0.0.5.nip.io:8080/", "https://my_host/física/[a]|100%/"}) {
    EXPECT_EQ(Url::parse(text).value_or(Url{}).text(), text);
  }
}

TEST(Authority, SplitsAServersOwnAddressAsItIs) {
  const Authority own = Authority::split("[fe80::1%enP2s0]:8080").value_or(Authority{});
  EXPECT_EQ(own.bare_host(), "fe80::1%enP2s0");
  EXPECT_EQ(own.port, "8080");
  EXPECT_FALSE(Authority::parse(own.text()));
}

TEST(Target, KeepsItsPartsAsTheyWereSent) {
  const Target target = Target::parse("/r/a|b/%41?x[]={^}?%");
  EXPECT_EQ(target.path, "/r/a|b/%41");
  EXPECT_EQ(target.query, "x[]={^}?%");
}

TEST(Url, RefusesWhatIsAmbiguous) {
  for (const char* text :
       {"", "http", "example.org", "ftp://a", "http://", "http://a@b", "http://a:", "http://a:65536",
        "http://a:99999", "http://::1", "http://[a]", "http://a/?b", "http://a/\r\nb"}) {
    EXPECT_FALSE(Url::parse(text)) << text;
  }
}

TEST(Url, FindsAndDecodesAQueryParameter) {
  EXPECT_EQ(query_parameter("clients=1&client=a%2Fb%zz%4&client=2", "client"), "a/b%zz%4");
  EXPECT_EQ(query_parameter("client=%41", "client"), "A");
  EXPECT_EQ(query_parameter("a[]=1&client=[|]{^}+=é#", "client"), "[|]{^}+=é#");
  EXPECT_EQ(query_parameter("client=" + percent_encoded("a&b %41"), "client"), "a&b %41");
  EXPECT_EQ(query_parameter("client&&", "client"), "");
}

}  // namespace
}  // namespace weft::net
