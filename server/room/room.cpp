#include "server/room/room.hpp"

#include <utility>
#include <variant>

#include "common/wire/refused.hpp"

namespace cotile {
namespace {

// In the units of edit_cost: how much one call of work() may do, and how much one session may before the next
// has its turn.
constexpr std::int64_t slice_cost = 1'024;
constexpr std::int64_t turn_cost = 256;

}  // namespace

Room::Room(const StoredMap& stored, RoomLimits limits)
    : pending_(stored),
      sequences_(stored),
      context_{stored.id, limits, now_, pending_, sequences_, sessions_, queries_},
      long_edit_(context_, stored),
      processor_(context_, long_edit_, stored.epoch),
      committed_(pending_.contents().map(), pending_.revision()),
      library_(context_, long_edit_, stored),
      commits_(context_, long_edit_, library_, committed_, stored),
      session_manager_(context_, committed_, library_, stored) {
  processor_.rename(stored.name);
  if (library_.is_active()) library_.refresh();
}

void Room::leave(Peer& peer) {
  if (ClientSession* session = sessions_.find(peer)) session_manager_.leave(*session);
}

void Room::receive(Peer& peer, InboundMessage inbound) {
  if (ClientSession* session = sessions_.find(peer)) session_manager_.receive(*session, std::move(inbound));
}

void Room::drained(Peer& peer) {
  if (ClientSession* session = sessions_.find(peer)) session_manager_.drained(*session);
}

bool Room::accepts_input(Peer& peer) const {
  const ClientSession* session = sessions_.find(peer);
  return session == nullptr || session->accepts_input();
}

bool Room::has_work() const {
  return session_manager_.has_work() || has_edits_to_decide() || only_throttled_sessions_wait();
}

bool Room::only_throttled_sessions_wait() const {
  return sessions_.has_throttled() && !sessions_.has_turns() && !commits_.under_way() && !commits_.due();
}

void Room::work(UnixMs now) {
  now_ = now;
  if (only_throttled_sessions_wait()) {
    scheduler_.stop_giving_way();
    sessions_.release_throttled();
  }
  for (std::int64_t cost = 0; cost < slice_cost && has_edits_to_decide();) {
    ClientSession& session = sessions_.next_turn();
    if (scheduler_.must_throttle(session, commits_.is_spreading())) {
      sessions_.throttle(session);
    } else {
      cost += take_turn(session);
    }
  }
  sequences_.update_metrics();
  session_manager_.work();
}

std::int64_t Room::take_turn(ClientSession& session) {
  const bool was_full = session.inbox.full();
  std::int64_t cost = 0;
  while (cost < turn_cost && !session.inbox.empty() && !session.waiting) {
    const std::uint64_t number = session.inbox.front_number();
    const std::uint64_t expected = session.sequence->record.through() + 1;
    if (number == 0 || number > expected) {
      session_manager_.dismiss(
          session, Refused(v1::Refusal::MALFORMED,
                           "Edit number {} came where {} was due. Number edits from 1, without gaps.", number,
                           expected));
      return cost;
    }
    if (number == expected) {
      cost += processor_.process(session);
    } else {
      session.inbox.pop();  // A resend. The welcome answered it, or its commit will.
      ++cost;
    }
  }
  scheduler_.note_turn(session, cost, now_);
  sessions_.queue_turn(session);
  if (was_full && !session.inbox.full()) session.peer->resume_input();
  return cost;
}

bool Room::wants_commit() const {
  if (has_edits_to_decide() && scheduler_.fills_commit()) return false;
  return !commits_.under_way() && commits_.due();
}

Commit Room::take_commit(bool has_store_to_itself) {
  // Objects with scattered ids make each checkpoint rewrite most pages of the store's indexes. Checkpoints
  // that grow with the map spread that cost over more objects.
  const bool is_alone = has_store_to_itself && !scheduler_.contended();
  pending_.allow_extra_objects(is_alone ? pending_.contents().map().scenery.objects().size() / 4 : 0);

  const bool was_full = scheduler_.commit_is_full();
  Commit commit = commits_.take(scheduler_.contended());
  const auto* checkpoint = std::get_if<stored::Checkpoint>(&commit.content);
  if (checkpoint != nullptr) session_manager_.note_reverts(*checkpoint);
  scheduler_.commit_taken(was_full || checkpoint != nullptr);
  sessions_.release_throttled();
  return commit;
}

std::optional<StoreRequest> Room::take_request() {
  std::optional<StoreQuery> query = library_.take_query();
  if (!query) query = session_manager_.take_query();
  if (!query && commits_.allows_history_query())
    query = queries_.start_next(pending_.journal().full() || commits_.is_spreading());
  if (!query) return std::nullopt;
  return StoreRequest{context_.map, context_.limits.part_size, *std::move(query)};
}

void Room::deliver(const StoreReply& reply) {
  const Overloaded pass_on{
      [&](const SequenceReply& sequence) { session_manager_.admit(sequence); },
      [&](const LibraryNews& news) { library_.follow(news); },
      [&](const EditReply& edit) {
        if (const auto session = queries_.finish()) processor_.resume(*session, edit);
      },
      [&](const PartReply& part) {
        queries_.finish();
        long_edit_.proceed(part);
      },
  };
  std::visit(pass_on, reply);
  sequences_.update_metrics();
}

bool Room::settled() const {
  return !sessions_.has_turns() && !sessions_.has_throttled() && queries_.idle() && !commits_.under_way() &&
         !commits_.due() && library_.idle();
}

}  // namespace cotile
