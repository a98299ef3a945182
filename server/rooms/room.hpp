#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "rooms/people/access.hpp"
#include "rooms/request.hpp"
#include "rooms/schedule/inbox.hpp"
#include "rooms/services.hpp"
#include "rooms/socket.hpp"
#include "rooms/storage/storage.hpp"

namespace weft::rooms {

class Classroom;
struct Client;
struct RoomState;

// What another room's command does to this one. Both run on this room's thread, and may refuse.
struct RoomChange {
  // False if there is nothing to do.
  std::function<bool(const RoomState&)> check;
  // Null for a trial.
  std::function<void(RoomState&)> apply;
};

struct ChangeOutcome {
  std::optional<Refusal> refusal;
  // The room has the change, and the store perhaps not.
  std::optional<Refusal> store_failure;
};

// What other threads know of a room, as of its last turn.
struct RoomLoad {
  std::size_t memory_bytes = 0;
  std::size_t sockets = 0;
  // It does not exist and no admin is in it, so nobody loses anything if it closes.
  bool vacant = false;
  // To close it would lose changes.
  bool unsaved = false;
  // False if its changes are in memory only, by its users' choice.
  bool saving = true;
};

// A live room as other threads see it. Each call leaves a task for the room's next turn and returns.
class Room : public Actor, public std::enable_shared_from_this<Room> {
 public:
  // Refuses a room whose stored access is damaged.
  Room(std::string name, OpenedRoom opened, const Services& services);
  ~Room() override;

  // `socket` is null for an HTTP request, which needs no `disconnect`.
  std::shared_ptr<Client> connect(Identity identity, const std::shared_ptr<Socket>& socket);
  void submit(std::shared_ptr<Client> client, std::vector<Call> calls, Answer answer);
  // The quick way for `stream.ack`, of which a crowd sends thousands a second.
  void acknowledge(std::shared_ptr<Client> client, std::uint64_t received);
  // The socket is open, but nobody seems to be behind it.
  void fell_silent(std::shared_ptr<Client> client);
  void disconnect(std::shared_ptr<Client> client);

  // Ends any `world.step` for it, and calls back once it is stored.
  void change(RoomChange change, std::function<void(const ChangeOutcome&)> done);
  // Saves and lets go of the journal. `token` is held until that is done. Without a code the sockets stay
  // open, for the server to close once all is stored.
  void close(std::shared_ptr<void> token, std::optional<CloseCode> close_code = {});

  RoomLoad load() const;

  // For this room's copies. Never null.
  const std::shared_ptr<Classroom>& classroom() const { return classroom_; }
  // The room that this one was stored as a copy of, or empty. It must be given before any caller comes.
  const std::string& lesson_name() const { return lesson_name_; }
  void set_lesson(std::shared_ptr<Room> lesson);

  Next turn() override;

 private:
  struct Live;

  bool post(Task task, Clock::duration max_delay = {});
  void run_tasks();
  Next run_turn();
  void make_change(const RoomChange& change, const std::function<void(const ChangeOutcome&)>& done);
  void publish_load();
  void shut_down(std::optional<CloseCode> close_code, bool save);

  const Services& services_;
  std::shared_ptr<Classroom> classroom_;
  std::string lesson_name_;
  Inbox inbox_;
  mutable std::mutex load_mutex_;
  RoomLoad load_;
  // The rest belongs to the room's turns. Null once it has closed.
  std::unique_ptr<Live> live_;
  // Tasks that change the world. All others may also run in the middle of a tick.
  std::vector<Task> world_tasks_;
  bool closing_ = false;
  std::optional<CloseCode> close_code_;
  std::shared_ptr<void> close_token_;
};

}  // namespace weft::rooms
