#include "server/api/routes/table.hpp"

#include "cotile/v1/api.pb.h"
#include "cotile/v1/batch.pb.h"
#include "cotile/v1/folder.pb.h"
#include "cotile/v1/history.pb.h"
#include "cotile/v1/review.pb.h"
#include "server/api/routes/handlers.hpp"

namespace cotile::api {
namespace {

constexpr std::optional<Right> anyone;

template <typename Message>
constexpr Content takes{Message::descriptor};
constexpr Content no_body;
constexpr Content zip_body{.media_type = "application/zip"};
constexpr Content file_body{.media_type = "application/octet-stream"};

template <typename Message>
constexpr Reply ok{200, "Success", {Message::descriptor}};
template <typename Message>
constexpr Reply created{status_created, "What was created", {Message::descriptor}};
constexpr Reply not_modified{status_not_modified, "It still has that ETag"};
constexpr Reply partly_refused{
    status_unprocessable, "Some edits were refused, and the others applied", {v1::EditReport::descriptor}};

constexpr Reply ok_file(std::string_view media_type) {
  return {200, "Success", {.media_type = media_type}};
}

constexpr Input same_map{"id", "integer", "Refuses the request unless the map has this id"};
constexpr Input same_version{"revision", "integer",
                             "Refuses the request unless the version has this revision"};
constexpr Input of_version{"version", "string", "A named version, in place of the map as it is"};
constexpr Input by_author{"author", "string", "Only the gestures of the member with this name"};
constexpr Input page_limit{"limit", "integer", "At most this many, from 1 to 1,000. The default is 100"};
constexpr Input prefer_side{"prefer", "string", "The side that wins conflicts: local or server"};
constexpr Input whole_folder{"select", "boolean",
                             "The zip holds a whole folder, of which only Tiled's files count"};
constexpr Input uploaded_file{"file", "string", "The uploaded file's name, or the path to read in a zip"};
constexpr Input unless_tag{"If-None-Match", "string", "The ETag of a copy that the caller has", false,
                           "header"};

// clang-format off
const std::vector<Route> route_table{
    {"POST", "/api/v1/sign-in", anyone, post_sign_in,
     {"Signs in with a link's code, a password or a token", takes<v1::SignIn>, {created<v1::NewMember>}}},
    {"POST", "/api/v1/sign-in-link", anyone, post_link_code,
     {"Says whom a sign-in link is for", takes<v1::SignIn>, {ok<v1::Member>}}},
    {"POST", "/api/v1/sign-out", Right::read, post_sign_out,
     {"Ends the token or session that was sent", no_body, {ok<v1::Member>}}},
    {"GET", "/api/v1/me", Right::read, get_me,
     {"Describes the caller and their rights", no_body, {ok<v1::Member>}}},
    {"PUT", "/api/v1/me/password", Right::read, put_password,
     {"Sets the caller's password", takes<v1::NewPassword>, {ok<v1::Member>}}},
    {"GET", "/api/v1/members", Right::manage_members, get_members,
     {"Lists the members", no_body, {ok<v1::MemberList>}}},
    {"POST", "/api/v1/members", Right::manage_members, post_member,
     {"Adds a member, with a token", takes<v1::CreateMember>, {created<v1::NewMember>}}},
    {"PATCH", "/api/v1/members/*", Right::manage_members, patch_member,
     {"Changes a member's role or access", takes<v1::ChangeMember>, {ok<v1::Member>}}},
    {"DELETE", "/api/v1/members/*", Right::manage_members, delete_member,
     {"Revokes a member", no_body, {ok<v1::Member>}}},
    {"POST", "/api/v1/members/*/link", Right::read, post_link,
     {"Makes a sign-in link", no_body, {created<v1::SignInLink>}}},
    {"GET", "/api/v1/members/*/credentials", Right::read, get_credentials,
     {"Lists a member's browsers and tokens", no_body, {ok<v1::CredentialList>}}},
    {"POST", "/api/v1/members/*/credentials", Right::read, post_credential,
     {"Makes a token", takes<v1::CreateToken>, {created<v1::Credential>}}},
    {"DELETE", "/api/v1/members/*/credentials/*", Right::read, delete_credential,
     {"Ends a token or a browser's session", no_body, {ok<v1::Credential>}}},
    {"GET", "/api/v1/invitations", Right::manage_members, get_invitations,
     {"Lists the open invitations", no_body, {ok<v1::InvitationList>}}},
    {"POST", "/api/v1/invitations", Right::manage_members, post_invitation,
     {"Makes an invitation", takes<v1::CreateInvitation>, {created<v1::Invitation>}}},
    {"DELETE", "/api/v1/invitations/*", Right::manage_members, delete_invitation,
     {"Withdraws an invitation", no_body, {ok<v1::Invitation>}}},
    {"POST", "/api/v1/invitation", anyone, post_code,
     {"Shows what an invitation offers", takes<v1::Join>, {ok<v1::Invitation>}}},
    {"POST", "/api/v1/join", anyone, post_join,
     {"Accepts an invitation", takes<v1::Join>, {created<v1::NewMember>}}},
    {"GET", "/api/v1/maps", Right::read, get_maps,
     {"Lists the maps and projects", no_body, {ok<v1::MapList>}}},
    {"POST", "/api/v1/maps", Right::create_maps, post_map,
     {"Creates a map", takes<v1::CreateMap>, {created<v1::MapInfo>}}},
    {"GET", "/api/v1/maps/*", Right::read, get_map,
     {"Describes a map", no_body, {ok<v1::MapInfo>}}},
    {"DELETE", "/api/v1/maps/*", Right::delete_maps, trash_map,
     {"Moves a map to the trash", no_body, {ok<v1::MapInfo>},
      {same_map}}},
    {"POST", "/api/v1/maps/*/rename", Right::rename_maps, post_rename,
     {"Renames a map or a project", takes<v1::MapName>, {ok<v1::MapInfo>},
      {same_map}}},
    {"POST", "/api/v1/maps/*/duplicate", Right::create_maps, post_duplicate,
     {"Forks a map or one of its versions", takes<v1::MapName>, {created<v1::MapInfo>},
      {same_map, of_version, same_version}},
     Work::heavy},
    {"POST", "/api/v1/maps/*/edits", Right::edit, post_edits,
     {"Applies edits as one gesture, and answers once they are durable",
      takes<v1::EditBatch>, {ok<v1::EditReport>, partly_refused},
      {{"Idempotency-Key", "string", "With the same key, a retry changes nothing and gets the same answer", false, "header"}}},
     Work::light, Body::edits},
    {"GET", "/api/v1/maps/*/render", Right::read, get_render,
     {"Draws a map, or a view of it", no_body, {ok_file("image/png")},
      {{"view", "string", "X,Y,W,H in map pixels. The default is the whole map"},
       of_version}},
     Work::heavy},
    {"GET", "/api/v1/maps/*/thumbnail", Right::read, get_thumbnail,
     {"Draws a small picture of a whole map", no_body, {ok_file("image/png"), not_modified},
      {of_version, unless_tag}}},
    {"GET", "/api/v1/maps/*/export", Right::read, get_export,
     {"Exports a map", no_body, {ok_file("*/*")},
      {{"format", "string", "A name that /api/v1/formats lists", true},
       {"layer", "string", "The layer to export, for a format that takes one"},
       {"file", "string", "The name of the map's file inside a zip"},
       of_version}},
     Work::heavy},
    {"GET", "/api/v1/maps/*/history", Right::read, get_history,
     {"Lists gestures, newest first", no_body, {ok<v1::Timeline>},
      {{"runs", "boolean", "Only runs"},
       {"before", "integer", "Only gestures before this id"},
       by_author, page_limit}}},
    {"GET", "/api/v1/maps/*/touched", Right::read, get_touched,
     {"Says what a gesture, a run or a member's work changed", no_body, {ok<v1::Touched>},
      {{"gesture", "integer", "This gesture"},
       {"run", "string", "The runs of this name"},
       {"since_ms", "integer", "With author, only the work since this time"},
       {"bring_back", "boolean", "Only what a revert with this setting would change"},
       by_author}},
     Work::heavy},
    {"GET", "/api/v1/maps/*/blame", Right::read, get_blame,
     {"Says who last changed a spot or an object", no_body, {ok<v1::Blame>},
      {{"x", "integer", "The corner's column"},
       {"y", "integer", "The corner's row"},
       {"object", "integer", "An object's id, in place of x and y"}}}},
    {"GET", "/api/v1/maps/*/objects", Right::read, get_objects,
     {"Finds objects", no_body, {ok<v1::ObjectList>},
      {{"search", "string", "Part of a name, a class or a sprite's name"},
       page_limit}}},
    {"GET", "/api/v1/maps/*/versions", Right::read, get_versions,
     {"Lists a map's versions", no_body, {ok<v1::VersionList>}}},
    {"POST", "/api/v1/maps/*/versions", Right::edit, post_version,
     {"Saves a named version", takes<v1::MapName>, {created<v1::Version>}},
     Work::heavy},
    {"DELETE", "/api/v1/maps/*/versions/*", Right::delete_maps, remove_version,
     {"Deletes a version for good", no_body, {ok<v1::Version>},
      {same_version}},
     Work::heavy},
    {"GET", "/api/v1/maps/*/problems", Right::read, get_problems,
     {"Lists broken references and values that do not fit their type", no_body, {ok<v1::ProblemList>}},
     Work::heavy},
    {"GET", "/api/v1/maps/*/uses", Right::read, get_uses,
     {"Says which maps use each entry of a library", no_body, {ok<v1::LibraryUses>}},
     Work::heavy},
    {"GET", "/api/v1/maps/*/diff", Right::read, get_diff,
     {"Compares two states of a map. A side that is left out is the map as it is",
      no_body, {{200, "The difference", {v1::Difference::descriptor, "image/png"}}},
      {{"from", "string", "The earlier version"},
       {"to", "string", "The later version"},
       {"from_fork", "string", "A fork, in place of from"},
       {"to_fork", "string", "A fork, in place of to"},
       {"picture", "boolean", "Answers with a PNG file"}}},
     Work::heavy},
    {"GET", "/api/v1/maps/*/forks", Right::read, get_forks,
     {"Lists a map's forks", no_body, {ok<v1::ForkList>}}},
    {"POST", "/api/v1/maps/*/merge", Right::read, post_merge,
     {"Prepares a fork's merge into its map", takes<v1::MergeFork>, {ok<v1::PreparedMerge>}},
     Work::heavy},
    {"GET", "/api/v1/maps/*/comments", Right::read, get_comments,
     {"Lists a map's threads of comments", no_body, {ok<v1::ThreadList>}}},
    {"POST", "/api/v1/maps/*/comments", Right::read, post_thread,
     {"Starts a thread", takes<v1::NewComment>, {created<v1::Thread>}}},
    {"POST", "/api/v1/maps/*/comments/*", Right::read, post_reply,
     {"Replies to a thread", takes<v1::NewComment>, {created<v1::Thread>}}},
    {"PATCH", "/api/v1/maps/*/comments/*", Right::read, patch_thread,
     {"Resolves a thread, or marks it as read", takes<v1::ChangeThread>, {ok<v1::Thread>}}},
    {"DELETE", "/api/v1/maps/*/comments/*/*", Right::read, remove_comment,
     {"Deletes a comment", no_body, {ok<v1::Thread>}}},
    {"GET", "/api/v1/maps/*/neighbours", Right::read, get_neighbours,
     {"Says where the nearby maps of a map's worlds lie", no_body, {ok<v1::Neighbours>}}},
    {"GET", "/api/v1/maps/*/files", Right::read, get_files,
     {"Lists a project's files", no_body, {ok<v1::FileList>}},
     Work::heavy, Body::json, Snapshot::own},
    {"GET", "/api/v1/maps/*/files/**", Right::read, get_file,
     {"Downloads one of a project's files", no_body, {ok_file("*/*"), not_modified},
      {unless_tag}},
     Work::heavy, Body::json, Snapshot::own},
    {"GET", "/api/v1/maps/*/folder", Right::read, get_folder,
     {"Downloads all of a project's files", no_body, {ok_file("application/zip")}},
     Work::heavy, Body::json, Snapshot::own},
    {"POST", "/api/v1/maps/*/push", Right::edit, post_push,
     {"Prepares the merge of changed files into a project", zip_body, {ok<v1::PushReport>},
      {prefer_side, whole_folder}},
     Work::heavy, Body::upload},
    {"POST", "/api/v1/maps/*/preview", Right::read, post_preview,
     {"Merges the server's changes into files, and stores nothing", zip_body, {ok<v1::PushReport>},
      {prefer_side, whole_folder}},
     Work::heavy, Body::upload},
    {"POST", "/api/v1/projects", Right::create_maps, post_project,
     {"Creates a project", takes<v1::CreateProject>, {created<v1::MapInfo>}}},
    {"POST", "/api/v1/sheets", Right::upload_images, post_sheet,
     {"Cuts a terrain's sheet out of an uploaded image",
      takes<v1::BakeSheet>, {created<v1::SheetSource>}},
     Work::heavy},
    {"POST", "/api/v1/tilesets", Right::upload_images, post_tileset,
     {"Reads a Tiled tileset, and stores its images", file_body, {ok<v1::TilesetSource>},
      {uploaded_file}},
     Work::heavy, Body::upload},
    {"POST", "/api/v1/import", Right::create_maps, post_import,
     {"Creates a map from a file", file_body, {created<v1::Imported>},
      {{"name", "string", "The new map's name", true},
       uploaded_file}},
     Work::heavy, Body::archive},
    {"POST", "/api/v1/import/maps", Right::create_maps, post_map_files,
     {"Lists the maps in a zip", zip_body, {ok<v1::MapFiles>},
      {uploaded_file}},
     Work::heavy, Body::upload},
    {"GET", "/api/v1/formats", Right::read, get_formats,
     {"Lists the file formats", no_body, {ok<v1::FormatList>}}},
    {"GET", "/api/v1/trash", Right::manage_trash, get_trash,
     {"Lists the deleted maps", no_body, {ok<v1::Trash>}}},
    {"POST", "/api/v1/trash/*/restore", Right::manage_trash, post_restore,
     {"Takes a map out of the trash", takes<v1::MapName>, {ok<v1::MapInfo>}}},
    {"DELETE", "/api/v1/trash/*", Right::manage_trash, delete_from_trash,
     {"Purges a deleted map for good", no_body, {ok<v1::MapInfo>}},
     Work::heavy},
    {"POST", "/api/v1/images", Right::upload_images, post_image,
     {"Uploads an image", {.media_type = "image/png"}, {created<v1::ImageInfo>}},
     Work::heavy, Body::upload},
    {"GET", "/api/v1/images/*", Right::read, get_image,
     {"Downloads an image", no_body, {ok_file("image/png")}}},
    {"POST", "/api/v1/backup", Right::back_up, post_backup,
     {"Downloads a backup of the store", no_body, {ok_file("application/vnd.sqlite3")},
      {{"allowDamage", "boolean", "Sends it even if the store is damaged"}}},
     Work::heavy},
    {"GET", "/api/v1/limits", Right::read, get_limits,
     {"States the server's limits", no_body, {ok<v1::Limits>}}},
    {"GET", "/api/v1/openapi.json", anyone, get_openapi,
     {"Describes every route, in OpenAPI 3.1", no_body, {ok_file("application/json")}}},
    {"POST", "/mcp", Right::read, post_mcp,
     {"Answers a JSON-RPC request of the Model Context Protocol", {.media_type = "application/json"},
      {ok_file("application/json"),
       {status_accepted, "It was a notification"},
       {400, "A JSON-RPC error", {.media_type = "application/json"}},
       {404, "A JSON-RPC error for an unknown method", {.media_type = "application/json"}}}},
     Work::heavy, Body::edits},
    {"GET", "/metrics", Right::read_metrics, get_metrics,
     {"Reports metrics for Prometheus", no_body, {ok_file("text/plain")}}},
};

const std::vector<Route> connection_route_table{
    {"GET", "/api/v1/maps/*/socket", anyone, nullptr,
     {"Opens the map's WebSocket, whose first message signs in", no_body, {{101, "The socket is open"}}}},
    {"GET", "/healthz", anyone, nullptr,
     {"Says that the server is running", no_body, {ok_file("text/plain")}}},
    {"GET", "/readyz", anyone, nullptr,
     {"Says whether the server can save edits", no_body,
      {ok_file("text/plain"), {503, "Why it cannot", {.media_type = "text/plain"}}}}},
};
// clang-format on

}  // namespace

std::span<const Route> routes() {
  return route_table;
}

std::span<const Route> connection_routes() {
  return connection_route_table;
}

}  // namespace cotile::api
