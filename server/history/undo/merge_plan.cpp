// The steps of a merge: the writes that the HTTP API has staged. They set only what differs, so what others
// have edited since then stays.

#include "common/edits/entities/lock_checks.hpp"
#include "common/edits/library/uses.hpp"
#include "common/wire/refused.hpp"
#include "server/history/undo/plan.hpp"
#include "server/store/digest.hpp"
#include "server/store/sharing/changes.hpp"

namespace cotile {
namespace {

Refused prepare_again(std::string_view cause) {
  return {v1::Refusal::CHANGED, "{} Try the merge again.", cause};
}

bool changes_anything(const stored::SubjectBytes& write, const Contents& contents) {
  const Entity entity = entity_of(write.subject());
  Contents written;
  written.take(entity, contents);
  written.write(entity, {.payload = write.data()});
  return !written.same(entity, contents);
}

class MergePart final : public Part {
 public:
  MergePart(const Plan& plan, const stored::StagedChange& change, std::size_t first)
      : plan_(plan), change_(change), is_first_(first == 0) {}

  void prepare(const PendingState& pending, bool /*midway*/) override {
    const Contents& contents = pending.contents();
    check_outside_locks(resolution, contents.map().outline, plan_.record.member());
    if (!is_first_) return;
    if (digest_of_outline(contents.outline_record()) != change_.outline_digest())
      throw prepare_again("The map's layers or art have just changed.");
    for (const stored::SubjectBytes& write : change_.reverse_writes()) {
      if (changes_anything(write, contents)) throw prepare_again("Someone has just edited what it changes.");
    }
    Resolution unused;
    const auto outline_change = parse_record<stored::OutlineRecord>(change_.writes(0).data());
    if (!add_outline_change(unused, outline_change, contents, plan_.record.member())) return;
    const Outline after = outline_after(outline_change, contents);
    check_used_art_stays(uses_of(contents.map(), after, plan_.entities), contents.map().outline, after,
                         "this map");
  }

  void carry_out(PendingState& pending, Progress& progress, UnixMs now) override {
    resolution.corners = is_first_ ? change_.corners() : 0;
    write_part(plan_, resolution, pending, progress, now);
    if (end == plan_.steps()) bring_back_used_art(pending, pending.contents().map());
  }

  Resolution resolution;

 private:
  const Plan& plan_;
  const stored::StagedChange& change_;
  bool is_first_;
};

class MergePlan final : public Plan {
 public:
  MergePlan(stored::LongEdit what, std::vector<Entity> where, stored::StagedChange change)
      : Plan(std::move(what), std::move(where)), change_(std::move(change)) {}

  [[nodiscard]] std::size_t steps() const override { return entities.size(); }

  std::unique_ptr<Part> read_part(Database& /*database*/, std::size_t first,
                                  std::size_t size) const override {
    constexpr std::size_t bytes_per_unit = 2'048;
    auto part = std::make_unique<MergePart>(*this, change_, first);
    part->end = first;
    for (std::size_t used = 0; part->end < steps() && used < size; ++part->end) {
      const std::string& payload = change_.writes(static_cast<int>(part->end)).data();
      part->resolution.writes.push_back({entities[part->end], payload});
      used += 1 + (payload.size() / bytes_per_unit);
    }
    return part;
  }

 private:
  stored::StagedChange change_;
};

}  // namespace

std::string digest_of_outline(stored::OutlineRecord record) {
  record.clear_locks();
  return hex_digest(stable_bytes(record));
}

SharedPlan plan_merge(Database& database, MapId map, stored::LongEdit record) {
  std::optional<stored::StagedChange> change =
      read_change(database, record.restore().change(), map, record.member());
  if (!change) throw prepare_again("That merge is not prepared for you on this map, or no longer.");
  std::vector<Entity> entities;
  for (const stored::SubjectBytes& write : change->writes()) entities.push_back(entity_of(write.subject()));
  return std::make_shared<MergePlan>(std::move(record), std::move(entities), *std::move(change));
}

}  // namespace cotile
