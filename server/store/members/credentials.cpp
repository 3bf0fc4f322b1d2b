#include "server/store/members/credentials.hpp"

#include <fmt/core.h>

#include "server/store/database.hpp"
#include "server/store/record_rows.hpp"

namespace cotile {
namespace {

Rows select_credentials(Database& database, std::string_view clauses, const auto&... args) {
  constexpr std::string_view select = "SELECT id, member, kind, name, origin, created_ms FROM credentials";
  return database.query(fmt::format("{} {}", select, clauses), args...);
}

std::optional<Credential> next_credential(Rows& rows) {
  if (!rows.next()) return std::nullopt;
  return Credential{.id = rows.integer<CredentialId>(0),
                    .member = rows.integer<MemberId>(1),
                    .kind = rows.integer<Credential::Kind>(2),
                    .name = std::string(rows.bytes(3)),
                    .origin = std::string(rows.bytes(4)),
                    .created_ms = rows.integer(5)};
}

}  // namespace

Credential add_credential(Database& database, const Credential& credential, std::string_view hash) {
  database.run(
      "INSERT INTO credentials (member, kind, name, origin, created_ms, hash) VALUES (?, ?, ?, ?, ?, ?)",
      credential.member, credential.kind, credential.name, credential.origin, credential.created_ms, hash);
  return find_credential(database, hash).value();
}

std::optional<Credential> find_credential(Database& database, std::string_view hash) {
  Rows rows = select_credentials(database, "WHERE hash = ?", hash);
  return next_credential(rows);
}

std::vector<Credential> list_credentials(Database& database, MemberId member) {
  return read_all(select_credentials(database, "WHERE member = ? ORDER BY id", member), next_credential);
}

void set_kind(Database& database, CredentialId credential, Credential::Kind kind) {
  database.run("UPDATE credentials SET kind = ? WHERE id = ?", kind, credential);
}

void remove_credential(Database& database, CredentialId credential) {
  database.run("DELETE FROM credentials WHERE id = ?", credential);
}

void add_sign_in_link(Database& database, const SignInLink& link, std::string_view hash, int links_max) {
  database.run(
      "DELETE FROM sign_in_links WHERE author = ? AND hash NOT IN "
      "(SELECT hash FROM sign_in_links WHERE author = ? ORDER BY expires_ms DESC LIMIT ?)",
      link.author, link.author, links_max - 1);
  database.run("INSERT INTO sign_in_links (hash, member, author, expires_ms) VALUES (?, ?, ?, ?)", hash,
               link.member, link.author, link.expires_ms);
}

std::optional<SignInLink> find_sign_in_link(Database& database, std::string_view hash) {
  Rows rows = database.query("SELECT member, author, expires_ms FROM sign_in_links WHERE hash = ?", hash);
  if (!rows.next()) return std::nullopt;
  return SignInLink{rows.integer<MemberId>(0), rows.integer<MemberId>(1), rows.integer(2)};
}

void remove_sign_in_link(Database& database, std::string_view hash) {
  database.run("DELETE FROM sign_in_links WHERE hash = ?", hash);
}

void remove_sign_in_links(Database& database, MemberId member) {
  database.run("DELETE FROM sign_in_links WHERE member = ? OR author = ?", member, member);
}

void end_all_sign_ins(Database& database) {
  database.run(
      "UPDATE credentials SET kind = ? WHERE kind = ? AND member IN (SELECT id FROM members WHERE revoked = "
      "1)",
      Credential::Kind::revoked_admin_token, Credential::Kind::admin_token);
  database.run("DELETE FROM credentials WHERE kind <> ?", Credential::Kind::revoked_admin_token);
  database.run("DELETE FROM sign_in_links");
  database.run("UPDATE members SET password_hash = ?", std::string_view(""));
  database.run("UPDATE invitations SET withdrawn = 1");
}

}  // namespace cotile
