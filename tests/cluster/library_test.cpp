// A project whose maps are open on several nodes.

#include "client/cpp/cotile/sdk/bot.hpp"
#include "client/cpp/cotile/sdk/edit.hpp"
#include "tests/cluster/cluster.hpp"
#include "tests/support/art.hpp"

namespace cotile {
namespace {

TEST_F(Cluster, ArtChangedOnOneNodeReachesTheProjectsMapsOnAnotherEvenIfTheFirstCrashes) {
  ServerProcess& first = start_node();
  const ServerProcess& second = start_node();
  Api api(admin_at(second));
  v1::CreateProject project;
  project.set_name("game");
  api.create_project(project);
  for (const char* map : {"game/open", "game/closed höhle"}) create_map(first, map);
  Bot library(admin_at(first), "game/");
  Bot watcher(admin_at(second), "game/open");

  library.apply(edit::add_tileset("props", api.upload_image(tiles_png(8, 8, 10)).id()));
  ASSERT_TRUE(eventually([&] { return !watcher.outline().tilesets.empty(); }));
  watcher.apply(edit::stamp(Tile{watcher.outline().tilesets.at(0).first}, {0, 0}));
  EXPECT_EQ(Bot(admin_at(second), "game/").outline().tilesets.size(), 1) << "through the relay";

  v1::Edit removal;
  removal.mutable_remove_entry()->set_tileset("props");
  EXPECT_THAT([&] { library.apply(removal); },
              testing::ThrowsMessage<Refused>(testing::HasSubstr("game/open")));

  const ImageId image = api.upload_image(tiles_png(8, 8, 20)).id();
  v1::Edit change;
  change.mutable_change_tileset()->set_tileset("props");
  change.mutable_change_tileset()->mutable_grid()->set_image(image);
  library.apply(change);
  library.close();
  first.kill();

  EXPECT_TRUE(eventually([&] { return watcher.outline().tilesets.at(0).image == image; }));
  EXPECT_TRUE(eventually([&] {
    try {
      return Bot(admin_at(second), "game/closed höhle").outline().tilesets.at(0).image == image;
    } catch (const std::exception&) {
      return false;  // The first node's lease has yet to lapse.
    }
  }));
  expect_sound_store();
}

}  // namespace
}  // namespace cotile
