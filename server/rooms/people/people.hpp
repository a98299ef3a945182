#pragma once

#include <map>
#include <memory>
#include <string_view>
#include <vector>

#include "rooms/people/classroom.hpp"
#include "rooms/people/client.hpp"

namespace weft::rooms {

// Everyone whom a room knows, and what each may do.
class People {
 public:
  // `saved` is from `save`, or empty for a new room. Refuses damaged data.
  People(BytesView saved, Bytes admin_key_hash);

  // Gives the client its id and its person.
  void admit(Client& client, const Identity& identity, Time now);
  // False if it is neither one of the room's keys nor the admin's.
  bool present_key(Client& client, std::string_view key);
  // What a key would give.
  Grants grants_of_key(std::string_view key) const;
  // Null if nobody with a token has that id.
  Person* find_remembered(PersonId id) const;
  // Those to whom a host has given a role, here or away, by id.
  std::vector<const Person*> with_assigned_roles() const;
  // HTTP callers without a token share one for each kind of key, and one more for their forbidden calls.
  RateLimiter& rate_limiter_of(Person& person) {
    return person.id == 0 ? shared_limiters_[{person.grants.admin, person.grants.by_key}]
                          : person.rate_limiter;
  }
  RateLimiter& refusal_limiter_of(Person& person) {
    return person.id == 0 ? shared_refusal_limiter_ : person.rate_limiter;
  }

  const Access& access() const { return access_; }
  Role role_of(const Person& person) const;
  // These two have the lesson's rules in them.
  AccessMode mode() const;
  Editing editing() const;

  void set_mode(AccessMode mode);
  void set_editing(Editing editing);
  void rename(Person& person, std::string name);
  // Takes back what the old keys gave.
  void set_keys(const Keys& keys);
  // The keys for this host to hand out, which hold from now on.
  GuestKeys guest_keys(Client& host);
  // A room under new ownership: nobody keeps anything.
  void start_over(AccessMode mode, const std::optional<Keys>& keys);
  // Call after changing a person.
  void mark_changed() { ++revision_; }

  // As a lesson. Never null.
  const std::shared_ptr<Classroom>& classroom() const { return classroom_; }
  // Lets the copies know of any change in who is host here, or in what editors may do.
  void publish_rules();

  // As a copy. Null in any other room, and in a copy whose lesson is gone.
  const CopyOrigin* origin() const { return lesson_rules_ && access_.origin ? &*access_.origin : nullptr; }
  bool hosts_lesson(const Person& person) const;
  void set_origin(std::optional<CopyOrigin> origin);
  void set_handed(const HandoutDigest& handed);
  // Null if the lesson is gone, which makes the copy's maker its host.
  void follow_rules(std::shared_ptr<const LessonRules> rules);
  // Remembers a person by their handle, if they have one, with that name and role.
  void add_maker(const Person& maker, Role role);

  // Rises with every change that `save` would show.
  std::uint64_t saved_revision() const { return revision_ + classroom_->revision(); }
  // And with every other that may change a role.
  std::uint64_t revision() const { return saved_revision() + rules_revision_; }
  Bytes save() const;

 private:
  std::shared_ptr<Person> make_person(Bytes handle);
  std::shared_ptr<Person> find_or_remember(const Bytes& handle);
  void forget_one();
  template <class Change>
  void change_all_grants(Change change);

  Access access_;
  Bytes admin_key_hash_;
  std::shared_ptr<Classroom> classroom_ = std::make_shared<Classroom>();
  std::optional<std::uint64_t> published_revision_;
  std::shared_ptr<const LessonRules> lesson_rules_;
  std::map<Bytes, std::shared_ptr<Person>> remembered_;
  // People without a token last as long as their client.
  std::vector<std::weak_ptr<Person>> anonymous_;
  std::map<std::pair<bool, Role>, RateLimiter> shared_limiters_;
  RateLimiter shared_refusal_limiter_;
  PersonId last_person_ = 0;
  ClientId last_client_id_ = 0;
  std::uint64_t revision_ = 0;
  std::uint64_t rules_revision_ = 0;
};

}  // namespace weft::rooms
