#include "rooms/people/people.hpp"

#include "commands/method.hpp"
#include "rooms/request.hpp"
#include "support/refusals.hpp"

namespace weft::rooms {
namespace {

using weft::testing::refuses;

Client admitted(People& people, const Identity& identity) {
  Client client;
  people.admit(client, identity, Clock::now());
  return client;
}

TEST(People, AFloodOfTokensCostsNobodyARoleOrTheirPlace) {
  People people("", "");
  const Keys keys = Keys::make();
  people.start_over(AccessMode::closed, keys);
  const PersonId stranger = admitted(people, {"stranger"}).person->id;
  const PersonId editor = admitted(people, {"editor", keys.guest.edit}).person->id;
  const Client present = admitted(people, {"present"});

  for (std::size_t n = 3; n < limits::kRememberedPeople; ++n) admitted(people, {std::to_string(n)});
  EXPECT_NE(people.find_remembered(stranger), nullptr);
  for (int n = 0; n < 10; ++n) admitted(people, {"more " + std::to_string(n)});
  EXPECT_EQ(people.find_remembered(stranger), nullptr);
  EXPECT_NE(people.find_remembered(present.person->id), nullptr);
  EXPECT_EQ(people.role_of(*people.find_remembered(editor)), Role::edit);
}

TEST(People, FollowingALessonsRulesChangesRolesAndNothingToStore) {
  People people("", "");
  const Client teacher = admitted(people, {"teacher"});
  const std::uint64_t revision = people.revision();
  const std::uint64_t saved_revision = people.saved_revision();
  const Bytes saved = people.save();

  people.follow_rules(std::make_shared<LessonRules>(LessonRules{.hosts = {teacher.person->handle}}));
  EXPECT_EQ(people.role_of(*teacher.person), Role::host);
  EXPECT_GT(people.revision(), revision);
  EXPECT_EQ(people.saved_revision(), saved_revision);
  EXPECT_EQ(people.save(), saved);
}

TEST(People, NoKeyOpensARoomThatHasNoKeys) {
  People people("", "");
  Client client = admitted(people, {});
  EXPECT_FALSE(people.present_key(client, ""));
  EXPECT_FALSE(client.person->grants.admin);
}

TEST(People, DamagedAccessIsRefusedAndNeverTakenForOpen) {
  People people("", "");
  people.start_over(AccessMode::closed, Keys::make());
  const Bytes saved = people.save();
  EXPECT_EQ(People(saved, "").access().mode, AccessMode::closed);
  for (std::size_t size = 1; size < saved.size(); ++size) {
    EXPECT_THAT([&] { return People(saved.substr(0, size), ""); },
                refuses(ErrorCode::invalid_params, "damaged"));
  }
}

TEST(RateLimiter, GivesABurstAndThenItsRate) {
  RateLimiter rate_limiter;
  const auto spend_all = [&](Time now) {
    int spent = 0;
    while (rate_limiter.try_acquire(10, now)) ++spent;
    return spent;
  };
  const Time start = Time() + std::chrono::hours(1);
  EXPECT_EQ(spend_all(start), 50);
  EXPECT_EQ(spend_all(start + std::chrono::seconds(1)), 10);
  EXPECT_EQ(spend_all(start + std::chrono::hours(1)), 50);
}

TEST(PendingAnswer, AFailedCommitRefusesOnlyTheEditsAndNoCallGoesUnanswered) {
  std::vector<Outcome> outcomes;
  {
    PendingAnswer answer(
        3, [&](std::vector<Outcome> given) { outcomes = std::move(given); }, nullptr);
    answer.set(0, "read");
    answer.set(1, "edit");
    answer.mark_edit(1, true, false);
    answer.store_failed({ErrorCode::unavailable, "unknown"});
  }
  EXPECT_EQ(std::get<std::string>(outcomes.at(0)), "read");
  EXPECT_STREQ(std::get<Refusal>(outcomes.at(1)).what(), "unknown");
  EXPECT_EQ(std::get<Refusal>(outcomes.at(2)).code(), ErrorCode::unavailable);
}

TEST(PendingAnswer, TakesResultsUpToItsSize) {
  PendingAnswer answer(
      2, [](const std::vector<Outcome>&) {}, nullptr);
  answer.set(0, std::string(limits::kReplyBytes - 1, ' '));
  answer.check_size();
  answer.set(1, " ");
  EXPECT_THAT([&] { answer.check_size(); }, refuses(ErrorCode::over_limit, "batch"));
}

}  // namespace
}  // namespace weft::rooms
