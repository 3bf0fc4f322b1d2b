#include "server/history/store_requests.hpp"

#include <set>
#include <utility>

#include "server/history/log/replay.hpp"
#include "server/history/project/project.hpp"
#include "server/store/database.hpp"
#include "server/store/maps/catalog.hpp"
#include "server/store/maps/image_uses.hpp"
#include "server/store/maps/ledger_rows.hpp"
#include "server/store/maps/versions.hpp"

namespace cotile {
namespace {

// A visitor of StoreQuery.
class QueryExecutor {
 public:
  QueryExecutor(Database& database, const StoreRequest& request)
      : database_(database), map_(request.map), part_size_(request.part_size) {}

  StoreReply operator()(const ReadSequence& query) const {
    return SequenceReply{query, read_ledger(database_, map_, query.member, query.client)};
  }

  StoreReply operator()(const ReadLibrary& query) const {
    return read_library_news(database_, map_, query.project, query.followed);
  }

  template <typename Query>
    requires std::same_as<Query, ReadPart> || std::same_as<Query, ResumeLongEdit>
  StoreReply operator()(const Query& query) const {
    PartReply reply;
    try {
      read(query, reply);
    } catch (const Refused& refused) {
      reply.refusal = refused.refusal();
    }
    return reply;
  }

  // The other queries are for an edit that waits.
  template <typename Query>
  StoreReply operator()(const Query& query) const {
    try {
      return StoreReply(std::in_place_type<EditReply>, read(query));
    } catch (const Refused& refused) {
      return EditReply(refused.refusal());
    }
  }

 private:
  [[nodiscard]] EditChecked read(const CheckEdit& query) const {
    if (query.condition) query.condition->check(database_, map_);
    EditChecked checked;
    for (const ImageId& image : std::set(query.images.begin(), query.images.end())) {
      const std::optional<PixelSize> size = usable_image_size(database_, query.member, image);
      if (!size)
        throw Refused(v1::Refusal::NOT_FOUND, "No image has the id {}. Upload it to /api/v1/images first.",
                      quote(image))
            .or_plainly("The server no longer has that image. Choose the file again.");
      checked.images[image] = *size;
    }
    if (query.library_change) {
      Contents outline;
      read_state(database_, map_, OutlineEntity{}, outline);
      stored::OutlineRecord after = outline.outline_record();
      merge(after, query.library_change(outline, checked.images));
      check_project_allows(database_, map_, query.member, outline.outline_record(), after);
    } else if (query.changes_library) {
      require_project_access(query.member, find_map(database_, map_).value_or(MapEntry()).project);
    }
    return checked;
  }

  [[nodiscard]] EditPlanned read(const PlanReversal& query) const {
    Reversal reversal = choose_reversal(database_, map_, query.member, query.target);
    return with_first_part(plan_reversal(database_, map_, query.record, std::move(reversal)));
  }

  [[nodiscard]] EditPlanned read(const PlanRestore& query) const {
    if (query.condition) query.condition->check(database_, map_);
    stored::LongEdit record = query.record;
    if (record.restore().has_change()) return with_first_part(plan_merge(database_, map_, std::move(record)));
    const v1::Restore& wanted = query.restore;
    const auto revision = wanted.has_revision() ? std::optional(wanted.revision()) : std::nullopt;
    record.mutable_restore()->set_version(
        raw(version_named(database_, map_, wanted.version(), revision).contents));
    return with_first_part(plan_restore(database_, map_, std::move(record)));
  }

  [[nodiscard]] EditPlanned read(const PlanAgain& query) const {
    return with_first_part(plan_again(database_, map_, query.record));
  }

  void read(const ReadPart& query, PartReply& reply) const {
    reply.plan = query.plan;
    reply.part = query.plan->read_part(database_, query.first_step, part_size_);
  }

  void read(const ResumeLongEdit& query, PartReply& reply) const {
    reply.sequence = read_ledger(database_, map_, query.record.member(), query.record.client());
    const SharedPlan plan = plan_again(database_, map_, query.record);
    read(ReadPart{plan, plan->step_after(query.last_done)}, reply);
  }

  [[nodiscard]] EditPlanned with_first_part(const SharedPlan& plan) const {
    return {plan, plan->read_part(database_, 0, part_size_)};
  }

  Database& database_;
  MapId map_;
  std::size_t part_size_;
};

}  // namespace

StoreReply execute(Database& database, const StoreRequest& request) {
  const Transaction snapshot(database);
  return std::visit(QueryExecutor(database, request), request.query);
}

}  // namespace cotile
