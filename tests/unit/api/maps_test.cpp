// Renaming, duplicating, the trash and thumbnails.

#include "common/edits/kinds/table.hpp"
#include "common/image/png.hpp"
#include "common/image/render.hpp"
#include "common/wire/refused.hpp"
#include "server/api/new_maps.hpp"
#include "server/history/durable_map.hpp"
#include "server/history/log/pending_state.hpp"
#include "server/store/maps/images.hpp"
#include "server/store/maps/map_store.hpp"
#include "server/store/members/members.hpp"
#include "tests/unit/api/fixture.hpp"

namespace cotile::api {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Maps : public Api {
 protected:
  Maps() { as_admin("POST", "maps", map_json("world")); }

  Response name_to(const std::string& path, std::string_view name) {
    return as_admin("POST", path, fmt::format(R"({{"name": "{}"}})", name));
  }

  // As a room would: into the journal, with no checkpoint.
  void edit(std::string_view name, std::initializer_list<std::string_view> edits) {
    const StoredMap stored = read_map(writer, map_named(reader, name).id).value();
    PendingState pending(stored);
    for (const std::string_view json : edits) {
      v1::Edit parsed;
      parse_json(json, parsed);
      const EditSettings settings;
      const ImageSizes no_images;
      const Proposal proposal{.edit = parsed,
                              .member = v1::Member::default_instance(),
                              .contents = pending.contents(),
                              .settings = settings,
                              .revision = pending.revision() + 1,
                              .images = no_images};
      pending.write(resolve(std::get<Writes>(kind_of(parsed).handler), proposal),
                    {.member = 1, .action = parsed.action_case(), .now = now});
    }
    ASSERT_TRUE(write_commit(writer, {.map = stored.id,
                                      .fence = stored.fence,
                                      .revision = pending.revision(),
                                      .content = pending.take_batch()}));
  }

  Map contents(std::string_view name) {
    return read_durable_map(reader, map_named(reader, name).id).value().map;
  }
  Image thumbnail(const std::string& name) {
    return decode_png(as_admin("GET", "maps/" + name + "/thumbnail").body);
  }
  v1::Trash trash() { return body_of<v1::Trash>(as_admin("GET", "trash")); }

  static constexpr std::string_view paint_grass =
      R"({"paint": {"terrain": "grass", "cell": {"x": 3, "y": 4}}})";
};

TEST_F(Maps, ARenamedMapIsTheSameMapAndItsRoomIsTold) {
  const MapId id = map_named(reader, "world").id;
  EXPECT_EQ(body_of<v1::MapInfo>(name_to("maps/world/rename", "earth")).name(), "earth");
  EXPECT_EQ(map_named(reader, "earth").id, id);
  EXPECT_THAT(announced, ElementsAre(Notice{Notice::Kind::map_changed, raw(id)}));
  expect_refusal(as_admin("GET", "maps/world"), 404, "world");
  EXPECT_EQ(name_to("maps/earth/rename", "earth").status, 200);
}

TEST_F(Maps, ABadOrTakenNameChangesNothing) {
  as_admin("POST", "maps", map_json("moon"));
  for (const std::string verb : {"rename", "duplicate"}) {
    expect_refusal(name_to("maps/world/" + verb, "moon"), 409, "Choose another name");
    expect_refusal(name_to("maps/world/" + verb, "a b"), 400, R"(holds " ")");
    expect_refusal(name_to("maps/world/" + verb, ""), 400, "needs a name");
    expect_refusal(name_to("maps/mars/" + verb, "venus"), 404, "mars");
  }
  EXPECT_EQ(list_maps(reader).size(), 2);
  EXPECT_THAT(announced, IsEmpty());
}

TEST_F(Maps, ADuplicateHasTheJournalledContentsAndNoHistory) {
  edit("world", {paint_grass, R"({"place": {"id": 7, "sprite": "tree"}})"});
  EXPECT_EQ(body_of<v1::MapInfo>(name_to("maps/world/duplicate", "copy")).revision(), 0);
  const Map original = contents("world");
  edit("world", {R"({"removeObject": {"id": 7}})"});

  const Map copy = contents("copy");
  const LayerId ground = copy.outline.layers.at(0).id;
  EXPECT_EQ(copy.outline, original.outline);
  EXPECT_EQ(copy.outline.find(copy.tiles.at(ground).at(Corner{3, 4}))->name, "grass");
  EXPECT_NE(copy.scenery.find(ObjectId{7}), nullptr);
  EXPECT_THAT(read_map(reader, map_named(reader, "copy").id).value().journal, IsEmpty());
}

TEST_F(Maps, ADuplicateLeavesOutWhatLayOnRemovedLayers) {
  edit("world", {R"({"addLayer": {"name": "roads", "kind": "TILES"}})",
                 R"({"addLayer": {"name": "signs", "kind": "SCENERY"}})",
                 R"({"paint": {"layer": "roads", "terrain": "dirt", "cell": {}}})",
                 R"({"place": {"layer": "signs", "sprite": "tree"}})",
                 R"({"removeLayer": {"layer": "roads"}})", R"({"removeLayer": {"layer": "signs"}})"});
  name_to("maps/world/duplicate", "copy");
  EXPECT_EQ(contents("copy").tiles.size(), 2) << "the ground's corners and cells";
  EXPECT_THAT(contents("copy").scenery.objects(), IsEmpty());
}

TEST_F(Maps, OneThatIsRefusedAfterItsLastSliceLeavesNothing) {
  Map map = read_durable_map(reader, map_named(reader, "world").id).value().map;
  TileLayer& ground = map.tiles.begin()->second;
  for (std::int32_t x = 0; x < 3'000; ++x) ground.replace({x, 0}, std::make_shared<Chunk>(TerrainId{3}));
  const auto rows = [&] {
    Rows count = reader.query(
        "SELECT (SELECT count(*) FROM states) + (SELECT count(*) FROM logs) + count(*) FROM maps");
    return count.next() ? count.integer(0) : -1;
  };
  const std::int64_t before = rows();
  EXPECT_THROW(store_new_map(write_directly(writer), {.name = "world", .first = first_commit(map, 1)}),
               Refused);
  EXPECT_EQ(rows(), before);
}

TEST_F(Maps, OneWhoseLastSliceArrivedAlthoughItSeemedToFailIsKeptWhole) {
  Map map = read_durable_map(reader, map_named(reader, "world").id).value().map;
  TileLayer& ground = map.tiles.begin()->second;
  for (std::int32_t x = 0; x < 3'000; ++x) ground.replace({x, 0}, std::make_shared<Chunk>(TerrainId{3}));
  bool answer_lost = false;
  const WriteToStore write = [&](const auto& change) {
    change(writer);
    if (find_map(writer, "copy") && !std::exchange(answer_lost, true)) throw std::runtime_error("no answer");
  };
  EXPECT_THROW(store_new_map(write, {.name = "copy", .first = first_commit(map, 1)}), std::runtime_error);
  EXPECT_EQ(contents("copy").tiles.begin()->second.chunks().size(), 3'000);
}

TEST_F(Maps, ReadingAMapLetsItsRoomGoOnCommitting) {
  const StoredMap room = read_map(writer, map_named(reader, "world").id).value();
  ASSERT_TRUE(read_durable_map(writer, room.id));
  EXPECT_TRUE(write_commit(writer, {.map = room.id, .fence = room.fence}));
}

TEST_F(Maps, TheTrashListsTheLastDeletedFirstAndGivesAMapBackAsItWas) {
  edit("world", {paint_grass});
  as_admin("POST", "maps", map_json("moon"));
  as_admin("DELETE", "maps/world");
  as_admin("DELETE", "maps/moon");
  ASSERT_EQ(trash().entries_size(), 2);
  const v1::Trash::Entry world = trash().entries(1);
  EXPECT_EQ(world.map().name(), "world");
  EXPECT_EQ(world.deleted_ms(), now);

  EXPECT_EQ(as_admin("POST", fmt::format("trash/{}/restore", world.id())).status, 200);
  EXPECT_EQ(map_named(reader, "world").revision, 1);
  EXPECT_EQ(trash().entries_size(), 1);
}

TEST_F(Maps, AMapWhoseNameWasTakenIsRestoredUnderAnother) {
  as_admin("DELETE", "maps/world");
  as_admin("POST", "maps", map_json("world"));
  const std::string restore = fmt::format("trash/{}/restore", trash().entries().at(0).id());
  expect_refusal(name_to(restore, ""), 409, "Choose another name");
  expect_refusal(name_to(restore, "a b"), 400, R"(holds " ")");
  EXPECT_EQ(body_of<v1::MapInfo>(name_to(restore, "old-world")).name(), "old-world");
  expect_refusal(name_to(restore, "again"), 404, "The trash holds no map");
  expect_refusal(name_to("trash/world/restore", ""), 400, R"("world" is not an id)");
}

TEST_F(Maps, PurgingLeavesNoRowOfTheMapAndAllOfTheOthers) {
  const auto rows_in_all = [&] {
    std::int64_t count = 0;
    for (const std::string_view table : {"maps", "versions", "journal", "states", "logs", "gestures"}) {
      Rows rows = reader.query(fmt::format("SELECT count(*) FROM {}", table));
      count += rows.next() ? rows.integer(0) : 0;
    }
    return count;
  };
  const auto work_on = [&](const std::string& name) {
    edit(name, {paint_grass});
    ASSERT_EQ(name_to("maps/" + name + "/versions", "first").status, 201);
  };
  work_on("world");
  const std::int64_t rows_of_the_world = rows_in_all();
  const auto moon = body_of<v1::MapInfo>(as_admin("POST", "maps", map_json("moon")));
  work_on("moon");
  const std::string entry = fmt::format("trash/{}", moon.id());
  expect_refusal(as_admin("DELETE", entry), 404, "The trash holds no map");

  as_admin("DELETE", "maps/moon");
  EXPECT_EQ(body_of<v1::MapInfo>(as_admin("DELETE", entry)).name(), "moon");
  EXPECT_EQ(rows_in_all(), rows_of_the_world);
  EXPECT_EQ(as_admin("GET", "maps/world/thumbnail?version=first").status, 200);
  expect_refusal(as_admin("POST", entry + "/restore"), 404, "The trash holds no map");
}

TEST_F(Maps, PurgingEndsTheAccessOfThoseWhoHadOnlyThatMap) {
  const MapId world = map_named(reader, "world").id;
  const v1::Member invited = create_member(writer, "guest", v1::Member::EDITOR);
  set_maps(writer, invited.id(), std::array{world});
  const std::string guest = bearer_for(invited);
  ASSERT_EQ(as_admin("POST", "invitations", R"({"role": "viewer", "map": "world"})").status, 201);
  as_admin("DELETE", "maps/world");
  EXPECT_EQ(send({"GET", "/api/v1/me", guest}).status, 200);

  as_admin("DELETE", fmt::format("trash/{}", raw(world)));
  expect_refusal(send({"GET", "/api/v1/me", guest}), 401, "revoked");
  EXPECT_THAT(as_admin("GET", "invitations").body, testing::Not(testing::HasSubstr("VIEWER")));
  EXPECT_EQ(send({"GET", "/api/v1/me", bearers[v1::Member::EDITOR]}).status, 200);
}

TEST_F(Maps, TheThumbnailOfATinyMapIsItsRenderAsOfTheLastEdit) {
  const Image blank = thumbnail("world");
  edit("world", {paint_grass});
  const auto load = [&](const ImageId& id) { return decode_png(read_image(reader, id).value()); };
  const Image rendered = render(contents("world"), {0, 0, 8 * 32, 6 * 32}, load);
  EXPECT_TRUE(thumbnail("world") == rendered);
  EXPECT_FALSE(blank == rendered);
}

TEST_F(Maps, AThumbnailKeepsTheProportionsOfAnyMap) {
  create_demo_map(writer, now);
  as_admin("POST", "maps", R"({"name": "thread", "size": {"width": 1, "height": 16384}})");
  EXPECT_EQ(thumbnail("island").size(), (PixelSize{480, 320}));
  EXPECT_EQ(thumbnail("thread").size(), (PixelSize{1, 320}));
}

TEST_F(Maps, TheThumbnailOfALargeMapShowsTheColoursOfItsVisibleLayers) {
  as_admin("POST", "maps", R"({"name": "sea", "size": {"width": 16384, "height": 16384}, "fill": "water"})");
  edit("sea",
       {R"({"paint": {"terrain": "grass", "rect": {"x": 8000, "y": 0, "width": 1000, "height": 1000}}})",
        R"({"addLayer": {"name": "lid", "kind": "TILES", "baseTerrain": "sand"}})",
        R"({"changeLayer": {"layer": "lid", "hidden": true}})"});
  const Image picture = thumbnail("sea");
  ASSERT_EQ(picture.size(), (PixelSize{320, 320}));
  const Rgba water = picture.at({10, 165});
  const Rgba grass = picture.at({165, 10});
  EXPECT_GT(water.blue, std::max(water.red, water.green));
  EXPECT_GT(grass.green, std::max(grass.red, grass.blue));
}

}  // namespace
}  // namespace cotile::api
