#include "server/history/queries/summaries.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "common/edits/entities/outline_record.hpp"
#include "common/edits/kinds/table.hpp"
#include "server/history/queries/tally.hpp"

namespace cotile {
namespace {

using Words = std::vector<std::string>;

// For one answer, in about as many logs read. The gestures that do not fit are sized from their records.
constexpr std::uint64_t tally_cost_max = 16'384;

std::uint64_t tally_cost_of(const v1::Gesture& gesture) {
  return 1 + (gesture.corners() / chunk_cells) + gesture.objects() + (gesture.edits() / 16);
}

std::string with_count(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string listed_names(Words names, std::string_view noun) {
  constexpr std::size_t names_max = 3;
  std::ranges::sort(names);
  names.erase(std::ranges::unique(names).begin(), names.end());
  std::erase(names, "");
  return names.size() > names_max ? with_count(std::ssize(names), noun)
                                  : fmt::to_string(fmt::join(names, " and "));
}

std::string name_in(const OutlineEntries& entries, std::uint32_t id) {
  const OutlineEntry* entry = entry_with_id(entries, id);
  return entry != nullptr ? entry->name() : "";
}

std::string_view words_of(const v1::Gesture& gesture) {
  v1::Edit edit;
  if (const auto* field = v1::Edit::descriptor()->FindFieldByName(gesture.action()))
    v1::Edit::GetReflection()->MutableMessage(&edit, field);
  const std::string_view words = kind_of(edit).words;
  return words.empty() ? "Edited" : words;
}

std::string changed_entries(const stored::OutlineRecord& change, const stored::OutlineRecord& outline) {
  Words names;
  const auto add = [&](const OutlineEntries& changed, const OutlineEntries& present) {
    for (const OutlineEntry& entry : changed)
      names.push_back(entry.has_name() ? entry.name() : name_in(present, entry.id()));
  };
  add(change.layers(), outline.layers());
  for (const ArtKind kind : art_kinds) add(entries_of(change, kind), entries_of(outline, kind));
  return listed_names(std::move(names), "thing");
}

std::string heading_of(const v1::Gesture& gesture, const Tally& tally, const stored::OutlineRecord& outline) {
  const std::string_view words = words_of(gesture);
  const stored::OutlineRecord& change = tally.outline_change;
  if (gesture.action() == "paint") {
    Words names;
    for (const std::uint32_t id : gesture.terrains()) names.push_back(name_in(outline.terrains(), id));
    const std::string terrains = listed_names(std::move(names), "terrain");
    if (!terrains.empty()) return fmt::format("{} {}", words, terrains);
  }
  if (gesture.action() == "resize" && change.has_bounds())
    return fmt::format("{} to {} x {}", words, change.bounds().width(), change.bounds().height());
  const std::string entries = changed_entries(change, outline);
  return entries.empty() ? std::string(words) : fmt::format("{}: {}", words, entries);
}

// Such as `Moved house "inn"`. It is empty unless the gesture did just one thing, to objects alone.
std::string scenery_summary(const v1::Gesture& gesture, const Tally& tally) {
  const bool is_about_scenery = gesture.action() == "place" || gesture.action().ends_with("_object");
  if (!is_about_scenery || tally.objects.empty() || gesture.corners() > 0) return "";
  const Tally::Scenery& first = tally.objects.begin()->second;
  if (std::ranges::any_of(tally.objects, [&](const auto& other) { return other.second.verb != first.verb; }))
    return "";
  return fmt::format(
      "{} {}", first.verb,
      tally.objects.size() == 1 ? first.label : with_count(std::ssize(tally.objects), "object"));
}

// `tally` is null for a gesture that was too large to count.
std::string summary_of(const v1::Gesture& gesture, const Tally* tally, const stored::OutlineRecord& outline) {
  if (std::string scenery = tally != nullptr ? scenery_summary(gesture, *tally) : ""; !scenery.empty())
    return scenery;
  Words parts{heading_of(gesture, tally != nullptr ? *tally : Tally(), outline)};
  const auto add = [&](auto count, std::string_view noun) {
    const bool may_repeat = tally == nullptr && gesture.edits() > 1;
    if (count > 0)
      parts.push_back((may_repeat ? "up to " : "") + with_count(static_cast<std::int64_t>(count), noun));
  };
  if (tally == nullptr) {
    add(gesture.corners(), "corner");
    add(gesture.objects(), "object");
  } else {
    add(tally->corners, "corner");
    add(tally->cells, "cell");
    add(tally->tiles, "tile");
    add(tally->objects.size(), "object");
  }
  return fmt::to_string(fmt::join(parts, ", "));
}

}  // namespace

void add_summaries(const HistoryReader& history, std::span<v1::Gesture* const> gestures) {
  std::set<GestureId> counted;
  Revision through = 0;
  std::uint64_t cost = 0;
  for (const v1::Gesture* gesture : gestures) {
    if (cost + tally_cost_of(*gesture) > tally_cost_max || !counted.insert(gesture->id()).second) continue;
    cost += tally_cost_of(*gesture);
    through = std::max(through, gesture->last_revision());
  }
  const Contents outline = history.outline();
  std::map<GestureId, Tally> tallies = tally(history, counted, through, outline.map().outline);
  for (v1::Gesture* gesture : gestures) {
    const Tally* own = counted.contains(gesture->id()) ? &tallies[gesture->id()] : nullptr;
    gesture->set_summary(summary_of(*gesture, own, outline.outline_record()));
  }
}

}  // namespace cotile
