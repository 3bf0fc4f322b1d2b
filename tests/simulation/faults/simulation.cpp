#include "tests/simulation/faults/simulation.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <functional>
#include <list>

#include "server/store/maps/map_store.hpp"
#include "server/store/maps/versions.hpp"
#include "server/store/members/members.hpp"
#include "tests/simulation/faults/audit.hpp"
#include "tests/simulation/faults/link.hpp"
#include "tests/simulation/faults/workload.hpp"
#include "tests/simulation/stage.hpp"

namespace cotile::simulation {
namespace {

constexpr std::array<int, 4> story_lengths{10, 15, 20, 40};  // In edits.
constexpr int steps_max = 10'000;

// The first is the keeper.
constexpr std::array roles{v1::Member::ADMIN, v1::Member::ADMIN, v1::Member::EDITOR, v1::Member::BOT,
                           v1::Member::VIEWER};
constexpr std::array<ChunkRect, 3> areas{all_chunks, ChunkRect{-1, -1, 1, 2}, ChunkRect{0, -1, 1, 2}};

// With the smaller sizes, nearly every reversal and restore is a long edit.
const std::array<std::size_t, 5> part_sizes{1, 1, 2, 4, RoomLimits().part_size};
constexpr std::array<int, 3> step_weights{1, 4, 16};
constexpr std::array<int, 3> steps_between_faults{10, 40, 200};
constexpr std::array<std::size_t, 3> link_capacities{1, 3, 1'000};

struct Actor {
  Actor(v1::Member who, Witness& record)
      : member(std::move(who)), witness(record), session("token", {.predict = true}, "client") {}

  v1::Member member;
  Witness& witness;
  internal::Session session;
  Link* link = nullptr;
  ChunkRect area = all_chunks;
  Revision seen = 0;
};

class Simulation {
 public:
  Simulation(std::uint32_t seed, const std::shared_ptr<Database>& database, Tally& metrics)
      : dice_(seed),
        metrics_(metrics),
        stage_(least_bounds, {.part_size = dice_.one_of(part_sizes)}, database) {
    story_.witnesses.resize(roles.size());
    for (Witness& witness : story_.witnesses) {
      const std::string name = std::to_string(actors_.size());
      Actor& actor = actors_.emplace_back(add_member(*database, name, roles.at(actors_.size())), witness);
      witness.member = actor.member.id();
      witness.is_keeper = actors_.size() == 1;
      actor.session.subscribe(cells_of(actor.area));
      connect(actor);
    }
    name_version();
    weigh_steps();
  }

  void run() {
    // Faults go on for a while after the last edit.
    for (int tries_left = 300; tries_left > 0; tries_left -= edits_left_ == 0 ? 1 : 0) {
      if (steps_.at(dice_.one_of(lottery_))() && dice_.one_in(fault_interval_)) strike();
    }
    calm_ = true;
    for (Actor& actor : actors_) {
      if (actor.area != all_chunks) look_at(actor, all_chunks);
    }
    settle();
    check_nothing_is_stuck();
    stage_.checkpoint();
    audit(story_, stage_.database(), stage_.map_id());
  }

 private:
  using Step = std::function<bool()>;  // False if there was nothing to do.

  // A step that seldom comes up is a slow network, reader or disk.
  void weigh_steps() {
    steps_ = {[this] { return submit(dice_.one_of(actors_)); },
              [this] { return stage_.work(); },
              [this] { return stage_.take_commit(); },
              [this] { return write_commit(); },
              [this] { return dice_.one_in(2) ? stage_.report_commit() : stage_.report_commit_and_trim(); },
              [this] { return stage_.execute_request(); },
              [this] { return dice_.one_in(2) ? stage_.deliver_reply() : stage_.deliver_newest_reply(); },
              [this] { return stage_.flush_presence(); },
              [this] { return serve_abandoned_link(); }};
    for (Actor& actor : actors_) {
      steps_.emplace_back([this, &actor] { return send(actor); });
      steps_.emplace_back([this, &actor] { return deliver(*actor.link); });
      steps_.emplace_back([this, &actor] { return receive(actor); });
    }
    for (std::size_t step = 0; step < steps_.size(); ++step) {
      const int weight = step == 0 ? dice_.between(1, 6) : dice_.one_of(step_weights);
      lottery_.insert(lottery_.end(), static_cast<std::size_t>(weight), step);
    }
  }

  void settle() {
    for (int taken = 0, before = -1; taken != before;) {
      before = taken;
      for (const Step& step : steps_) taken += step() ? 1 : 0;
      if (taken > steps_max) throw BrokenPromise("The room never comes to rest.");
    }
  }

  void check_nothing_is_stuck() {
    for (const Actor& actor : actors_) {
      const internal::Session& session = actor.session;
      if (session.outbox().size() > 0 || actor.witness.answers.size() != actor.witness.deeds.size()) {
        throw BrokenPromise("Member {} has edits that were never answered.", actor.member.id());
      }
      if (!session.replica().complete()) throw BrokenPromise("Member {} is left behind.", actor.member.id());
      if (picture_of(session.prediction().value().map(), all_chunks) !=
          picture_of(session.replica().map(), all_chunks)) {
        throw BrokenPromise("Member {} still predicts an edit.", actor.member.id());
      }
    }
    if (!stage_.room().settled()) throw BrokenPromise("The room waits for something that will not come.");
  }

  // The keeper has one edit out at a time, so that the audit can tell its restores from its other work.
  bool submit(Actor& actor) {
    if (edits_left_ == 0) return false;
    if (actor.witness.is_keeper && actor.session.outbox().size() > 0) return false;
    if (actor.member.role() == v1::Member::VIEWER && !dice_.one_in(10)) return false;
    --edits_left_;
    const v1::Edit edit = workload_.next(actor.witness, story_, actor.seen);
    actor.witness.deeds.push_back({edit, actor.seen});
    actor.session.submit(edit);
    return true;
  }

  bool send(Actor& actor) {
    if (!actor.link->open && actor.link->down.empty()) connect(actor);
    std::optional<std::string> frame = actor.session.next_frame();
    if (frame) actor.link->up.push_back(std::move(*frame));
    return frame.has_value();
  }

  bool deliver(Link& link) {
    if (!link.open || !link.reading || link.up.empty()) return false;
    v1::ClientMessage message;
    message.ParseFromString(note(link.up.front()));
    link.up.pop_front();
    if (message.has_hello()) {
      stage_.room().join(link, link.member, message.hello().client());
    } else {
      stage_.room().receive(link, InboundMessage(message));
    }
    link.reading = stage_.room().accepts_input(link);
    return true;
  }

  bool receive(Actor& actor) {
    Link& link = *actor.link;
    if (link.down.empty()) return false;
    const SharedFrame frame = std::move(link.down.front());
    link.down.pop_front();
    note(frame->message().SerializeAsString());
    hear(actor, frame->message());
    if (link.down.empty() && std::exchange(link.backed_up, false) && link.open) {
      stage_.room().drained(link);
      ++metrics_.counts["slow readers drained"];
    }
    return true;
  }

  void hear(Actor& actor, const v1::ServerMessage& message) {
    const internal::Session::Events changes = actor.session.receive(message);
    for (const Answer& answer : changes.answers) {
      if (answer.number != actor.witness.answers.size() + 1)
        throw BrokenPromise("An answer came out of turn.");
      actor.witness.answers.push_back(answer);
      actor.seen = std::max(actor.seen, answer.revision);
      ++metrics_.counts[answer.refusal ? "edits refused" : "edits accepted"];
    }
    if (changes.complete && (message.has_update() || message.has_ack())) {
      const Revision revision = actor.session.revision();
      actor.witness.sightings.push_back(
          {revision, actor.area, picture_of(actor.session.replica().map(), actor.area)});
      actor.seen = std::max(actor.seen, revision);
    }
  }

  // The server goes on reading a connection until it learns that the client has gone.
  bool serve_abandoned_link() {
    if (abandoned_.empty()) return false;
    Link& link = *abandoned_.front();
    if (dice_.one_in(3) || !deliver(link)) {
      stage_.room().leave(link);
      abandoned_.pop_front();
    }
    return true;
  }

  bool write_commit() {
    if (!stage_.unwritten_commit()) return false;
    const auto* checkpoint = std::get_if<stored::Checkpoint>(&stage_.unwritten_commit()->content);
    if (checkpoint != nullptr && checkpoint->has_long_edit()) ++metrics_.counts["long edits begun"];

    if (calm_ || !dice_.one_in(fault_interval_)) return stage_.write_commit();
    const bool written = dice_.one_in(2) && stage_.write_commit();
    lose_room(written ? "commits written but reported failed" : "commits lost", true);
    return true;
  }

  void strike() {
    Actor& actor = dice_.one_of(actors_);
    const int roll = dice_.between(0, 99);
    if (roll < 35) return cut(actor);
    if (roll < 42) return lose_room("crashes", false);
    if (roll < 60) return stage_.room().request_checkpoint();
    if (roll < 68) return stage_.wait(10'000);  // Long enough to count as alone.
    if (roll < 85) return look_at(actor, dice_.one_of(areas));
    name_version();
  }

  void connect(Actor& actor) {
    actor.link = &links_.emplace_back();
    actor.link->member = actor.member;
    actor.link->frames_max = dice_.one_of(link_capacities);
    actor.session.start_connection();
  }

  void cut(Actor& actor) {
    abandoned_.push_back(actor.link);
    connect(actor);
    ++metrics_.counts["cuts"];
  }

  // What the old room has sent may still arrive, and the commit that it asked for may still be tried.
  void lose_room(std::string_view how, bool flushes) {
    const std::optional<Commit> late = stage_.unwritten_commit();
    for (Link& link : links_) {
      link.open = false;
      if (!flushes && dice_.one_in(2)) link.down.clear();
    }
    stage_.crash();
    if (late && cotile::write_commit(stage_.database(), *late))
      throw BrokenPromise("A lost room could commit.");
    ++metrics_.counts[how];
    if (!maps_with_long_edits(stage_.database()).empty()) ++metrics_.counts["long edits taken up again"];
  }

  static void look_at(Actor& actor, ChunkRect area) {
    actor.area = area;
    actor.session.subscribe(cells_of(area));
  }

  void name_version() {
    if (!maps_with_long_edits(stage_.database()).empty()) return;
    const std::string name = std::to_string(story_.versions.size() + 1);
    stage_.name_version(name);
    story_.versions[name] = version_named(stage_.database(), stage_.map_id(), name).revision;
  }

  // FNV-1a.
  const std::string& note(const std::string& frame) {
    constexpr std::uint64_t prime = 0x100'0000'01B3;
    for (const char byte : frame)
      metrics_.digest = (metrics_.digest ^ static_cast<unsigned char>(byte)) * prime;
    return frame;
  }

  Dice dice_;
  Tally& metrics_;
  Story story_;
  std::list<Link> links_;
  std::deque<Link*> abandoned_;
  std::deque<Actor> actors_;
  Stage stage_;
  Workload workload_{dice_,
                     {stage_.add_image({16, 16}), stage_.add_image({24, 24}), stage_.add_image({32, 16})}};
  std::vector<Step> steps_;
  std::vector<std::size_t> lottery_;
  int fault_interval_ = dice_.one_of(steps_between_faults);
  bool calm_ = false;
  int edits_left_ = dice_.one_of(story_lengths);
};

}  // namespace

void simulate(std::uint32_t seed, const std::shared_ptr<Database>& database, Tally& metrics) {
  const Transaction never_committed(*database);
  Simulation(seed, database, metrics).run();
}

}  // namespace cotile::simulation
