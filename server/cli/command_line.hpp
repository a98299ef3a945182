#pragma once

namespace weft::cli {

// Does what the arguments and the environment ask, and gives the exit code.
int run(int argc, char** argv);

}  // namespace weft::cli
