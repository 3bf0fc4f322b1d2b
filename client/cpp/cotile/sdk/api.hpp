#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>

#include "client/cpp/cotile/sdk/endpoint.hpp"
#include "common/base/ids.hpp"
#include "common/map/core/geometry.hpp"
#include "common/wire/refused.hpp"
#include "cotile/v1/api.pb.h"
#include "cotile/v1/edit.pb.h"
#include "cotile/v1/folder.pb.h"
#include "cotile/v1/history.pb.h"
#include "cotile/v1/review.pb.h"

namespace cotile {

struct HistoryQuery {
  std::string author;  // A member's name; everyone by default.
  bool only_runs = false;
  std::uint64_t before = 0;  // A gesture's id; from the newest by default.
  std::uint32_t limit = 100;
};

struct ExportQuery {
  std::string format;   // tmx and tmj give a zip; also png, csv and cotile.
  std::string version;  // The current state by default.
  std::string layer;    // For csv; the lowest tile layer by default.
  std::string file;     // The map's name inside the zip.
};

// Each side is a version or a fork of the map. Without either, it is the map as it is.
struct DiffQuery {
  std::string from;
  std::string from_fork;
  std::string to;
  std::string to_fork;
};

// The HTTP API. Each call blocks, is safe from any thread, and throws Refused or ConnectionError.
class Api {
 public:
  explicit Api(Endpoint endpoint);

  [[nodiscard]] v1::Member me() const;
  [[nodiscard]] v1::MemberList members() const;
  v1::NewMember create_member(const v1::CreateMember& request);
  v1::Member change_member(MemberId id, const v1::ChangeMember& change);
  v1::Member revoke_member(MemberId id);

  v1::NewMember sign_in(const v1::SignIn& request);  // Needs no token, and answers with a new one.
  v1::Member sign_out();                             // Revokes the endpoint's token.
  v1::Member set_password(std::string_view password);

  // A member may call these four for themselves, and an admin for anyone.
  v1::SignInLink create_sign_in_link(MemberId member);
  [[nodiscard]] v1::CredentialList credentials(MemberId member) const;
  v1::Credential create_token(MemberId member, std::string_view name);
  v1::Credential revoke_credential(MemberId member, std::uint64_t id);

  [[nodiscard]] v1::InvitationList invitations() const;
  v1::Invitation create_invitation(const v1::CreateInvitation& request);
  v1::Invitation withdraw_invitation(std::uint64_t id);
  // These two need no token.
  [[nodiscard]] v1::Invitation invitation(std::string_view code) const;
  v1::NewMember join(std::string_view code, std::string_view name, std::string_view device = {});

  [[nodiscard]] v1::MapList maps() const;
  [[nodiscard]] v1::MapInfo map(std::string_view name) const;
  v1::MapInfo create_map(const v1::CreateMap& request);
  v1::MapInfo rename_map(std::string_view name, std::string_view new_name);
  v1::MapInfo duplicate_map(std::string_view name, std::string_view new_name);
  v1::MapInfo delete_map(std::string_view name);  // Moves it to the trash.

  // A name such as "game/" stands for the project, here and in the calls above. A Bot on it edits the
  // library.
  v1::MapInfo create_project(const v1::CreateProject& request);
  [[nodiscard]] v1::ProblemList problems(std::string_view map) const;
  [[nodiscard]] v1::LibraryUses uses(std::string_view map) const;
  // For edit::add_tileset(). `zip` holds a Tiled tileset at the path `file`, and its images.
  v1::TilesetSource read_tileset(std::string_view file, std::string zip);

  // Fetches as many pages as the limit needs.
  [[nodiscard]] v1::Timeline history(std::string_view map, const HistoryQuery& query = {}) const;
  // The corners and objects that the revert would affect.
  [[nodiscard]] v1::Touched touched(std::string_view map, const v1::Revert& target) const;
  [[nodiscard]] v1::Blame blame(std::string_view map, Corner corner) const;
  [[nodiscard]] v1::Blame blame(std::string_view map, ObjectId object) const;

  // To restore a version, submit edit::restore(). To read one, open a Bot with BotOptions::version.
  [[nodiscard]] v1::VersionList versions(std::string_view map) const;
  v1::Version create_version(std::string_view map, std::string_view version);
  v1::Version delete_version(std::string_view map, std::string_view version);
  v1::MapInfo fork_version(std::string_view map, std::string_view version, std::string_view new_name);

  [[nodiscard]] v1::Difference diff(std::string_view map, const DiffQuery& query) const;
  [[nodiscard]] std::string diff_picture(std::string_view map, const DiffQuery& query) const;  // A PNG file.
  [[nodiscard]] v1::ForkList forks(std::string_view map) const;
  // To finish it, submit edit::merge() to the map that the answer names.
  v1::PreparedMerge prepare_merge(std::string_view fork, const v1::MergeFork& request = {});

  [[nodiscard]] v1::ThreadList comments(std::string_view map) const;
  v1::Thread add_comment(std::string_view map, Pixel at, std::string_view text);
  v1::Thread reply(std::string_view map, std::uint64_t thread, std::string_view text);
  v1::Thread change_thread(std::string_view map, std::uint64_t thread, const v1::ChangeThread& change);
  v1::Thread delete_comment(std::string_view map, std::uint64_t thread, std::uint64_t comment);

  // A project as Tiled's files. `prefer` is "local", "server" or empty.
  [[nodiscard]] v1::FileList files(std::string_view project) const;
  [[nodiscard]] std::string file(std::string_view project, std::string_view path) const;
  v1::PushReport push(std::string_view project, std::string zip, std::string_view prefer = {});
  [[nodiscard]] v1::PushReport preview(std::string_view project, std::string zip,
                                       std::string_view prefer = {}) const;

  // `bytes` is the contents of `file`, or a zip in which `file` is the map's path.
  v1::Imported import_map(std::string_view name, std::string_view file, std::string bytes);
  [[nodiscard]] std::string export_map(std::string_view name, const ExportQuery& query) const;
  // The same for files of any size, which are streamed. An export stops early if `out` fails, and its output
  // is unusable after an exception.
  v1::Imported import_map(std::string_view name, std::string_view file, std::istream& in);
  void export_map(std::string_view name, const ExportQuery& query, std::ostream& out) const;

  [[nodiscard]] v1::Trash trash() const;
  // Restores it under its old name, unless a new one is given.
  v1::MapInfo restore_map(std::uint64_t trash_id, std::string_view new_name = {});
  v1::MapInfo purge_map(std::uint64_t trash_id);  // Deletes it permanently, with its history.

  // These take and return the bytes of a PNG file.
  v1::ImageInfo upload_image(std::string png);
  [[nodiscard]] std::string image(std::string_view id) const;
  // For edit::add_terrain(). It cuts a sheet out of an uploaded image, and composes the tiles that its layout
  // lacks.
  v1::SheetSource bake_sheet(v1::SheetSource source, PixelSize map_tile);

 private:
  Endpoint endpoint_;
};

}  // namespace cotile
