// Random edits in a file and in its map, in each of Tiled's spellings.

#include <random>
#include <ranges>

#include <fmt/format.h>

#include "common/formats/tiled/cell_data.hpp"
#include "common/formats/tiled/text/text_tree.hpp"
#include "tests/system/folder_fixture.hpp"

namespace cotile {
namespace {

// A level as separate facts, such as "cell 3" or "object 2 x". An object is known by its name.
using Facts = std::map<std::string, int>;

constexpr int cell_count = 8;
constexpr std::array keys{"gold", "keys"};

std::optional<int> fact_in(const Facts& facts, const std::string& key) {
  return facts.contains(key) ? std::optional(facts.at(key)) : std::nullopt;
}

std::string object_of(const std::string& key) {
  return key.substr(0, key.find(' '));
}

Lines objects_in(const Facts& facts) {
  Lines names;
  for (const auto& [key, value] : facts) {
    if (key.ends_with(" x")) names.push_back(object_of(key));
  }
  return names;
}

std::optional<ObjectId> id_in(const Map& map, const std::string& name) {
  for (const auto& [id, object] : map.scenery.objects()) {
    if (object->name == name) return id;
  }
  return std::nullopt;
}

Facts facts_of(const Map& map) {
  Facts facts;
  const TileLayer& tiles = map.tiles.at(map.outline.layers.at(0).id);
  for (int cell = 0; cell < cell_count; ++cell) {
    const Tile tile = tiles.tile_at({cell % 4, cell / 4});
    facts[fmt::format("cell {}", cell)] =
        static_cast<int>(index_of(map.outline.tilesets.at(0), tile).value());
  }
  for (const auto& [id, object] : map.scenery.objects()) {
    facts[object->name + " x"] = static_cast<int>(object->x);
    facts[object->name + " y"] = static_cast<int>(object->y);
    for (const auto& [key, value] : object->properties) facts[object->name + " " + key] = std::stoi(value);
  }
  return facts;
}

// What a three-way merge has to give. Nothing if the sides conflict.
std::optional<Facts> merged(const Facts& base, const Facts& local, const Facts& server) {
  Facts all = base;
  all.insert(local.begin(), local.end());
  all.insert(server.begin(), server.end());
  Facts result;
  for (const auto& [key, any] : all) {
    const auto before = fact_in(base, key);
    const auto ours = fact_in(local, key);
    const auto theirs = fact_in(server, key);
    if (ours != before && theirs != before && ours != theirs) return std::nullopt;
    if (const auto value = ours == before ? theirs : ours) result[key] = *value;
  }
  const auto is_orphan = [&](const auto& fact) {
    return !fact.first.starts_with("cell") && !result.contains(object_of(fact.first) + " x");
  };
  return std::ranges::any_of(result, is_orphan) ? std::nullopt : std::optional(result);
}

// A save that takes back some of a pull's changes may be a conflict too.
bool takes_back(const Facts& saved, const Facts& before, const Facts& after) {
  Facts all = before;
  all.insert(after.begin(), after.end());
  return std::ranges::any_of(std::views::keys(all), [&](const std::string& key) {
    return fact_in(before, key) != fact_in(after, key) && fact_in(saved, key) == fact_in(before, key);
  });
}

enum class Change { stamp, move, set_property, place, remove };

struct Spelling {
  const char* file;
  const char* encoding;
  const char* compression = "";
};

class BothSides : public FolderTest, public testing::WithParamInterface<int> {
 protected:
  BothSides() {
    Facts first{{"door x", 1}, {"door y", 2}, {"spawn x", 3}, {"spawn y", 4}};
    for (int cell = 0; cell < cell_count; ++cell) first[fmt::format("cell {}", cell)] = cell;
    std::filesystem::remove(in_folder(town_file));
    save_in_tiled(first, {}, 1);
    push();
  }

  int pick(int count) { return static_cast<int>(random() % static_cast<unsigned>(count)); }

  // Objects keep the ids that they have in `opened`, and new ones count from `next_id`.
  void save_in_tiled(const Facts& facts, const Map& opened, std::int64_t next_id) const {
    std::map<std::int64_t, std::string> objects;
    for (const std::string& name : objects_in(facts)) {
      std::string properties;
      for (const char* key : keys) {
        if (const auto value = fact_in(facts, name + ' ' + key))
          properties += fmt::format(R"(<property name="{}" value="{}"/>)", key, *value);
      }
      const std::int64_t id =
          id_in(opened, name) ? static_cast<std::int64_t>(raw(*id_in(opened, name))) : next_id++;
      objects[id] = fmt::format(
          R"(<object id="{}" name="{}" x="{}" y="{}"><properties>{}</properties><point/></object>)", id, name,
          facts.at(name + " x"), facts.at(name + " y"), properties);
    }
    tiled::Tiles tiles;
    for (int cell = 0; cell < cell_count; ++cell)
      tiles.push_back(Tile{static_cast<std::uint32_t>(facts.at(fmt::format("cell {}", cell)) + 1)});
    tiled::Document cells;
    const tiled::Node data = cells.append_child("data");
    tiled::set_text(data, "encoding", spelling.encoding);
    tiled::set_text(data, "compression", spelling.compression);
    tiled::encode_cells(data, data, tiles, 4);

    FileSet files = all_files();
    files["maps/open.tmx"] = fmt::format(
        R"(<map orientation="orthogonal" width="4" height="2" tilewidth="8" tileheight="8" nextobjectid="{}">
          <tileset firstgid="1" source="../art/land.tsx"/>
          <layer id="1" name="ground" width="4" height="2"><data encoding="{}" compression="{}">{}</data></layer>
          <objectgroup id="2" name="things">{}</objectgroup></map>)",
        next_id, spelling.encoding, spelling.compression, data.text().get(),
        fmt::join(std::views::values(objects), ""));
    const char* format = std::string_view(spelling.file).ends_with(".tmx") ? "tmx" : "json";
    save(spelling.file, run_tiled(files, {"tiled", "--export-map", format}, "maps/open.tmx", spelling.file));
  }

  // Makes one random change to the facts, and returns the edit that does the same to the map.
  std::function<v1::Edit(const Map&)> random_change(Facts& facts) {
    const Lines names = objects_in(facts);
    const int value = pick(cell_count);
    const auto change = names.empty() ? Change::place : static_cast<Change>(pick(5));
    const std::string name =
        change == Change::place ? fmt::format("new{}", ++objects_made) : names.at(random() % names.size());
    switch (change) {
      case Change::stamp: {
        const int cell = pick(cell_count);
        facts[fmt::format("cell {}", cell)] = value;
        return [=](const Map& map) {
          return edit::stamp(Tile{map.outline.tilesets.at(0).first + static_cast<std::uint32_t>(value)},
                             {cell % 4, cell / 4});
        };
      }
      case Change::move:
        facts[name + " x"] = value;
        return [=, y = facts.at(name + " y")](const Map& map) {
          return edit::move(id_in(map, name).value(), {value, y});
        };
      case Change::set_property: {
        const std::string key = keys.at(random() % keys.size());
        facts[name + ' ' + key] = value;
        return [=](const Map& map) {
          return edit::set_property(id_in(map, name).value(), key, std::to_string(value));
        };
      }
      case Change::place:
        facts[name + " x"] = facts[name + " y"] = value;
        return [=](const Map&) {
          v1::Edit place = edit::place(v1::Object::POINT, {value, value});
          place.mutable_place()->set_name(name);
          return place;
        };
      case Change::remove:
        break;
    }
    std::erase_if(facts, [&](const auto& fact) { return object_of(fact.first) == name; });
    return [=](const Map& map) { return edit::remove(id_in(map, name).value()); };
  }

  [[nodiscard]] Map map_in_file() const {
    const FileSet files = all_files();
    const auto read_file = [&](const std::filesystem::path& name) { return std::optional(files.at(name)); };
    return tiled::import_map(spelling.file, read_file, [](const std::string&, PixelSize) { return "image"; })
        .map;
  }

  static constexpr std::array spellings{
      Spelling{"maps/town.tmx", "csv"}, Spelling{"maps/town.tmx", "base64", "zlib"},
      Spelling{"maps/town.tmj", "csv"}, Spelling{"maps/town.json", "base64"}};
  const Spelling spelling = spellings.at(static_cast<std::size_t>(GetParam()) % spellings.size());
  std::mt19937 random{static_cast<unsigned>(GetParam())};
  int objects_made = 0;
};

TEST_P(BothSides, EndEqualOrInANamedConflictWithBothIntact) {
  Facts base = facts_of(read(town));
  Facts local = base;
  Facts served = base;
  std::vector<Facts> before_pulls;
  for (int round = 0; round < 12; ++round) {
    SCOPED_TRACE(fmt::format("round {}\n{}", round, text(spelling.file)));
    const Facts opened = local;
    for (int count = pick(4); count > 0; --count) random_change(local);
    if (local != opened)
      save_in_tiled(local, map_in_file(),
                    tiled::TextFile(text(spelling.file)).root.number_of("nextobjectid"));
    Bot bot(admin, town);
    for (int count = pick(4); count > 0; --count) bot.apply(random_change(served)(read(town)));
    ASSERT_EQ(facts_of(map_in_file()), local);

    const std::string saved = text(spelling.file);
    const std::optional<Facts> both = merged(base, local, served);
    const bool only_pulls = pick(3) == 0;
    const Finished finished = attempt(command(only_pulls ? "pull" : "sync"));
    if (finished.status == 0) {
      ASSERT_TRUE(both);
      if (served != base) before_pulls.push_back(only_pulls ? base : local);
      local = *both;
      base = served = only_pulls ? served : local;
    } else {
      const auto is_taken_back_to = [&](const Facts& before) { return takes_back(local, before, base); };
      EXPECT_TRUE(!both || std::ranges::any_of(before_pulls, is_taken_back_to)) << finished.err;
      EXPECT_THAT(finished.err, mentions(spelling.file, "Both sides changed"));
      EXPECT_EQ(text(spelling.file), saved);
      ASSERT_EQ(facts_of(read(town)), served);
      sync({"--prefer", pick(2) == 0 ? "local" : "server"});
      before_pulls.push_back(local);
      base = served = local = facts_of(map_in_file());
    }
    ASSERT_EQ(facts_of(map_in_file()), local);
    ASSERT_EQ(facts_of(read(town)), served);
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, BothSides, testing::Range(0, 4));

}  // namespace
}  // namespace cotile
