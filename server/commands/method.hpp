#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "commands/context.hpp"
#include "commands/record.hpp"

namespace weft::commands {

// Each may do all that the ones before it may.
enum class Role : std::uint8_t { none, view, edit, host };

std::string_view role_name(Role role);

enum class Effect : std::uint8_t {
  // Changes nothing that is stored.
  none,
  // Moves things; the reply does not wait for the store.
  motion,
  // The reply waits until the change is stored.
  edit,
};

// Gives a result's JSON text. It owns all that it reads, so any thread may call it, once. It may throw a
// Refusal.
using Deferred = std::function<std::string()>;

// A result that is written already.
struct JsonText {
  std::string text;
};

class StepJob;
using Reply = std::variant<Json, JsonText, Deferred, std::unique_ptr<StepJob>>;

// A small result takes less time to write than to hand to another thread.
Reply defer_unless(bool is_small, Deferred result);

// A `world.step` under way. The room steps the world session and reports each tick, until the job is done or
// the room ends it early. Then it calls `finish`.
class StepJob {
 public:
  virtual ~StepJob() = default;

  virtual void after_tick(const world::World& world, std::span<const world::Event> events) = 0;
  virtual bool done() const = 0;
  // Gives no further job.
  virtual Reply finish(const world::World& world) = 0;
};

struct MethodInfo {
  std::string_view name;
  std::string_view summary;
  // The least that may call it.
  Role role = Role::edit;
  Effect effect = Effect::none;
  // A JSON Schema, as from `output_schema`.
  Json result;
};

// A row of the method table.
struct Method : MethodInfo {
  // The JSON Schema of an object.
  Json params;
  // Validates the params and does the work. Null and [] count as no params.
  std::function<Reply(Context&, const Json& params)> run;
};

struct NoParams {};

// `params` as an object. Refuses params by position.
const Json& named_params(const Json& params);

// The handler returns a Reply or one of its alternatives. A row whose handler takes a class derived from
// Context must only ever be run with one.
template <class Params, class Caller, class Result>
Method method(MethodInfo info, Record<Params> params, Result (*handler)(Caller&, const Params&)) {
  return {std::move(info), params.schema(), [params, handler](Context& context, const Json& given) -> Reply {
            Result result = handler(static_cast<Caller&>(context), params.read(named_params(given)));
            if constexpr (std::is_same_v<Result, Reply>) {
              return result;
            } else {
              return Reply(std::in_place_type<Result>, std::move(result));
            }
          }};
}

// The rows for the world, scenes, undo and `rpc.discover`.
std::vector<Method> world_methods();

// Refuses an unknown name, with a known one if that is near.
const Method& find_method(std::span<const Method> methods, std::string_view name);

}  // namespace weft::commands
