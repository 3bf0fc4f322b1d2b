#pragma once

#include "client/cpp/cotile/sdk/edit.hpp"
#include "tests/support/tiled_program.hpp"
#include "tests/system/project_fixture.hpp"

namespace cotile {

// A game's folder, as Tiled saves it. Its map maps/town.tmx has four by two cells of 8 pixels.
class FolderTest : public MapsTest {
 protected:
  static constexpr const char* town = "game/maps/town";
  static constexpr const char* town_file = "maps/town.tmx";
  static constexpr const char* land_tsx = R"(<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="land" tilewidth="8" tileheight="8" tilecount="8" columns="4">
 <image source="land.png" width="32" height="16"/>
</tileset>
)";
  static constexpr const char* town_tmx = R"(<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="4" height="2" tilewidth="8" tileheight="8" infinite="0" nextlayerid="3" nextobjectid="3">
 <tileset firstgid="1" source="../art/land.tsx"/>
 <layer id="1" name="ground" width="4" height="2">
  <data encoding="csv">
1,2,3,4,
5,6,7,8
</data>
 </layer>
 <!-- The game finds these by name. -->
 <objectgroup id="2" name="things">
  <object id="1" name="door" x="8" y="0" width="8" height="8"/>
  <object id="2" name="spawn" x="20" y="12">
   <point/>
  </object>
 </objectgroup>
</map>
)";

  FolderTest() {
    save("art/land.png", tiles_png(4, 2, 10));
    save("art/land.tsx", land_tsx);
    save(town_file, town_tmx);
  }

  // These take a path inside the folder `root`.
  [[nodiscard]] std::string in_folder(const std::string& name) const { return path(root + "/" + name); }
  [[nodiscard]] std::string text(const std::string& name = town_file) const {
    return contents_of(in_folder(name));
  }
  [[nodiscard]] bool exists(const std::string& name) const {
    return std::filesystem::exists(in_folder(name));
  }
  void save(const std::string& name, std::string_view bytes) const {
    std::filesystem::create_directories(std::filesystem::path(in_folder(name)).parent_path());
    std::ofstream(in_folder(name), std::ios::binary) << bytes;
  }
  void change(const std::string& from, const std::string& to, const std::string& name = town_file) const {
    save(name, replaced(text(name), from, to));
  }

  [[nodiscard]] FileSet all_files() const {
    FileSet files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path(root))) {
      const std::string name = entry.path().lexically_relative(path(root));
      if (entry.is_regular_file() && !name.starts_with('.')) files[name] = contents_of(entry.path());
    }
    return files;
  }

  [[nodiscard]] Words command(const std::string& verb, Words flags = {}) const {
    flags.insert(flags.begin(), {verb, "game", path(root)});
    return flags;
  }
  Lines push(const Words& flags = {}) const { return run(command("push", flags)); }
  Lines pull(const Words& flags = {}) const { return run(command("pull", flags)); }
  Lines sync(const Words& flags = {}) const { return run(command("sync", flags)); }

  // What it complains of. It must exit 1, though other files may go through.
  [[nodiscard]] std::string problems_of(const std::string& verb, const Words& flags = {}) const {
    const Finished finished = attempt(command(verb, flags));
    EXPECT_EQ(finished.status, 1) << finished.out << finished.err;
    return finished.err;
  }

  void stamp_at(const std::string& cell, int tile, const std::string& map = town) const {
    run({"stamp", map, "--tileset", "land", "--tile", std::to_string(tile), "--cell", cell});
  }

  [[nodiscard]] std::string id_of(const std::string& name, const std::string& map = town) const {
    const Map whole = read(map);
    for (const auto& [id, object] : whole.scenery.objects()) {
      if (object->name == name) return std::to_string(raw(id));
    }
    return "none";
  }

  // Tiled draws the file's tiles as the server draws the map's.
  void expect_same_picture(const std::string& name = town_file, const std::string& map = town) const {
    const Image drawn = decode_png(run_tiled(
        all_files(), {"tmxrasterizer", "--no-smoothing", "--hide-layer", "things"}, name, "out.png"));
    EXPECT_EQ(pixels_differing(drawn, rendered(map)), 0) << text(name);
  }

  std::string root = "repository";
};

}  // namespace cotile
