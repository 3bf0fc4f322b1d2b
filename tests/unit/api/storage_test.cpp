// How much a member may store, and for how long an upload is kept.

#include "common/image/png.hpp"
#include "cotile/v1/api.pb.h"
#include "server/store/maps/image_uses.hpp"
#include "server/store/maps/images.hpp"
#include "server/store/maps/map_store.hpp"
#include "server/store/members/members.hpp"
#include "tests/unit/api/fixture.hpp"

namespace cotile::api {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

class Storage : public Api {
 protected:
  Response as_editor(const std::string& method, const std::string& path, const std::string& body = "") {
    return send({method, "/api/v1/" + path, bearers[v1::Member::EDITOR], body});
  }

  Response upload(int width) { return as_editor("POST", "images", encode_png(Image({width, 1}))); }

  std::int64_t editors_bytes() {
    return body_of<v1::MemberList>(as_admin("GET", "members")).members(2).usage().stored_bytes();
  }
};

TEST_F(Storage, VersionsStopAtAMembersLimitUntilOneIsDeleted) {
  as_admin("POST", "maps", map_json("world"));
  const auto name_version = [&](std::string_view name) {
    return as_editor("POST", "maps/world/versions", fmt::format(R"({{"name": "{}"}})", name));
  };
  ASSERT_EQ(name_version("one").status, 201);
  const std::int64_t with_one = editors_bytes();
  EXPECT_EQ(name_version("two").status, 201);
  EXPECT_EQ(editors_bytes() - with_one, 1'024) << "what versions share counts once";
  limits[Limit::member_bytes] = editors_bytes();
  expect_refusal(name_version("three"), 413, "--member-bytes-max");
  expect_refusal(as_editor("POST", "maps/world/duplicate", R"({"name": "copy"})"), 413, "--member-bytes-max");
  EXPECT_THAT(reported, Contains(Limit::member_bytes));
  as_editor("DELETE", "maps/world/versions/one");
  EXPECT_EQ(name_version("three").status, 201);
}

TEST_F(Storage, AGuestsUploadsHaveALowerLimitAndARefusedOneLeavesNothing) {
  set_maps(writer, 3, std::array{MapId{1}});
  limits[Limit::guest_bytes] = 2'500;
  EXPECT_EQ(upload(1).status, 201);
  EXPECT_EQ(upload(2).status, 201);
  const std::int64_t before = editors_bytes();
  expect_refusal(upload(3), 413, "--guest-bytes-max");
  EXPECT_EQ(editors_bytes(), before);
  EXPECT_FALSE(read_image(reader, image_id_of(encode_png(Image({3, 1})))));
}

TEST_F(Storage, OnlyUploadsThatAreOldAndUnusedAreRemoved) {
  const MapId map{body_of<v1::MapInfo>(as_admin("POST", "maps", map_json("world"))).id()};
  const ImageId unused = body_of<v1::ImageInfo>(upload(1)).id();
  const ImageId used = body_of<v1::ImageInfo>(upload(2)).id();
  upload(3);
  record_use(writer, used, map);
  EXPECT_THAT(unused_images(reader, now), IsEmpty());
  now += 1'000;
  upload(3);
  EXPECT_THAT(unused_images(reader, now), ElementsAre(unused));

  const std::int64_t before = editors_bytes();
  for (const ImageId& image : {unused, used}) remove_if_unused(writer, image, now);
  EXPECT_EQ(as_editor("GET", "images/" + unused).status, 404);
  EXPECT_EQ(as_editor("GET", "images/" + used).status, 200);
  EXPECT_LT(editors_bytes(), before);
  EXPECT_FALSE(write_commit(writer, {.map = map, .images = {unused}})) << "an edit that raced the removal";
}

}  // namespace
}  // namespace cotile::api
