#include "server/editor/serve.hpp"

#include <algorithm>
#include <string>

#include "server/editor/files.hpp"

namespace cotile::editor {
namespace {

constexpr std::string_view page_path = "/index.html";

// Images need authentication, so the page fetches them and shows them from blobs.
constexpr const char* content_security_policy =
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self' blob:; "
    "connect-src 'self'; base-uri 'self'; form-action 'none'; frame-ancestors 'none'";

// True for "/", "/maps/NAME" and "/maps/NAME/". The page itself reports a name that is invalid or unknown.
bool shows_page(std::string_view path) {
  constexpr std::string_view maps = "/maps/";
  return path == "/" || (path.starts_with(maps) && path.find('/', maps.size()) >= path.size() - 1);
}

// Points the page's <base> at the server's root. It is relative, so that it works under a proxy's path
// prefix.
std::string page_at(std::string_view path, const File& page) {
  constexpr std::string_view base = R"(<base href="./)";
  std::string html(page.bytes);
  const std::size_t base_end = html.find(base) + base.size();
  for (auto depth = std::ranges::count(path, '/'); depth > 1; --depth) html.insert(base_end, "../");
  return html;
}

api::Response response_without_body(const File& file) {
  return {.content_type = std::string(file.content_type),
          .headers = {
              // Browsers ask each time, so that an upgraded server never meets an old editor.
              {"Cache-Control", "no-cache"},
              // The tag is weak, because the plain and the gzipped body share it.
              {"ETag", "W/\"" + std::string(file.hash) + '"'},
              {"Vary", "Accept-Encoding"},
              {"Content-Security-Policy", content_security_policy},
              {"Cross-Origin-Resource-Policy", "same-origin"},
              {"Referrer-Policy", "same-origin"},
          }};
}

}  // namespace

std::optional<api::Response> serve(const Request& request) {
  const std::string_view path = request.target.substr(0, request.target.find('?'));
  const bool is_page = shows_page(path);
  const std::span<const File> all = files();
  const auto file = std::ranges::find(all, is_page ? page_path : path, &File::path);
  if (file == all.end()) return std::nullopt;

  api::Response response = response_without_body(*file);
  if (request.if_none_match.find(file->hash) != std::string_view::npos) {
    response.status = api::status_not_modified;
  } else if (is_page) {
    response.body = page_at(path, *file);
  } else if (request.accepts_gzip) {
    response.headers.emplace_back("Content-Encoding", "gzip");
    response.body = file->gzipped;
  } else {
    response.body = file->bytes;
  }
  return response;
}

}  // namespace cotile::editor
