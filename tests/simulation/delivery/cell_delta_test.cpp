#include <gmock/gmock.h>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "tests/simulation/stage.hpp"

namespace cotile {
namespace {

TEST(CellDeltas, CarryOnlyTheChangedCellToThoseWhoLook) {
  Stage stage{{0, 0, 256, 64}};
  Client& painter = stage.enter();
  v1::SheetSource sheet;
  sheet.set_image(stage.add_image({32, 32}));
  sheet.set_layout(v1::SheetSource::EDGES);
  stage.apply(painter, edit::add_terrain("road", sheet));
  stage.apply(painter,
              edit::cell_block({0, 0, 60, 60}, [](Cell cell) { return cell.x % 3 == 0 ? "road" : ""; }));

  Client& near = stage.enter(v1::Member::VIEWER, {0, 0, 8, 8});
  Client& far = stage.enter(v1::Member::VIEWER, {200, 0, 8, 8});
  near.heard.clear();
  far.heard.clear();
  stage.apply(painter, edit::paint("road", Cell{4, 4}));

  std::size_t update_bytes = 0;
  for (const v1::ServerMessage& message : near.heard) update_bytes += message.update().ByteSizeLong();
  EXPECT_THAT(update_bytes, testing::AllOf(testing::Gt(0U), testing::Lt(32U)));
  EXPECT_NE(near.map().cell_grid(ground).at(Corner{4, 4}), no_terrain);
  EXPECT_EQ(std::ranges::count_if(far.heard, &v1::ServerMessage::has_update), 0);
}

}  // namespace
}  // namespace cotile
