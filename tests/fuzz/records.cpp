// Deltas, chunks, logs and stored states, and the archives that carry the last two between servers.

#include "common/edits/entities/contents.hpp"
#include "common/edits/entities/stored.hpp"
#include "common/formats/check_map.hpp"
#include "common/formats/core/format.hpp"
#include "common/map/grid/delta.hpp"
#include "server/store/maps/map_store.hpp"
#include "server/store/members/members.hpp"
#include "tests/fuzz/mutate.hpp"
#include "tests/fuzz/sample.hpp"
#include "tests/fuzz/target.hpp"
#include "tests/simulation/archives.hpp"

namespace cotile::fuzz {
namespace {

const stored::Archive& sample_archive() {
  static const stored::Archive archive = [] {
    Stage stage(sample_bounds);
    paint_sample(stage, stage.enter(v1::Member::ADMIN));
    return read_archive(stage.database(), stage.map_id());
  }();
  return archive;
}

Chunk sample_chunk() {
  return contents_in(sample_archive()).tiles.at(ground).chunk({0, 0});
}

void apply_deltas(std::string_view input) {
  Chunk chunk(no_terrain);
  for_each_delta(input, [&](const Delta& delta) { apply(delta, chunk); });
}

Inputs delta_seeds() {
  std::string deltas;
  append_deltas(deltas, ground, {-1, 2}, Chunk(TerrainId{3}), sample_chunk());
  return {deltas};
}

void read_chunk(std::string_view input) {
  Chunk(no_terrain).write(input);
  if (const std::optional<Chunk> chunk = Chunk::decode(input)) {
    require(Chunk::decode(chunk->encode()) == chunk, "A chunk is read back as it was written.");
  }
}

Inputs chunk_seeds() {
  return {sample_chunk().encode(), Chunk(TerrainId{1}).encode()};
}

// The input is a SubjectBytes. States are logs too.
void replay_log(std::string_view input) {
  static const Contents sample(contents_in(sample_archive()));
  Contents contents = sample;
  try {
    const auto log = parse_record<stored::SubjectBytes>(input);
    const Entity entity = entity_of(log.subject());
    for_each_entry(log.data(), [&](const LogEntry& entry) { contents.write(entity, entry); });
  } catch (const DamagedRecord&) {
    return;
  }
}

Inputs log_seeds() {
  Inputs seeds;
  for (const auto& log : sample_archive().logs()) seeds.push_back(log.SerializeAsString());
  for (const auto& state : sample_archive().states()) seeds.push_back(state.SerializeAsString());
  return seeds;
}

template <typename Payload>
std::string mutate_payload(std::string_view bytes, std::minstd_rand& random) {
  Payload payload;
  payload.ParseFromString(std::string(bytes));
  mutate_field(payload, random);
  return payload.SerializeAsString();
}

// Changes what one entry says, and leaves the log well formed.
void mutate_entry(stored::SubjectBytes& log, std::minstd_rand& random) {
  try {
    std::vector<LogEntry> entries;
    for_each_entry(log.data(), [&](const LogEntry& entry) { entries.push_back(entry); });
    if (entries.empty()) return;
    LogEntry& victim = entries[random() % entries.size()];
    const std::string payload = std::visit(
        Overloaded{
            [&](OutlineEntity) { return mutate_payload<stored::OutlineRecord>(victim.payload, random); },
            [&](ChunkEntity) { return mutate_bytes(std::string(victim.payload)); },
            [&](ObjectId) { return mutate_payload<stored::ObjectWrite>(victim.payload, random); }},
        entity_of(log.subject()));
    victim.payload = payload;
    std::string data;
    for (const LogEntry& entry : entries) append_entry(data, entry);
    log.set_data(data);
  } catch (const DamagedRecord&) {
    mutate_field(log, random);
  }
}

std::string mutate_log(std::string_view input, std::uint32_t seed) {
  std::minstd_rand random(seed);
  stored::SubjectBytes log;
  log.ParseFromString(std::string(input));
  mutate_entry(log, random);
  return log.SerializeAsString();
}

// Its history is taken on trust, so an undo may fail. That closes the room, and must do no worse.
void undo_in(Database& database, MapId map, const v1::Member& member) {
  Client client(member);
  Room room(read_map(database, map).value());
  room.join(client, member, "client");
  room.receive(client, InboundMessage(
                           message_from(edits_frame(R"({"revert": {"work": {"member": "member 1"}}})", ""))));
  try {
    while (!room.settled() || client.arriving.empty()) {
      room.work(0);
      if (const auto request = room.take_request()) room.deliver(execute(database, *request));
      if (!room.wants_commit()) continue;
      if (!write_commit(database, room.take_commit())) return;
      room.announce(room.committed());
    }
  } catch (const std::exception&) {
    return;
  }
}

void import_archive(std::string_view input) {
  static const std::shared_ptr<Database> database = Stage::new_database();
  static const v1::Member author = add_member(*database, "member 1", v1::Member::ADMIN);
  const Transaction never_committed(*database);
  stored::Archive archive;
  if (!archive.ParseFromString(std::string(input))) return;
  try {
    undo_in(*database, store_archive(*database, "copy", archive, 0, check_map).id, author);
  } catch (const Refused&) {
    return;
  } catch (const FormatError&) {
    return;
  }
}

std::string mutate_archive(std::string_view input, std::uint32_t seed) {
  std::minstd_rand random(seed);
  stored::Archive archive;
  archive.ParseFromString(std::string(input));
  auto& logs = random() % 2 == 0 ? *archive.mutable_logs() : *archive.mutable_states();
  if (logs.empty() || random() % 3 == 0) {
    mutate_field(archive, random);
  } else {
    mutate_entry(logs[static_cast<int>(random()) % logs.size()], random);
  }
  return archive.SerializeAsString();
}

}  // namespace

std::vector<Target> record_targets() {
  return {{"delta", apply_deltas, delta_seeds},
          {"chunk", read_chunk, chunk_seeds},
          {"log", replay_log, log_seeds, mutate_log},
          {"archive", import_archive, [] { return Inputs{sample_archive().SerializeAsString()}; },
           mutate_archive}};
}

}  // namespace cotile::fuzz
