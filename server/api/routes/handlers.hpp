#pragma once

// The handlers that table.cpp points to, grouped by the file that defines them, and their shared helpers.

#include <string_view>

#include "common/edits/edits.hpp"
#include "common/wire/json.hpp"
#include "common/wire/refused.hpp"
#include "server/access/members.hpp"
#include "server/api/api.hpp"

namespace cotile::api {

// account_routes.cpp
Response post_sign_in(const Call& call);
Response post_link_code(const Call& call);
Response post_join(const Call& call);
Response post_sign_out(const Call& call);
Response get_me(const Call& call);
Response put_password(const Call& call);
Response post_link(const Call& call);
Response get_credentials(const Call& call);
Response post_credential(const Call& call);
Response delete_credential(const Call& call);

// member_routes.cpp
Response get_members(const Call& call);
Response post_member(const Call& call);
Response patch_member(const Call& call);
Response delete_member(const Call& call);
Response get_invitations(const Call& call);
Response post_invitation(const Call& call);
Response delete_invitation(const Call& call);
Response post_code(const Call& call);

// map_routes.cpp
Response get_maps(const Call& call);
Response post_map(const Call& call);
Response get_map(const Call& call);
Response post_rename(const Call& call);
Response post_duplicate(const Call& call);
Response trash_map(const Call& call);
Response get_trash(const Call& call);
Response post_restore(const Call& call);
Response delete_from_trash(const Call& call);

// edit_routes.cpp
Response post_edits(const Call& call);

// project_routes.cpp
Response post_project(const Call& call);
Response get_problems(const Call& call);
Response get_uses(const Call& call);

// history_routes.cpp
Response get_history(const Call& call);
Response get_touched(const Call& call);
Response get_blame(const Call& call);
Response get_objects(const Call& call);
Response get_versions(const Call& call);
Response post_version(const Call& call);
Response remove_version(const Call& call);

// review_routes.cpp
Response get_diff(const Call& call);
Response get_forks(const Call& call);
Response post_merge(const Call& call);

// comment_routes.cpp
Response get_comments(const Call& call);
Response post_thread(const Call& call);
Response post_reply(const Call& call);
Response patch_thread(const Call& call);
Response remove_comment(const Call& call);

// folder_routes.cpp
Response get_files(const Call& call);
Response get_file(const Call& call);
Response get_folder(const Call& call);
Response post_push(const Call& call);
Response post_preview(const Call& call);
Response get_neighbours(const Call& call);

// import_routes.cpp and export_routes.cpp
Response post_import(const Call& call);
Response post_map_files(const Call& call);
Response post_tileset(const Call& call);
Response get_export(const Call& call);
Response post_backup(const Call& call);

// image_routes.cpp
Response post_image(const Call& call);
Response post_sheet(const Call& call);
Response get_image(const Call& call);
Response get_thumbnail(const Call& call);
Response get_render(const Call& call);

// server_routes.cpp
Response get_formats(const Call& call);
Response get_limits(const Call& call);
Response get_metrics(const Call& call);

// openapi.cpp
Response get_openapi(const Call& call);

// mcp/endpoint.cpp
Response post_mcp(const Call& call);

// Parses an id from a URL. `list` is the route that lists the valid ids, for the error message.
template <typename Integer>
Integer id_from(std::string_view text, std::string_view list) {
  if (const std::optional<Integer> id = parsed<Integer>(text)) return *id;
  throw Refused(v1::Refusal::INVALID, "{} is not an id. Use the number that {} lists.", quote(text), list);
}

inline MemberId member_id_in(const Call& call) {
  return id_from<MemberId>(call.arguments.at(0), "/api/v1/members");
}

template <typename Message>
Message body_of(const Call& call) {
  Message message;
  try {
    parse_json(call.request.body, message);
  } catch (const Refused& unreadable) {
    throw Refused(unreadable.code(), "The body must be a {} in JSON: {}", Message::descriptor()->name(),
                  unreadable.what());
  }
  return message;
}

}  // namespace cotile::api
