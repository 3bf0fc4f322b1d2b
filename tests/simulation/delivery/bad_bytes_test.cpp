// What the fuzzers have found.

#include <gtest/gtest.h>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "common/edits/entities/log.hpp"
#include "common/wire/json.hpp"
#include "tests/simulation/archives.hpp"
#include "tests/simulation/stage.hpp"

namespace cotile {
namespace {

TEST(BadBytes, AnArchiveWithAnyUnreadableEntryIsRefused) {
  Stage stage({0, 0, 4, 4});
  Client& client = stage.enter();
  stage.apply(client, edit::paint("w", Cell{1, 1}));
  stage.apply(client, edit::place("tree", {0, 0}));
  stage.name_version("first");
  const stored::Archive sound = read_archive(stage.database(), stage.map_id());
  ASSERT_EQ(sound.logs_size(), 3);
  ASSERT_NO_THROW(contents_in(sound));

  for (int entity = 0; entity < sound.logs_size(); ++entity) {
    stored::Archive in_log = sound;
    append_entry(*in_log.mutable_logs(entity)->mutable_data(), {.payload = "\xFF"});
    EXPECT_THROW(contents_in(in_log), Refused) << entity;

    stored::Archive in_version = sound;
    *in_version.mutable_versions(0)->mutable_states() = sound.states();
    append_entry(*in_version.mutable_versions(0)->mutable_states(entity)->mutable_data(),
                 {.payload = "\xFF"});
    EXPECT_THROW(contents_in(in_version), Refused) << entity;
  }
}

TEST(BadBytes, AnArchiveThatLacksALayerATileSizeOrAGesturesIdIsRefused) {
  Stage stage({0, 0, 4, 4});
  stage.name_version("first");
  const stored::Archive sound = read_archive(stage.database(), stage.map_id());

  stored::Archive stray_log = sound;
  stray_log.add_logs()->set_subject(key_of(ChunkEntity{LayerId{9}, {}}));
  EXPECT_THROW(contents_in(stray_log), Refused);

  stored::Archive no_id = sound;
  no_id.add_gestures()->set_state_revision(1);
  EXPECT_THROW(contents_in(no_id), Refused);

  stored::OutlineRecord no_size;
  no_size.mutable_tile();
  const std::string payload = no_size.SerializeAsString();
  stored::Archive sizeless = sound;
  *sizeless.mutable_versions(0)->mutable_states() = sound.states();
  append_entry(*sizeless.mutable_versions(0)->mutable_states(0)->mutable_data(), {.payload = payload});
  EXPECT_THROW(contents_in(sizeless), Refused);
}

TEST(BadBytes, AClientRefusesGeometryBeyondTheLimits) {
  for (const char* json : {R"({"update": {"chunks": [{"position": {"x": 2147483647}}]}})",
                           R"({"update": {"area": {"x": 1, "width": 2147483647}}})",
                           R"({"update": {"objects": [{"id": 1, "x": "NaN"}]}})",
                           R"({"update": {"outline": {"tile": {"width": 0}}}})"}) {
    Stage stage({0, 0, 4, 4});
    v1::ServerMessage message;
    parse_json(json, message);
    EXPECT_THROW(stage.enter().session.receive(message), ConnectionError) << json;
  }
}

TEST(BadBytes, AClientRefusesAnUpdateBeforeTheWelcome) {
  v1::ServerMessage message;
  message.mutable_update();
  EXPECT_THROW(Client({}).session.receive(message), ConnectionError);
}

}  // namespace
}  // namespace cotile
