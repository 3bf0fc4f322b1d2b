#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "client/core/outbox.hpp"
#include "client/core/prediction.hpp"
#include "client/core/replica.hpp"
#include "client/cpp/cotile/sdk/bot.hpp"
#include "client/cpp/internal/encoding.hpp"
#include "cotile/v1/socket.pb.h"

namespace cotile::internal {

std::string random_client_id();

// A bot's side of the protocol, across all its connections. It has no socket, clock or thread.
class Session {
 public:
  // For each kind of request, the ticket of the last one that the server has completed.
  struct Progress {
    bool welcomed = false;
    std::uint64_t edits = 0;
    std::uint64_t subscriptions = 0;
    std::uint64_t verifications = 0;
  };

  // What one server message means for the bot's callbacks.
  struct Events {
    std::optional<Changes> update;
    bool complete = false;  // Whether the replica holds all of the area last asked for.
    std::vector<Answer> answers;
  };

  Session(std::string token, const BotOptions& options, std::string client = random_client_id());
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  // Each returns a ticket: a number to compare with Progress. An edit throws Refused if it is too large for a
  // message, or has text that is not UTF-8.
  std::uint64_t submit(const v1::Edit& edit);
  std::uint64_t subscribe(CellRect cells);
  std::uint64_t verify();
  void ping() { connection_.ping_due = true; }

  void start_connection();
  std::optional<std::string> next_frame();
  // Throws Refused for a goodbye, and ConnectionError for an invalid message.
  Events receive(const v1::ServerMessage& message);
  // Whether this connection made progress. A server that welcomes clients but cannot commit counts as down.
  [[nodiscard]] bool connection_worked() const { return connection_.worked; }

  [[nodiscard]] Progress progress() const { return progress_; }
  [[nodiscard]] const v1::Member& member() const { return member_; }
  [[nodiscard]] const v1::Limits& limits() const { return limits_; }
  [[nodiscard]] const Outbox& outbox() const { return outbox_; }
  [[nodiscard]] const Replica& replica() const { return replica_; }
  // The last revision at which the replica was known to equal the map.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  [[nodiscard]] const std::optional<Prediction>& prediction() const { return prediction_; }
  std::vector<ChunkPosition> take_repaired();

 private:
  // The state that is reset for each new connection.
  struct ConnectionState {
    bool greeted = false;
    bool welcomed = false;
    bool worked = false;
    bool ping_due = false;
    // Only one Subscribe is in flight, because the reply does not say which one it answers.
    bool awaiting_area = false;
    std::uint64_t subscription_sent = 0;
    std::optional<std::uint64_t> verification_sent;
    std::vector<ChunkPosition> differing;  // The mismatches found in the Checksums messages so far.
    std::vector<ChunkPosition> to_repair;
    int repair_rounds = 0;
  };

  std::optional<v1::ClientMessage> next_request();
  void note_sparing(std::uint64_t ticket, const v1::Edit& edit);
  std::vector<Answer> welcome(const v1::Welcome& message);
  void update(const v1::Update& message);
  std::vector<Answer> answer(const Outbox::Answered& answered, const v1::Ack& ack);
  void compare(const v1::Checksums& message);
  [[nodiscard]] bool area_complete() const;

  std::string token_;
  std::string client_;
  std::string version_;
  std::int64_t map_id_ = 0;
  v1::Member member_;
  v1::Limits limits_;
  EditEncoder encoder_;
  Outbox outbox_;
  std::size_t sparing_depth_ = 0;  // The number of open Begins, counted from the outermost one with `spare`.
  // For each unfinished run with `spare`: the ticket of its Begin, and of its End.
  std::map<std::uint64_t, std::uint64_t> sparing_runs_;
  // By ticket: each unanswered Begin as it was encoded, and an empty entry for each unanswered End.
  std::map<std::uint64_t, Outbox::Entry> brackets_;
  Outbox::Entry open_begin_;  // The last of those to be answered.
  Replica replica_;
  std::uint64_t revision_ = 0;
  std::optional<Prediction> prediction_;
  CellRect area_;
  std::uint64_t subscriptions_ = 0;
  std::uint64_t verifications_ = 0;
  std::set<ChunkPosition> repaired_;
  Progress progress_;
  ConnectionState connection_;
};

}  // namespace cotile::internal
