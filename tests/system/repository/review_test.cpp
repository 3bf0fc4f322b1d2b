// Comparing maps, and merging forks.

#include "client/cpp/cotile/sdk/edit.hpp"
#include "tests/system/project_fixture.hpp"

namespace cotile {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

// The map is three cells of water with the object `door`, and has the version "start".
class Forks : public MapsTest {
 protected:
  void make(const std::string& name) {
    map = name;
    fork = name + "-idea";
    run({"create", map, "--size", "3x1", "--fill", "water"});
    door = run({"place", map, "--shape", "rectangle", "--at", "0,0", "--name", "door"}).at(0);
    run({"version", "create", map, "start"});
    run({"version", "fork", map, "start", fork});
  }

  void paint(const std::string& name, const std::string& terrain, int x) const {
    run({"paint", name, "--terrain", terrain, "--corner", fmt::format("{},0", x)});
  }
  [[nodiscard]] std::string top() const { return run({"corners", map}).at(0); }

  std::string map;
  std::string fork;
  std::string door;
};

TEST_F(Forks, ADiffCountsAndNamesWhatHasChanged) {
  make("row");
  paint(map, "sand", 1);
  run({"paint", map, "--terrain", "wood-fence", "--cell", "2,0"});
  run({"object", "change", map, door, "--property", "locked=yes"});
  run({"place", map, "--shape", "point", "--at", "5,5", "--name", "spawn"});
  EXPECT_THAT(
      run({"diff", map, "--from", "start", "-o", path("diff.png")}),
      ElementsAre("Changed corners: 1, cells: 1, objects: 2", HasSubstr("CHANGE"), testing::_, testing::_));
  EXPECT_THAT(run({"diff", map, "--from", "start"}), Contains(mentions("door", "locked", "yes")));
  EXPECT_EQ(decode_png(contents_of(path("diff.png"))).size(), rendered(map).size());
  EXPECT_THAT(run({"diff", map, "--to-fork", fork}), Contains(mentions("removed", "spawn")));
  EXPECT_THAT(run({"diff", map, "--from", "start", "--to", "start", "--json"}),
              ElementsAre(mentions(R"("corners":"0")", R"("objects":"0")")));
  EXPECT_THAT(refusal({"diff", map, "--from", "never"}), HasSubstr("never"));
}

TEST_F(Forks, AMergeKeepsBothSidesWorkAndIsOneStepOfUndo) {
  run({"project", "create", "game"});
  for (const char* name : {"alone", "game/town"}) {
    make(name);
    paint(map, "sand", 0);
    run({"object", "change", map, door, "--name", "gate"});
    run({"layer", "add", map, "roads"});
    paint(fork, "grass", 3);
    run({"object", "change", fork, door, "--at", "40,0"});
    run({"layer", "add", fork, "roofs"});
    run({"terrain", "add", fork, "moss", "--sheet", sheet(70), "--tile", "8"});
    run({"paint", fork, "--terrain", "moss", "--corner", "1,0", "--layer", "roofs"});

    run({"merge", fork});
    EXPECT_EQ(top(), "sand,water,water,grass");
    EXPECT_EQ(run({"corners", map, "--layer", "roofs"}).at(0), ",moss,,");
    EXPECT_THAT(names_of(outline(map).layers), testing::IsSupersetOf({"roads", "roofs"}));
    EXPECT_EQ(object(map, door).name, "gate");
    EXPECT_EQ(object(map, door).x, 40);

    run({"undo", map});
    EXPECT_EQ(top(), "sand,water,water,water");
    EXPECT_EQ(object(map, door).x, 0);
  }
}

TEST_F(Forks, AMergeBringsWhatTheForkUsesOfAnotherProjectsArt) {
  run({"create", "solo", "--size", "3x1", "--fill", "water"});
  run({"project", "create", "game"});
  for (const char* name : {"lava", "moss"})
    run({"terrain", "add", "game/", name, "--sheet", sheet(70), "--tile", "8"});
  run({"duplicate", "solo", "game/idea"});
  paint("game/idea", "lava", 1);
  run({"merge", "game/idea"});

  const Map merged = read("solo");
  EXPECT_EQ(merged.tiles.at(LayerId{1}).at(Corner{1, 0}), terrain_named(merged.outline, "lava").id);
  EXPECT_THAT(names_of(merged.outline.terrains), testing::Not(Contains("moss")));
}

TEST_F(Forks, AnotherProjectsArtComesWithTheTerrainsAndTypesThatItReliesOn) {
  run({"create", "solo", "--size", "3x1", "--tile", "8"});
  run({"project", "create", "game", "--tile", "8", "--empty"});
  run({"enum", "add", "game/", "team", "red", "blue"});
  run({"class", "add", "game/", "torch", "--field", "owner:team=red"});
  run({"class", "add", "game/", "chest", "--field", "gold:int=3"});
  const std::string tsx = fmt::format(R"(<tileset name="props" tilewidth="8" tileheight="8">
      <image source="{}"/><tile id="0" type="torch"/>
      <wangsets><wangset name="floors" type="corner"><wangcolor name="moss"/><wangcolor name="mud"/>
        <wangtile tileid="1" wangid="0,1,0,1,0,1,0,1"/><wangtile tileid="2" wangid="0,2,0,2,0,2,0,2"/>
      </wangset></wangsets></tileset>)",
                                      art(3, 1, 10));
  run({"tileset", "add", "game/", "props", "--file", file("props.tsx", tsx)});
  run({"duplicate", "solo", "game/idea"});
  stamp("game/idea", "props", 0);
  run({"merge", "game/idea"});
  EXPECT_THAT(names_of(outline("solo").terrains), testing::IsSupersetOf({"moss", "mud"}));
  EXPECT_THAT(names_of(outline("solo").types), testing::UnorderedElementsAre("team", "torch"));

  run({"paint", "game/idea", "--terrain", "mud", "--rect", "0,0,3,1"});
  run({"merge", "game/idea"});
  EXPECT_EQ(run({"corners", "solo"}).at(0), "mud,mud,mud,mud");
}

TEST_F(Forks, AnotherProjectsArtConflictsWithTheMapsOfThatNameOnceItIsUsed) {
  run({"create", "solo", "--size", "3x1", "--tile", "8"});
  run({"project", "create", "game", "--tile", "8", "--empty"});
  run({"tileset", "add", "game/", "props", "--image", art(2, 1, 10)});
  run({"duplicate", "solo", "game/idea"});
  run({"tileset", "add", "solo", "props", "--image", art(2, 1, 20)});
  run({"place", "game/idea", "--shape", "point", "--at", "5,5"});
  run({"merge", "game/idea"});

  stamp("game/idea", "props", 1);
  EXPECT_THAT(refusal({"merge", "game/idea"}), mentions("Both sides", "props"));
  run({"merge", "game/idea", "--prefer", "fork"});
  EXPECT_EQ(shown("solo"), "10 1,0");
}

TEST_F(Forks, AnotherProjectsArtThatOnlyOneSideHasChangedIsNoConflict) {
  run({"create", "solo", "--size", "3x1", "--tile", "8"});
  run({"project", "create", "game", "--tile", "8", "--empty"});
  run({"sprite", "add", "game/", "statue", "--image", art(1, 1, 10)});
  for (const char* name : {"game/one", "game/two", "game/three"}) run({"duplicate", "solo", name});
  run({"place", "game/one", "statue", "--at", "0,0"});
  run({"merge", "game/one"});
  run({"place", "game/three", "statue", "--at", "8,0"});
  run({"rename", "game/three", "three"});

  run({"sprite", "change", "game/", "statue", "--image", art(1, 1, 20)});
  run({"merge", "game/two"});
  EXPECT_EQ(shown("solo"), "20 0,0");

  // The map now has the library's entry, of which this fork has an old copy.
  run({"rename", "solo", "game/solo"});
  run({"merge", "three"});
  EXPECT_EQ(shown("game/solo"), "20 0,0");
}

TEST_F(Forks, SecondMergeBringsOnlyWhatIsNew) {
  make("row");
  paint(fork, "grass", 0);
  run({"merge", fork});
  paint(map, "sand", 0);
  EXPECT_THAT(run({"merge", fork}), ElementsAre("The fork has nothing new."));
  paint(fork, "grass", 2);
  run({"merge", fork});
  EXPECT_EQ(top(), "sand,water,grass,water");

  run({"undo", map});
  run({"merge", fork});
  EXPECT_EQ(top(), "sand,water,grass,water");
}

TEST_F(Forks, ConflictsStopAMergeUntilEachIsChosen) {
  make("row");
  paint(map, "sand", 0);
  paint(fork, "grass", 0);
  paint(fork, "grass", 3);
  run({"object", "change", map, door, "--name", "gate"});
  run({"object", "change", fork, door, "--name", "hatch"});
  EXPECT_THAT(refusal({"merge", fork}),
              mentions("0,0", R"(the map has "gate", and the other side "hatch")", "--prefer"));
  EXPECT_EQ(top(), "sand,water,water,water");

  v1::MergeFork request;
  const v1::PreparedMerge stopped = Api(admin).prepare_merge(fork, request);
  ASSERT_EQ(stopped.conflicts_size(), 2);
  for (const v1::Conflict& conflict : stopped.conflicts()) {
    EXPECT_TRUE(conflict.has_cells());
    const bool is_the_name = conflict.message().find("name") != std::string::npos;
    (*request.mutable_choices())[conflict.key()] = is_the_name ? v1::MergeFork::FORK : v1::MergeFork::MAP;
  }
  Bot(admin, map).apply(edit::merge(Api(admin).prepare_merge(fork, request).change()));
  EXPECT_EQ(top(), "sand,water,water,grass");
  EXPECT_EQ(object(map, door).name, "hatch");
}

TEST_F(Forks, APreparedMergeNeverOverwritesLaterWork) {
  make("row");
  paint(fork, "grass", 0);
  const v1::PreparedMerge prepared = Api(admin).prepare_merge(fork);
  paint(map, "sand", 0);
  EXPECT_THROW(Bot(admin, map).apply(edit::merge(prepared.change())), Refused);
  EXPECT_EQ(top(), "sand,water,water,water");

  run({"undo", map});
  paint(map, "sand", 1);
  Bot(admin, map).apply(edit::merge(prepared.change()));
  EXPECT_EQ(top(), "grass,sand,water,water");
}

TEST_F(Forks, OnlyAForkMergesAndOnlyWithTheRightToEdit) {
  make("row");
  paint(fork, "grass", 0);
  EXPECT_THAT(refusal({"merge", map}), HasSubstr("fork"));
  EXPECT_THAT(refusal({"merge", fork, new_member("reader", "viewer")}), HasSubstr("viewer"));
  EXPECT_EQ(top(), "water,water,water,water");
}

}  // namespace
}  // namespace cotile
