#pragma once

// What the edits of the outline share. Each function may throw Refused.

#include "common/edits/entities/outline_draft.hpp"
#include "common/edits/kinds/resolution.hpp"

namespace cotile {

template <typename Id>
OutlineEntry& entry_for(OutlineEntries& changes, Id id) {
  OutlineEntry& entry = *changes.Add();
  entry.set_id(static_cast<std::uint32_t>(id));
  return entry;
}

void set_checked_name(std::string_view what, OutlineEntry& entry, const std::string& name);

OutlineDraft draft_for(const Proposal& proposal);
OutlineEntry checked_new_entry(const OutlineDraft& draft, ArtKind kind, const std::string& name);
OutlineEntry checked_new_entry(const Proposal& proposal, ArtKind kind, const std::string& name);

// Writes only the moved entry's order, so that undoing it leaves a teammate's reordering alone.
void reorder(const OutlineEntries& entries, OutlineEntries& changes, std::uint32_t id,
             std::uint32_t position);

// A part of an image.
v1::Rect checked_source(const v1::Rect& source, PixelSize image);

// The change as it is stored.
v1::DataChange checked_data_change(const Proposal& proposal, const CustomData& before,
                                   const v1::DataChange& change);

}  // namespace cotile
