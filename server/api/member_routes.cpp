#include <utility>

#include "cotile/access/invitations.hpp"
#include "cotile/access/tokens.hpp"
#include "cotile/api/handlers.hpp"
#include "cotile/store/members.hpp"
#include "cotile/v1/api.pb.h"

namespace cotile::api {

Response get_me(const Call& call) {
  return json_response(call.member);
}

Response get_members(const Call& call) {
  v1::MemberList list;
  for (v1::Member& member : list_members(call.services.reader)) *list.add_members() = std::move(member);
  return json_response(list);
}

Response post_member(const Call& call) {
  const auto wanted = body_of<v1::CreateMember>(call);
  v1::NewMember created;
  call.services.write(
      [&](Database& writer) { created = create_member(writer, wanted.name(), wanted.role()); });
  return json_response(created, status_created);
}

Response delete_member(const Call& call) {
  const auto id = id_from<MemberId>(call.arguments.at(0), "/api/v1/members");
  v1::Member revoked;
  call.services.write([&](Database& writer) {
    revoked = revoke_member(writer, id);
    call.services.announce(writer, {Notice::Kind::member_revoked, id});
  });
  return json_response(revoked);
}

Response get_invitations(const Call& call) {
  return json_response(open_invitations(call.services.reader, call.services.now));
}

Response post_invitation(const Call& call) {
  const auto wanted = body_of<v1::CreateInvitation>(call);
  v1::Invitation created;
  call.services.write([&](Database& writer) {
    created = create_invitation(writer, call.member.id(), wanted, call.services.now);
  });
  return json_response(created, status_created);
}

Response delete_invitation(const Call& call) {
  const InvitationId id{id_from<std::int64_t>(call.arguments.at(0), "/api/v1/invitations")};
  v1::Invitation withdrawn;
  call.services.write([&](Database& writer) { withdrawn = withdraw_invitation(writer, id); });
  return json_response(withdrawn);
}

Response post_code(const Call& call) {
  const auto join = body_of<v1::Join>(call);
  return json_response(invitation_with_code(call.services.reader, join.code(), call.services.now));
}

Response post_join(const Call& call) {
  const auto join = body_of<v1::Join>(call);
  // Checked here first, so that strangers cannot keep the writing thread from the rooms' commits.
  invitation_with_code(call.services.reader, join.code(), call.services.now);
  v1::NewMember created;
  call.services.write(
      [&](Database& writer) { created = accept_invitation(writer, join, call.services.now); });
  return json_response(created, status_created);
}

}  // namespace cotile::api
