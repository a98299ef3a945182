#pragma once

#include <string>

// Each prints its result, or its error on standard error, and returns the exit code.
namespace weft::cli {

// `weft replay FILE [--scene OUT]`. Without a `scene_file`, no scene is written.
int run_replay(const std::string& file, const std::string& scene_file);

// `weft copy FROM TO [--overwrite]`
int run_copy(const std::string& from, const std::string& to, bool overwrite);

}  // namespace weft::cli
