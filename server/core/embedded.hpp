#pragma once

#include <string_view>
#include <vector>

// Files that the build compiles into the program, sorted by path.
namespace weft::embedded {

struct File {
  std::string_view path;
  std::string_view content;
};

const std::vector<File>& scenes();
const std::vector<File>& page();

}  // namespace weft::embedded
