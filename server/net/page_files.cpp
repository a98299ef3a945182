#include "net/page_files.hpp"

#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <array>
#include <boost/beast/http/rfc7230.hpp>
#include <fstream>
#include <iterator>

#include "commands/json.hpp"
#include "net/embedded_page.hpp"

namespace weft::net {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 7> kMediaTypes{{
    {".html", "text/html; charset=utf-8"},
    {".css", "text/css; charset=utf-8"},
    {".js", "text/javascript; charset=utf-8"},
    {".svg", "image/svg+xml"},
    {".webp", "image/webp"},
    {".png", "image/png"},
    {".jpg", "image/jpeg"},
}};

// The routes under a room that are pages, with their files.
constexpr std::array<std::pair<std::string_view, std::string_view>, 3> kPages{{
    {"", "index.html"},
    {"copy", "copy.html"},
    {"class", "class.html"},
}};

std::string_view file_at_route(std::string_view path) {
  for (const auto& [route, file] : kPages) {
    if (path == route) return file;
  }
  return path;
}

// Empty for a file that is no part of the page.
std::string_view media_type_of(std::string_view path) {
  for (const auto& [extension, type] : kMediaTypes) {
    if (path.ends_with(extension)) return type;
  }
  return {};
}

Bytes gzip(BytesView content) {
  constexpr int kGzipWindowBits = 16 + MAX_WBITS;
  z_stream stream{};
  if (deflateInit2(&stream, Z_BEST_COMPRESSION, Z_DEFLATED, kGzipWindowBits, MAX_MEM_LEVEL,
                   Z_DEFAULT_STRATEGY) != Z_OK) {
    throw std::bad_alloc();
  }
  Bytes packed(deflateBound(&stream, content.size()), '\0');
  stream.next_in = reinterpret_cast<const Bytef*>(content.data());
  stream.avail_in = static_cast<uInt>(content.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  packed.resize(stream.total_out);
  deflateEnd(&stream);
  return packed;
}

bool accepts_gzip(std::string_view encodings) {
  // Without the comma, Beast gives a last item that has no weight the weight of the one before.
  const std::string list = std::string(encodings) + ',';
  for (const auto& [coding, parameters] : boost::beast::http::ext_list(list)) {
    if (!coding.ends_with("gzip")) continue;
    // Its one parameter is a weight, and a weight of 0 refuses.
    return std::none_of(parameters.begin(), parameters.end(), [](const auto& weight) {
      return weight.second.find_first_not_of("0.") == std::string_view::npos;
    });
  }
  return false;
}

bool stays_inside(std::string_view path) {
  return !path.starts_with('/') && !path.starts_with('.') && path.find("/.") == std::string_view::npos;
}

}  // namespace

PageFiles::File::File(std::string_view media_type, Bytes content)
    : type(media_type), plain(share(std::move(content))), etag(fmt::format("\"{:016x}\"", checksum(*plain))) {
  Bytes packed = gzip(*plain);
  // Images are compressed already.
  const std::size_t least_saving = plain->size() / 10;
  if (packed.size() < plain->size() - least_saving) gzipped = share(std::move(packed));
}

PageFiles::PageFiles(std::filesystem::path folder) : folder_(std::move(folder)) {
  for (const embedded::File& file : embedded::page()) {
    embedded_.emplace(file.path, File(media_type_of(file.path), Bytes(file.content)));
  }
}

HttpResponse PageFiles::serve(std::string_view path, const HttpRequest& request) const {
  const std::optional<File> file = find(file_at_route(path));
  if (!file) refuse(ErrorCode::not_found, "a room has no route or file {}", commands::in_quotes(path));

  // Weak, because it stands for both encodings.
  HttpResponse response{
      .headers = {{"ETag", "W/" + file->etag}, {"Cache-Control", "no-cache"}, {"Vary", "Accept-Encoding"}}};
  if (request.header("if-none-match").find(file->etag) != std::string_view::npos) {
    response.status = 304;
    return response;
  }
  const bool packed = file->gzipped && accepts_gzip(request.header("accept-encoding"));
  response.headers.emplace_back("Content-Type", file->type);
  if (packed) response.headers.emplace_back("Content-Encoding", "gzip");
  response.body = packed ? file->gzipped : file->plain;
  return response;
}

std::optional<PageFiles::File> PageFiles::find(std::string_view path) const {
  if (folder_.empty()) {
    const auto found = embedded_.find(path);
    return found == embedded_.end() ? std::nullopt : std::optional(found->second);
  }
  const std::string_view type = media_type_of(path);
  std::error_code ignored;
  if (type.empty() || !stays_inside(path) || !is_regular_file(folder_ / path, ignored)) return std::nullopt;
  std::ifstream in(folder_ / path, std::ios::binary);
  return File(type, Bytes(std::istreambuf_iterator<char>(in), {}));
}

}  // namespace weft::net
