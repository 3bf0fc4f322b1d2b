#include "client/cpp/cotile/sdk/api.hpp"

#include <algorithm>
#include <utility>

#include "client/cpp/cotile/sdk/backup.hpp"
#include "client/cpp/internal/transport.hpp"
#include "common/wire/convert.hpp"
#include "common/wire/json.hpp"

namespace cotile {
namespace {

using internal::Address;
using internal::path_segment;

template <typename Reply>
Reply call(const Endpoint& endpoint, internal::Request request) {
  const Address address(endpoint);
  const std::string body = fetch(address, std::move(request));
  Reply reply;
  try {
    parse_server_json(body, reply);
  } catch (const Refused& unreadable) {
    throw ConnectionError(fmt::format("{} did not answer as a cotile server does. Check the URL. {}",
                                      address.url, unreadable.what()));
  }
  return reply;
}

std::string name_body(std::string_view name) {
  v1::MapName message;
  message.set_name(std::string(name));
  return to_json(message);
}

std::string join_body(std::string_view code, std::string_view name, std::string_view device) {
  v1::Join message;
  message.set_code(std::string(code));
  message.set_name(std::string(name));
  message.set_device(std::string(device));
  return to_json(message);
}

std::string map_path(std::string_view name) {
  return "/maps/" + path_segment(name);
}

std::string credentials_path(MemberId member) {
  return fmt::format("/members/{}/credentials", member);
}

std::string query_for(const v1::Revert& target) {
  if (target.has_gesture()) return fmt::format("gesture={}", target.gesture());
  if (target.has_run()) return "run=" + path_segment(target.run());
  return fmt::format("author={}&since_ms={}", path_segment(target.work().member()), target.work().since_ms());
}

std::string diff_path(std::string_view map, const DiffQuery& query) {
  return fmt::format("{}/diff?from={}&from_fork={}&to={}&to_fork={}", map_path(map), path_segment(query.from),
                     path_segment(query.from_fork), path_segment(query.to), path_segment(query.to_fork));
}

// The server says nothing while it makes a whole export or backup, or stores a whole import.
constexpr std::chrono::hours long_silence{1};

internal::Request import_request(std::string_view name, std::string_view file) {
  return {.method = "POST",
          .path = fmt::format("/import?name={}&file={}", path_segment(name), path_segment(file)),
          .content_type = "application/octet-stream",
          .silence_max = long_silence};
}

internal::Request export_request(std::string_view name, const ExportQuery& query) {
  return {.method = "GET",
          .path = fmt::format("{}/export?format={}&version={}&layer={}&file={}", map_path(name),
                              path_segment(query.format), path_segment(query.version),
                              path_segment(query.layer), path_segment(query.file)),
          .silence_max = long_silence};
}

std::string thread_path(std::string_view map, std::uint64_t thread) {
  return fmt::format("{}/comments/{}", map_path(map), thread);
}

}  // namespace

Api::Api(Endpoint endpoint) : endpoint_(std::move(endpoint)) {}

v1::Member Api::me() const {
  return call<v1::Member>(endpoint_, {"GET", "/me"});
}

v1::MemberList Api::members() const {
  return call<v1::MemberList>(endpoint_, {"GET", "/members"});
}

v1::NewMember Api::create_member(const v1::CreateMember& request) {
  return call<v1::NewMember>(endpoint_, {"POST", "/members", to_json(request)});
}

v1::Member Api::change_member(MemberId id, const v1::ChangeMember& change) {
  return call<v1::Member>(endpoint_, {"PATCH", fmt::format("/members/{}", id), to_json(change)});
}

v1::Member Api::revoke_member(MemberId id) {
  return call<v1::Member>(endpoint_, {"DELETE", fmt::format("/members/{}", id)});
}

v1::NewMember Api::sign_in(const v1::SignIn& request) {
  return call<v1::NewMember>(endpoint_, {"POST", "/sign-in", to_json(request)});
}

v1::Member Api::sign_out() {
  return call<v1::Member>(endpoint_, {"POST", "/sign-out"});
}

v1::Member Api::set_password(std::string_view password) {
  v1::NewPassword request;
  request.set_password(std::string(password));
  return call<v1::Member>(endpoint_, {"PUT", "/me/password", to_json(request)});
}

v1::SignInLink Api::create_sign_in_link(MemberId member) {
  return call<v1::SignInLink>(endpoint_, {"POST", fmt::format("/members/{}/link", member)});
}

v1::CredentialList Api::credentials(MemberId member) const {
  return call<v1::CredentialList>(endpoint_, {"GET", credentials_path(member)});
}

v1::Credential Api::create_token(MemberId member, std::string_view name) {
  v1::CreateToken request;
  request.set_name(std::string(name));
  return call<v1::Credential>(endpoint_, {"POST", credentials_path(member), to_json(request)});
}

v1::Credential Api::revoke_credential(MemberId member, std::uint64_t id) {
  return call<v1::Credential>(endpoint_, {"DELETE", fmt::format("{}/{}", credentials_path(member), id)});
}

v1::InvitationList Api::invitations() const {
  return call<v1::InvitationList>(endpoint_, {"GET", "/invitations"});
}

v1::Invitation Api::create_invitation(const v1::CreateInvitation& request) {
  return call<v1::Invitation>(endpoint_, {"POST", "/invitations", to_json(request)});
}

v1::Invitation Api::withdraw_invitation(std::uint64_t id) {
  return call<v1::Invitation>(endpoint_, {"DELETE", fmt::format("/invitations/{}", id)});
}

v1::Invitation Api::invitation(std::string_view code) const {
  return call<v1::Invitation>(endpoint_, {"POST", "/invitation", join_body(code, {}, {})});
}

v1::NewMember Api::join(std::string_view code, std::string_view name, std::string_view device) {
  return call<v1::NewMember>(endpoint_, {"POST", "/join", join_body(code, name, device)});
}

v1::MapList Api::maps() const {
  return call<v1::MapList>(endpoint_, {"GET", "/maps"});
}

v1::MapInfo Api::map(std::string_view name) const {
  return call<v1::MapInfo>(endpoint_, {"GET", map_path(name)});
}

v1::MapInfo Api::create_map(const v1::CreateMap& request) {
  return call<v1::MapInfo>(endpoint_, {"POST", "/maps", to_json(request)});
}

v1::MapInfo Api::rename_map(std::string_view name, std::string_view new_name) {
  return call<v1::MapInfo>(endpoint_, {"POST", map_path(name) + "/rename", name_body(new_name)});
}

v1::MapInfo Api::duplicate_map(std::string_view name, std::string_view new_name) {
  return call<v1::MapInfo>(endpoint_, {"POST", map_path(name) + "/duplicate", name_body(new_name)});
}

v1::MapInfo Api::delete_map(std::string_view name) {
  return call<v1::MapInfo>(endpoint_, {"DELETE", map_path(name)});
}

v1::Timeline Api::history(std::string_view map, const HistoryQuery& query) const {
  constexpr std::uint32_t page_max = 1'000;
  v1::Timeline timeline;
  std::uint64_t before = query.before;
  for (std::uint32_t wanted = query.limit; wanted > 0;) {
    const std::uint32_t limit = std::min(wanted, page_max);
    const std::string path = fmt::format("{}/history?author={}&runs={}&before={}&limit={}", map_path(map),
                                         path_segment(query.author), query.only_runs, before, limit);
    const auto page = call<v1::Timeline>(endpoint_, {"GET", path});
    timeline.MergeFrom(page);
    timeline.set_more(page.more());
    if (!page.more() || page.gestures().empty()) break;
    before = page.gestures().rbegin()->id();
    wanted -= limit;
  }
  return timeline;
}

v1::Touched Api::touched(std::string_view map, const v1::Revert& target) const {
  const std::string path =
      fmt::format("{}/touched?{}&bring_back={}", map_path(map), query_for(target), target.bring_back());
  return call<v1::Touched>(endpoint_, {"GET", path});
}

v1::Blame Api::blame(std::string_view map, Corner corner) const {
  const std::string path = fmt::format("{}/blame?x={}&y={}", map_path(map), corner.x, corner.y);
  return call<v1::Blame>(endpoint_, {"GET", path});
}

v1::Blame Api::blame(std::string_view map, ObjectId object) const {
  return call<v1::Blame>(endpoint_, {"GET", fmt::format("{}/blame?object={}", map_path(map), raw(object))});
}

v1::VersionList Api::versions(std::string_view map) const {
  return call<v1::VersionList>(endpoint_, {"GET", map_path(map) + "/versions"});
}

v1::Version Api::create_version(std::string_view map, std::string_view version) {
  return call<v1::Version>(endpoint_, {"POST", map_path(map) + "/versions", name_body(version)});
}

v1::Version Api::delete_version(std::string_view map, std::string_view version) {
  return call<v1::Version>(endpoint_, {"DELETE", map_path(map) + "/versions/" + path_segment(version)});
}

v1::MapInfo Api::fork_version(std::string_view map, std::string_view version, std::string_view new_name) {
  const std::string path = map_path(map) + "/duplicate?version=" + path_segment(version);
  return call<v1::MapInfo>(endpoint_, {"POST", path, name_body(new_name)});
}

v1::MapInfo Api::create_project(const v1::CreateProject& request) {
  return call<v1::MapInfo>(endpoint_, {"POST", "/projects", to_json(request)});
}

v1::ProblemList Api::problems(std::string_view map) const {
  return call<v1::ProblemList>(endpoint_, {"GET", map_path(map) + "/problems"});
}

v1::LibraryUses Api::uses(std::string_view map) const {
  return call<v1::LibraryUses>(endpoint_, {"GET", map_path(map) + "/uses"});
}

v1::TilesetSource Api::read_tileset(std::string_view file, std::string zip) {
  return call<v1::TilesetSource>(endpoint_, {"POST", "/tilesets?file=" + path_segment(file), std::move(zip),
                                             "application/octet-stream"});
}

v1::Difference Api::diff(std::string_view map, const DiffQuery& query) const {
  return call<v1::Difference>(endpoint_, {"GET", diff_path(map, query)});
}

std::string Api::diff_picture(std::string_view map, const DiffQuery& query) const {
  return fetch(Address(endpoint_), {"GET", diff_path(map, query) + "&picture=true"});
}

v1::ForkList Api::forks(std::string_view map) const {
  return call<v1::ForkList>(endpoint_, {"GET", map_path(map) + "/forks"});
}

v1::PreparedMerge Api::prepare_merge(std::string_view fork, const v1::MergeFork& request) {
  return call<v1::PreparedMerge>(endpoint_, {"POST", map_path(fork) + "/merge", to_json(request)});
}

v1::ThreadList Api::comments(std::string_view map) const {
  return call<v1::ThreadList>(endpoint_, {"GET", map_path(map) + "/comments"});
}

v1::Thread Api::add_comment(std::string_view map, Pixel at, std::string_view text) {
  v1::NewComment comment;
  comment.set_text(std::string(text));
  *comment.mutable_at() = to_message(at);
  return call<v1::Thread>(endpoint_, {"POST", map_path(map) + "/comments", to_json(comment)});
}

v1::Thread Api::reply(std::string_view map, std::uint64_t thread, std::string_view text) {
  v1::NewComment comment;
  comment.set_text(std::string(text));
  return call<v1::Thread>(endpoint_, {"POST", thread_path(map, thread), to_json(comment)});
}

v1::Thread Api::change_thread(std::string_view map, std::uint64_t thread, const v1::ChangeThread& change) {
  return call<v1::Thread>(endpoint_, {"PATCH", thread_path(map, thread), to_json(change)});
}

v1::Thread Api::delete_comment(std::string_view map, std::uint64_t thread, std::uint64_t comment) {
  return call<v1::Thread>(endpoint_, {"DELETE", fmt::format("{}/{}", thread_path(map, thread), comment)});
}

v1::FileList Api::files(std::string_view project) const {
  return call<v1::FileList>(endpoint_, {"GET", map_path(project) + "/files"});
}

std::string Api::file(std::string_view project, std::string_view path) const {
  return fetch(Address(endpoint_),
               {"GET", fmt::format("{}/files/{}", map_path(project), path_segment(path))});
}

v1::PushReport Api::push(std::string_view project, std::string zip, std::string_view prefer) {
  const std::string path = fmt::format("{}/push?prefer={}", map_path(project), path_segment(prefer));
  return call<v1::PushReport>(endpoint_, {"POST", path, std::move(zip), "application/zip"});
}

v1::PushReport Api::preview(std::string_view project, std::string zip, std::string_view prefer) const {
  const std::string path = fmt::format("{}/preview?prefer={}", map_path(project), path_segment(prefer));
  return call<v1::PushReport>(endpoint_, {"POST", path, std::move(zip), "application/zip"});
}

v1::Imported Api::import_map(std::string_view name, std::string_view file, std::string bytes) {
  internal::Request request = import_request(name, file);
  request.body = std::move(bytes);
  return call<v1::Imported>(endpoint_, std::move(request));
}

v1::Imported Api::import_map(std::string_view name, std::string_view file, std::istream& in) {
  internal::Request request = import_request(name, file);
  request.upload = &in;
  return call<v1::Imported>(endpoint_, std::move(request));
}

std::string Api::export_map(std::string_view name, const ExportQuery& query) const {
  return fetch(Address(endpoint_), export_request(name, query));
}

void Api::export_map(std::string_view name, const ExportQuery& query, std::ostream& out) const {
  download(Address(endpoint_), export_request(name, query), /*content_type=*/"", out);
}

v1::Trash Api::trash() const {
  return call<v1::Trash>(endpoint_, {"GET", "/trash"});
}

v1::MapInfo Api::restore_map(std::uint64_t trash_id, std::string_view new_name) {
  return call<v1::MapInfo>(endpoint_,
                           {"POST", fmt::format("/trash/{}/restore", trash_id), name_body(new_name)});
}

v1::MapInfo Api::purge_map(std::uint64_t trash_id) {
  return call<v1::MapInfo>(endpoint_, {"DELETE", fmt::format("/trash/{}", trash_id)});
}

v1::ImageInfo Api::upload_image(std::string png) {
  return call<v1::ImageInfo>(endpoint_, {"POST", "/images", std::move(png), "image/png"});
}

v1::SheetSource Api::bake_sheet(v1::SheetSource source, PixelSize map_tile) {
  v1::BakeSheet request;
  *request.mutable_source() = std::move(source);
  *request.mutable_map_tile() = to_message(map_tile);
  return call<v1::SheetSource>(endpoint_, {"POST", "/sheets", to_json(request)});
}

std::string Api::image(std::string_view id) const {
  return fetch(Address(endpoint_), {"GET", "/images/" + path_segment(id)});
}

void download_backup(const Endpoint& endpoint, std::ostream& out, Damage damage) {
  const internal::Request request{.method = "POST",
                                  .path = damage == Damage::allow ? "/backup?allowDamage=true" : "/backup",
                                  .silence_max = long_silence};
  download(internal::Address(endpoint), request, "application/vnd.sqlite3", out);
}

}  // namespace cotile
