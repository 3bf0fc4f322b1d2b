#include "server/net/websocket/upgrade.hpp"

#include <utility>

#include "server/access/members.hpp"
#include "server/api/new_maps.hpp"
#include "server/net/websocket/node_link.hpp"
#include "server/store/digest.hpp"
#include "server/store/maps/versions.hpp"

namespace cotile::net {
namespace {

NodeAnswer answer_node(const UpgradeHeaders& headers, std::string_view map_name, const Node* node) {
  const std::string key = node != nullptr ? node->lease()->node().key : "";
  if (node == nullptr || !same_secret(headers.node_proof, callers_proof(key, headers.key, map_name))) {
    throw Refused(v1::Refusal::FORBIDDEN,
                  "The header {} is for this server's fellow nodes, and this one is wrong.",
                  node_proof_header);
  }
  const std::string header = owners_proof(key, headers.key) + random_hex(node_nonce_bytes);
  return {header, LinkCipher(LinkCipher::Side::owner, key, header)};
}

}  // namespace

Upgrade check_upgrade(const UpgradeHeaders& headers, std::string_view map_name,
                      const ServerContext& context) {
  if (!headers.request.origin_allowed) {
    throw Refused(
        v1::Refusal::FORBIDDEN,
        "Pages from this origin may not open sockets here. Start the server with --allow-origin, or "
        "have the proxy pass on the header Host.");
  }
  return {.map_name = std::string(map_name),
          .key = std::string(headers.key),
          .version = std::string(headers.version),
          .node_answer = headers.node_proof.empty()
                             ? std::nullopt
                             : std::optional(answer_node(headers, map_name, context.host.node())),
          .client = std::string(headers.client),
          // Browsers always send Origin when opening a socket. Without it, the cookie is ignored.
          .proof = {.session = headers.request.origin.empty() ? "" : headers.request.session(),
                    .origin = headers.request.origin}};
}

Task<Admission> admit(SharedContext context, v1::Hello hello, Upgrade upgrade) {
  upgrade.proof.token = hello.token();
  upgrade.proof.address_is_throttled = context->failed_sign_ins.is_past_limit(upgrade.client, Clock::now());
  // The token is checked first, so that anonymous clients cannot learn which maps exist.
  Admission admission;
  const WorkerJob check = [&](Database& database) {
    v1::Member member = authenticate(database, upgrade.proof).member;
    api::check_map_or_project_name(upgrade.map_name);
    const std::optional<MapEntry> map = hello.map_id() == 0 ? find_map(database, upgrade.map_name)
                                                            : find_map(database, MapId{hello.map_id()});
    if (!map || !may_see(member, *map)) throw no_such_map(upgrade.map_name);
    admission = {std::move(member), {map->id, contents_of(database, map->id, hello.version())}, map->name};
  };
  try {
    co_await query_store(*context, check);
    co_return admission;
  } catch (const SignInFailed& refused) {
    throw Refused(context->failed_sign_ins.note(upgrade.client, refused.refusal(), Clock::now())
                      .value_or(refused.refusal()));
  }
}

}  // namespace cotile::net
