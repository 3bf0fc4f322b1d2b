// In every layout, whatever several members paint, undo and revert, the picture is the one that the terrain
// calls for.

#include <map>
#include <random>
#include <set>

#include <gmock/gmock.h>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "common/image/bake.hpp"
#include "common/image/render.hpp"
#include "common/map/art/sheet_cutting.hpp"
#include "common/map/art/sheet_layouts.hpp"
#include "common/view/draw_list.hpp"
#include "common/wire/convert.hpp"
#include "tests/simulation/stage.hpp"

namespace cotile {
namespace seams {

constexpr std::int32_t side = 8;
constexpr Rgba ink{200, 0, 0, 255};
// Where four chunks meet. Strokes keep off its edge.
constexpr CellRect bounds{-6, -6, 12, 12};
constexpr CellRect one_chunks_part{0, 0, 4, 4};

using Land = std::set<Cell>;  // Cells or corners.

// The art: a square round each corner, or round each cell's middle with arms to its neighbours.
bool is_inked(const Land& land, TerrainKind kind, Cell cell, Pixel pixel) {
  const auto has = [&](int right, int down) { return land.contains({cell.x + right, cell.y + down}); };
  if (kind == TerrainKind::corner) return has(pixel.x / 4, pixel.y / 4);
  const int right = (pixel.x + 2) / 4 - 1;
  const int down = (pixel.y + 2) / 4 - 1;
  if (kind == TerrainKind::edge && right != 0 && down != 0) return false;
  return has(0, 0) && has(right, 0) && has(0, down) && has(right, down);
}

void draw_cell(Image& image, Pixel place, const Land& land, TerrainKind kind, Cell cell) {
  for_each_point(PixelRect{0, 0, side, side}, [&](Pixel pixel) {
    if (is_inked(land, kind, cell, pixel))
      image.at({(place.x * side) + pixel.x, (place.y * side) + pixel.y}) = ink;
  });
}

Image picture_of(const Land& land, TerrainKind kind, CellRect cells) {
  Image image({cells.width * side, cells.height * side});
  for_each_point(
      cells, [&](Cell cell) { draw_cell(image, {cell.x - cells.x, cell.y - cells.y}, land, kind, cell); });
  return image;
}

Land land_for(Mask mask, TerrainKind kind) {
  Land land;
  if (kind != TerrainKind::corner) land.insert(Cell{});
  for (std::size_t bit = 0; bit < neighbour_steps.size(); ++bit) {
    const Cell corner{static_cast<int>(bit % 2), static_cast<int>(bit / 2)};
    if (((mask >> bit) & 1) != 0) land.insert(kind == TerrainKind::corner ? corner : neighbour_steps[bit]);
  }
  return land;
}

// The whole tiles that an artist would draw. RPG Maker's have a patch, and a tile of inner corners.
std::vector<SheetTile> drawn_tiles(const Arrangement& arrangement) {
  if (arrangement.layout == SheetLayout::rpg_maker)
    return {{85, {1, 0}}, {28, {0, 1}}, {112, {1, 1}}, {7, {0, 2}}, {193, {1, 2}}};
  if (arrangement.layout != SheetLayout::rpg_maker_xp) return tiles_of(arrangement);
  return {{85, {2, 0}},  {28, {0, 1}},  {124, {1, 1}}, {112, {2, 1}}, {31, {0, 2}},
          {255, {1, 2}}, {241, {2, 2}}, {7, {0, 3}},   {199, {1, 3}}, {193, {2, 3}}};
}

BakedSheet baked_art(const Arrangement& arrangement) {
  Image art({arrangement.columns * side, arrangement.rows * side});
  for (const SheetTile& tile : drawn_tiles(arrangement))
    draw_cell(art, tile.source, land_for(tile.mask, arrangement.kind), arrangement.kind, {});
  return bake(art, std::get<Sheet>(cut_sheet("", art.size(), {.layout = arrangement.layout}, {side, side})));
}

// A team's random history, beside a plain list of what is left of it.
class Team {
 public:
  Team(const Arrangement& arrangement, unsigned seed)
      : kind_(arrangement.kind), art_(baked_art(arrangement)), random_(seed) {
    v1::SheetSource source;
    source.set_image(stage_.add_image(art_.image.size()));
    source.set_layout(v1::SheetSource::LISTED);
    *source.mutable_listed() = to_message(art_.sheet);
    EXPECT_FALSE(stage_.apply(admin_, edit::add_terrain("land", source)).refusal);
    const PixelRect view = pixels_of(one_chunks_part, admin_.map().outline);
    onlooker_ = &stage_.enter(v1::Member::VIEWER, cells_showing_in(admin_.map().outline, view));
  }

  void take_a_step() {
    Client* author = painters_.at(random_() % painters_.size());
    const auto roll = random_() % 10;
    if (roll < 6) return stroke(*author, /*erases=*/roll < 2);
    if (roll < 8) return undo(*author);
    if (roll < 9) return revert();
    stage_.crash();
    stage_.settle();
  }

  void expect_no_seam() const {
    for (const auto& [client, cells] :
         {std::pair<const Client*, CellRect>{&admin_, bounds}, {onlooker_, one_chunks_part}}) {
      const Map& map = client->map();
      const Image drawn =
          render(map, pixels_of(cells, map.outline), [&](const ImageId&) { return art_.image; });
      EXPECT_TRUE(drawn == picture_of(land(), kind_, cells));
    }
  }

 private:
  struct Gesture {
    const Client* author = nullptr;
    std::uint64_t id = 0;
    std::map<Cell, bool> writes;
    bool live = true;
  };

  [[nodiscard]] Land land() const {
    Land land;
    for (const Gesture& gesture : gestures_) {
      for (const auto& [place, paints] : gesture.writes) {
        if (gesture.live && paints) land.insert(place);
        if (gesture.live && !paints) land.erase(place);
      }
    }
    return land;
  }

  void stroke(Client& author, bool erases) {
    const auto between = [&](int low, int high) { return std::uniform_int_distribution(low, high)(random_); };
    const CellRect cells{between(-5, 2), between(-5, 2), between(1, 3), between(1, 3)};
    const int reach = kind_ == TerrainKind::corner ? 1 : 0;
    const Land before = land();
    Gesture gesture{&author};
    for_each_point(CellRect{cells.x, cells.y, cells.width + reach, cells.height + reach}, [&](Cell place) {
      if (!erases || reach == 1 || before.contains(place)) gesture.writes[place] = !erases;
    });
    const Answer answer = stage_.apply(
        author, erases ? edit::erase(reach == 1 ? "" : "land", cells) : edit::paint("land", cells));
    EXPECT_FALSE(answer.refusal);
    gesture.id = answer.revision;
    gestures_.push_back(std::move(gesture));
  }

  void undo(Client& author) {
    const auto newest = std::find_if(gestures_.rbegin(), gestures_.rend(), [&](const Gesture& gesture) {
      return gesture.author == &author && gesture.live;
    });
    if (newest == gestures_.rend()) return;
    EXPECT_FALSE(stage_.apply(author, edit::undo()).refusal);
    newest->live = false;
  }

  void revert() {
    if (gestures_.empty()) return;
    Gesture& gesture = gestures_.at(random_() % gestures_.size());
    if (!std::exchange(gesture.live, false)) return;
    EXPECT_FALSE(stage_.apply(admin_, edit::revert_gesture(gesture.id)).refusal);
  }

  TerrainKind kind_;
  BakedSheet art_;
  std::mt19937 random_;
  Stage stage_{bounds};
  Client& admin_ = stage_.enter(v1::Member::ADMIN);
  std::array<Client*, 3> painters_{&stage_.enter(), &stage_.enter(), &stage_.enter(v1::Member::BOT)};
  Client* onlooker_ = nullptr;
  std::vector<Gesture> gestures_;
};

TEST(Seams, NoneShowInAnyLayoutAfterAnyStrokesUndosAndReverts) {
  unsigned seed = 0;
  for (const Arrangement& arrangement : arrangements()) {
    Team team(arrangement, ++seed);
    for (int step = 0; step < 120 && !HasFailure(); ++step) {
      SCOPED_TRACE(testing::Message() << arrangement.name << ", step " << step);
      team.take_a_step();
      team.expect_no_seam();
    }
  }
}

}  // namespace seams
}  // namespace cotile
