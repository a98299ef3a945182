#include "cli/command_line.hpp"

int main(int argc, char** argv) { return weft::cli::run(argc, argv); }
