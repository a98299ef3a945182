#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "rooms/people/access.hpp"

namespace weft::rooms {

// What of a lesson's access holds in its copies.
struct LessonRules {
  Bytes host_hash;
  // The handles of the tokens that are hosts there.
  std::set<Bytes> hosts;
  Editing editing = Editing::all;
  bool shared = false;

  friend bool operator==(const LessonRules&, const LessonRules&) = default;
};

struct ListedCopy {
  std::string room;
  std::string name;
  // The handle of the token that made it; empty if there was none.
  Bytes maker;

  // As of now, and not stored.
  enum class State : std::uint8_t { being_made, loaded, unloaded };
  State state = State::unloaded;
  std::size_t people = 0;

  WEFT_FIELDS(room, name, maker)
};

struct ClassRecord {
  // Random, and drawn with the first copy, so that a later room of the lesson's name has no hold on them.
  std::string id;
  // Pupils may look at each other's copies.
  bool shared = false;
  // Oldest first.
  std::vector<ListedCopy> copies;

  WEFT_FIELDS(id, shared, copies)
};

// What a lesson and its loaded copies share, and so the reason that they run on one server. The lesson stores
// it. Safe from any thread.
class Classroom {
 public:
  enum class State : std::uint8_t {
    open,
    // The lesson's room has closed, and will open again with another Classroom.
    closed,
    // The lesson is deleted.
    ended
  };

  explicit Classroom(ClassRecord stored = {}) : record_(std::move(stored)) {}

  ClassRecord record() const;
  std::string id() const;
  bool has_copies() const;
  // Rises with each change to what is stored.
  std::uint64_t revision() const { return revision_; }

  State state() const { return state_; }
  void set_state(State state) { state_ = state; }

  std::shared_ptr<const LessonRules> rules() const;
  // All but `shared`.
  void set_rules(LessonRules rules);
  void set_shared(bool shared);

  // Lists a copy that is about to be made. Refuses more than the limit.
  void add(ListedCopy copy);
  // What a copy says of itself. One that the list has lost, as to an older backup, is listed again.
  void update(const ListedCopy& copy);
  void remove(const std::string& room);
  // Only if it is in that state.
  void remove(const std::string& room, ListedCopy::State state);

 private:
  mutable std::mutex mutex_;
  ClassRecord record_;
  std::shared_ptr<const LessonRules> rules_ = std::make_shared<LessonRules>();
  std::atomic<std::uint64_t> revision_ = 0;
  std::atomic<State> state_ = State::open;
};

}  // namespace weft::rooms
