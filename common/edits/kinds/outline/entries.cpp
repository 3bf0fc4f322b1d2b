#include "common/edits/kinds/outline/entries.hpp"

#include <vector>

#include "common/edits/data/value_checks.hpp"
#include "common/wire/convert.hpp"

namespace cotile {
namespace {

OutlineEntry checked_entry(const stored::OutlineRecord& record, ArtKind kind,
                           std::optional<OutlineEntry> entry) {
  if (!entry)
    throw Refused(v1::Refusal::TOO_LARGE, "A map can have {} terrains. Reuse one.", raw(last_terrain));
  check_name(noun_of(kind), entry->name());
  if (entry->has_reused_revision())
    overwrite_data(*entry, entry_with_id(entries_of(record, kind), entry->id()));
  return *std::move(entry);
}

}  // namespace

void set_checked_name(std::string_view what, OutlineEntry& entry, const std::string& name) {
  check_name(what, name);
  entry.set_name(name);
}

OutlineDraft draft_for(const Proposal& proposal) {
  return {proposal.contents.outline_record(), proposal.settings.epoch, proposal.revision};
}

OutlineEntry checked_new_entry(const OutlineDraft& draft, ArtKind kind, const std::string& name) {
  return checked_entry(draft.record(), kind, draft.new_entry(kind, name));
}

OutlineEntry checked_new_entry(const Proposal& proposal, ArtKind kind, const std::string& name) {
  const stored::OutlineRecord& record = proposal.contents.outline_record();
  return checked_entry(record, kind,
                       new_library_entry(record, kind, name, proposal.settings.epoch, proposal.revision));
}

void reorder(const OutlineEntries& entries, OutlineEntries& changes, std::uint32_t id,
             std::uint32_t position) {
  std::vector<const OutlineEntry*> others = stacked(entries);
  std::erase(others, entry_with_id(entries, id));
  if (position > others.size()) {
    throw Refused(v1::Refusal::INVALID, "Position {} is past the top of the stack. Use 0 to {}.", position,
                  others.size());
  }
  if (others.empty()) return;

  const double below = position == 0 ? others.front()->order() - 2 : others[position - 1]->order();
  const double above = position == others.size() ? below + 2 : others[position]->order();
  const double between = (below + above) / 2;
  if (below < between && between < above) {
    entry_for(changes, id).set_order(between);
    return;
  }
  // No double is left between the two neighbours, so the whole stack is renumbered.
  others.insert(others.begin() + position, entry_with_id(entries, id));
  double order = 0;
  for (const OutlineEntry* entry : others) entry_for(changes, entry->id()).set_order(++order);
}

v1::Rect checked_source(const v1::Rect& source, PixelSize image) {
  const bool starts_inside = source.x() >= 0 && source.y() >= 0 && source.width() > 0 && source.height() > 0;
  if (starts_inside && source.width() <= image.width - source.x() &&
      source.height() <= image.height - source.y()) {
    return source;
  }
  throw Refused(v1::Refusal::INVALID,
                "The rectangle {},{},{},{} is empty or leaves the {} x {} image. Keep it inside.", source.x(),
                source.y(), source.width(), source.height(), image.width, image.height);
}

v1::DataChange checked_data_change(const Proposal& proposal, const CustomData& before,
                                   const v1::DataChange& change) {
  const DataChange whole =
      completed(proposal.contents.map().outline, before, data_change_in(change), proposal.settings.where);
  check_data(changed(before, whole), "The properties");
  v1::DataChange message;
  put_data_change(whole, message);
  return message;
}

}  // namespace cotile
