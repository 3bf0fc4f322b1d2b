#include "server/net/visits/submissions.hpp"

#include <chrono>
#include <optional>
#include <utility>

#include <sodium.h>

#include "server/net/visits/local_client.hpp"
#include "server/store/digest.hpp"

namespace cotile::net {
namespace {

// The pauses double, and add up to about four seconds.
constexpr std::uint32_t resend_pause_ms_min = 20;
constexpr std::uint32_t resend_pause_ms_max = 1'280;

// The room counts a client's edits in the commits that hold them. With an id that follows from the key, a
// retry is a resend, and so changes nothing even if the key's own row has not been answered, or has been
// dropped.
std::string client_id_for(const std::optional<IdempotencyKey>& key) {
  constexpr std::size_t random_id_bytes = 16;
  return key ? hex_digest(key->key_hash + key->body_hash) : random_hex(random_id_bytes);
}

// Sends all the edits, of which the room skips those that it has seen.
Task<v1::Ack> send_edits(SharedContext context, const api::Submission& submission,
                         const std::string& client_id, const std::string& address) {
  const auto last = static_cast<std::uint64_t>(submission.edits.edits().edits_size());
  LocalClient client(std::move(context), co_await asio::this_coro::executor);
  const v1::Welcome welcome = co_await client.connect(submission.visitor, client_id, address);
  v1::Ack all = welcome.ack();
  if (all.through() < last) co_await client.send(submission.edits);
  while (all.through() < last) {
    const v1::ServerMessage message = co_await client.receive();
    all.MergeFrom(message.ack());
  }
  co_return all;
}

Task<v1::Ack> apply_or_recall(SharedContext context, const api::Submission& submission,
                              const std::string& client_id, const std::string& address) {
  context->host.require_database();
  std::optional<v1::Ack> answer;
  const WorkerJob claim = [&](Database& writer) { answer = claim_key(writer, *submission.key); };
  if (submission.key) co_await on_writer(context->host.writer(), claim);
  if (answer) co_return *answer;

  answer = co_await send_edits(context, submission, client_id, address);
  const WorkerJob keep = [&](Database& writer) { answer = answer_key(writer, *submission.key, *answer); };
  if (submission.key) co_await on_writer(context->host.writer(), keep);
  co_return *answer;
}

}  // namespace

Task<api::Submission::Result> submit(SharedContext context, const api::Submission& submission,
                                     std::string address) {
  const std::string client_id = client_id_for(submission.key);
  Timer pause(co_await asio::this_coro::executor);
  for (std::uint32_t pause_ms = resend_pause_ms_min;; pause_ms *= 2) {
    std::string cause = "The connection to the map broke.";
    try {
      v1::Ack ack = co_await apply_or_recall(context, submission, client_id, address);
      co_return ack;
    } catch (const ReusedKey& reused) {
      co_return reused.refusal();
    } catch (const Refused& refused) {
      // ALREADY_EXISTS means that a concurrent retry has taken over the client id.
      if (refused.code() != v1::Refusal::UNAVAILABLE && refused.code() != v1::Refusal::ALREADY_EXISTS)
        co_return refused.refusal();
      cause =
          refused.code() == v1::Refusal::UNAVAILABLE ? refused.what() : "A retry with this key is under way.";
    } catch (const boost::system::system_error&) {
      if (context->stopping) cause = "The server is stopping.";
    }
    if (pause_ms > resend_pause_ms_max || context->stopping) {
      const Refused unfinished(v1::Refusal::UNAVAILABLE, "{} Some of the edits may have been applied.",
                               cause);
      co_return unfinished.refusal();
    }
    // At random, so that concurrent retries stop displacing each other.
    pause.expires_after(std::chrono::milliseconds(pause_ms + randombytes_uniform(pause_ms)));
    co_await pause.async_wait(or_throw);
  }
}

}  // namespace cotile::net
