#include "server/store/members/invitations.hpp"

#include <fmt/core.h>

#include "server/store/database.hpp"
#include "server/store/record_rows.hpp"

namespace cotile {
namespace {

Rows select_invitations(Database& database, std::string_view clauses, const auto&... args) {
  constexpr std::string_view select =
      "SELECT invitations.id, role, only_map, expires_ms, coalesce(maps.name, ''), withdrawn "
      "FROM invitations LEFT JOIN maps ON maps.id = only_map";
  return database.query(fmt::format("{} {}", select, clauses), args...);
}

std::optional<InvitationEntry> next_invitation(Rows& rows) {
  if (!rows.next()) return std::nullopt;
  InvitationEntry entry{.id = rows.integer<InvitationId>(0),
                        .terms = {.role = rows.integer<v1::Member::Role>(1), .expires_ms = rows.integer(3)},
                        .map_name = std::string(rows.bytes(4)),
                        .withdrawn = rows.integer<bool>(5)};
  if (const auto map = rows.integer<MapId>(2); map != MapId{}) entry.terms.only_map = map;
  return entry;
}

}  // namespace

InvitationEntry add_invitation(Database& database, MemberId author, const InvitationTerms& terms,
                               std::string_view code_hash) {
  database.run(
      "INSERT INTO invitations (code_hash, author, role, only_map, expires_ms) VALUES (?, ?, ?, ?, ?)",
      code_hash, author, terms.role, terms.only_map.value_or(MapId{}), terms.expires_ms);
  return find_invitation(database, code_hash).value();
}

std::optional<InvitationEntry> find_invitation(Database& database, std::string_view code_hash) {
  Rows rows = select_invitations(database, "WHERE code_hash = ?", code_hash);
  return next_invitation(rows);
}

std::vector<InvitationEntry> list_invitations(Database& database) {
  return read_all(select_invitations(database, "WHERE withdrawn = 0 ORDER BY invitations.id"),
                  next_invitation);
}

std::optional<InvitationEntry> mark_withdrawn(Database& database, InvitationId invitation) {
  database.run("UPDATE invitations SET withdrawn = 1 WHERE id = ?", invitation);
  Rows rows = select_invitations(database, "WHERE invitations.id = ?", invitation);
  return next_invitation(rows);
}

void withdraw_invitations_by(Database& database, MemberId author) {
  database.run("UPDATE invitations SET withdrawn = 1 WHERE author = ?", author);
}

void record_joining(Database& database, MemberId member, InvitationId invitation) {
  database.run("INSERT INTO joinings (member, invitation) VALUES (?, ?)", member, invitation);
}

std::vector<InvitationId> open_invitations_of(Database& database, MemberId member, UnixMs now) {
  return all_ids<InvitationId>(database.query(
      "SELECT id FROM invitations WHERE withdrawn = 0 AND (expires_ms = 0 OR expires_ms > ?) "
      "AND (author = ? OR id IN (SELECT invitation FROM joinings WHERE member = ?)) ORDER BY id",
      now, member, member));
}

}  // namespace cotile
