// Signing in and out, and a member's own password, links and credentials.

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "cotile/v1/api.pb.h"
#include "server/access/credentials.hpp"
#include "server/access/invitations.hpp"
#include "server/access/members.hpp"
#include "server/access/passwords.hpp"
#include "server/api/quotas.hpp"
#include "server/api/routes/handlers.hpp"
#include "server/api/session_cookie.hpp"
#include "server/store/digest.hpp"
#include "server/store/members/members.hpp"

namespace cotile::api {
namespace {

void set_cookie(Response& response, const Call& call, std::string_view secret, std::string_view origin) {
  response.headers.emplace_back("Set-Cookie", session_cookie(secret, call.request.host, origin));
}

// Makes the member's sockets reconnect. Those that used this credential are then refused.
void end_and_announce(const Call& call, Database& writer, const Credential& credential) {
  end_credential(writer, credential);
  call.services.announce(writer, {Notice::Kind::member_changed, credential.member});
}

// Without this check, any site could sign its visitors in to an account of its choice.
void require_own_page(const Call& call) {
  if (!call.request.origin.empty() && call.request.origin_allowed) return;
  throw Refused(
      v1::Refusal::FORBIDDEN,
      "Only this server's own pages may ask for a cookie. Have the proxy pass on the header Host, or "
      "start the server with --allow-origin.")
      .or_plainly("The server does not accept sign-ins at this address. Tell whoever runs it.");
}

// Ends the browser's current session, since the new cookie will replace it.
void end_replaced_session(const Call& call, Database& writer) {
  const std::optional<Credential> last = find_credential(writer, hex_digest(call.request.session()));
  if (last && last->kind == Credential::Kind::session) end_and_announce(call, writer, *last);
}

// Issues a credential to the member that `prove` returns. `prove` runs in the same transaction.
Response sign_in(const Call& call, const std::string& device, bool as_cookie,
                 const std::function<v1::Member(Database& writer)>& prove) {
  if (as_cookie) require_own_page(call);
  v1::NewMember answer;
  std::string secret;
  call.services.write([&](Database& writer) {
    *answer.mutable_member() = prove(writer);
    Credential wanted{.member = answer.member().id(), .name = device, .created_ms = call.services.now};
    if (as_cookie) {
      end_replaced_session(call, writer);
      wanted.kind = Credential::Kind::session;
      wanted.origin = call.request.origin;
    }
    secret = issue_credential(writer, wanted).secret;
  });
  if (!as_cookie) answer.set_token(secret);
  Response response = json_response(answer, status_created);
  if (as_cookie) set_cookie(response, call, secret, call.request.origin);
  return response;
}

v1::Member proven_member(const Call& call, const v1::SignIn& wanted) {
  Services& services = call.services;
  const bool address_is_throttled = call.request.address_is_throttled;
  if (wanted.has_code()) return member_with_link(services.reader, wanted.code(), services.now);
  if (wanted.has_token()) {
    return authenticate(services.reader,
                        {.token = wanted.token(), .address_is_throttled = address_is_throttled})
        .member;
  }
  if (!wanted.has_password())
    throw Refused(v1::Refusal::INVALID, "Sign in with a code, a password or a token.");
  if (address_is_throttled) throw SignInFailed(v1::Refusal::UNAUTHENTICATED, "The password was not checked.");
  return member_with_password(services.reader, wanted.password().name(), wanted.password().password(),
                              services.password_tries, services.now);
}

// The member in the URL. Only an admin may name someone else.
MemberId account_in(const Call& call) {
  const MemberId id = member_id_in(call);
  if (id != call.member.id()) require(call.member, Right::manage_members);
  return member_with_id(call.services.reader, id).id();
}

}  // namespace

// The secret is checked on a reader first, so that anonymous clients cannot keep the writer thread busy.
Response post_sign_in(const Call& call) {
  const auto wanted = body_of<v1::SignIn>(call);
  const MemberId member = proven_member(call, wanted).id();
  return sign_in(call, wanted.device(), wanted.cookie(), [&](Database& writer) {
    if (wanted.has_code()) return use_sign_in_link(writer, wanted.code(), call.services.now);
    return active_member(writer, member);
  });
}

Response post_link_code(const Call& call) {
  const auto asked = body_of<v1::SignIn>(call);
  return json_response(member_with_link(call.services.reader, asked.code(), call.services.now));
}

Response post_join(const Call& call) {
  const auto join = body_of<v1::Join>(call);
  invitation_with_code(call.services.reader, join.code(), call.services.now);
  const std::string password_hash = join.password().empty() ? "" : hash_password(join.password());
  return sign_in(call, join.device(), join.cookie(), [&](Database& writer) {
    require_room_for_member(writer, call.services.limits);
    const MemberId member = accept_invitation(writer, join, call.services.now).id();
    set_password_hash(writer, member, password_hash);
    return member_with_id(writer, member);
  });
}

Response post_sign_out(const Call& call) {
  call.services.write([&](Database& writer) { end_and_announce(call, writer, call.credential); });
  Response response = json_response(call.member);
  if (call.credential.kind == Credential::Kind::session)
    set_cookie(response, call, "", call.credential.origin);
  return response;
}

Response get_me(const Call& call) {
  Response response = json_response(with_rights(call.member));
  if (call.credential.kind == Credential::Kind::session) {
    set_cookie(response, call, call.request.session(), call.credential.origin);
  }
  return response;
}

Response put_password(const Call& call) {
  const std::string hash = hash_password(body_of<v1::NewPassword>(call).password());
  v1::Member member = call.member;
  call.services.write([&](Database& writer) {
    set_password_hash(writer, member.id(), hash);
    if (!member.has_password()) return;
    // Sign the other browsers out, since someone else may have known the old password.
    for (const Credential& other : live_credentials(writer, member.id())) {
      const bool is_browser = other.kind == Credential::Kind::session;
      if (is_browser && other.id != call.credential.id) end_and_announce(call, writer, other);
    }
  });
  member.set_has_password(true);
  return json_response(member);
}

Response post_link(const Call& call) {
  const MemberId member = account_in(call);
  v1::SignInLink link;
  call.services.write([&](Database& writer) {
    link = create_sign_in_link(writer, member, call.member.id(), call.services.now);
  });
  return json_response(link, status_created);
}

Response get_credentials(const Call& call) {
  v1::CredentialList list;
  for (const Credential& credential : live_credentials(call.services.reader, account_in(call))) {
    v1::Credential& listed = *list.add_credentials() = to_message(credential);
    listed.set_current(credential.id == call.credential.id);
  }
  return json_response(list);
}

Response post_credential(const Call& call) {
  const Credential wanted{.member = account_in(call),
                          .name = body_of<v1::CreateToken>(call).name(),
                          .created_ms = call.services.now};
  NewCredential created;
  call.services.write([&](Database& writer) {
    active_member(writer, wanted.member);
    created = issue_credential(writer, wanted);
  });
  v1::Credential answer = to_message(created.credential);
  answer.set_token(created.secret);
  return json_response(answer, status_created);
}

Response delete_credential(const Call& call) {
  const MemberId member = account_in(call);
  const CredentialId id{id_from<std::int64_t>(call.arguments.at(1), "/api/v1/members/ID/credentials")};
  const std::vector<Credential> held = live_credentials(call.services.reader, member);
  const auto credential = std::ranges::find(held, id, &Credential::id);
  if (credential == held.end()) {
    throw Refused(v1::Refusal::NOT_FOUND, "The member has no device or token with the id {}.", raw(id))
        .or_plainly("That device or token has already been revoked.");
  }
  call.services.write([&](Database& writer) {
    end_and_announce(call, writer, *credential);
    remove_sign_in_links(writer, member);  // A stolen device may have created some.
  });
  return json_response(to_message(*credential));
}

}  // namespace cotile::api
