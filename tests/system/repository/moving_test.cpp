// Files that git, or a change of name, brings to a folder.

#include "tests/system/folder_fixture.hpp"

namespace cotile {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

// The folder is a git repository with the maps `town` and `cave`, and is in step.
class Moves : public FolderTest {
 protected:
  static constexpr const char* cave = "game/maps/cave";
  static constexpr const char* cave_file = "maps/cave.tmx";

  Moves() {
    save(cave_file, replaced(town_tmx, "1,2,3,4", "4,4,4,4"));
    save(".gitignore", ".cotile-sync\n");
    git({"init", "--initial-branch=main"});
    commit();
    push();
  }

  void git(Words words) const {
    words.insert(words.begin(), {"git", "-C", path(root), "-c", "user.name=test", "-c", "user.email=test"});
    const Finished finished = run_program(words);
    EXPECT_EQ(finished.status, 0) << finished.err;
  }
  void commit() const {
    git({"add", "."});
    git({"commit", "--message=Change"});
  }
  void move(const std::string& from, const std::string& to) const {
    std::filesystem::rename(in_folder(from), in_folder(to));
  }
};

TEST_F(Moves, WhatArrivesThroughGitIsNotTakenForANewChange) {
  git({"clone", ".", path("clone")});
  run({"pull", "game", path("clone")});
  const std::string chest = run({"place", town, "--shape", "point", "--at", "5,5", "--name", "chest"}).at(0);
  stamp_at("0,0", 6);
  pull();
  commit();
  run({"undo", town});

  root = "clone";
  git({"pull"});
  change(R"(x="5")", R"(x="15")");
  commit();
  sync();
  EXPECT_EQ(read(town).scenery.objects().size(), 3);
  EXPECT_EQ(object(town, chest).x, 15);
  EXPECT_EQ(shown(town), "10 0,0");
}

TEST_F(Moves, AFreshCloneFollowsRenamesAndDoesNotReviveADeletedMap) {
  run({"rename", town, "game/maps/city"});
  run({"delete", cave});
  std::filesystem::remove(in_folder(".cotile-sync"));
  change("1,2,3,4", "2,2,3,4");
  EXPECT_THAT(problems_of("sync"), mentions(cave_file, "deleted"));
  sync({"--prefer", "server"});
  EXPECT_FALSE(exists(town_file) || exists(cave_file));
  EXPECT_THAT(text("maps/city.tmx"), HasSubstr("2,2,3,4"));
}

TEST_F(Moves, AMapThatACheckoutBringsBackHasItsComments) {
  run({"comment", "add", cave, "--at", "1,1", "Too dark"});
  git({"checkout", "-b", "idea"});
  git({"rm", cave_file});
  commit();
  sync();
  git({"checkout", "main"});
  sync();
  EXPECT_EQ(Api(admin).comments(cave).threads_size(), 1);
}

TEST_F(Moves, OneFolderRemembersEachOfItsProjects) {
  run({"sync", "other", path(root)});
  stamp_at("3,1", 0);
  change("1,2,3,4", "2,2,3,4");
  std::filesystem::remove_all(in_folder(".git"));
  sync();
  EXPECT_THAT(text(), HasSubstr("2,2,3,4,\n5,6,7,1"));
}

TEST_F(Moves, MapsAndArtMoveToAnotherFolderTogether) {
  std::filesystem::create_directory(in_folder("data"));
  move("maps", "data/maps");
  move("art", "data/art");
  const FileSet moved = all_files();
  sync();
  EXPECT_THAT(sync(), IsEmpty());
  EXPECT_EQ(all_files(), moved);
  EXPECT_EQ(shown("game/data/maps/cave"), "10 3,0");
}

TEST_F(Moves, AnEditFollowsItsMapWhenTwoSwapNames) {
  run({"rename", town, "game/spare"});
  run({"rename", cave, town});
  run({"rename", "game/spare", cave});
  change("door", "gate");
  EXPECT_THAT(problems_of("pull"), mentions(town_file, "renamed"));
  sync();
  EXPECT_THAT(text(cave_file), mentions("1,2,3,4", "gate"));
  EXPECT_THAT(text(), testing::AllOf(HasSubstr("4,4,4,4"), Not(HasSubstr("gate"))));
}

TEST_F(Moves, ANewMapTakesTheNameOfARenamedOne) {
  run({"rename", town, "game/old"});
  run({"create", town, "--size", "2x2"});
  change("door", "gate");
  sync();
  EXPECT_THAT(text("old.tmx"), HasSubstr("gate"));
  EXPECT_THAT(text(), HasSubstr(R"(width="2")"));
}

TEST_F(Moves, TheServersEditIsNeverMergedIntoAnotherLevel) {
  stamp_at("3,1", 0);
  move(town_file, "maps/old.tmx");
  move(cave_file, town_file);
  EXPECT_THAT(problems_of("sync"), HasSubstr(town_file));
  EXPECT_THAT(text(), HasSubstr("4,4,4,4,\n5,6,7,8"));

  std::filesystem::remove(in_folder(town_file));
  save("maps/other.tmx", replaced(town_tmx, "1,2,3,4", "7,7,7,7"));
  EXPECT_THAT(problems_of("sync"), mentions(town_file, "deleted"));
  EXPECT_THAT(text("maps/other.tmx"), HasSubstr("7,7,7,7,\n5,6,7,8"));
}

TEST_F(Moves, AFileThatIsSavedAsJsonStaysItsMap) {
  run({"version", "create", town, "first"});
  save("maps/town.tmj",
       run_tiled(all_files(), {"tiled", "--export-map", "json"}, town_file, "maps/town.tmj"));
  std::filesystem::remove(in_folder(town_file));
  const FileSet converted = all_files();
  sync();
  EXPECT_EQ(all_files(), converted);
  EXPECT_EQ(shown(town, {"--version", "first"}), "10 0,0");
}

}  // namespace
}  // namespace cotile
