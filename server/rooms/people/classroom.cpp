#include "rooms/people/classroom.hpp"

#include <algorithm>

#include "core/refusal.hpp"
#include "rooms/limits/classes.hpp"
#include "rooms/people/secrets.hpp"

namespace weft::rooms {

ClassRecord Classroom::record() const {
  const std::scoped_lock lock(mutex_);
  return record_;
}

std::string Classroom::id() const {
  const std::scoped_lock lock(mutex_);
  return record_.id;
}

bool Classroom::has_copies() const {
  const std::scoped_lock lock(mutex_);
  return !record_.copies.empty();
}

std::shared_ptr<const LessonRules> Classroom::rules() const {
  const std::scoped_lock lock(mutex_);
  return rules_;
}

void Classroom::set_rules(LessonRules rules) {
  const std::scoped_lock lock(mutex_);
  rules.shared = record_.shared;
  if (rules != *rules_) rules_ = std::make_shared<LessonRules>(std::move(rules));
}

void Classroom::set_shared(bool shared) {
  const std::scoped_lock lock(mutex_);
  record_.shared = shared;
  ++revision_;
}

void Classroom::add(ListedCopy copy) {
  const std::scoped_lock lock(mutex_);
  if (record_.copies.size() >= limits::kCopies) {
    refuse(ErrorCode::over_limit, "this lesson has {} copies, which is its limit; its host can delete some",
           limits::kCopies);
  }
  if (record_.id.empty()) record_.id = new_key();
  copy.state = ListedCopy::State::being_made;
  record_.copies.push_back(std::move(copy));
  ++revision_;
}

void Classroom::update(const ListedCopy& copy) {
  const std::scoped_lock lock(mutex_);
  const auto listed = std::ranges::find(record_.copies, copy.room, &ListedCopy::room);
  const bool is_new = listed == record_.copies.end();
  if (is_new || listed->name != copy.name) ++revision_;
  (is_new ? record_.copies.emplace_back() : *listed) = copy;
}

void Classroom::remove(const std::string& room) {
  const std::scoped_lock lock(mutex_);
  revision_ += std::erase_if(record_.copies, [&](const ListedCopy& copy) { return copy.room == room; });
}

void Classroom::remove(const std::string& room, ListedCopy::State state) {
  const std::scoped_lock lock(mutex_);
  revision_ += std::erase_if(
      record_.copies, [&](const ListedCopy& copy) { return copy.room == room && copy.state == state; });
}

}  // namespace weft::rooms
