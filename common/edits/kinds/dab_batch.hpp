#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "common/edits/kinds/resolution.hpp"
#include "common/map/grid/footprint_union.hpp"

namespace cotile {

// Resolves a pack's consecutive dabs of one gesture together. Each brush is resolved once, and the log gets
// only what the dabs leave, which is the same map with far fewer writes. It takes only the dabs that would be
// accepted whole and without a notice, and leaves the rest to be resolved one by one.
class DabBatch {
 public:
  // The proposal's own edit is ignored. The map must not change while the batch is in use.
  explicit DabBatch(const Proposal& proposal);

  // False if it does not take the edit. Edits at the same address must differ only in their points.
  bool add(const v1::Edit& edit);

  [[nodiscard]] bool empty() const { return count_ == 0; }
  [[nodiscard]] Resolution resolve() const;

 private:
  // What a dab at 0,0 would write.
  struct Imprint {
    LayerId grid{};
    Footprint footprint;
    std::int64_t corners = 0;
    FootprintUnion* painted = nullptr;  // That of its grid.
  };

  const Imprint* imprint_of(const v1::Edit& edit);
  std::optional<Imprint> resolve_imprint(const v1::Edit& edit);
  [[nodiscard]] bool is_free(LayerId grid, CellRect cells) const;

  const Contents& contents_;
  const EditSettings& settings_;
  MemberId member_;
  bool spare_;

  std::unordered_map<const v1::Edit*, std::optional<Imprint>> imprints_;
  const v1::Edit* last_edit_ = nullptr;  // Most dabs are like the one before them.
  const Imprint* last_imprint_ = nullptr;
  std::map<LayerId, FootprintUnion> painted_;
  std::uint32_t count_ = 0;
  std::int64_t corners_ = 0;  // With repeats.
  std::size_t squares_ = 0;
};

}  // namespace cotile
