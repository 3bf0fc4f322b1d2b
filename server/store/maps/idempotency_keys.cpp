#include "server/store/maps/idempotency_keys.hpp"

#include <cstdint>

#include "server/store/maps/map_store.hpp"
#include "server/store/record_rows.hpp"

namespace cotile {
namespace {

// For one member on one map.
constexpr std::int64_t keys_bytes_max = std::int64_t{8} << 20U;
// Counted for each write of a row besides its answer, which also limits their number.
constexpr std::int64_t key_write_bytes = 256;

std::int64_t newest_key_position(Database& database, const IdempotencyKey& key) {
  Rows rows = database.query("SELECT MAX(bytes_through) FROM idempotency_keys WHERE map = ? AND member = ?",
                             key.map, key.member);
  return rows.next() ? rows.integer(0) : 0;
}

void write_key_row(Database& database, const IdempotencyKey& key, const std::string& answer) {
  if (!has_contents(database, key.map)) return;  // A row must not outlive a purge.
  const std::int64_t position = newest_key_position(database, key) + key_write_bytes + std::ssize(answer);
  database.run(
      "INSERT INTO idempotency_keys (map, member, key_hash, body_hash, bytes_through, record) "
      "VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (map, member, key_hash) "
      "DO UPDATE SET bytes_through = excluded.bytes_through, record = excluded.record",
      key.map, key.member, key.key_hash, key.body_hash, position, Blob{answer});
  database.run("DELETE FROM idempotency_keys WHERE map = ? AND member = ? AND bytes_through <= ?", key.map,
               key.member, position - keys_bytes_max);
}

// Nothing for a new key, and an answer through 0 for one that is only claimed.
std::optional<v1::Ack> read_key_row(Database& database, const IdempotencyKey& key) {
  Rows rows = database.query(
      "SELECT record, body_hash FROM idempotency_keys WHERE map = ? AND member = ? AND key_hash = ?", key.map,
      key.member, key.key_hash);
  std::optional<v1::Ack> answer = next_record<v1::Ack>(rows);
  if (answer && rows.bytes(1) != key.body_hash) {
    throw ReusedKey(
        v1::Refusal::ALREADY_EXISTS,
        "You have used this Idempotency-Key on this map with another body, so nothing was changed. "
        "Give each batch a key of its own.");
  }
  return answer;
}

}  // namespace

std::optional<v1::Ack> claim_key(Database& database, const IdempotencyKey& key) {
  std::optional<v1::Ack> answer = read_key_row(database, key);
  if (answer && answer->through() > 0) return answer;
  if (!answer) write_key_row(database, key, "");
  return std::nullopt;
}

v1::Ack answer_key(Database& database, const IdempotencyKey& key, const v1::Ack& answer) {
  if (const std::optional<v1::Ack> earlier = claim_key(database, key)) return *earlier;
  write_key_row(database, key, answer.SerializeAsString());
  return answer;
}

}  // namespace cotile
