#include "server/api/routes/table.hpp"

#include <array>

#include "server/api/routes/handlers.hpp"

namespace cotile::api {
namespace {

constexpr std::optional<Right> anyone;

// clang-format off
constexpr std::array route_table{
    Route{"POST",   "/api/v1/sign-in",            anyone,                post_sign_in},
    Route{"POST",   "/api/v1/sign-in-link",       anyone,                post_link_code},
    Route{"POST",   "/api/v1/sign-out",           Right::read,           post_sign_out},
    Route{"GET",    "/api/v1/me",                 Right::read,           get_me},
    Route{"PUT",    "/api/v1/me/password",        Right::read,           put_password},
    Route{"GET",    "/api/v1/members",            Right::manage_members, get_members},
    Route{"POST",   "/api/v1/members",            Right::manage_members, post_member},
    Route{"PATCH",  "/api/v1/members/*",          Right::manage_members, patch_member},
    Route{"DELETE", "/api/v1/members/*",          Right::manage_members, delete_member},
    Route{"POST",   "/api/v1/members/*/link",          Right::read,      post_link},
    Route{"GET",    "/api/v1/members/*/credentials",   Right::read,      get_credentials},
    Route{"POST",   "/api/v1/members/*/credentials",   Right::read,      post_credential},
    Route{"DELETE", "/api/v1/members/*/credentials/*", Right::read,      delete_credential},
    Route{"GET",    "/api/v1/invitations",        Right::manage_members, get_invitations},
    Route{"POST",   "/api/v1/invitations",        Right::manage_members, post_invitation},
    Route{"DELETE", "/api/v1/invitations/*",      Right::manage_members, delete_invitation},
    Route{"POST",   "/api/v1/invitation",         anyone,                post_code},
    Route{"POST",   "/api/v1/join",               anyone,                post_join},
    Route{"GET",    "/api/v1/maps",               Right::read,           get_maps},
    Route{"POST",   "/api/v1/maps",               Right::create_maps,    post_map},
    Route{"GET",    "/api/v1/maps/*",             Right::read,           get_map},
    Route{"DELETE", "/api/v1/maps/*",             Right::delete_maps,    trash_map},
    Route{"POST",   "/api/v1/maps/*/rename",      Right::rename_maps,    post_rename},
    Route{"POST",   "/api/v1/maps/*/duplicate",   Right::create_maps,    post_duplicate, Work::heavy},
    Route{"GET",    "/api/v1/maps/*/thumbnail",   Right::read,           get_thumbnail},
    Route{"GET",    "/api/v1/maps/*/export",      Right::read,           get_export, Work::heavy},
    Route{"GET",    "/api/v1/maps/*/history",     Right::read,           get_history},
    Route{"GET",    "/api/v1/maps/*/touched",     Right::read,           get_touched, Work::heavy},
    Route{"GET",    "/api/v1/maps/*/blame",       Right::read,           get_blame},
    Route{"GET",    "/api/v1/maps/*/objects",     Right::read,           get_objects},
    Route{"GET",    "/api/v1/maps/*/versions",    Right::read,           get_versions},
    Route{"POST",   "/api/v1/maps/*/versions",    Right::edit,           post_version, Work::heavy},
    Route{"DELETE", "/api/v1/maps/*/versions/*",  Right::delete_maps,    remove_version},
    Route{"GET",    "/api/v1/maps/*/problems",    Right::read,           get_problems, Work::heavy},
    Route{"GET",    "/api/v1/maps/*/uses",        Right::read,           get_uses, Work::heavy},
    Route{"GET",    "/api/v1/maps/*/diff",        Right::read,           get_diff, Work::heavy},
    Route{"GET",    "/api/v1/maps/*/forks",       Right::read,           get_forks},
    Route{"POST",   "/api/v1/maps/*/merge",       Right::read,           post_merge, Work::heavy},
    Route{"GET",    "/api/v1/maps/*/comments",     Right::read,          get_comments},
    Route{"POST",   "/api/v1/maps/*/comments",     Right::read,          post_thread},
    Route{"POST",   "/api/v1/maps/*/comments/*",   Right::read,          post_reply},
    Route{"PATCH",  "/api/v1/maps/*/comments/*",   Right::read,          patch_thread},
    Route{"DELETE", "/api/v1/maps/*/comments/*/*", Right::read,          remove_comment},
    Route{"GET",    "/api/v1/maps/*/neighbours",  Right::read,           get_neighbours},
    Route{"GET",    "/api/v1/maps/*/files",       Right::read,           get_files, Work::heavy, Body::json, Snapshot::own},
    Route{"GET",    "/api/v1/maps/*/files/**",    Right::read,           get_file, Work::heavy, Body::json, Snapshot::own},
    Route{"GET",    "/api/v1/maps/*/folder",      Right::read,           get_folder, Work::heavy, Body::json, Snapshot::own},
    Route{"POST",   "/api/v1/maps/*/push",        Right::edit,           post_push, Work::heavy, Body::upload},
    Route{"POST",   "/api/v1/maps/*/preview",     Right::read,           post_preview, Work::heavy, Body::upload},
    Route{"POST",   "/api/v1/projects",           Right::create_maps,    post_project},
    Route{"POST",   "/api/v1/sheets",             Right::upload_images,  post_sheet, Work::heavy},
    Route{"POST",   "/api/v1/tilesets",           Right::upload_images,  post_tileset, Work::heavy, Body::upload},
    Route{"POST",   "/api/v1/import",             Right::create_maps,    post_import, Work::heavy, Body::upload},
    Route{"POST",   "/api/v1/import/maps",        Right::create_maps,    post_map_files, Work::heavy, Body::upload},
    Route{"GET",    "/api/v1/formats",            Right::read,           get_formats},
    Route{"GET",    "/api/v1/trash",              Right::manage_trash,   get_trash},
    Route{"POST",   "/api/v1/trash/*/restore",    Right::manage_trash,   post_restore},
    Route{"DELETE", "/api/v1/trash/*",            Right::manage_trash,   delete_from_trash},
    Route{"POST",   "/api/v1/images",             Right::upload_images,  post_image, Work::heavy, Body::upload},
    Route{"GET",    "/api/v1/images/*",           Right::read,           get_image},
    Route{"POST",   "/api/v1/backup",             Right::back_up,        post_backup, Work::heavy},
    Route{"GET",    "/api/v1/limits",             Right::read,           get_limits},
    Route{"GET",    "/metrics",                   Right::read_metrics,   get_metrics},
};
// clang-format on

}  // namespace

std::span<const Route> routes() {
  return route_table;
}

}  // namespace cotile::api
