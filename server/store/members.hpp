#pragma once

// Members as they are stored. The store sees only the hash of a token.

#include <optional>
#include <string_view>
#include <vector>

#include "cotile/store/records.hpp"
#include "cotile/v1/access.pb.h"

namespace cotile {

class Database;

// Throws Refused (ALREADY_EXISTS) if the name is taken.
v1::Member add_member(Database& database, std::string_view name, v1::Member::Role role,
                      std::string_view token_hash, std::optional<MapId> only_map = std::nullopt);

// A member who was revoked no longer is.
void replace_token(Database& database, MemberId member, std::string_view token_hash);

// The token's hash stays, so that its holder can be told why it no longer works.
void mark_revoked(Database& database, MemberId member);

// These find revoked members too.
std::optional<v1::Member> find_member(Database& database, MemberId member);
std::optional<v1::Member> find_member(Database& database, std::string_view name);
std::optional<v1::Member> find_token_holder(Database& database, std::string_view token_hash);

// Throws Refused (NOT_FOUND).
v1::Member member_named(Database& database, std::string_view name);

// Oldest first.
std::vector<v1::Member> list_members(Database& database);

}  // namespace cotile
