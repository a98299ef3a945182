#pragma once

// JSON-RPC 2.0 framing, the same over a socket and over HTTP.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "net/pieces.hpp"
#include "net/quotas.hpp"
#include "rooms/request.hpp"

namespace weft::rooms {
class Metrics;
}

namespace weft::net {

// One request or batch, from its parsing until it is answered. Its memory is charged for as long as it or any
// of its calls lives.
class Message : public std::enable_shared_from_this<Message> {
 public:
  using Ptr = std::shared_ptr<const Message>;

  // Whether a network thread may parse it. Any other may take long, or wait for memory.
  static bool is_quick(std::string_view text);
  // Whatever is wrong with the text is told in the reply.
  static Ptr parse(std::string_view text, const limits::ServerLimits& limits, const Quotas& quotas);
  // `scene.load` of that file. It refuses a bad one, and is never quick.
  static Ptr load_scene(std::string_view file, const Quotas& quotas);
  static Ptr refused(const Refusal& why, const Quotas& quotas);

  explicit Message(const Quotas& quotas);
  ~Message();

  bool has_calls() const { return call_count_ > 0; }
  std::vector<rooms::Call> calls() const;
  std::size_t memory_bytes() const { return memory_bytes_; }
  // The server had no room to read it, so its reply has no id.
  bool was_turned_away() const { return turned_away_; }

  // The count, if the message is nothing but a well-formed `stream.ack` notification.
  std::optional<std::uint64_t> acknowledgement() const;
  // It is one `ping` and nothing else.
  bool is_ping() const;
  // Whether its reply may pass earlier ones.
  bool may_overtake() const;

  // Empty if no reply is due. Its size is added to `output`. The results of reads for which that has no room
  // become refusals.
  Pieces reply(std::vector<rooms::Outcome> outcomes, Quota::Share& output, rooms::Metrics& metrics) const;

 private:
  struct Entry;

  void read(std::string_view text, const limits::ServerLimits& limits);
  void add(nlohmann::ordered_json& request);
  void admit(const Quotas& quotas);
  void refuse_whole(const Refusal& why);
  const Entry* only_call() const;

  Quota::Share share_;
  std::size_t memory_bytes_ = 0;
  std::vector<Entry> entries_;
  std::size_t call_count_ = 0;
  std::size_t unknown_methods_ = 0;
  bool batch_ = false;
  bool turned_away_ = false;
};

// The `code` of a JSON-RPC error object.
int rpc_error_number(ErrorCode code);
// `id` is JSON text.
std::string error_reply(const Refusal& refusal, std::string_view id = "null");

// The count of a `stream.ack` that is spelt as the page spells it. A crowd sends tens of thousands a second,
// and this spares them the JSON parser.
std::optional<std::uint64_t> usual_acknowledgement(std::string_view text);

Refusal message_too_large(const limits::ServerLimits& limits);
Refusal too_many_uploads();
Refusal too_much_unread();

}  // namespace weft::net
