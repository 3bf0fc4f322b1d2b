#include "server/api/api.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "common/image/png.hpp"
#include "server/api/new_maps.hpp"
#include "server/api/routes/table.hpp"
#include "server/store/database.hpp"
#include "server/store/maps/images.hpp"
#include "server/store/maps/map_store.hpp"
#include "tests/unit/api/fixture.hpp"

namespace cotile::api {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Pair;

std::string small_png() {
  return encode_png(Image({5, 3}));
}

TEST_F(Api, GivesANewMemberATokenThatWorks) {
  const auto created =
      body_of<v1::NewMember>(as_admin("POST", "members", R"({"name": "rivers", "role": "bot"})"));
  const auto me = body_of<v1::Member>(send({"GET", "/api/v1/me", "bearer  " + created.token()}));
  EXPECT_EQ(me.name(), "rivers");
  EXPECT_EQ(me.role(), v1::Member::BOT);
  EXPECT_EQ(body_of<v1::MemberList>(as_admin("GET", "members")).members().at(4).name(), "rivers");
}

TEST_F(Api, RefusesAMemberWithoutANameOrARole) {
  expect_refusal(as_admin("POST", "members", R"({"name": " ", "role": "bot"})"), 400, "name");
  expect_refusal(as_admin("POST", "members", R"({"name": "a"})"), 400, "role");
  expect_refusal(as_admin("POST", "members", R"({"name": "a", "role": 9})"), 400, "role");
  expect_refusal(as_admin("POST", "members", R"({"name": "a", "role": "owner"})"), 400, "owner");
}

TEST_F(Api, SaysHowToSendAToken) {
  const Response response = send({"GET", "/api/v1/me", "0123abcd"});
  expect_refusal(response, 401, "Bearer TOKEN");
  EXPECT_THAT(response.headers, Contains(Pair("WWW-Authenticate", "Bearer")));
  expect_refusal(send({"GET", "/api/v1/me", "Bearer"}), 401, "none was sent");
}

TEST_F(Api, ListsNewMapsByName) {
  as_admin("POST", "maps",
           map_json("b.v2_final-1", R"(, "tile": {"width": 16, "height": 8}, "fill": "water")"));
  as_admin("POST", "maps", map_json("a"));

  const auto list = body_of<v1::MapList>(as_admin("GET", "maps?unused=1"));
  ASSERT_EQ(list.maps_size(), 2);
  EXPECT_EQ(list.maps(0).name(), "a");
  EXPECT_EQ(list.maps(0).bounds().width(), 8);
  EXPECT_EQ(list.maps(0).bounds().height(), 6);
  EXPECT_EQ(list.maps(0).tile().width(), 32);
  EXPECT_EQ(list.maps(0).modified_ms(), now);
  EXPECT_EQ(list.maps(1).tile().height(), 8);
}

TEST_F(Api, ServesTheArtOfANewMap) {
  as_admin("POST", "maps", map_json("world"));
  const Map starter = starter_map({0, 0, 8, 6}, starter_tile, "",
                                  [](const StarterImage& image) { return image_id_of(image.png); });
  EXPECT_EQ(as_admin("GET", "images/" + starter.outline.terrains.at(0).sheet.image).status, 200);
  EXPECT_EQ(as_admin("GET", "images/" + starter.outline.sprites.at(0).image).status, 200);
}

TEST_F(Api, ClosesTheRoomOfADeletedMap) {
  const MapEntry island = create_demo_map(writer, now);
  EXPECT_GT(read_map(writer, island.id).value().states.size(), 1);

  EXPECT_EQ(body_of<v1::MapInfo>(as_admin("DELETE", "maps/island")).name(), "island");
  EXPECT_THAT(announced, ElementsAre(Notice{Notice::Kind::map_changed, raw(island.id)}));
  expect_refusal(as_admin("GET", "maps/island"), 404, "island");
}

TEST_F(Api, NamesWhatIsWrongWithANewMapAndCreatesNothing) {
  const std::vector<std::tuple<std::string, unsigned, std::string>> cases{
      {map_json("a/b"), 404, R"(no project named "a")"},
      {map_json("a//b"), 400, "each slash needs a name"},
      {map_json("my map"), 400, R"(holds " ")"},
      {map_json("forêt"), 400, R"(holds "ê")"},
      {map_json(".."), 400, "starts with a dot"},
      {map_json(""), 400, "needs a name"},
      {map_json(std::string(65, 'a')), 400, "64"},
      {map_json("a", R"(, "fill": "lava")"), 400, "lava"},
      {map_json("a", R"(, "tile": {"width": 16})"), 400, "16x0"},
      {map_json("a", R"(, "tile": {"width": 1025, "height": 1})"), 413, "1024"},
      {map_json("a", R"(, "colour": 1)"), 400, "colour"},
      {R"({"name": "a"})", 400, "needs a size"},
      {R"({"name": "a", "size": {"width": -1, "height": 1}})", 400, "-1"},
      {R"({"name": "a", "size": {"width": 16385, "height": 1}})", 413, "16385"},
      {R"({"name": "a", "size")", 400, "JSON"},
      {"", 400, "JSON"},
  };
  for (const auto& [body, status, words] : cases) {
    SCOPED_TRACE(body);
    expect_refusal(as_admin("POST", "maps", body), status, words);
  }
  EXPECT_THAT(list_maps(reader), IsEmpty());
}

TEST_F(Api, GivesAnImageBackByteForByte) {
  const auto info = body_of<v1::ImageInfo>(as_admin("POST", "images", small_png()));
  EXPECT_EQ(info.size().width(), 5);
  EXPECT_EQ(info.size().height(), 3);
  const Response image = as_admin("GET", "images/" + info.id());
  EXPECT_EQ(image.content_type, "image/png");
  EXPECT_EQ(image.body, small_png());
}

TEST_F(Api, StoresNoImageThatCannotBeDecoded) {
  const std::string whole = small_png();
  for (const std::string& file : {std::string(), std::string("GIF89a"), whole.substr(0, whole.size() - 20)}) {
    expect_refusal(as_admin("POST", "images", file), 400, "PNG");
    expect_refusal(as_admin("GET", "images/" + image_id_of(file)), 404, "no image");
  }
}

TEST_F(Api, TellsAWrongPathFromAWrongMethod) {
  expect_refusal(as_admin("GET", "atlas"), 404, "/api/v1/atlas");
  expect_refusal(as_admin("GET", "maps/a%2Fb"), 404, R"(no map named "a/b")");
  expect_refusal(as_admin("GET", "maps/100%"), 400, "Percent-encode");
  const Response response = as_admin("PUT", "maps");
  expect_refusal(response, 405, "PUT");
  EXPECT_THAT(response.headers, Contains(Pair("Allow", "GET, POST")));
}

TEST_F(Api, RefusesInValidJsonWhateverBytesItWasSent) {
  expect_refusal(as_admin("GET", "maps/%FF%00%0A"), 404, "no map named");
  expect_refusal(as_admin("GET", "maps/\xFF"), 400, "Percent-encode");
  expect_refusal(as_admin("POST", "maps", map_json("for\xEAt")), 400, "UTF-8");
}

TEST_F(Api, AdmitsOrRefusesARequestBeforeItsBodyIsRead) {
  const auto admission = [&](const std::string& path, v1::Member::Role role, std::uint64_t length) {
    return admit({"POST", "/api/v1/" + path, bearers[role]}, length, reader, Limits());
  };
  constexpr std::uint64_t limit = std::uint64_t{64} << 20;
  EXPECT_EQ(std::get<Admitted>(admission("images", v1::Member::BOT, limit)).body_bytes_max, limit);
  EXPECT_EQ(std::get<Admitted>(admission("maps", v1::Member::BOT, 0)).body_bytes_max, 65'536);
  expect_refusal(std::get<Response>(admission("images", v1::Member::BOT, limit + 1)), 413, "64 MB");
  expect_refusal(std::get<Response>(admission("maps", v1::Member::BOT, 65'537)), 413, "64 KB");
  expect_refusal(std::get<Response>(admission("images", v1::Member::VIEWER, 1)), 403, "upload");
  expect_refusal(std::get<Response>(admission("images", v1::Member::ROLE_UNSPECIFIED, 1)), 401, "token");
}

}  // namespace
}  // namespace cotile::api
