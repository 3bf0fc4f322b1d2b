#include "server/access/authentication.hpp"

#include <optional>
#include <utility>

#include "server/store/digest.hpp"
#include "server/store/members/members.hpp"

namespace cotile {
namespace {

Credential token_credential(Database& database, const AuthRequest& proof) {
  if (proof.token.empty()) {
    throw Refused(
        v1::Refusal::UNAUTHENTICATED,
        "This server needs a token, and none was sent. Sign in with `cotile login`, or ask an admin "
        "for a token.")
        .or_plainly("You are not signed in.");
  }
  if (proof.address_is_throttled && proof.token.size() < unguessable_token_length) {
    throw SignInFailed(v1::Refusal::UNAVAILABLE,
                       "The token was not checked, as it is short enough to guess.");
  }
  std::optional<Credential> credential = find_credential(database, hex_digest(proof.token));
  const auto is = [&](Credential::Kind kind) { return credential && credential->kind == kind; };
  if (is(Credential::Kind::token) || is(Credential::Kind::admin_token)) return *std::move(credential);
  throw SignInFailed(v1::Refusal::UNAUTHENTICATED,
                     "This server does not know that token, or it has been ended. Check that it was copied "
                     "whole, or ask an admin for a new one.");
}

// SameSite keeps the cookie from other sites, but not from another port or subdomain of this one. So a
// session is valid only for the origin that created it.
Credential session_credential(Database& database, const AuthRequest& proof) {
  std::optional<Credential> credential = find_credential(database, hex_digest(proof.session));
  if (!credential || credential->kind != Credential::Kind::session) {
    throw Refused(v1::Refusal::UNAUTHENTICATED, "This browser has been signed out. Sign in again.");
  }
  if (!proof.origin.empty() && proof.origin != credential->origin) {
    throw Refused(
        v1::Refusal::UNAUTHENTICATED,
        "This page is not the one that signed in, and may not use its cookie. Sign in here, or send "
        "a token.");
  }
  return *std::move(credential);
}

}  // namespace

Identity authenticate(Database& database, const AuthRequest& proof) {
  const bool by_cookie = proof.token.empty() && !proof.session.empty();
  Credential credential = by_cookie ? session_credential(database, proof) : token_credential(database, proof);
  v1::Member member = member_with_id(database, credential.member);
  if (member.revoked()) throw SignInFailed(access_revoked());
  return {std::move(member), std::move(credential)};
}

v1::Refusal access_revoked() {
  return Refused(v1::Refusal::UNAUTHENTICATED,
                 "An admin has revoked your access to this server. Ask for a new invitation or token.")
      .refusal();
}

}  // namespace cotile
