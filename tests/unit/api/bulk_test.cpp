// Large writes take many transactions. Wherever the server dies, they happen wholly or leave nothing.

#include <sstream>

#include "common/formats/zip/zip.hpp"
#include "server/api/new_maps.hpp"
#include "server/api/spool.hpp"
#include "server/backup/verify.hpp"
#include "server/history/durable_map.hpp"
#include "server/store/maps/garbage.hpp"
#include "server/store/maps/images.hpp"
#include "server/store/maps/versions.hpp"
#include "tests/support/noise_png.hpp"
#include "tests/unit/api/fixture.hpp"

namespace cotile::api {
namespace {

using testing::IsEmpty;

class Bulk : public Api {
 protected:
  // "world" has enough objects, with long enough names, to take several slices.
  void add_world(std::uint64_t objects, std::size_t name_bytes) {
    as_admin("POST", "maps", map_json("blank"));
    Map map = contents("blank");
    const LayerId layer = map.outline.layers.back().id;
    for (std::uint64_t id = 1; id <= objects; ++id) {
      const Object object{.id = ObjectId{id}, .layer = layer, .name = std::string(name_bytes, 'n')};
      map.scenery.replace(object.id, std::make_shared<Object>(object));
    }
    store_new_map(write_directly(writer), {.name = "world", .first = first_commit(map, 1)});
  }

  Map contents(std::string_view name, std::string_view version = "") {
    return read_durable_map(reader, contents_of(reader, map_named(reader, name).id, version)).value().map;
  }

  std::string archive_of(const std::string& name) {
    const Response response = as_admin("GET", "maps/" + name + "/export?format=cotile");
    if (!response.spool) throw std::runtime_error(response.body);
    std::string bytes;
    std::vector<char> buffer(65'536);
    for (auto part = response.spool->read(buffer); !part.empty(); part = response.spool->read(buffer))
      bytes.append(part.data(), part.size());
    return bytes;
  }

  std::map<std::string, std::int64_t> rows() {
    std::map<std::string, std::int64_t> counts;
    for (const char* table : {"maps", "versions", "states", "logs", "pages", "page_uses", "images",
                              "image_parts", "image_uses", "uploads", "forks", "garbage"}) {
      Rows count = reader.query(fmt::format("SELECT count(*) FROM {}", table));
      counts[table] = count.next() ? count.integer(0) : -1;
    }
    return counts;
  }

  // Returns whether the request got through before the server died. If not, it does what a restart does.
  bool survives(int transactions, const std::function<Response()>& request) {
    before_write = [&] {
      if (--transactions < 0) throw std::runtime_error("killed");
    };
    bool is_answered = true;
    try {
      const Response response = request();
      EXPECT_LT(response.status, 300) << response.body;
    } catch (const std::runtime_error& error) {
      EXPECT_STREQ(error.what(), "killed");
      is_answered = false;
    }
    before_write = nullptr;
    EXPECT_THAT(record_faults(reader), IsEmpty());
    if (is_answered) return true;
    make_all_garbage_due(writer);
    collect_garbage_briefly(write_directly(writer));
    return false;
  }

  // Kills the server before each of the request's transactions in turn, and at last lets it finish.
  void expect_all_or_nothing(const std::function<Response()>& request) {
    const auto before = rows();
    int transactions = 0;
    for (; !survives(transactions, request); ++transactions) ASSERT_EQ(rows(), before) << transactions;
    EXPECT_GE(transactions, 4) << "it must be spread over slices";
  }
};

TEST_F(Bulk, AVersion) {
  add_world(600, 400);
  expect_all_or_nothing([&] { return as_admin("POST", "maps/world/versions", R"({"name": "first"})"); });
  EXPECT_EQ(contents("world", "first").scenery.objects().size(), 600);
}

TEST_F(Bulk, AForkWhichSharesItsPagesAndOutlivesItsOriginal) {
  add_world(600, 400);
  expect_all_or_nothing([&] { return as_admin("POST", "maps/world/duplicate", R"({"name": "fork"})"); });
  const auto with_one_fork = rows();
  as_admin("POST", "maps/world/duplicate", R"({"name": "another"})");
  as_admin("POST", "maps/fork/versions", R"({"name": "first"})");
  for (const char* table : {"states", "logs", "pages"}) EXPECT_EQ(rows().at(table), with_one_fork.at(table));

  for (const std::string name : {"world", "fork"}) {
    const auto deleted = body_of<v1::MapInfo>(as_admin("DELETE", "maps/" + name));
    EXPECT_EQ(as_admin("DELETE", fmt::format("trash/{}", deleted.id())).status, 200);
  }
  EXPECT_EQ(contents("another").scenery.objects().size(), 600);
}

TEST_F(Bulk, AnUpload) {
  const std::string png = png_of_noise(400);
  expect_all_or_nothing([&] { return as_admin("POST", "images", png); });
  const auto uploaded = rows();
  EXPECT_EQ(as_admin("POST", "images", png).status, 201);
  collect_garbage_briefly(write_directly(writer));
  EXPECT_EQ(rows(), uploaded) << "an image is stored once";
  EXPECT_TRUE(as_admin("GET", "images/" + image_id_of(png)).body == png);
}

TEST_F(Bulk, AnArchivesImport) {
  add_world(300, 10);
  as_admin("POST", "maps/world/versions", R"({"name": "first"})");
  const std::string archive = archive_of("world");
  expect_all_or_nothing([&] { return as_admin("POST", "import?name=copy", archive); });
  EXPECT_TRUE(archive_of("copy") == archive);
}

TEST_F(Bulk, APurge) {
  as_admin("POST", "maps", map_json("blank"));
  const auto before = rows();
  bool is_answered = false;
  for (int transactions = 1; !is_answered; transactions += 2) {
    add_world(300, 10);
    as_admin("POST", "maps/world/versions", R"({"name": "first"})");
    const auto deleted = body_of<v1::MapInfo>(as_admin("DELETE", "maps/world"));
    is_answered =
        survives(transactions, [&] { return as_admin("DELETE", fmt::format("trash/{}", deleted.id())); });
    ASSERT_EQ(rows(), before) << transactions;
    EXPECT_TRUE(!is_answered || transactions >= 4) << "it must be spread over slices";
  }
}

TEST_F(Bulk, AnArchiveOfManyPartsHoldsItsVersionsOnceAndNeedsEveryPart) {
  add_world(1'500, 800);
  const std::size_t without_versions = archive_of("world").size();
  for (const char* name : {"a", "b", "c"})
    as_admin("POST", "maps/world/versions", fmt::format(R"({{"name": "{}"}})", name));
  const std::string archive = archive_of("world");
  EXPECT_LT(archive.size(), without_versions + 1'000);

  const auto before = rows();
  FileSet files = read_zip(archive);
  ASSERT_EQ(files.erase("map.3.binpb"), 1);
  std::ostringstream incomplete;
  write_zip(incomplete, [&](const PackFile& pack) {
    pack("map.binpb", files.extract("map.binpb").mapped());
    for (const auto& [path, bytes] : files) pack(path, bytes);
  });
  expect_refusal(as_admin("POST", "import?name=copy", incomplete.str()), 400, "damaged");
  EXPECT_EQ(rows(), before);

  EXPECT_EQ(as_admin("POST", "import?name=copy", archive).status, 201);
  EXPECT_EQ(contents("copy", "c").scenery.objects().size(), 1'500);
  EXPECT_TRUE(archive_of("copy") == archive);
}

TEST_F(Bulk, AnArchiveHasTheSameLimitBothWaysAndNoOther) {
  add_world(300, 800);
  const std::string archive = archive_of("world");
  limits[Limit::upload_bytes] = 1'024;
  limits[Limit::member_bytes] = 100'000;
  limits[Limit::archive_bytes] = 2 * std::ssize(archive);
  expect_refusal(as_admin("GET", "maps/world/export?format=cotile"), 413, "--archive-bytes-max");
  expect_refusal(as_admin("POST", "import?name=copy&file=a.cotile", archive), 413, "--archive-bytes-max");

  limits[Limit::archive_bytes] = Limits()[Limit::archive_bytes];
  expect_refusal(as_admin("POST", "import?name=copy", archive), 413, "file=NAME.cotile");
  expect_refusal(
      send({"POST", "/api/v1/import?name=copy&file=a.cotile", bearers[v1::Member::EDITOR], archive}), 413,
      "--upload-bytes-max");
  EXPECT_EQ(as_admin("POST", "import?name=copy&file=a.cotile", archive).status, 201);
  expect_refusal(as_admin("POST", "import?name=again&file=a.cotile", archive), 413, "--member-bytes-max");
}

}  // namespace
}  // namespace cotile::api
