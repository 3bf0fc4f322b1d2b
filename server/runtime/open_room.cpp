#include "server/runtime/open_room.hpp"

#include <exception>
#include <utility>
#include <vector>

#include <spdlog/spdlog.h>

#include "server/access/disconnect_reasons.hpp"
#include "server/history/log/image_uses.hpp"
#include "server/room/room.hpp"
#include "server/store/maps/catalog.hpp"
#include "server/store/maps/map_store.hpp"

namespace cotile {
namespace {

using namespace std::chrono_literals;

constexpr auto presence_interval = 50ms;
constexpr auto wind_down_time_max = 4s;
constexpr auto dismissal_delay = 1s;

bool has_lapsed(const SharedOwnership& ownership) {
  return ownership && ownership->lease->has_lapsed(Clock::now());
}

}  // namespace

OpenRoom::OpenRoom(RoomServices services, RoomAddress address, std::string name, SharedOwnership ownership,
                   std::function<void()> on_closed)
    : services_(std::move(services)),
      mark_(services_.wait_group),
      address_(address),
      name_(std::move(name)),
      ownership_(std::move(ownership)),
      on_closed_(std::move(on_closed)) {}

// Every call into the room goes through here, so that a turn always follows it.
template <typename Call>
void OpenRoom::drive(Call call, bool can_wait) {
  if (!room_ || !keeps_ownership()) return;
  try {
    call();
    if (!can_wait) {
      request_turn();
    } else if (!pacer_.committing()) {
      await_next_commit();
    }
  } catch (const std::exception& error) {
    fail(failure_of(error));
  }
}

void OpenRoom::fail(const StoreFailure& failure) {
  // The writer and the node log their own trouble, once for all maps.
  if (failure.kind == StoreFailure::Kind::database_away ||
      (failure.kind == StoreFailure::Kind::disk && services_.writer.trouble())) {
    return close(unavailable(failure.message));
  }
  spdlog::error("Closing the map \"{}\": {}", name_, failure.message);
  close(Refused(v1::Refusal::UNAVAILABLE,
                "The server could not read or save the map \"{}\"; its log says why. Connect again.", name_)
            .refusal());
}

// From any thread. The task is dropped if the room closes first.
void OpenRoom::post(std::function<void()> task) {
  services_.loop.post([self = shared_from_this(), task = std::move(task)] {
    try {
      if (!self->closed_ && self->keeps_ownership()) task();
    } catch (const std::exception& error) {
      self->fail(failure_of(error));
    }
  });
}

void OpenRoom::set_alarm(Alarm& alarm, Clock::time_point when, std::function<void()> task) {
  alarm.set(when, [room = weak_from_this(), task = std::move(task)] {
    if (const auto self = room.lock()) self->post(task);
  });
}

// Does nothing if the timer is already pending.
void OpenRoom::set_once(Timer& timer, Clock::time_point when, std::function<void()> task) {
  if (std::exchange(timer.pending, true)) return;
  set_alarm(timer.alarm, when, [&timer, task = std::move(task)] {
    timer.pending = false;
    task();
  });
}

// Runs `job` on one of the workers, and then passes its result to `then` on the loop. Both may use `this`,
// which is kept alive, but the job may read only members that never change.
template <typename Job, typename Then>
void OpenRoom::run_on(Workers& workers, Job job, Then then) {
  auto work = [self = shared_from_this(), job = std::move(job), then](Database& database) {
    try {
      self->post([then, result = job(database)]() mutable { then(std::move(result)); });
    } catch (const std::exception& error) {
      self->post([self, failure = failure_of(error)] { self->fail(failure); });
    }
  };
  workers.run(std::move(work), raw(address_.map));
}

bool OpenRoom::keeps_ownership() {
  if (!has_lapsed(ownership_)) return true;
  close(unavailable(DatabaseUnavailable::client_message));
  return false;
}

// Closes even a room in which nothing happens: when the alarm is due, post() checks the lease before it runs
// the task.
void OpenRoom::watch_lease() {
  if (ownership_) set_alarm(lease_alarm_, ownership_->lease->end(), [this] { watch_lease(); });
}

void OpenRoom::load() {
  watch_lease();
  const auto claim = [this, ownership = ownership_](Database& database) {
    // Without the lease, raising the fence would only shut out the next owner. The room is about to close.
    return has_lapsed(ownership) ? std::nullopt : claim_map(services_.writer, database, address_);
  };
  run_on(services_.writer.thread(), claim,
         [this](const std::optional<MapClaim>& claimed) { claimed ? read(*claimed) : close_deleted(); });
}

void OpenRoom::read(const MapClaim& claim) {
  name_ = claim.name;
  if (claim.trouble) cannot_save_ = unavailable(*claim.trouble);
  const auto build = [this, fence = claim.fence](Database& database) {
    return build_room(database, address_.contents, fence, services_.limits);
  };
  run_on(services_.readers, build, [this](std::shared_ptr<Room> room) { start(std::move(room)); });
}

void OpenRoom::start(std::shared_ptr<Room> room) {
  if (!room) return close_deleted();
  spdlog::debug("Loaded the map \"{}\"", name_);
  room_ = std::move(room);
  room_->rename(name_);  // It may have changed while the room was being built.
  for (const auto& [peer, visitor] : visitors_) {
    room_->join(*peer, visitor.member, visitor.client);
    peer->resume_input();
  }
  if (visitors_.empty() && !winding_down_) start_idling();
  request_turn();
}

void OpenRoom::join(Peer& peer, const v1::Member& member, const std::string& client) {
  idle_ = false;
  checkpoint_requested_ = false;
  visitors_.emplace(&peer, Visitor{member, client});
  drive([&] { room_->join(peer, member, client); });
}

void OpenRoom::leave(Peer& peer) {
  if (visitors_.erase(&peer) == 0) return;
  if (visitors_.empty() && !winding_down_) start_idling();
  drive([&] { room_->leave(peer); });
}

void OpenRoom::receive(Peer& peer, InboundMessage inbound) {
  if (winding_down_) return;
  const auto visitor = visitors_.find(&peer);
  if (inbound.edit_count() > 0 && visitor != visitors_.end() && blocks_edits(visitor->second)) return;
  const bool can_wait = pacer_.can_defer(inbound, Clock::now());
  drive([&] { room_->receive(peer, std::move(inbound)); }, can_wait);
}

// Blocked edits stay in the client's outbox, and only dismissing the client can tell it why. That is delayed,
// so that it gets the map first, and cannot reconnect in a tight loop.
bool OpenRoom::blocks_edits(Visitor& visitor) {
  if (!visitor.edits_blocked) {
    visitor.edits_blocked =
        cannot_save_ ? cannot_save_ : services_.member_limits.history_refusal(visitor.member);
  }
  if (!visitor.edits_blocked) return false;
  set_once(dismissal_timer_, Clock::now() + dismissal_delay,
           [this] { dismiss_those([](const Visitor& each) { return each.edits_blocked; }); });
  return true;
}

void OpenRoom::drained(Peer& peer) {
  drive([&] { room_->drained(peer); });
}

bool OpenRoom::accepts_input(Peer& peer) const {
  return room_ && !winding_down_ && room_->accepts_input(peer);
}

void OpenRoom::dismiss(MemberId member, const v1::Refusal& reason) {
  dismiss_those([&](const Visitor& visitor) {
    return visitor.member.id() == member ? std::optional(reason) : std::nullopt;
  });
}

void OpenRoom::dismiss_those(const std::function<std::optional<v1::Refusal>(const Visitor&)>& reason_for) {
  std::vector<std::pair<Peer*, v1::Refusal>> leaving;
  for (const auto& [peer, visitor] : visitors_) {
    if (const std::optional<v1::Refusal> reason = reason_for(visitor)) leaving.emplace_back(peer, *reason);
  }
  for (const auto& [peer, reason] : leaving) {
    leave(*peer);
    peer->dismiss(reason);
  }
}

// Read on the writing thread, so that of two renamings the later is announced last.
void OpenRoom::review() {
  const auto find = [this](Database& database) {
    return has_contents(database, address_.contents) ? find_map(database, address_.map) : std::nullopt;
  };
  run_on(services_.writer.thread(), find, [this](const std::optional<MapEntry>& entry) {
    if (!entry) return close_deleted();
    name_ = entry->name;
    drive([&] { room_->rename(name_); });
    if (address_.contents == address_.map) follow_library();
  });
}

void OpenRoom::announce_comments() {
  drive([&] { room_->announce_comments(); });
}

void OpenRoom::follow_library() {
  drive([&] { room_->follow_library(); });
}

void OpenRoom::request_turn() {
  if (std::exchange(turn_requested_, true)) return;
  post([this] { take_turn(); });
}

// One slice of work, after which the loop's other rooms and sockets have their turn.
void OpenRoom::take_turn() {
  turn_requested_ = false;
  if (room_->has_work()) room_->work(now_ms());
  while (std::optional<StoreRequest> next = room_->take_request()) {
    auto job = [request = *std::move(next)](Database& database) { return execute(database, request); };
    run_on(services_.readers, std::move(job),
           [this](const StoreReply& reply) { drive([&] { room_->deliver(reply); }); });
  }
  if (!pacer_.committing() && !cannot_save_ && room_->wants_commit()) commit_when_due();
  pacer_.turn_taken();
  if (room_->wants_presence_flush()) flush_presence_when_due();

  if (room_->has_work()) request_turn();
  if (idle_ || winding_down_) close_when_settled();
}

void OpenRoom::await_next_commit() {
  if (commit_timer_.pending) return;
  services_.loop.gather_events_until(pacer_.next_commit());
  set_once(commit_timer_, pacer_.next_commit(), [this] { request_turn(); });
}

void OpenRoom::commit_when_due() {
  const Clock::time_point now = Clock::now();
  if (now < pacer_.next_commit()) return await_next_commit();
  if (pacer_.gathers_input(now)) return request_turn();

  pacer_.commit_started(now);
  write(room_->take_commit(services_.writer.serves_only(address_.contents)));
}

void OpenRoom::write(Commit taken) {
  taken.images = images_in(taken);
  services_.member_limits.add_history(taken.logged_bytes);
  auto done = [self = shared_from_this(), started = Clock::now(),
               has_library = taken.library.has_value()](const Writer::Failure& failure) {
    metrics::commit_seconds.Observe(std::chrono::duration<double>(Clock::now() - started).count());
    if (failure) metrics::commits_failed.Increment();
    if (has_library && !failure) self->services_.on_library_commit();
    self->post([self, failure] { failure ? self->fail(*failure) : self->announce_commit(); });
  };
  services_.writer.commit(std::move(taken), std::move(done));
}

void OpenRoom::announce_commit() {
  Announcement announcement = room_->committed();
  const bool trims = should_trim();
  if (trims) write(room_->take_trimming());
  const Clock::time_point started = Clock::now();
  room_->announce(std::move(announcement));
  pacer_.commit_announced(Clock::now() - started, std::ssize(visitors_));
  if (trims) pacer_.trimming_started();
  request_turn();
}

// Maps that share the writer trim one at a time, so that their checkpoints do not all fall due together.
bool OpenRoom::should_trim() const {
  const Writer& writer = services_.writer;
  return room_->wants_trimming() && !writer.has_checkpoint() &&
         (pacer_.has_time_to_trim() || !writer.serves_only(address_.contents));
}

void OpenRoom::flush_presence_when_due() {
  if (presence_timer_.pending) return;
  const Clock::time_point now = Clock::now();
  if (now < next_presence_flush_)
    return set_once(presence_timer_, next_presence_flush_, [this] { request_turn(); });
  next_presence_flush_ = now + presence_interval;
  room_->flush_presence();
}

void OpenRoom::start_idling() {
  set_alarm(closing_alarm_, Clock::now() + services_.idle_time, [this] {
    idle_ = visitors_.empty();
    if (room_) request_turn();
  });
}

void OpenRoom::wind_down() {
  winding_down_ = true;
  set_alarm(closing_alarm_, Clock::now() + wind_down_time_max, [this] { close(server_stopping()); });
  if (room_) request_turn();
}

// It first writes a checkpoint, so that the next opening need not replay the journal.
void OpenRoom::close_when_settled() {
  if (!cannot_save_ && (pacer_.committing() || room_->wants_commit() || !room_->settled())) return;
  if (cannot_save_ || std::exchange(checkpoint_requested_, true)) {
    close(server_stopping());
  } else {
    room_->request_checkpoint();
    request_turn();
  }
}

void OpenRoom::close_deleted() {
  const std::string_view what = address_.contents == address_.map ? "The map" : "This version of the map";
  close(Refused(v1::Refusal::NOT_FOUND, "{} \"{}\" has been deleted.", what, name_).refusal());
}

void OpenRoom::close(const v1::Refusal& reason) {
  if (std::exchange(closed_, true)) return;
  spdlog::debug("Unloaded the map \"{}\"", name_);
  room_.reset();
  ownership_.reset();
  for (const auto& [peer, visitor] : std::exchange(visitors_, {})) peer->dismiss(reason);
  on_closed_();
}

}  // namespace cotile
