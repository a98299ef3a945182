#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>

#include "snapshot/flow/time.hpp"

namespace weft::snapshot {

// The messages that one socket has not acknowledged. It is measured in time, not in messages: a client is
// behind when an acknowledgement takes much longer than the shortest round trip. So the window grows with the
// round trip, and sees a queue wherever it forms, also inside a proxy.
class Window {
 public:
  void sent(std::size_t bytes, bool keyframe, Time now);
  void acknowledge(std::uint64_t received, Time arrived);

  // Whether messages are queuing, judged by the acknowledgements that had arrived by `as_of`. `slack` is how
  // much longer than a round trip is still on time.
  bool behind(Time as_of, Duration slack) const;
  // When all that was sent should have been read; nothing while the client owes an acknowledgement.
  std::optional<Time> drain_time() const;
  // The time that the client takes a message. It is the quicker of the last two measures, since one alone may
  // span a hiccup.
  Duration reading_pace() const;
  // The queue has drained.
  void forgive() { last_ack_lateness_ = {}; }
  // The path may have grown longer: measure it again.
  void forget_round_trip();

 private:
  struct Message {
    Time sent;
    std::size_t bytes;
  };

  Time expected_ack(const Message& message) const;

  std::deque<Message> unacked_;
  std::size_t unacked_bytes_ = 0;
  std::uint64_t acked_ = 0;
  std::optional<Duration> round_trip_;
  Duration forgotten_round_trip_{};
  Time last_ack_;
  Duration last_ack_lateness_{};
  std::array<Duration, 2> paces_{};
  // The last keyframe's number, when it was sent, and until when it may hold up what follows it.
  std::uint64_t keyframe_number_ = 0;
  Time keyframe_sent_;
  Time keyframe_grace_;
};

}  // namespace weft::snapshot
