#include "cli/logging.hpp"

#include <spdlog/pattern_formatter.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "commands/json.hpp"

namespace weft::cli {
namespace {

// The message, made unable to end its line or its JSON string.
class SafeMessage : public spdlog::custom_flag_formatter {
 public:
  explicit SafeMessage(bool as_json) : as_json_(as_json) {}

  void format(const spdlog::details::log_msg& record, const std::tm& /*time*/,
              spdlog::memory_buf_t& out) override {
    std::string text(record.payload.begin(), record.payload.end());
    if (as_json_) text = commands::dump_json(text);
    std::ranges::replace_if(
        text, [](unsigned char c) { return c < ' ' || c == 0x7f; }, ' ');
    out.append(text.data(), text.data() + text.size());
  }

  std::unique_ptr<custom_flag_formatter> clone() const override {
    return std::make_unique<SafeMessage>(as_json_);
  }

 private:
  bool as_json_;
};

}  // namespace

void start_logging(bool as_json, const std::string& level) {
  auto formatter = std::make_unique<spdlog::pattern_formatter>(spdlog::pattern_time_type::utc);
  formatter->add_flag<SafeMessage>('*', as_json)
      .set_pattern(as_json ? R"({"time":"%Y-%m-%dT%T.%eZ","level":"%l","message":%*})"
                           : "%Y-%m-%dT%T.%eZ %l %*");
  spdlog::set_default_logger(spdlog::stderr_logger_mt("weft"));
  spdlog::set_formatter(std::move(formatter));
  spdlog::set_level(spdlog::level::from_str(level));
}

}  // namespace weft::cli
