#include "net/rpc.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include "commands/method.hpp"
#include "commands/scene/scene_upload.hpp"
#include "rooms/methods/table.hpp"
#include "rooms/metrics.hpp"

namespace weft::net {
namespace {

using commands::Json;

// About the length of an error reply. A result that is no longer saves nothing by becoming one.
constexpr std::size_t kErrorReplyBytes = 256;
// What malloc adds to a block.
constexpr std::size_t kBlockOverheadBytes = 16;

std::size_t heap_bytes(const Json& value) {
  if (value.is_string()) {
    return sizeof(std::string) + value.get_ref<const std::string&>().capacity() + 2 * kBlockOverheadBytes;
  }
  if (!value.is_structured()) return 0;
  std::size_t bytes = sizeof(Json::array_t) + 2 * kBlockOverheadBytes;
  if (value.is_array()) {
    bytes += value.get_ref<const Json::array_t&>().capacity() * sizeof(Json);
  } else {
    for (const auto& member : value.get_ref<const Json::object_t&>())
      bytes += sizeof(member) + member.first.size();
  }
  for (const Json& each : value) bytes += heap_bytes(each);
  return bytes;
}

std::string_view without_byte_order_mark(std::string_view text) {
  // Windows tools put one before what they send from a file.
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

Refusal too_many_requests() {
  return {
      ErrorCode::over_limit,
      "the server's memory (--memory-mb) has no room for this request; send less at a time, or try again"};
}

const commands::Method& find_method_without_search(std::string_view name) {
  const auto& table = rooms::method_table();
  const auto found = std::ranges::find(table, name, &commands::Method::name);
  if (found != table.end()) return *found;
  refuse(ErrorCode::unknown_method, "unknown method {}; rpc.discover lists them all",
         commands::in_quotes(name));
}

bool is_id(const Json& id) { return id.is_string() || id.is_number() || id.is_null(); }

std::string member_text(const Json& request, const char* name) {
  return request.contains(name) ? commands::excerpt(request[name]) : "missing";
}

void check_form(const Json& request) {
  constexpr ErrorCode kInvalid = ErrorCode::invalid_request;
  if (!request.is_object()) {
    refuse(kInvalid,
           R"(a request is {}; it must be an object such as {{"jsonrpc":"2.0","id":1,"method":"world.get"}})",
           commands::excerpt(request));
  }
  if (request.value("jsonrpc", Json()) != "2.0") {
    refuse(kInvalid, R"(jsonrpc is {}; it must be "2.0")", member_text(request, "jsonrpc"));
  }
  if (!request.contains("method") || !request["method"].is_string()) {
    refuse(kInvalid, "method is {}; it must be a string", member_text(request, "method"));
  }
  for (const auto& member : request.items()) {
    const std::string& name = member.key();
    if (name == "id" && !is_id(member.value())) {
      refuse(kInvalid, "id is {}; it must be a string, a number or null", member_text(request, "id"));
    }
    if (name == "params" && !member.value().is_structured() && !member.value().is_null()) {
      refuse(kInvalid, "params is {}; it must be an object", member_text(request, "params"));
    }
    if (name != "jsonrpc" && name != "method" && name != "id" && name != "params") {
      refuse(kInvalid, "a request has no member {}; it has jsonrpc, id, method and params",
             commands::in_quotes(name));
    }
  }
}

}  // namespace

struct Message::Entry {
  // As JSON text; empty for a notification.
  std::string id;
  // Either a method and its params, or a fault.
  const commands::Method* method = nullptr;
  Json params;
  std::optional<Refusal> fault;
};

Message::Message(const Quotas& quotas) : share_(quotas.requests) {}

Message::~Message() = default;

bool Message::is_quick(std::string_view text) {
  if (text.size() > limits::kQuickMessageBytes) return false;
  const std::size_t start = text.find_first_of("[{");
  return start == std::string_view::npos || text[start] == '{' ||
         std::cmp_less(std::ranges::count(text, ','), limits::kQuickBatchCommas);
}

Message::Ptr Message::parse(std::string_view text, const limits::ServerLimits& limits, const Quotas& quotas) {
  auto message = std::make_shared<Message>(quotas);
  const bool may_wait = text.size() > limits::kQuickMessageBytes;
  {
    const MemoryScope scope(may_wait ? quotas.memory : nullptr);
    try {
      message->read(without_byte_order_mark(text), limits);
    } catch (const std::exception&) {
      message->refuse_whole(rooms::current_refusal());
      message->turned_away_ = scope.refusal().has_value();
    }
  }
  message->admit(quotas);
  return message;
}

Message::Ptr Message::load_scene(std::string_view file, const Quotas& quotas) {
  auto message = std::make_shared<Message>(quotas);
  {
    const MemoryScope scope(quotas.memory);
    Entry& entry = message->entries_.emplace_back(Entry{"0", &rooms::find_method("scene.load")});
    std::vector<std::string> warnings;
    Json scene = commands::parse_scene_bytes(file, warnings);
    entry.params["warnings"] = warnings;
    entry.params["scene"] = std::move(scene);
    message->call_count_ = 1;
  }
  message->admit(quotas);
  if (!message->has_calls()) throw too_many_requests();
  return message;
}

Message::Ptr Message::refused(const Refusal& why, const Quotas& quotas) {
  auto message = std::make_shared<Message>(quotas);
  message->refuse_whole(why);
  return message;
}

void Message::read(std::string_view text, const limits::ServerLimits& limits) {
  Json value = commands::parse_json(text, limits.nesting);
  if (!value.is_array()) return add(value);
  if (value.empty()) refuse(ErrorCode::invalid_request, "the batch is empty; it needs at least one request");
  if (value.size() > limits.batch) {
    refuse(ErrorCode::over_limit, "the batch has {} requests; the limit is {}", value.size(), limits.batch);
  }
  batch_ = true;
  entries_.reserve(value.size());
  for (Json& request : value) add(request);
}

void Message::add(Json& request) {
  Entry& entry = entries_.emplace_back();
  if (request.contains("id") && is_id(request["id"])) entry.id = commands::dump_json(request["id"]);
  try {
    check_form(request);
    const auto& name = request["method"].get_ref<const std::string&>();
    entry.method = unknown_methods_ < limits::kSuggestionsInBatch ? &rooms::find_method(name)
                                                                  : &find_method_without_search(name);
    if (request.contains("params")) entry.params = std::move(request["params"]);
    ++call_count_;
  } catch (const Refusal& refusal) {
    entry.fault = refusal;
    if (refusal.code() == ErrorCode::unknown_method) ++unknown_methods_;
    // Only a well-formed request can be a notification.
    if (entry.id.empty() && refusal.code() == ErrorCode::invalid_request) entry.id = "null";
  }
}

// Charges what was parsed, or refuses it.
void Message::admit(const Quotas& quotas) {
  std::size_t least_reply_bytes = 0;
  std::size_t params_bytes = 0;
  for (const Entry& entry : entries_) {
    least_reply_bytes += entry.id.size() + kErrorReplyBytes;
    params_bytes += sizeof(entry) + heap_bytes(entry.params);
  }
  if (least_reply_bytes > limits::kPrepaidBytes && quotas.is_output_overdrawn()) {
    turned_away_ = true;
    return refuse_whole(too_much_unread());
  }
  memory_bytes_ = least_reply_bytes + params_bytes;
  if (share_.try_set(memory_bytes_)) return;
  // A scene may be larger than the quota, and is taken while no other is.
  const bool is_only_large_one =
      memory_bytes_ > quotas.requests->limit() && share_.try_set(quotas.requests->limit());
  if (memory_bytes_ <= limits::kPrepaidBytes || is_only_large_one) return share_.set(memory_bytes_);

  const Refusal why = too_many_requests();
  for (Entry& entry : entries_) {
    if (entry.method != nullptr) entry = {.id = std::move(entry.id), .fault = why};
  }
  call_count_ = 0;
  share_.set(memory_bytes_ = least_reply_bytes);
}

void Message::refuse_whole(const Refusal& why) {
  entries_ = std::vector<Entry>{{.id = "null", .fault = why}};
  call_count_ = 0;
  batch_ = false;
}

std::vector<rooms::Call> Message::calls() const {
  std::vector<rooms::Call> calls;
  calls.reserve(call_count_);
  const Ptr owner = shared_from_this();
  for (const Entry& entry : entries_) {
    if (entry.method != nullptr) calls.push_back({entry.method, {owner, &entry.params}, !entry.id.empty()});
  }
  return calls;
}

const Message::Entry* Message::only_call() const {
  return batch_ || !has_calls() ? nullptr : &entries_.front();
}

std::optional<std::uint64_t> Message::acknowledgement() const {
  const Entry* call = only_call();
  if (call == nullptr || !call->id.empty() || call->method->name != "stream.ack" ||
      call->params.size() != 1) {
    return std::nullopt;
  }
  const auto received = call->params.find("received");
  if (received == call->params.end() || !received->is_number_unsigned()) return std::nullopt;
  return received->get<std::uint64_t>();
}

bool Message::is_ping() const {
  const Entry* call = only_call();
  return call != nullptr && call->method->name == "ping" && call->params.empty();
}

bool Message::may_overtake() const {
  return has_calls() && std::ranges::all_of(entries_, [](const Entry& entry) {
           return entry.method == nullptr || rooms::replies_at_once(*entry.method);
         });
}

Pieces Message::reply(std::vector<rooms::Outcome> outcomes, Quota::Share& output,
                      rooms::Metrics& metrics) const {
  std::size_t result_bytes = 0;
  for (const rooms::Outcome& outcome : outcomes) {
    if (const auto* result = std::get_if<std::string>(&outcome)) result_bytes += result->size();
  }
  const bool is_prepaid = result_bytes <= limits::kPrepaidBytes;
  const std::size_t granted = is_prepaid ? 0 : output.add_up_to(result_bytes);

  Pieces text;
  std::size_t taken = 0;
  auto next = outcomes.begin();
  for (const Entry& entry : entries_) {
    rooms::Outcome outcome = entry.fault ? rooms::Outcome(*entry.fault) : std::move(*next++);
    if (const auto* result = std::get_if<std::string>(&outcome); result != nullptr && !entry.id.empty()) {
      // The last one to be taken may not fit, or else a result larger than the quota could never be had.
      const bool is_spare =
          entry.method->effect == commands::Effect::none && result->size() > kErrorReplyBytes;
      if (is_spare && !is_prepaid && taken >= granted) {
        outcome = too_much_unread();
      } else {
        taken += result->size();
      }
    }
    const auto* refusal = std::get_if<Refusal>(&outcome);
    if (refusal != nullptr) metrics.count_refusal(refusal->code());
    if (entry.id.empty()) continue;

    if (batch_) text.append(text.empty() ? "[" : ",");
    if (refusal != nullptr) {
      text.take(error_reply(*refusal, entry.id));
    } else {
      text.take(fmt::format(R"({{"jsonrpc":"2.0","id":{},"result":)", entry.id));
      text.take(std::get<std::string>(std::move(outcome)));
      text.append("}");
    }
  }
  if (batch_ && !text.empty()) text.append("]");
  output.replace(granted, text.size());
  return text;
}

int rpc_error_number(ErrorCode code) {
  switch (code) {
    case ErrorCode::parse_error:
      return -32700;
    case ErrorCode::invalid_request:
      return -32600;
    case ErrorCode::unknown_method:
      return -32601;
    case ErrorCode::invalid_params:
      return -32602;
    case ErrorCode::not_found:
      return -32001;
    case ErrorCode::forbidden:
      return -32002;
    case ErrorCode::over_limit:
      return -32003;
    case ErrorCode::unavailable:
      return -32004;
    case ErrorCode::already_exists:
      return -32005;
    case ErrorCode::internal:
      break;
  }
  return -32603;
}

std::string error_reply(const Refusal& refusal, std::string_view id) {
  return fmt::format(R"({{"jsonrpc":"2.0","id":{},"error":{{"code":{},"message":{}}}}})", id,
                     rpc_error_number(refusal.code()), commands::dump_json(refusal.what()));
}

std::optional<std::uint64_t> usual_acknowledgement(std::string_view text) {
  constexpr std::string_view kStart = R"({"jsonrpc":"2.0","method":"stream.ack","params":{"received":)";
  if (!text.starts_with(kStart)) return std::nullopt;
  text.remove_prefix(kStart.size());
  std::uint64_t received = 0;
  const char* const end = text.data() + text.size();
  const auto [rest, error] = std::from_chars(text.data(), end, received);
  // JSON has no leading zeros.
  if (error != std::errc() || text.front() == '0' || std::string_view(rest, end) != "}}") return std::nullopt;
  return received;
}

Refusal message_too_large(const limits::ServerLimits& limits) {
  return {ErrorCode::over_limit,
          fmt::format("the message is too large; its size limit is {} bytes", limits.message_bytes)};
}

Refusal too_many_uploads() {
  return {ErrorCode::over_limit,
          "the server is at its limit of large messages at one time, or of memory "
          "for them (--memory-mb); try again"};
}

Refusal too_much_unread() {
  return {ErrorCode::over_limit,
          "the server is at its limit of memory for replies that have yet to be read (--memory-mb); ask for "
          "less at a time, or try again"};
}

}  // namespace weft::net
