#include "rooms/people/people.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "commands/method.hpp"
#include "core/archive.hpp"
#include "rooms/people/secrets.hpp"

namespace weft::rooms {
namespace {

constexpr std::array<std::string_view, 10> kPersonColors{"#ff6b6b", "#4dabf7", "#51cf66", "#fcc419",
                                                         "#cc5de8", "#ff922b", "#22b8cf", "#f06595",
                                                         "#94d82d", "#748ffc"};

struct SavedPeople {
  Access access;
  std::vector<Person> people;
  ClassRecord copies;

  WEFT_FIELDS(access, people, copies)
};

std::string guest_name(PersonId id) { return fmt::format("Guest {}", id); }

std::string guest_color(PersonId id) { return std::string(kPersonColors.at(id % kPersonColors.size())); }

bool is_plain_guest(const Person& person) {
  return person.grants.by_key == Role::none && !person.grants.by_host &&
         person.name == guest_name(person.id) && person.color == guest_color(person.id);
}

}  // namespace

People::People(BytesView saved, Bytes admin_key_hash) : admin_key_hash_(std::move(admin_key_hash)) {
  if (saved.empty()) return;
  auto loaded = unpack<SavedPeople>(saved);
  Reader::require(loaded.access.mode <= AccessMode::closed && loaded.access.editing <= Editing::play,
                  "the room's access is unknown");
  classroom_ = std::make_shared<Classroom>(std::move(loaded.copies));
  access_ = std::move(loaded.access);
  for (Person& person : loaded.people) {
    const Role highest = std::max(person.grants.by_key, person.grants.by_host.value_or(Role::none));
    Reader::require(highest <= Role::host && person.id > 0, "a person's role or number is impossible");
    person.has_token = true;
    last_person_ = std::max(last_person_, person.id);
    remembered_.emplace(person.handle, std::make_shared<Person>(person));
  }
  publish_rules();
}

void People::admit(Client& client, const Identity& identity, Time now) {
  client.id = ++last_client_id_;
  if (!identity.token.empty()) {
    client.person = find_or_remember(hash_secret(identity.token));
  } else {
    client.person = client.over_http ? std::make_shared<Person>(Person{.handle = "http", .name = "Script"})
                                     : make_person(fmt::format("socket {}", client.id));
    if (anonymous_.size() == anonymous_.capacity()) {
      std::erase_if(anonymous_, [](const auto& person) { return person.expired(); });
    }
    anonymous_.push_back(client.person);
  }
  client.person->last_seen = now;
  client.secret = client.token = identity.token;
  client.wrong_key = !identity.key.empty() && !present_key(client, identity.key);
}

Grants People::grants_of_key(std::string_view key) const {
  const Bytes hash = hash_secret(key);
  const bool is_of_lesson = lesson_rules_ && same_hash(hash, lesson_rules_->host_hash);
  // A copy's only hosts are its lesson's.
  const Role role = std::min(access_.role_of_key(hash), lesson_rules_ ? Role::edit : Role::host);
  return {.by_key = role,
          .key_is_further = role != Role::none && !access_.is_first_key(hash),
          .admin = same_hash(hash, admin_key_hash_),
          .lesson_key_hash = is_of_lesson ? hash : Bytes()};
}

bool People::present_key(Client& client, std::string_view key) {
  const Grants shown = grants_of_key(key);
  if (shown == Grants{}) return false;
  if (shown.by_key == Role::host || !shown.lesson_key_hash.empty()) client.secret = key;

  // A token keeps the best that it has shown, or a host who tried the view link would stop being the host.
  Person& person = *client.person;
  Grants grants = person.grants;
  grants.admin = shown.admin || (person.has_token && grants.admin);
  if (!person.has_token || shown.by_key >= grants.by_key) {
    grants.by_key = shown.by_key;
    grants.key_is_further = shown.key_is_further;
  }
  if (!person.has_token || !shown.lesson_key_hash.empty()) grants.lesson_key_hash = shown.lesson_key_hash;
  if (grants != person.grants && person.id != 0) mark_changed();
  person.grants = grants;
  return true;
}

Person* People::find_remembered(PersonId id) const {
  const auto found = std::ranges::find(remembered_, id, [](const auto& entry) { return entry.second->id; });
  return found == remembered_.end() ? nullptr : found->second.get();
}

std::vector<const Person*> People::with_assigned_roles() const {
  std::vector<const Person*> found;
  for (const auto& [handle, person] : remembered_) {
    if (person->grants.by_host) found.push_back(person.get());
  }
  for (const auto& anonymous : anonymous_) {
    if (const auto person = anonymous.lock(); person && person->grants.by_host) found.push_back(person.get());
  }
  std::ranges::sort(found, {}, &Person::id);
  return found;
}

template <class Change>
void People::change_all_grants(Change change) {
  for (const auto& [handle, person] : remembered_) change(person->grants);
  for (const auto& anonymous : anonymous_) {
    if (const auto person = anonymous.lock()) change(person->grants);
  }
  mark_changed();
}

Role People::role_of(const Person& person) const {
  const bool inherits_copy = !lesson_rules_ && access_.origin && access_.origin->maker == person.handle &&
                             person.grants.by_host >= Role::edit;
  if (inherits_copy || hosts_lesson(person)) return Role::host;
  const Role role = access_.role_of(person.grants);
  return mode() == AccessMode::closed || person.grants.by_host ? role : std::max(role, Role::view);
}

AccessMode People::mode() const {
  return lesson_rules_ && lesson_rules_->shared ? std::min(access_.mode, AccessMode::watch) : access_.mode;
}

Editing People::editing() const {
  return access_.editing.value_or(lesson_rules_ ? lesson_rules_->editing : Editing::all);
}

void People::set_editing(Editing editing) {
  access_.editing = editing;
  mark_changed();
}

void People::rename(Person& person, std::string name) {
  std::optional<CopyOrigin>& origin = access_.origin;
  if (origin && !origin->name_was_given && origin->maker == person.handle) origin->name = name;
  person.name = std::move(name);
  mark_changed();
}

void People::set_mode(AccessMode mode) {
  access_.mode = mode;
  mark_changed();
}

void People::set_keys(const Keys& keys) {
  access_.set_keys(keys);
  change_all_grants([](Grants& grants) { grants.by_key = Role::none; });
}

GuestKeys People::guest_keys(Client& host) {
  if (!access_.has_host()) refuse(ErrorCode::not_found, "this room has no keys; room.create makes them");
  if (host.secret.empty()) host.secret = new_key();
  GuestKeys keys = GuestKeys::derive(host.secret, access_.host_hash);
  if (access_.add_keys(keys)) mark_changed();
  return keys;
}

void People::start_over(AccessMode mode, const std::optional<Keys>& keys) {
  // A lesson that only gets a new host goes on ruling its copies as it did.
  access_ = {.mode = mode, .editing = classroom_->has_copies() ? access_.editing : std::nullopt};
  if (keys) access_.set_keys(*keys);
  change_all_grants([](Grants& grants) { grants = {.admin = grants.admin}; });
}

void People::publish_rules() {
  const std::uint64_t now = revision();
  if (std::exchange(published_revision_, now) == now || classroom_->id().empty()) return;
  LessonRules rules{.host_hash = access_.host_hash, .editing = editing()};
  for (const auto& [handle, person] : remembered_) {
    if (role_of(*person) == Role::host) rules.hosts.insert(handle);
  }
  classroom_->set_rules(std::move(rules));
}

bool People::hosts_lesson(const Person& person) const {
  return lesson_rules_ && (lesson_rules_->hosts.contains(person.handle) ||
                           same_hash(person.grants.lesson_key_hash, lesson_rules_->host_hash));
}

void People::set_origin(std::optional<CopyOrigin> origin) {
  access_.origin = std::move(origin);
  mark_changed();
}

void People::set_handed(const HandoutDigest& handed) {
  if (access_.origin) access_.origin->handed = handed;
  mark_changed();
}

void People::follow_rules(std::shared_ptr<const LessonRules> rules) {
  if (rules == lesson_rules_) return;
  lesson_rules_ = std::move(rules);
  ++rules_revision_;
  if (!lesson_rules_ || !access_.origin || access_.origin->lesson_host_hash == lesson_rules_->host_hash)
    return;
  access_.origin->lesson_host_hash = lesson_rules_->host_hash;
  access_.further.clear();
  change_all_grants([](Grants& grants) {
    if (grants.key_is_further) grants.by_key = Role::none;
  });
}

void People::add_maker(const Person& maker, Role role) {
  if (maker.handle.empty()) return;
  Person& person = *find_or_remember(maker.handle);
  person.name = maker.name;
  person.grants.by_host = role;
  mark_changed();
}

Bytes People::save() const {
  SavedPeople saved{.access = access_, .copies = classroom_->record()};
  for (const auto& [handle, person] : remembered_) {
    if (!is_plain_guest(*person)) saved.people.push_back(*person);
  }
  return pack(saved);
}

std::shared_ptr<Person> People::make_person(Bytes handle) {
  const PersonId id = ++last_person_;
  return std::make_shared<Person>(
      Person{.handle = std::move(handle), .id = id, .name = guest_name(id), .color = guest_color(id)});
}

std::shared_ptr<Person> People::find_or_remember(const Bytes& handle) {
  if (const auto known = remembered_.find(handle); known != remembered_.end()) return known->second;
  if (remembered_.size() >= limits::kRememberedPeople) forget_one();
  auto person = make_person(handle);
  person->has_token = true;
  return remembered_[handle] = person;
}

// Whoever has least to lose goes first, so that a flood of new tokens costs nobody a role.
void People::forget_one() {
  const auto is_here = [](const std::shared_ptr<Person>& person) { return person.use_count() > 1; };
  const auto least = std::ranges::min_element(remembered_, {}, [&](const auto& entry) {
    const Person& person = *entry.second;
    return std::tuple(person.grants.by_host.has_value(), person.grants.by_key, is_here(entry.second),
                      person.last_seen);
  });
  if (!is_here(least->second)) remembered_.erase(least);
}

}  // namespace weft::rooms
