// Types, properties, shapes and layer styles.

#include <sstream>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "common/formats/zip/zip.hpp"
#include "tests/system/project_fixture.hpp"

namespace cotile {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

class Gameplay : public ProjectTest {
 protected:
  Gameplay() {
    run({"enum", "add", "game/", "team", "red", "blue"});
    run({"class", "add", "game/", "stats", "--field", "speed:float=1.5"});
    run({"class", "add", "game/", "door", "--color", "#e0a030", "--field", "locked:bool=true", "--field",
         "target:object", "--field", "owner:team", "--field", "stats:stats"});
  }

  // Returns its id.
  std::string place(Words flags) const {
    flags.insert(flags.begin(), {"place", "game/town", "--at", "0,0"});
    return run(flags).at(0);
  }

  // "game/town" after a trip through a Tiled file, as a map on its own.
  [[nodiscard]] Map through_tiled(const std::string& extension) const {
    std::filesystem::create_directory(path(extension));
    const std::string file = path(fmt::format("{0}/map.{0}", extension));
    run({"export", "game/town", "-o", file});
    run({"import", extension, file});
    return read(extension);
  }

  static Object named(const Map& map, std::string_view name) {
    for (const auto& [id, placed] : map.scenery.objects()) {
      if (placed->name == name) return *placed;
    }
    throw std::runtime_error("No object has that name.");
  }

  static std::vector<CustomData> data_of_each_owner(const Map& map) {
    const Outline& parts = map.outline;
    return {parts.data, layer_named(parts, "ground").data, terrain_named(parts, "moss").data,
            tileset_named(parts, "props").tiles.at(1).data, named(map, "gate").data()};
  }
};

TEST_F(Gameplay, MapsLayersTerrainsTilesAndObjectsHaveTypedPropertiesThatReachTiledAndComeBack) {
  run({"terrain", "add", "game/", "moss", "--sheet", sheet(10)});
  run({"tileset", "add", "game/", "props", "--image", art(2, 2, 10)});
  run({"paint", "game/town", "--terrain", "moss", "--cell", "2,2"});
  stamp("game/town", "props", 1);
  const std::string gate = place({"--shape", "point", "--name", "gate"});
  for (const Words& owner : {Words{"set", "game/town"},
                             {"set", "game/town", "--layer", "ground"},
                             {"set", "game/", "--terrain", "moss"},
                             {"tile", "change", "game/cave", "--tileset", "props", "--tile", "1"},
                             {"object", "change", "game/town", gate}}) {
    Words words = owner;
    words.insert(words.end(), {"--class", "door", "--property", "owner=blue", "--property", "stats.speed=2.5",
                               "--property", "glow:color=#ff00ff00", "--property", "cost:int=3"});
    run(words);
    words = owner;
    words.insert(words.end(), {"--property", "cost=many"});
    EXPECT_THAT(refusal(words), mentions("cost", "int", "many", "\"game/"));
  }

  const Map town = read("game/town");
  const CustomData data = town.outline.data;
  EXPECT_EQ(data.type_of("owner").name, "team");
  EXPECT_EQ(data.type_of("stats.speed").kind, PropertyKind::real);
  EXPECT_THAT(data_of_each_owner(town), testing::Each(data));
  for (const char* extension : {"tmx", "tmj"})
    EXPECT_THAT(data_of_each_owner(through_tiled(extension)), testing::Each(data)) << extension;
}

TEST_F(Gameplay, ClassesAndEnumsTravelInTiledsProjectFile) {
  run({"enum", "add", "game/", "hazards", "fire", "ice", "--flags"});
  const std::vector<TypeDefinition> types = outline("game/town").types;
  std::vector<TypeDefinition> imported = through_tiled("tmx").outline.types;
  for (TypeDefinition& type : imported) type.extras.clear();
  EXPECT_EQ(imported, types);

  run({"project", "create", "sequel", "--empty"});
  run({"import", "sequel/town", path("tmx/map.tmx")});
  run({"import", "game/again", path("tmx/map.tmx")});
  EXPECT_EQ(names_of(outline("sequel/").types), names_of(types));
  EXPECT_EQ(outline("game/").types, types);
}

TEST_F(Gameplay, StrayBytesInAProjectFileAreReplaced) {
  std::ofstream(path("game.tiled-project")) << fmt::format(
      R"({{"propertyTypes": [{{"name": "{0}", "type": "class", "note": "{0}"}}]}})", "caf\xE9");
  run({"import", "copy",
       file("map.tmx",
            R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"/>)")});
  EXPECT_THAT(names_of(outline("copy").types), ElementsAre(testing::StartsWith("caf")));
}

TEST_F(Gameplay, RefusesAWrongTypeAndAClassInItselfNamingTheCauseAndTheMap) {
  const std::string gate = place({"--shape", "point", "--class", "door"});
  const auto setting = [&](const char* property) {
    return refusal({"object", "change", "game/town", gate, "--property", property});
  };
  EXPECT_THAT(setting("owner=green"), mentions("owner", "green", "red or blue", "game/town"));
  EXPECT_THAT(setting("locked:int=1"), mentions("locked", "bool", "game/town"));
  EXPECT_THAT(setting("mood:feeling=glad"), mentions("no type", "feeling", "game/town"));
  EXPECT_THAT(refusal({"class", "change", "game/town", "stats", "--field", "exit:door"}),
              mentions("stats", "itself", "door", "game/town"));
  EXPECT_THAT(refusal({"class", "remove", "game/", "door"}), mentions("in use", "game/town"));
  EXPECT_THAT(refusal({"enum", "remove", "game/", "team"}), mentions("in use"));
}

TEST_F(Gameplay, CheckListsBrokenReferencesAndValuesThatNoLongerFit) {
  const std::string spawn = place({"--shape", "point"});
  place({"--shape", "point", "--name", "gate", "--class", "door", "--property", "target=" + spawn});
  run({"set", "game/cave", "--property", "side:team=blue"});
  EXPECT_THAT(run({"check", "game/"}), IsEmpty());

  run({"object", "remove", "game/town", spawn});
  run({"enum", "change", "game/", "team", "red", "green"});
  const Finished checked = attempt({"check", "game/"});
  EXPECT_EQ(checked.status, 1);
  EXPECT_THAT(lines_of(checked.out), ElementsAre(mentions("game/cave: ", "side", "blue"),
                                                 mentions("game/town: ", "gate", "target", "missing")));
  run({"undo", "game/town"});
  EXPECT_THAT(run({"check", "game/town"}), IsEmpty());
}

TEST_F(Gameplay, PolygonsAndTextAreEditedUndoneAndExported) {
  const std::string patrol = place({"--shape", "polyline", "--points", "0,0 8,0", "--name", "patrol"});
  const std::string sign = place({"--shape", "text", "--text", "Keep out", "--name", "sign"});
  run({"object", "change", "game/town", sign, "--text", "Grüße <&>\nzwei"});
  run({"object", "change", "game/town", patrol, "--points", "0,0 8,0 -2.5,16"});
  for (const char* extension : {"tmx", "tmj"}) {
    const Map back = through_tiled(extension);
    EXPECT_EQ(named(back, "patrol").shape, ObjectShape::polyline);
    EXPECT_EQ(named(back, "patrol").points, object("game/town", patrol).points);
    EXPECT_EQ(named(back, "sign").text.at(0).text, "Grüße <&>\nzwei");
  }
  run({"undo", "game/town"});
  EXPECT_THAT(object("game/town", patrol).points, ElementsAre(ExactPoint{0, 0}, ExactPoint{8, 0}));
  EXPECT_THAT(refusal({"place", "game/town", "--at", "0,0", "--shape", "polygon"}), mentions("points"));
}

TEST_F(Gameplay, ALaterObjectOnARowIsInFrontUntilRestackedAndExportsKeepThat) {
  Lines ids;
  for (const std::uint8_t shade : {10, 20, 30}) {
    run({"sprite", "add", "game/", std::to_string(shade), "--image", art(1, 1, shade)});
    ids.push_back(place({std::to_string(shade)}));
  }
  EXPECT_EQ(shown("game/town"), "30 0,0");
  run({"object", "change", "game/town", ids[2], "--stack", "back"});
  EXPECT_EQ(shown("game/town"), "20 0,0");
  run({"object", "change", "game/town", ids[0], "--stack", "front", "--at", "0,-2"});
  EXPECT_EQ(shown("game/town"), "10 0,0");
  EXPECT_EQ(through_tiled("tmx").scenery.objects().size(), 3);
  EXPECT_EQ(rendered("tmx"), rendered("game/town"));
}

TEST_F(Gameplay, ABlankMapCanHaveGroupsImageLayersAndStyles) {
  run({"layer", "add", "game/town", "far", "--kind", "group", "--opacity", "0.5", "--parallax", "0.5,1"});
  run({"layer", "add", "game/town", "sky", "--kind", "image", "--image", art(1, 1, 200), "--group", "far"});
  run({"layer", "change", "game/town", "sky", "--offset", "8,0", "--tint", "#800000"});
  const Image picture = rendered("game/town");
  EXPECT_EQ(picture.at({4, 4}).alpha, 0);
  EXPECT_NEAR(picture.at({12, 4}).red, 100, 1);
  EXPECT_NEAR(picture.at({12, 4}).alpha, 128, 1);
  EXPECT_EQ(layer_named(through_tiled("tmx").outline, "far").style.parallax_x, 0.5);
  EXPECT_EQ(rendered("tmx"), picture);
  EXPECT_THAT(refusal({"layer", "change", "game/town", "far", "--group", "far"}), mentions("in itself"));
}

TEST_F(Gameplay, TheLayersOfARemovedGroupStayInSight) {
  run({"layer", "add", "game/town", "far", "--kind", "group", "--offset", "8,0"});
  run({"layer", "add", "game/town", "sky", "--kind", "image", "--image", art(1, 1, 200), "--group", "far"});
  run({"layer", "remove", "game/town", "far"});
  EXPECT_EQ(shown("game/town"), "200 0,0");
  EXPECT_THAT(exported_tmx("game/town"), mentions("sky"));
  run({"undo", "game/town"});
  EXPECT_EQ(rendered("game/town").at({12, 4}).red, 200);
}

TEST_F(Gameplay, ABlankMapCanBeIsometric) {
  run({"create", "game/diamond", "--size", "3x2", "--tile", "16x8", "--isometric"});
  EXPECT_EQ(rendered("game/diamond").size(), (PixelSize{40, 20}));
  EXPECT_THAT(exported_tmx("game/diamond"), mentions(R"(orientation="isometric")"));
}

TEST_F(Gameplay, ABotBuildsALevelWithTheLibrarysCalls) {
  Api api(admin);
  v1::CreateProject project;
  project.set_name("quest");
  project.mutable_tile()->set_width(8);
  project.mutable_tile()->set_height(8);
  EXPECT_EQ(api.create_project(project).name(), "quest/");
  std::ostringstream zip;
  write_zip(zip, {{"walls.tsx", R"(<tileset tilewidth="8" tileheight="8"><image source="a.png"/></tileset>)"},
                  {"a.png", tiles_png(2, 1, 20)}});
  Bot library(admin, "quest/");
  library.apply(edit::add_tileset("props", api.upload_image(tiles_png(2, 2, 10)).id()));
  library.apply(edit::add_tileset("walls", api.read_tileset("walls.tsx", zip.str())));
  library.apply(edit::add_enum("mood", {"calm", "angry"}));
  library.apply(edit::add_class("guard", {{"mood", "mood", "calm"}}));

  run({"create", "quest/keep", "--size", "4x4"});
  Bot bot(admin, "quest/keep");
  bot.apply(edit::stamp(Tile{tileset_named(bot.outline(), "walls").first + 1}, {0, 0}));
  const v1::Edit zone = edit::place(v1::Object::POLYGON, {16, 16}, {{0, 0}, {8, 0}, {0, 8}});
  const ObjectId id{zone.place().id()};
  bot.apply(zone);
  bot.apply(edit::set_property(id, "next", "404", "object"));

  EXPECT_EQ(shown("quest/keep"), "20 1,0");
  EXPECT_THAT(object_with_id(read("quest/keep"), id).properties, Contains(Pair("next", "404")));
  EXPECT_THAT(api.uses("quest/").tilesets().at("walls").names(), ElementsAre("quest/keep"));
  EXPECT_EQ(api.problems("quest/").problems().at(0).object(), raw(id));
}

TEST_F(Gameplay, AJsonMapsMembersGetTheirTypesFromTheTeamsProjectFileBeforeAnExportedOne) {
  run({"class", "add", "game/", "Link", "--field", "who:object"});
  run({"set", "game/town", "--property", "next:Link=", "--property", "next.who=0"});
  std::filesystem::create_directories(path("repo/maps"));
  run({"export", "game/town", "-o", path("repo/maps/town.tmj")});
  std::ignore = file("repo/game.tiled-project",
                     R"({"propertyTypes": [{"id": 1, "type": "enum", "name": "Mood", "values": ["calm"]}]})");
  run({"import", "again", path("repo/maps/town.tmj")});
  const Outline again = outline("again");
  EXPECT_EQ(names_of(again.types), (Lines{"Mood", "team", "stats", "door", "Link"}));
  EXPECT_EQ(again.data.type_of("next.who").kind, PropertyKind::object);
}

}  // namespace
}  // namespace cotile
