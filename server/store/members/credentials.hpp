#pragma once

// Tokens, browser sessions and sign-in links as they are stored. The store sees only the hash of each secret.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "server/store/records.hpp"

namespace cotile {

enum class CredentialId : std::int64_t {};

struct Credential {
  // These numbers are stored, so they must not change.
  enum class Kind : std::uint8_t {
    token = 0,
    session = 1,
    admin_token = 2,          // Set by COTILE_ADMIN_TOKEN.
    revoked_admin_token = 3,  // Kept, or the next start would add the token again.
  };

  CredentialId id{};
  MemberId member = 0;
  Kind kind{};
  std::string name;
  std::string origin;  // For a session, the origin of the page that signed in.
  UnixMs created_ms = 0;
};

// Ignores `credential.id`, and returns the credential with its new id.
Credential add_credential(Database& database, const Credential& credential, std::string_view hash);
std::optional<Credential> find_credential(Database& database, std::string_view hash);
// Oldest first.
std::vector<Credential> list_credentials(Database& database, MemberId member);
void set_kind(Database& database, CredentialId credential, Credential::Kind kind);
void remove_credential(Database& database, CredentialId credential);

struct SignInLink {
  MemberId member = 0;
  MemberId author = 0;
  UnixMs expires_ms = 0;
};

// Keeps only the author's newest `links_max`.
void add_sign_in_link(Database& database, const SignInLink& link, std::string_view hash, int links_max);
std::optional<SignInLink> find_sign_in_link(Database& database, std::string_view hash);
void remove_sign_in_link(Database& database, std::string_view hash);
// Removes the links that sign the member in, and those that the member created for others.
void remove_sign_in_links(Database& database, MemberId member);

// Ends every member's tokens, sessions, links and password, and all invitations.
void end_all_sign_ins(Database& database);

}  // namespace cotile
