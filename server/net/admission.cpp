#include "cotile/net/admission.hpp"

#include <utility>

#include "cotile/access/tokens.hpp"
#include "cotile/api/new_maps.hpp"
#include "cotile/store/catalog.hpp"
#include "cotile/store/versions.hpp"

namespace cotile::net {

Task<Admission> admit(SharedSite site, v1::Hello hello, std::string map_name, std::string peer) {
  const bool from_guesser = site->failed_sign_ins.is_past_limit(peer, Clock::now());
  // The token comes first, so that strangers cannot learn which maps exist.
  auto check = [&](Database& database) {
    v1::Member member = authenticate(database, hello.token(), from_guesser);
    api::check_map_name(map_name);
    const MapId map = map_named(database, map_name, only_map_of(member)).id;
    return Admission{std::move(member), {map, contents_of(database, map, hello.version())}};
  };
  try {
    co_return co_await ask_store(*site, check);
  } catch (const SignInFailed& refused) {
    throw Refused(
        site->failed_sign_ins.note(peer, refused.refusal(), Clock::now()).value_or(refused.refusal()));
  }
}

}  // namespace cotile::net
