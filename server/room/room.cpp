#include "cotile/room/room.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <utility>
#include <vector>

#include "cotile/history/draft.hpp"
#include "cotile/proto/convert.hpp"
#include "cotile/proto/refused.hpp"
#include "cotile/room/company.hpp"
#include "cotile/room/feed.hpp"
#include "cotile/room/inquiries.hpp"
#include "cotile/room/judge.hpp"
#include "cotile/room/ledgers.hpp"
#include "cotile/room/long_edit.hpp"
#include "cotile/room/pace.hpp"
#include "cotile/room/published.hpp"
#include "cotile/room/seats.hpp"
#include "cotile/room/surveys.hpp"
#include "cotile/store/map_store.hpp"

namespace cotile {
namespace {

// In small strokes: what one call of work() may do, and one seat before the next has its turn.
constexpr std::int64_t slice_cost = 1'024;
constexpr std::int64_t turn_cost = 256;

// The subjects of the commit that is under way, as they were when it was taken.
struct InFlight {
  Contents contents;
  std::vector<Subject> subjects;
  Revision revision = 0;
  bool checkpoint = false;
};

}  // namespace

class Room::Impl {
 public:
  Impl(const StoredMap& stored, RoomLimits limits)
      : id_(stored.id),
        name_(stored.name),
        epoch_(stored.epoch),
        fence_(stored.fence),
        is_version_(stored.name.empty()),
        draft_(stored),
        ledgers_(stored),
        shop_{id_, limits, now_, draft_, ledgers_, seats_, inquiries_},
        long_edit_(shop_, stored),
        published_(draft_.contents().map(), draft_.revision()) {}

  void join(Peer& peer, const v1::Member& member, const std::string& client) {
    const ClientKey key{member.id(), client};
    if (Seat* earlier = seats_.find(key)) {
      dismiss(*earlier, Refused(v1::Refusal::ALREADY_EXISTS,
                                "Another connection has taken this client's id. Give each client its own."));
    }
    Seat& seat = seats_.add(peer, member, key);
    if (Ledger* ledger = ledgers_.find(key)) {
      welcome(seat, *ledger);
    } else {
      look_up_ledger(seat);
    }
  }

  [[nodiscard]] const Seats& seats() const { return seats_; }
  [[nodiscard]] Company& company() { return company_; }

  void leave(Seat& seat) {
    if (seat.ledger != nullptr) {
      feed_.remove(*seat.peer);
      surveys_.remove(*seat.peer);
      company_.remove(*seat.peer);
      ledgers_.release(seat.key);
    }
    seats_.remove(seat);
  }

  void receive(Seat& seat, Letter letter) {
    if (seat.ledger == nullptr) return seat.early.push_back(std::move(letter));
    try {
      dispatch(seat, std::move(letter));
    } catch (const Refused& refused) {
      dismiss(seat, refused);
    }
  }

  void drained(Seat& seat) {
    if (seat.ledger == nullptr) return;
    feed_.drained(*seat.peer);
    surveys_.drained(*seat.peer);
    company_.drained(*seat.peer);
  }

  void rename(const std::string& name) {
    if (std::exchange(name_, name) == name) return;
    v1::ServerMessage message;
    message.set_renamed(name);
    feed_.broadcast(std::make_shared<Frame>(std::move(message)));
  }

  [[nodiscard]] bool has_work() const {
    return feed_.has_work() || surveys_.has_work() || has_edits_to_decide() || only_resting_seats_wait();
  }

  void work(UnixMs now) {
    now_ = now;
    if (only_resting_seats_wait()) {
      pace_.stop_giving_way();
      seats_.wake();
    }
    for (std::int64_t cost = 0; cost < slice_cost && has_edits_to_decide();) {
      Seat& seat = seats_.next_turn();
      if (pace_.must_rest(seat)) {
        seats_.rest(seat);
      } else {
        cost += take_turn(seat);
      }
    }
    if (feed_.has_work()) feed_.work();
    if (surveys_.has_work()) surveys_.work();
  }

  [[nodiscard]] bool wants_commit() const {
    if (in_flight_ || (has_edits_to_decide() && pace_.fills_commit())) return false;
    return ledgers_.has_fresh() || checkpoint_due();
  }

  Commit take_commit() {
    InFlight& taken = in_flight_.emplace(InFlight{.subjects = draft_.journal().fresh_subjects(),
                                                  .revision = draft_.revision(),
                                                  .checkpoint = checkpoint_due()});
    Commit commit{.map = id_, .fence = fence_, .revision = taken.revision};
    if (taken.revision != published_.revision()) commit.modified_ms = draft_.modified_ms();
    for (const Subject& subject : taken.subjects) {
      taken.contents.take(subject, draft_.contents());
      if (!std::holds_alternative<OutlineSubject>(subject)) continue;
      const stored::OutlineRecord& outline = draft_.contents().outline_record();
      commit.shape = MapShape{outline.bounds(), outline.tile()};
    }

    pace_.commit_taken(taken.checkpoint);
    seats_.wake();
    if (taken.checkpoint) {
      commit.content = take_checkpoint();
    } else {
      ledgers_.take(commit.content.emplace<stored::Batch>(draft_.take_batch()));
    }
    return commit;
  }

  void committed() {
    const InFlight done = std::move(in_flight_).value();
    in_flight_.reset();
    News news = published_.advance(done.contents, done.subjects, done.revision);
    std::vector<std::pair<Seat*, v1::Ack>> acks;
    ledgers_.committed([&](const ClientKey& key, v1::Ack ack) {
      Seat* seat = seats_.find(key);
      if (seat == nullptr || seat->ledger == nullptr) return;
      seat->peer->cork();
      acks.emplace_back(seat, std::move(ack));
    });
    feed_.publish(news);
    for (auto& [seat, ack] : acks) acknowledge(*seat, std::move(ack));
    if (news.uncovered) {
      for (const auto& [peer, refused] : feed_.outgrown()) dismiss(*seats_.find(*peer), refused);
    }

    surveys_.advance();
  }

  std::optional<Lookup> take_lookup() {
    start_inquiry();
    if (lookups_.empty()) return std::nullopt;
    Lookup lookup = std::move(lookups_.front());
    lookups_.pop_front();
    return lookup;
  }

  void request_checkpoint() { checkpoint_requested_ = !draft_.journal().empty(); }

  [[nodiscard]] bool settled() const {
    return !seats_.has_turns() && !seats_.has_resting() && inquiries_.idle() && !in_flight_ &&
           !wants_commit();
  }

 private:
  void dismiss(Seat& seat, const Refused& reason) {
    Peer& peer = *seat.peer;
    leave(seat);
    peer.dismiss(reason.refusal());
  }

  void acknowledge(Seat& seat, v1::Ack ack) {
    if (seat.inbox.empty() && ack.through() == seat.ledger->record.through()) seat.spent = 0;
    ack.set_revision(published_.revision());
    ack.set_partial(feed_.behind(*seat.peer));
    v1::ServerMessage message;
    *message.mutable_ack() = std::move(ack);
    seat.peer->send(std::make_shared<Frame>(std::move(message)));
    seat.peer->uncork();
  }

  void look_up_ledger(Seat& seat) {
    ledgers_.pin(seat.key);
    lookups_.emplace_back(
        [this, map = id_, key = seat.key, weak = seat.weak_from_this()](Database& database) {
          return [this, key, weak, filed = read_ledger(database, map, key.member, key.client)] {
            if (const auto joining = weak.lock()) welcome(*joining, ledgers_.adopt(key, filed));
            ledgers_.unpin(key);
          };
        });
  }

  void welcome(Seat& seat, Ledger& ledger) {
    seat.ledger = &ledger;
    ledger.seated = true;

    v1::ServerMessage message;
    v1::Welcome& welcome = *message.mutable_welcome();
    *welcome.mutable_member() = seat.member;
    welcome.set_map(name_);
    welcome.set_epoch(epoch_);
    *welcome.mutable_outline() = to_message(published_.map().outline);
    *welcome.mutable_ack() = ledger.ack(0);
    welcome.mutable_ack()->set_revision(published_.revision());

    Peer& peer = *seat.peer;
    peer.send(std::make_shared<Frame>(std::move(message)));
    feed_.add(peer);
    company_.add(peer, seat.member);
    peer.resume_input();
    for (Letter& early : std::exchange(seat.early, {})) {
      if (seats_.find(peer) != nullptr) receive(seat, std::move(early));
    }
  }

  void dispatch(Seat& seat, Letter letter) {
    const v1::ClientMessage& message = *letter;
    if (message.has_edits()) {
      receive_edits(seat, std::move(letter));
    } else if (message.has_subscribe()) {
      feed_.subscribe(*seat.peer, message.subscribe());
    } else if (message.has_verify()) {
      feed_.verify(*seat.peer);
    } else if (message.has_resend()) {
      feed_.resend(*seat.peer, message.resend());
    } else if (message.has_presence()) {
      company_.present(*seat.peer, message.presence());
    } else if (message.has_survey()) {
      surveys_.ask(*seat.peer, message.survey());
    } else {
      throw Refused(v1::Refusal::MALFORMED, "The message is empty, unknown or a second hello.");
    }
  }

  void receive_edits(Seat& seat, Letter letter) {
    const v1::Edits& edits = letter->edits();
    if (is_version_ && !edits.edits().empty()) {
      throw Refused(
          v1::Refusal::FORBIDDEN,
          "This is a named version, which cannot be edited. Restore it, or fork it into a new map.");
    }
    stored::Ledger& ledger = seat.ledger->record;
    ledger.set_confirmed(
        std::max(ledger.confirmed(), std::min(edits.confirmed(), seat.ledger->durable_through)));
    company_.note_edits(*seat.peer, edits, published_.map().outline);
    seat.inbox.push(std::move(letter));
    seats_.queue_turn(seat);
  }

  [[nodiscard]] bool has_edits_to_decide() const { return seats_.has_turns() && !pace_.overloaded(); }

  [[nodiscard]] bool only_resting_seats_wait() const {
    return seats_.has_resting() && !seats_.has_turns() && !in_flight_ && !ledgers_.has_fresh();
  }

  std::int64_t take_turn(Seat& seat) {
    const bool was_full = seat.inbox.full();
    std::int64_t cost = 0;
    while (cost < turn_cost && !seat.inbox.empty() && !seat.waiting) {
      const std::uint64_t number = seat.inbox.front_number();
      const std::uint64_t expected = seat.ledger->record.through() + 1;
      if (number == 0 || number > expected) {
        dismiss(seat, Refused(v1::Refusal::MALFORMED,
                              "Edit number {} came where {} was due. Number edits from 1, without gaps.",
                              number, expected));
        return cost;
      }
      if (number == expected) {
        cost += judge_.decide(seat);
      } else {
        seat.inbox.pop();  // A resend. The welcome answered it, or its commit will.
        ++cost;
      }
    }
    pace_.note_turn(seat, cost, now_);
    seats_.queue_turn(seat);
    if (was_full && !seat.inbox.full()) seat.peer->resume_input();
    return cost;
  }

  // Otherwise the next commit would hold something that replaying the journal could not redo.
  [[nodiscard]] bool needs_checkpoint() const {
    return draft_.journal().needs_checkpoint() || long_edit_.needs_checkpoint();
  }

  [[nodiscard]] bool checkpoint_due() const {
    return inquiries_.allows_checkpoint() && (needs_checkpoint() || draft_.journal().full() ||
                                              inquiries_.needs_checkpoint() || checkpoint_requested_);
  }

  stored::Checkpoint take_checkpoint() {
    ledgers_.close_abandoned_gestures();
    std::set<GestureId> open_gestures = ledgers_.open_gestures();
    open_gestures.insert(long_edit_.gesture());
    stored::Checkpoint checkpoint = draft_.take_checkpoint(open_gestures);
    ledgers_.take(checkpoint);
    long_edit_.take(checkpoint);
    inquiries_.checkpoint_taken(draft_.revision());
    checkpoint_requested_ = false;
    return checkpoint;
  }

  void start_inquiry() {
    if (needs_checkpoint() || (in_flight_ && in_flight_->checkpoint)) return;
    std::optional<Lookup> next = inquiries_.start_next(draft_.journal().full());
    if (!next) return;
    lookups_.emplace_back([this, lookup = std::move(*next)](Database& database) {
      return [this, conclude = lookup(database)] {
        inquiries_.finished();
        conclude();
      };
    });
  }

  MapId id_;
  std::string name_;
  std::string epoch_;
  std::int64_t fence_;
  bool is_version_;  // The store has no name for its contents.
  UnixMs now_ = 0;

  // An edit goes from a seat, past the judge, into the draft. A commit takes it to the disk,
  // and only then is it published to the feed.
  Seats seats_;
  Draft draft_;
  Pace pace_{draft_.journal()};
  Ledgers ledgers_;
  Inquiries inquiries_;
  Workshop shop_;
  LongEdit long_edit_;
  Judge judge_{shop_, long_edit_};
  std::optional<InFlight> in_flight_;
  Published published_;
  Feed feed_{published_, shop_.limits.server};
  Surveys surveys_{published_};
  Company company_;

  std::deque<Lookup> lookups_;
  bool checkpoint_requested_ = false;
};

Room::Room(const StoredMap& stored, RoomLimits limits) : impl_(std::make_unique<Impl>(stored, limits)) {}
Room::~Room() = default;

void Room::join(Peer& peer, const v1::Member& member, const std::string& client) {
  impl_->join(peer, member, client);
}

void Room::leave(Peer& peer) {
  if (Seat* seat = impl_->seats().find(peer)) impl_->leave(*seat);
}

void Room::receive(Peer& peer, Letter letter) {
  if (Seat* seat = impl_->seats().find(peer)) impl_->receive(*seat, std::move(letter));
}

void Room::drained(Peer& peer) {
  if (Seat* seat = impl_->seats().find(peer)) impl_->drained(*seat);
}

bool Room::accepts_input(Peer& peer) const {
  const Seat* seat = impl_->seats().find(peer);
  return seat == nullptr || seat->accepts_input();
}

bool Room::has_work() const {
  return impl_->has_work();
}
void Room::work(UnixMs now) {
  impl_->work(now);
}
bool Room::wants_commit() const {
  return impl_->wants_commit();
}
Commit Room::take_commit() {
  return impl_->take_commit();
}
void Room::committed() {
  impl_->committed();
}
std::optional<Lookup> Room::take_lookup() {
  return impl_->take_lookup();
}
bool Room::wants_company_flush() const {
  return impl_->company().wants_flush();
}
void Room::flush_company() {
  impl_->company().flush();
}
void Room::rename(const std::string& name) {
  impl_->rename(name);
}
void Room::request_checkpoint() {
  impl_->request_checkpoint();
}
bool Room::settled() const {
  return impl_->settled();
}

}  // namespace cotile
