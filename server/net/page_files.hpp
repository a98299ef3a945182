#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "net/http.hpp"

namespace weft::net {

// The page's files: those in the program, compressed once, or those in a folder, read at each request.
class PageFiles {
 public:
  // An empty `folder` stands for the files in the program.
  explicit PageFiles(std::filesystem::path folder);

  // `path` is relative to the page. Refuses one that is not there.
  HttpResponse serve(std::string_view path, const HttpRequest& request) const;

 private:
  struct File {
    File(std::string_view media_type, Bytes content);

    std::string_view type;
    SharedBytes plain;
    // Null where it would save little.
    SharedBytes gzipped;
    std::string etag;
  };

  std::optional<File> find(std::string_view path) const;

  std::filesystem::path folder_;
  std::map<std::string_view, File> embedded_;
};

}  // namespace weft::net
