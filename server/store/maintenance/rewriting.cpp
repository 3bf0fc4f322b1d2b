#include "server/store/maintenance/rewriting.hpp"

#include <utility>
#include <vector>

#include "server/store/database.hpp"
#include "server/store/maintenance/audit.hpp"
#include "server/store/maps/map_store.hpp"

namespace cotile {
namespace {

using Rewrite = std::function<void(stored::SubjectBytes&)>;

void rewrite_blocks(Database& writer, MapId map, const std::string& key, const Rewrite& rewrite) {
  struct Block {
    std::int64_t revision = 0;
    std::int64_t sequence = 0;
    std::string data;
  };
  std::vector<Block> changed_blocks;
  for (Rows rows = writer.query("SELECT revision, sequence, data FROM logs WHERE map = ? AND subject = ?",
                                map, Blob{key});
       rows.next();) {
    stored::SubjectBytes log;
    log.set_subject(key);
    log.set_data(std::string(rows.bytes(2)));
    rewrite(log);
    if (log.data() != rows.bytes(2)) changed_blocks.push_back({rows.integer(0), rows.integer(1), log.data()});
  }
  for (const Block& block : changed_blocks) {
    writer.run("UPDATE logs SET data = ? WHERE map = ? AND subject = ? AND revision = ? AND sequence = ?",
               Blob{block.data}, map, Blob{key}, block.revision, block.sequence);
  }
}

void rewrite_journal(Database& writer, MapId map, const Rewrite& rewrite) {
  std::vector<std::pair<std::int64_t, stored::Batch>> batches;
  for (Rows rows = writer.query("SELECT sequence, record FROM journal WHERE map = ?", map); rows.next();)
    batches.emplace_back(rows.integer(0), parse_record<stored::Batch>(rows.bytes(1)));
  for (auto& [sequence, batch] : batches) {
    if (batch.logs().empty()) continue;
    for (stored::SubjectBytes& log : *batch.mutable_logs()) rewrite(log);
    writer.run("UPDATE journal SET record = ? WHERE map = ? AND sequence = ?",
               Blob{batch.SerializeAsString()}, map, sequence);
  }
}

}  // namespace

void rewrite_records(Database& writer, MapId map, const Rewrite& rewrite) {
  for (stored::SubjectBytes& state : read_states(writer, map)) {
    const std::string before = state.data();
    rewrite(state);
    if (state.data() != before) write_state(writer, map, state);
  }
  for (const std::string& key : list_entities(writer, map)) rewrite_blocks(writer, map, key, rewrite);
  rewrite_journal(writer, map, rewrite);
}

}  // namespace cotile
