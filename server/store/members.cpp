#include "cotile/store/members.hpp"

#include <string>

#include "cotile/proto/edits.hpp"
#include "cotile/proto/refused.hpp"
#include "cotile/store/database.hpp"

namespace cotile {
namespace {

Rows select_members(Database& database, std::string_view clauses, const auto&... args) {
  return database.query(fmt::format("SELECT id, name, role, only_map, revoked FROM members {}", clauses),
                        args...);
}

std::optional<v1::Member> next_member(Rows& rows) {
  if (!rows.next()) return std::nullopt;
  v1::Member member;
  member.set_id(rows.integer<MemberId>(0));
  member.set_name(std::string(rows.bytes(1)));
  member.set_role(rows.integer<v1::Member::Role>(2));
  member.set_only_map(rows.integer(3));
  member.set_revoked(rows.integer<bool>(4));
  return member;
}

}  // namespace

v1::Member add_member(Database& database, std::string_view name, v1::Member::Role role,
                      std::string_view token_hash, std::optional<MapId> only_map) {
  database.run(
      "INSERT INTO members (name, role, token_hash, only_map) VALUES (?, ?, ?, ?) "
      "ON CONFLICT (name) DO NOTHING",
      name, role, token_hash, only_map.value_or(MapId{}));
  std::optional<v1::Member> added = find_token_holder(database, token_hash);
  if (!added) {
    throw Refused(v1::Refusal::ALREADY_EXISTS, "There is already a member named {}. Choose another name.",
                  quote(name));
  }
  return *std::move(added);
}

void replace_token(Database& database, MemberId member, std::string_view token_hash) {
  database.run("UPDATE members SET token_hash = ?, revoked = 0 WHERE id = ?", token_hash, member);
}

void mark_revoked(Database& database, MemberId member) {
  database.run("UPDATE members SET revoked = 1 WHERE id = ?", member);
}

std::optional<v1::Member> find_member(Database& database, MemberId member) {
  Rows rows = select_members(database, "WHERE id = ?", member);
  return next_member(rows);
}

std::optional<v1::Member> find_member(Database& database, std::string_view name) {
  Rows rows = select_members(database, "WHERE name = ?", name);
  return next_member(rows);
}

v1::Member member_named(Database& database, std::string_view name) {
  std::optional<v1::Member> member = find_member(database, name);
  if (!member)
    throw Refused(v1::Refusal::NOT_FOUND, "No member is named {}. Check the spelling.", quote(name));
  return *std::move(member);
}

std::optional<v1::Member> find_token_holder(Database& database, std::string_view token_hash) {
  Rows rows = select_members(database, "WHERE token_hash = ?", token_hash);
  return next_member(rows);
}

std::vector<v1::Member> list_members(Database& database) {
  std::vector<v1::Member> members;
  Rows rows = select_members(database, "ORDER BY id");
  while (std::optional<v1::Member> member = next_member(rows)) members.push_back(*std::move(member));
  return members;
}

}  // namespace cotile
