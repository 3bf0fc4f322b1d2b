#include "cotile/net/admission.hpp"

#include <utility>

#include "cotile/access/tokens.hpp"
#include "cotile/api/new_maps.hpp"
#include "cotile/store/catalog.hpp"
#include "cotile/store/versions.hpp"

namespace cotile::net {

// The token comes first, so that strangers cannot learn which maps exist.
Admission admit(Database& database, const v1::Hello& hello, const std::string& map_name) {
  v1::Member member = authenticate(database, hello.token());
  api::check_map_name(map_name);
  const MapId map = map_named(database, map_name, only_map_of(member)).id;
  return {std::move(member), {map, contents_of(database, map, hello.version())}};
}

}  // namespace cotile::net
