#include "server/api/map_names.hpp"

#include "common/base/text.hpp"
#include "common/edits/edits.hpp"
#include "common/wire/refused.hpp"

namespace cotile::api {
namespace {

constexpr std::size_t map_name_bytes_max = 64;
constexpr std::size_t path_bytes_max = 255;
constexpr std::string_view map_name_characters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.";

void check_plain_name(std::string_view what, std::string_view name) {
  if (name.empty()) throw Refused(v1::Refusal::INVALID, "A {} needs a name, such as \"overworld\".", what);
  if (const std::size_t bad = name.find_first_not_of(map_name_characters); bad != std::string_view::npos) {
    std::string_view rest = name.substr(bad);
    throw Refused(
        v1::Refusal::INVALID,
        "The {} name {} holds {}. Use only the letters A to Z, digits, hyphens, underscores and dots.", what,
        quote(name), quote(take_character(rest).bytes));
  }
  if (name.starts_with('.')) {
    throw Refused(v1::Refusal::INVALID,
                  "The {} name {} starts with a dot. Start it with a letter or a digit.", what, quote(name));
  }
  if (name.size() > map_name_bytes_max) {
    throw Refused(v1::Refusal::INVALID, "The {} name {} has {} characters. Shorten it to {} or fewer.", what,
                  quote(name), name.size(), map_name_bytes_max);
  }
}

void check_path(std::string_view name, std::string_view path) {
  const auto require_that = [&](bool holds, std::string_view rule) {
    if (!holds) throw Refused(v1::Refusal::INVALID, "The map name {} cannot be used: {}.", quote(name), rule);
  };
  require_that(path.size() <= path_bytes_max, "after the project it may have 255 bytes");
  require_that(is_printable(path) && path.find_first_of(R"(\<>:"|?*)") == std::string_view::npos,
               R"(like a file name, it may hold no control character and none of \ < > : " | ? *)");
  for (std::size_t start = 0; start <= path.size();) {
    const std::string_view part = path.substr(start, path.find('/', start) - start);
    require_that(!part.empty(), "each slash needs a name after it");
    require_that(trimmed(part) == part && !part.starts_with('.'),
                 "no part of it may start with a dot, or have a space at either end");
    start += part.size() + 1;
  }
}

}  // namespace

void check_map_name(std::string_view name) {
  const std::size_t slash = name.find('/');
  if (slash == std::string_view::npos) return check_plain_name("map", name);
  check_plain_name("project", name.substr(0, slash));
  if (slash + 1 == name.size())
    throw Refused(v1::Refusal::INVALID, "{} names a project. Name one of its maps, as in {}.", quote(name),
                  quote(std::string(name) + "town"));
  check_path(name, name.substr(slash + 1));
}

void check_project_name(std::string_view name) {
  if (!name.ends_with('/')) {
    throw Refused(v1::Refusal::INVALID, "A project's name ends with a slash. Write {}.",
                  quote(std::string(name) + '/'));
  }
  check_plain_name("project", name.substr(0, name.size() - 1));
}

void check_map_or_project_name(std::string_view name) {
  const bool is_project = !name.empty() && name.find('/') == name.size() - 1;
  is_project ? check_project_name(name) : check_map_name(name);
}

}  // namespace cotile::api
