#include <utility>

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

}  // namespace cotile::api
