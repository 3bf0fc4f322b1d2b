#pragma once

// The idempotency keys of batches of edits, with the answers that they got. Only a member's newest on each
// map are kept. Both functions run inside the caller's transaction, under the global lock.

#include <optional>
#include <string>

#include "common/wire/refused.hpp"
#include "cotile/v1/socket.pb.h"
#include "server/store/database.hpp"
#include "server/store/records.hpp"

namespace cotile {

struct IdempotencyKey {
  MapId map{};
  MemberId member = 0;
  std::string key_hash;
  std::string body_hash;
};

// The key has come before with another body.
class ReusedKey : public Refused {
 public:
  using Refused::Refused;
};

// Ties the key to its body, and returns its answer if it has one. Throws ReusedKey.
std::optional<v1::Ack> claim_key(Database& database, const IdempotencyKey& key);

// Stores the answer, unless a concurrent retry has stored one first. Returns the one that counts.
v1::Ack answer_key(Database& database, const IdempotencyKey& key, const v1::Ack& answer);

}  // namespace cotile
