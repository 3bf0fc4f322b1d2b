#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "common/map/art/sheet_cutting.hpp"

namespace cotile {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr PixelSize map_tile{32, 32};

Sheet cut(PixelSize image, const SheetCut& how) {
  return std::get<Sheet>(cut_sheet("art", image, how, map_tile));
}

std::string misfit(PixelSize image, const SheetCut& how) {
  return std::get<SheetMisfit>(cut_sheet("art", image, how, map_tile)).message;
}

std::vector<Pixel> sources(const Sheet& sheet, Mask mask) {
  std::vector<Pixel> found;
  for (const SheetTile& tile : sheet.tiles) {
    if (tile.mask == mask) found.push_back(tile.source);
  }
  return found;
}

TEST(Sheets, InMaskOrderHoldEachTileAtItsNumber) {
  const Sheet strip = cut({512, 32}, {SheetLayout::strip});
  const Sheet grid = cut({128, 128}, {SheetLayout::grid});
  for (Mask mask = 0; mask <= full_mask; ++mask) {
    EXPECT_EQ(strip.tiles.at(mask), (SheetTile{mask, {mask * 32, 0}}));
    EXPECT_EQ(grid.tiles.at(mask), (SheetTile{mask, {mask % 4 * 32, mask / 4 * 32}}));
  }
}

TEST(Sheets, InTheDualGridLayoutReadAsOneSeamlessPicture) {
  constexpr std::array<std::array<unsigned, 5>, 5> corners{{
      {0, 0, 1, 0, 0},
      {1, 0, 1, 1, 1},
      {0, 1, 1, 1, 0},
      {0, 0, 0, 1, 0},
      {0, 0, 1, 0, 0},
  }};
  const Sheet sheet = cut({128, 128}, {SheetLayout::dual_grid});
  ASSERT_EQ(sheet.tiles.size(), 16U);
  for (const SheetTile& tile : sheet.tiles) {
    const auto at = [&](int right, int down) {
      return corners[(tile.source.y / 32) + down][(tile.source.x / 32) + right];
    };
    EXPECT_EQ(tile.mask, at(0, 0) + (2 * at(1, 0)) + (4 * at(0, 1)) + (8 * at(1, 1)));
  }
}

TEST(Sheets, FromWarcraftReverseTheBitsAndHaveFullTilesInsteadOfAnEmptyOne) {
  const Sheet square = cut({256, 256}, {SheetLayout::warcraft});
  const Sheet wide = cut({512, 256}, {SheetLayout::warcraft});
  for (Mask mask = 1; mask < full_mask; ++mask) {
    const int index = ((mask & 1) << 3) | ((mask & 2) << 1) | ((mask & 4) >> 1) | ((mask & 8) >> 3);
    EXPECT_EQ(sources(square, mask), (std::vector<Pixel>{{index % 4 * 64, index / 4 * 64}}));
    EXPECT_EQ(sources(wide, mask), sources(square, mask));
  }
  EXPECT_TRUE(sources(wide, 0).empty());
  EXPECT_EQ(sources(square, full_mask), (std::vector<Pixel>{{0, 0}, {192, 192}}));
  EXPECT_EQ(sources(wide, full_mask).size(), 18U);
}

TEST(Sheets, RepeatDownTheImageBetweenTheirMarginAndSpacing) {
  const Sheet sheet =
      cut({136, 272}, {.layout = SheetLayout::grid, .margin = 1, .spacing = 2, .variants = 2});
  EXPECT_EQ(sheet.tile, map_tile);
  EXPECT_EQ(sources(sheet, 6), (std::vector<Pixel>{{69, 35}, {69, 171}}));
  EXPECT_TRUE(std::ranges::is_sorted(sheet.tiles, {}, &SheetTile::mask));
}

TEST(Sheets, MayHaveAFewLeftoverPixelsOrTilesOfAnotherSize) {
  EXPECT_EQ(cut({514, 33}, {SheetLayout::strip}).tile, map_tile);
  EXPECT_EQ(cut({256, 16}, {SheetLayout::strip}).tile, (PixelSize{16, 16}));
  EXPECT_EQ(cut({144, 144}, {SheetLayout::grid}).tile, (PixelSize{36, 36}));
}

TEST(Sheets, ThatDoNotFitAreToldTheirSizeAndOneThatWould) {
  EXPECT_THAT(misfit({128, 128}, {SheetLayout::strip}), AllOf(HasSubstr("128x128"), HasSubstr("512x32")));
  EXPECT_THAT(misfit({527, 32}, {SheetLayout::strip}), HasSubstr("spacing"));
  EXPECT_THAT(misfit({3, 3}, {SheetLayout::grid}), HasSubstr("128x128"));
  EXPECT_THAT(misfit({100, 70}, {SheetLayout::warcraft}), AllOf(HasSubstr("128x128"), HasSubstr("256x128")));
}

TEST(Sheets, RefuseAbsurdNumbersByName) {
  EXPECT_THAT(misfit({512, 32}, {.margin = -1}), HasSubstr("margin cannot be -1"));
  EXPECT_THAT(misfit({512, 32}, {.spacing = INT32_MAX}), HasSubstr("spacing cannot be 2147483647"));
  EXPECT_THAT(misfit({512, 32}, {.variants = 0}), HasSubstr("variants cannot be 0"));
  EXPECT_THAT(misfit({512, 32}, {.variants = INT32_MAX}), HasSubstr("variants cannot be 2147483647"));
  EXPECT_THAT(misfit({512, 32}, {static_cast<SheetLayout>(99)}), HasSubstr("layout is unknown"));
}

}  // namespace
}  // namespace cotile
