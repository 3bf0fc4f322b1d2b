#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "common/edits/entities/outline_record.hpp"

namespace cotile {

// Builds a change to an outline from several steps, each of which sees those before it.
class OutlineDraft {
 public:
  // `revision` is the one that the change will get. Together with the map's epoch it makes new links unique.
  OutlineDraft(stored::OutlineRecord record, std::string_view epoch, Revision revision);

  [[nodiscard]] const stored::OutlineRecord& record() const { return record_; }
  [[nodiscard]] const stored::OutlineRecord& change() const { return change_; }

  // An entry on top of its stack, with an id and a link, for write(). Nothing if no terrain id is free.
  [[nodiscard]] std::optional<OutlineEntry> new_entry(ArtKind kind, const std::string& name) const;
  [[nodiscard]] std::uint64_t new_link(ArtKind kind, std::uint32_t id) const;
  // The name, with a number after it if an entry of that kind has it.
  [[nodiscard]] std::string unused_name(ArtKind kind, const std::string& wanted) const;
  // Sets the first number of the tileset that has or will have this id. False if too few numbers are left.
  [[nodiscard]] bool number_tiles(std::uint32_t id, Tileset& tileset) const;

  void write(ArtKind kind, OutlineEntry entry);
  void set_exists(ArtKind kind, std::uint32_t id, bool exists);
  void set_project(std::int64_t project);

 private:
  stored::OutlineRecord record_;
  stored::OutlineRecord change_;
  std::string epoch_;
  Revision revision_;
};

// An entry on top of the stack, with an id that nothing has ever had. Throws Refused if there is none.
OutlineEntry entry_on_top(const OutlineEntries& entries, const std::string& name);

// As OutlineDraft::new_entry(), for a change of one step, which need not copy the record into a draft.
std::optional<OutlineEntry> new_library_entry(const stored::OutlineRecord& record, ArtKind kind,
                                              const std::string& name, std::string_view epoch,
                                              Revision revision);

// The first of "name", "name 2", "name 3" and so on that is free, shortened to fit.
std::string first_free_name(const std::string& wanted,
                            const std::function<bool(const std::string&)>& is_taken);

// The corner sets of one tileset, with the numbers of another and with other terrains. Choices whose tile or
// terrain has no counterpart are dropped.
std::vector<CornerSet> carried_over(std::vector<CornerSet> sets, const Tileset& from, const Tileset& to,
                                    const std::function<TerrainId(TerrainId)>& terrain_for);

// Whether it is in the range from which clients choose a layer's id. The server's own ids count up below
// that.
constexpr bool is_chosen_id(std::uint32_t id) {
  return id >> 30U == 1;
}

}  // namespace cotile
