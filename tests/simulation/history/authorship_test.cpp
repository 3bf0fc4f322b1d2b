// Who made what, and who took it back: in copies, in archives, and in what release 0.1 stored.

#include <algorithm>
#include <map>
#include <string>

#include <gmock/gmock.h>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "server/history/durable_map.hpp"
#include "server/history/log/pending_state.hpp"
#include "server/history/upgrade.hpp"
#include "server/store/maps/catalog.hpp"
#include "server/store/maps/gestures.hpp"
#include "server/store/maps/map_store.hpp"
#include "tests/simulation/archives.hpp"
#include "tests/simulation/teamwork_fixture.hpp"

namespace cotile {
namespace {

using testing::HasSubstr;

// As release 0.1 wrote states: without removed objects, and with nothing to mark a bot's work.
void respell_as_old(google::protobuf::RepeatedPtrField<stored::SubjectBytes>& records) {
  for (stored::SubjectBytes& record : records) {
    const bool is_object = std::holds_alternative<ObjectId>(entity_of(record.subject()));
    std::string log;
    for_each_entry(record.data(), [&](LogEntry entry) {
      const bool is_state = entry.kind == EntryKind::state;
      if (is_state) entry.kind = EntryKind::write;
      stored::ObjectWrite write;
      if (is_state && is_object && write.ParseFromString(std::string(entry.payload)) && write.has_remove())
        return;
      append_entry(log, entry);
    });
    record.set_data(log);
  }
}

class Authors : public Teamwork {
 protected:
  // What a sparing run could paint of the top row is "-".
  std::string manual_edits_in(MapId map) {
    const ManualEditMask manual_edits = read_durable_map(stage.database(), map).value().manual_edits;
    std::string row(8, 'x');
    for (const Span& span : manual_edits.spare(ground, {{0, 0, 8}})) {
      std::fill(row.begin() + span.begin, row.begin() + span.end, '-');
    }
    for (const ObjectId id : {ObjectId{1}, ObjectId{2}}) row += manual_edits.includes(id) ? " x" : " -";
    return row;
  }

  void work_together() {
    stage.paint_row(person, "ww......");
    stage.paint_row(bot, ".ss.....");
    stage.apply(person, edit::erase(Corner{7, 0}));
    stage.apply(person, marker(1, 4));
    stage.apply(bot, marker(2, 5));
  }

  MapId copy_of(MapId map, std::string_view name) {
    const DurableMap original = read_durable_map(stage.database(), map).value();
    return create_map(stage.database(), name, first_commit(original.map, original.manual_edits, 1)).id;
  }

  static std::string revert(std::uint64_t gesture, bool bring_back = false) {
    return fmt::format(R"({{"revert": {{"gesture": {}, "bringBack": {}}}}})", gesture, bring_back);
  }
};

TEST_F(Authors, AreKeptByACopyAVersionAndAnArchive) {
  work_together();
  const std::string expected = "x------x x -";
  EXPECT_EQ(manual_edits_in(stage.map_id()), expected);
  EXPECT_EQ(manual_edits_in(copy_of(stage.map_id(), "copy")), expected);
  const MapId version =
      create_map(stage.database(), "v", version_commit(stage.database(), stage.map_id(), 1)).id;
  EXPECT_EQ(manual_edits_in(copy_of(version, "fork")), expected);
  const stored::Archive archive = read_archive(stage.database(), stage.map_id());
  EXPECT_EQ(manual_edits_in(store_archive(stage.database(), "unpacked", archive, 1).id), expected);
}

TEST_F(Authors, OfAnImportArePeopleButNotOfItsEmptyGround) {
  work_together();
  EXPECT_EQ(manual_edits_in(create_map(stage.database(), "import", first_commit(person.map(), 1)).id),
            "xxx----- x x");
}

TEST_F(Authors, AreUnknownInAnOldCopySoItsContentsArePeoples) {
  work_together();
  Commit first = first_commit(person.map(), ManualEditMask(), 1);
  auto& checkpoint = std::get<stored::Checkpoint>(first.content);
  respell_as_old(*checkpoint.mutable_states());
  respell_as_old(*checkpoint.mutable_logs());
  const MapId old = create_map(stage.database(), "old", first).id;
  upgrade_stored_maps(stage.database());
  EXPECT_EQ(manual_edits_in(old), "xxx----- x x");
}

TEST_F(Authors, AreReadFromTheLogsOfAnOldMap) {
  work_together();
  stage.apply(bot, marker(3, 5));
  stage.apply(bot, edit::remove(ObjectId{3}));
  const std::uint64_t by_admin = stage.paint_row(bot, "....g...").revision;
  const std::uint64_t by_author = stage.paint_row(bot, ".....g..").revision;
  stage.apply(admin, revert(by_admin));
  stage.apply(bot, revert(by_author));
  stage.checkpoint();

  stored::Archive old = read_archive(stage.database(), stage.map_id());
  respell_as_old(*old.mutable_states());
  for (const stored::SubjectBytes& state : old.states()) write_state(stage.database(), stage.map_id(), state);
  for (v1::Gesture& gesture : *old.mutable_gestures()) {
    gesture.clear_reverted_by();
    write_gesture(stage.database(), stage.map_id(), gesture);
  }
  ASSERT_EQ(manual_edits_in(stage.map_id()), "xxx----x x x")
      << "until it is upgraded, it errs on the safe side";

  upgrade_stored_maps(stage.database());
  stage.crash();
  EXPECT_EQ(manual_edits_in(stage.map_id()), "x------x x -");
  EXPECT_EQ(code_of(bot, marker(3, 5)), v1::Refusal::ALREADY_EXISTS);
  EXPECT_EQ(code_of(bot, revert(by_admin, true)), v1::Refusal::FORBIDDEN);
  EXPECT_EQ(code_of(bot, revert(by_author, true)), accepted);

  const MapId unpacked = store_archive(stage.database(), "unpacked", old, 1).id;
  EXPECT_EQ(manual_edits_in(unpacked), "x------x x -");
  EXPECT_EQ(find_gesture(stage.database(), unpacked, by_admin).value().reverted_by(), "an admin");
}

TEST_F(Authors, CannotBringBackWhatAnAdminReverted) {
  const std::uint64_t gesture = stage.paint_row(person, "ww......").revision;
  stage.apply(admin, revert(gesture));
  stage.crash();
  const v1::Refusal refusal = stage.apply(person, revert(gesture, true)).refusal.value();
  EXPECT_EQ(refusal.code(), v1::Refusal::FORBIDDEN);
  EXPECT_THAT(refusal.message(), HasSubstr(admin.member.name() + " reverted"));
  EXPECT_EQ(code_of(person, edit::redo()), v1::Refusal::NOTHING_TO_DO);
  EXPECT_EQ(corners(), "........");

  stage.apply(admin, revert(gesture, true));
  stage.apply(person, revert(gesture));
  EXPECT_EQ(code_of(person, revert(gesture, true)), accepted);
  EXPECT_EQ(corners(), "ww......");
}

TEST_F(Authors, AreChargedOnceForWhatTheyAddToTheLogs) {
  person.submit(edit::paint("w", Corner{0, 0}));
  bot.submit(marker(1, 1));
  person.submit(edit::paint("w", Corner{1, 0}));
  while (!stage.unwritten_commit()) stage.step();
  const Commit commit = stage.unwritten_commit().value();
  std::map<MemberId, std::int64_t> in_logs;
  for (const stored::SubjectBytes& log : std::get<stored::Batch>(commit.content).logs()) {
    const Client& author = std::holds_alternative<ObjectId>(entity_of(log.subject())) ? bot : person;
    in_logs[author.member.id()] += std::ssize(log.data());
  }
  EXPECT_EQ(in_logs.size(), 2U);
  EXPECT_EQ(commit.logged_bytes, in_logs);

  stage.settle();
  stage.room().request_checkpoint();
  ASSERT_TRUE(stage.take_commit());
  EXPECT_THAT(stage.unwritten_commit().value().logged_bytes, testing::IsEmpty());
}

TEST_F(Authors, NeverSeeARestoreSucceedThatTheirUndoWouldPassOver) {
  stage.name_version("blank");
  stage.apply(person, R"({"addLayer": {"name": "crowd", "kind": "SCENERY"}})");
  for (int i = 0; i < 100; ++i) person.submit(R"({"place": {"layer": "crowd", "shape": "POINT"}})");
  stage.apply(person, R"({"removeLayer": {"layer": "crowd"}})");
  EXPECT_EQ(code_of(person, R"({"restore": {"version": "blank"}})"), v1::Refusal::NOTHING_TO_DO);
}

TEST_F(Authors, CanUndoALongRestoreThatOthersLeftNothingToDo) {
  stage.name_version("blank");
  for (int id = 1; id <= 100; ++id) bot.submit(marker(id, 1));
  stage.settle();
  person.submit(R"({"restore": {"version": "blank"}})");
  while (!stage.execute_request())
    ASSERT_TRUE(stage.upload(person) || stage.work() || stage.report_commit() || stage.write_commit() ||
                stage.take_commit());
  for (std::uint64_t id = 1; id <= 100; ++id) bot.submit(edit::remove(ObjectId{id}));
  stage.settle();
  ASSERT_FALSE(person.answers.back().refusal);

  EXPECT_THAT(stage.apply(person, edit::undo()).notice, HasSubstr("Nothing visible"));
  stage.checkpoint();
  EXPECT_EQ(gesture_to_redo(stage.database(), stage.map_id(), person.member.id(), {}).value().action(),
            "restore");
}

}  // namespace
}  // namespace cotile
