#include "server/store/members/members.hpp"

#include <utility>

#include <fmt/core.h>

#include "common/edits/edits.hpp"
#include "common/wire/refused.hpp"
#include "server/store/database.hpp"

namespace cotile {
namespace {

// One query, so that a member is never seen halfway through a change of access.
std::vector<v1::Member> select_members(Database& database, std::string_view condition, const auto&... args) {
  constexpr std::string_view select =
      "SELECT id, name, role, revoked, length(password_hash), member_maps.map, projects.map "
      "FROM members LEFT JOIN member_maps ON member = id LEFT JOIN projects ON projects.map = "
      "member_maps.map";
  std::vector<v1::Member> members;
  Rows rows = database.query(fmt::format("{} {} ORDER BY id, member_maps.map", select, condition), args...);
  while (rows.next()) {
    const auto id = rows.integer<MemberId>(0);
    v1::Member& member =
        members.empty() || members.back().id() != id ? members.emplace_back() : members.back();
    member.set_id(id);
    member.set_name(std::string(rows.bytes(1)));
    member.set_role(rows.integer<v1::Member::Role>(2));
    member.set_revoked(rows.integer<bool>(3));
    member.set_has_password(rows.integer<bool>(4));
    if (rows.is_null(5)) continue;
    member.add_maps(rows.integer(5));
    member.set_only_map(member.maps(0));
    if (!rows.is_null(6)) member.add_projects(rows.integer(6));
  }
  return members;
}

std::optional<v1::Member> first_member(std::vector<v1::Member> members) {
  if (members.empty()) return std::nullopt;
  return std::move(members.front());
}

}  // namespace

v1::Member add_member(Database& database, std::string_view name, v1::Member::Role role) {
  database.run("INSERT INTO members (name, role) VALUES (?, ?)", name, role);
  return member_named(database, name);
}

void set_role(Database& database, MemberId member, v1::Member::Role role) {
  database.run("UPDATE members SET role = ? WHERE id = ?", role, member);
}

void set_maps(Database& database, MemberId member, std::span<const MapId> maps) {
  database.run("DELETE FROM member_maps WHERE member = ?", member);
  for (const MapId map : maps) {
    database.run("INSERT INTO member_maps (member, map) VALUES (?, ?) ON CONFLICT DO NOTHING", member, map);
  }
}

void set_revoked(Database& database, MemberId member, bool revoked) {
  database.run("UPDATE members SET revoked = ? WHERE id = ?", revoked, member);
}

void set_password_hash(Database& database, MemberId member, std::string_view hash) {
  database.run("UPDATE members SET password_hash = ? WHERE id = ?", hash, member);
}

std::string password_hash_of(Database& database, MemberId member) {
  Rows rows = database.query("SELECT password_hash FROM members WHERE id = ?", member);
  return rows.next() ? std::string(rows.bytes(0)) : std::string();
}

std::optional<v1::Member> find_member(Database& database, MemberId member) {
  return first_member(select_members(database, "WHERE id = ?", member));
}

std::optional<v1::Member> find_member(Database& database, std::string_view name) {
  return first_member(select_members(database, "WHERE name = ?", name));
}

v1::Member member_named(Database& database, std::string_view name) {
  if (std::optional<v1::Member> member = find_member(database, name)) return *std::move(member);
  throw Refused(v1::Refusal::NOT_FOUND, "No member is named {}. Check the spelling.", quote(name));
}

v1::Member member_with_id(Database& database, MemberId member) {
  if (std::optional<v1::Member> found = find_member(database, member)) return *std::move(found);
  throw Refused(v1::Refusal::NOT_FOUND, "There is no member with the id {}. /api/v1/members lists them.",
                member);
}

std::vector<v1::Member> list_members(Database& database) {
  return select_members(database, "");
}

void end_access_to(Database& database, MapId map) {
  constexpr std::string_view had_only_this =
      "SELECT member FROM member_maps GROUP BY member HAVING count(*) = 1 AND min(map) = ?";
  database.run(fmt::format("UPDATE members SET revoked = 1 WHERE id IN ({})", had_only_this), map);
  // A member's last row stays, because having none means seeing all maps.
  database.run(fmt::format("DELETE FROM member_maps WHERE map = ? AND member NOT IN ({})", had_only_this),
               map, map);
}

void charge_for_map(Database& database, MapId map, MemberId member, std::int64_t bytes) {
  database.run("UPDATE maps SET creator = ?, first_bytes = ? WHERE id = ?", member, bytes, map);
}

void record_limit_reached(Database& database, MemberId member, std::string_view flag, UnixMs now) {
  database.run("UPDATE members SET last_limit = ?, last_limit_ms = ? WHERE id = ?", flag, now, member);
}

v1::Member::Usage usage_of(Database& database, MemberId member) {
  Rows rows = database.query(
      "SELECT (SELECT CAST(sum(bytes) AS BIGINT) FROM uploads WHERE member = members.id), "
      "(SELECT CAST(sum(first_bytes) AS BIGINT) FROM maps WHERE creator = members.id), "
      "last_limit, last_limit_ms, (SELECT CAST(sum(bytes) AS BIGINT) FROM files WHERE member = members.id), "
      "page_bytes FROM members WHERE id = ?",
      member);
  v1::Member::Usage usage;
  if (!rows.next()) return usage;
  usage.set_stored_bytes(rows.integer(0) + rows.integer(1) + rows.integer(4) + rows.integer(5));
  usage.set_limit(std::string(rows.bytes(2)));
  usage.set_limit_ms(rows.integer(3));
  return usage;
}

}  // namespace cotile
