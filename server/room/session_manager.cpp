#include "server/room/session_manager.hpp"

#include <algorithm>
#include <memory>
#include <utility>
#include <vector>

#include "common/edits/rights.hpp"
#include "common/wire/convert.hpp"
#include "server/limits/stated_limits.hpp"

namespace cotile {

SessionManager::SessionManager(RoomContext context, CommittedState& committed, LibraryFollower& library,
                               const StoredMap& stored)
    : context_(context),
      committed_(committed),
      library_(library),
      name_(stored.name),
      epoch_(stored.epoch),
      is_version_(stored.name.empty()) {}

void SessionManager::join(Peer& peer, const v1::Member& member, const std::string& client) {
  const ClientKey key{member.id(), client};
  if (ClientSession* earlier = context_.sessions.find(key)) {
    dismiss(*earlier, Refused(v1::Refusal::ALREADY_EXISTS,
                              "Another connection has taken this client's id. Give each client its own."));
  }
  ClientSession& session = context_.sessions.add(peer, member, key);
  const bool awaits_library = context_.limits.can_save && (library_.is_active() || !library_.idle());
  if (ClientSequence* sequence = context_.sequences.find(key); sequence != nullptr && !awaits_library) {
    welcome(session, *sequence);
  } else {
    context_.sequences.pin(key);
    sequences_to_read_.emplace_back(ReadSequence{key.member, key.client},
                                    awaits_library ? library_.refresh() : 0);
  }
}

std::optional<StoreQuery> SessionManager::take_query() {
  if (sequences_to_read_.empty() || !library_.has_caught_up(sequences_to_read_.front().second))
    return std::nullopt;
  ReadSequence query = std::move(sequences_to_read_.front().first);
  sequences_to_read_.pop_front();
  return query;
}

void SessionManager::admit(const SequenceReply& reply) {
  const ClientKey key{reply.asked.member, reply.asked.client};
  ClientSession* session = context_.sessions.find(key);
  if (session != nullptr && session->sequence == nullptr) {
    welcome(*session, context_.sequences.adopt(key, reply.sequence));
  }
  context_.sequences.unpin(key);
}

void SessionManager::welcome(ClientSession& session, ClientSequence& sequence) {
  session.sequence = &sequence;
  sequence.connected = true;

  v1::ServerMessage message;
  v1::Welcome& welcome = *message.mutable_welcome();
  *welcome.mutable_member() = with_rights(session.member);
  welcome.set_map(name_);
  if (!is_version_) welcome.set_map_id(raw(context_.map));
  welcome.set_epoch(epoch_);
  *welcome.mutable_outline() = to_message(committed_.map().outline);
  *welcome.mutable_limits() = stated_limits(context_.limits.server);
  *welcome.mutable_ack() = sequence.ack(0);
  welcome.mutable_ack()->set_revision(committed_.revision());

  Peer& peer = *session.peer;
  peer.send(std::make_shared<Frame>(std::move(message)));
  broadcaster_.add(peer, session.key.member);
  presence_.add(peer, session.member);
  peer.resume_input();
  for (InboundMessage& early : std::exchange(session.early, {})) {
    if (context_.sessions.find(peer) != nullptr) receive(session, std::move(early));
  }
}

void SessionManager::leave(ClientSession& session) {
  if (session.sequence != nullptr) {
    broadcaster_.remove(*session.peer);
    overviews_.remove(*session.peer);
    presence_.remove(*session.peer);
    context_.sequences.release(session.key);
  }
  context_.sessions.remove(session);
}

void SessionManager::dismiss(ClientSession& session, const Refused& reason) {
  Peer& peer = *session.peer;
  leave(session);
  peer.dismiss(reason.refusal());
}

void SessionManager::receive(ClientSession& session, InboundMessage inbound) {
  if (session.sequence == nullptr) return session.early.push_back(std::move(inbound));
  try {
    dispatch(session, std::move(inbound));
  } catch (const Refused& refused) {
    dismiss(session, refused);
  }
}

void SessionManager::dispatch(ClientSession& session, InboundMessage inbound) {
  const v1::ClientMessage& message = *inbound;
  if (inbound.is_edits()) {
    receive_edits(session, std::move(inbound));
  } else if (message.has_subscribe()) {
    broadcaster_.subscribe(*session.peer, message.subscribe());
  } else if (message.has_verify()) {
    broadcaster_.verify(*session.peer);
  } else if (message.has_resend()) {
    broadcaster_.resend(*session.peer, message.resend());
  } else if (message.has_presence()) {
    presence_.present(*session.peer, message.presence());
  } else if (message.has_survey()) {
    overviews_.ask(*session.peer, session.key.member, message.survey());
  } else {
    throw Refused(v1::Refusal::MALFORMED, "The message is empty, unknown or a second hello.");
  }
}

void SessionManager::receive_edits(ClientSession& session, InboundMessage inbound) {
  inbound.check_pack();
  if (is_version_ && inbound.edit_count() > 0) {
    throw Refused(v1::Refusal::FORBIDDEN,
                  "This is a named version, which cannot be edited. Restore it, or fork it into a new map.");
  }
  stored::Ledger& sequence = session.sequence->record;
  sequence.set_confirmed(std::max(sequence.confirmed(),
                                  std::min(inbound.edits().confirmed(), session.sequence->durable_through)));
  presence_.note_edits(*session.peer, inbound, committed_.map().outline);
  session.inbox.push(std::move(inbound));
  context_.sessions.queue_turn(session);
}

void SessionManager::drained(ClientSession& session) {
  if (session.sequence == nullptr) return;
  session.unread_ack_bytes = 0;
  context_.sessions.queue_turn(session);
  broadcaster_.drained(*session.peer);
  overviews_.drained(*session.peer);
  presence_.drained(*session.peer);
}

void SessionManager::rename(const std::string& name) {
  if (std::exchange(name_, name) == name) return;
  v1::ServerMessage message;
  message.set_renamed(name);
  broadcaster_.broadcast(std::make_shared<Frame>(std::move(message)));
}

void SessionManager::announce_comments() {
  v1::ServerMessage message;
  message.set_comments_changed(true);
  broadcaster_.broadcast(std::make_shared<Frame>(std::move(message)));
}

void SessionManager::work() {
  if (broadcaster_.has_work()) broadcaster_.work();
  if (overviews_.has_work()) overviews_.work();
}

void SessionManager::note_reverts(const stored::Checkpoint& checkpoint) {
  for (const v1::Gesture& gesture : checkpoint.gestures()) {
    if (!gesture.reverted_by().empty()) reverted_by_[gesture.author()] = gesture.reverted_by();
  }
}

void SessionManager::tell_of_reverts() {
  for (const auto& [author, admin] : std::exchange(reverted_by_, {})) {
    v1::ServerMessage message;
    message.set_notice(fmt::format("{} has reverted work of yours. Only an admin can bring it back.", admin));
    const SharedFrame frame = std::make_shared<Frame>(std::move(message));
    for (const ClientSession* session : context_.sessions.of(author)) {
      if (session->sequence != nullptr && !session->peer->congested()) session->peer->send(frame);
    }
  }
}

void SessionManager::announce(Announcement announcement) {
  std::vector<std::pair<ClientSession*, v1::Ack*>> acks;
  for (auto& [key, ack] : announcement.acks) {
    ClientSession* session = context_.sessions.find(key);
    if (session == nullptr || session->sequence == nullptr) continue;
    session->peer->cork();
    acks.emplace_back(session, &ack);
  }
  broadcaster_.publish(announcement.changes);
  for (const auto& [session, ack] : acks) acknowledge(*session, std::move(*ack));
  if (announcement.changes.uncovered) {
    for (const auto& [peer, refused] : broadcaster_.outgrown())
      dismiss(*context_.sessions.find(*peer), refused);
  }
  overviews_.advance();
  tell_of_reverts();
}

void SessionManager::acknowledge(ClientSession& session, v1::Ack ack) {
  if (session.inbox.empty() && ack.through() == session.sequence->record.through()) session.spent = 0;
  ack.set_revision(committed_.revision());
  ack.set_partial(broadcaster_.behind(*session.peer));
  if (session.peer->congested()) session.unread_ack_bytes += ack.ByteSizeLong();
  v1::ServerMessage message;
  *message.mutable_ack() = std::move(ack);
  session.peer->send(std::make_shared<Frame>(std::move(message)));
  session.peer->uncork();
}

}  // namespace cotile
