#include "server/api/sharing/staging.hpp"

#include "common/edits/rights.hpp"
#include "common/merge/writes.hpp"
#include "server/api/quotas.hpp"
#include "server/history/project/project.hpp"
#include "server/history/undo/plan.hpp"

namespace cotile::api {
namespace {

google::protobuf::RepeatedPtrField<stored::SubjectBytes> stored_form(std::vector<Write> writes) {
  google::protobuf::RepeatedPtrField<stored::SubjectBytes> list;
  for (Write& write : writes) {
    stored::SubjectBytes& staged = *list.Add();
    staged.set_subject(key_of(write.entity));
    staged.set_data(std::move(write.payload));
  }
  return list;
}

}  // namespace

CheckedMerge check_merge(const Call& call, MapId map, const Contents& contents,
                         const stored::OutlineRecord& art_change, const Map& wanted) {
  require(call.member, Right::edit);
  if (wanted.scenery.objects().size() > contents.map().scenery.objects().size())
    check_object_count(wanted, call.services.limits);
  stored::OutlineRecord after = contents.outline_record();
  merge(after, art_change);
  check_project_allows(call.services.reader, map, call.member, contents.outline_record(), after);

  Resolution resolution = writes_towards(wanted, contents, art_change, call.member.id());
  CheckedMerge checked{.is_empty = resolution.writes.empty(),
                       .changes_library = art_change.ByteSizeLong() > 0};
  if (checked.is_empty || !std::holds_alternative<OutlineEntity>(resolution.writes.front().entity))
    resolution.writes.insert(resolution.writes.begin(), empty_write());
  *checked.change.mutable_reverse_writes() =
      stored_form(reverse_writes(resolution.writes, contents, call.member.id()));
  *checked.change.mutable_writes() = stored_form(std::move(resolution.writes));
  checked.change.set_corners(resolution.corners);
  checked.change.set_outline_digest(digest_of_outline(contents.outline_record()));
  return checked;
}

ChangeId stage_merge(Database& writer, const Call& call, MapId map, stored::StagedChange change, MapId fork,
                     ChangeId live, const stored::ForkBase& base) {
  require_room_for_bytes(call, writer,
                         static_cast<std::int64_t>(change.ByteSizeLong() + base.ByteSizeLong()));
  return stage_change(writer, {map, fork, call.member.id(), call.services.now}, live, base, [&](ChangeId id) {
    stored::OutlineRecord mark;
    (*mark.mutable_merged())[raw(fork)] = id;
    *change.mutable_writes(0)->mutable_data() += mark.SerializeAsString();
    return change;
  });
}

}  // namespace cotile::api
