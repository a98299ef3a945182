#pragma once

#include <string_view>
#include <vector>

namespace weft::commands {
struct Method;
}

namespace weft::rooms {

// Every public method: the world's rows, then the room's.
const std::vector<commands::Method>& method_table();
// Refuses an unknown name, with a known one if that is near.
const commands::Method& find_method(std::string_view name);
// Gives the bytes of a recording. It is a route and no command, so it is not in the table.
const commands::Method& recording_method();

// It ends a `world.step` that is under way.
bool interrupts_step(const commands::Method& method);
// It concerns the connection and not the world, so it never waits for the caller's other commands.
bool is_out_of_band(const commands::Method& method);
bool shows_key(const commands::Method& method);
bool gives_new_keys(const commands::Method& method);
// It may put a smaller world in this one's place, so a full memory is no reason to refuse it unseen.
bool replaces_world(const commands::Method& method);
// An edit that works even when the server's memory or disk is full.
bool needs_no_space(const commands::Method& method);
// Its reply may pass earlier ones that wait for the store.
bool replies_at_once(const commands::Method& method);

// The parts of the table.
std::vector<commands::Method> access_rows();
std::vector<commands::Method> admin_rows();
std::vector<commands::Method> copy_rows();
std::vector<commands::Method> presence_rows();
std::vector<commands::Method> role_rows();
std::vector<commands::Method> storage_rows();
std::vector<commands::Method> stream_rows();
std::vector<commands::Method> time_rows();

}  // namespace weft::rooms
