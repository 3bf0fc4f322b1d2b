#include "server/store/maps/map_store.hpp"

#include <map>

#include <gmock/gmock.h>

#include "common/wire/refused.hpp"
#include "server/store/database.hpp"
#include "server/store/maps/catalog.hpp"
#include "server/store/maps/gestures.hpp"
#include "server/store/maps/images.hpp"
#include "server/store/maps/ledger_rows.hpp"
#include "tests/support/test_store.hpp"

namespace cotile {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pair;
using testing::Property;
using testing::ThrowsMessage;

constexpr MemberId painter = 1;
constexpr MemberId teammate = 2;

void fill(stored::SubjectBytes* entry, const std::string& entity, const std::string& data) {
  entry->set_subject(entity);
  entry->set_data(data);
}

stored::Batch batch_of(const std::string& data) {
  stored::Batch batch;
  fill(batch.add_logs(), "chunk", data);
  return batch;
}

v1::Gesture live(GestureId id, MemberId author, const std::string& run = "") {
  v1::Gesture gesture;
  gesture.set_id(id);
  gesture.set_author(author);
  gesture.set_run(run);
  return gesture;
}

v1::Gesture left_out(v1::Gesture gesture, Revision at, v1::Gesture::State state = v1::Gesture::UNDONE) {
  gesture.set_state(state);
  gesture.set_state_revision(at);
  return gesture;
}

class Store : public testing::Test {
 protected:
  MapId create(std::string_view name) {
    return create_map(writer, name, {.modified_ms = 1'000, .content = stored::Checkpoint()}).id;
  }

  void commit(decltype(Commit::content) content) {
    ASSERT_TRUE(write_commit(writer, {.map = map, .fence = fence, .content = std::move(content)}));
  }

  void file_gestures(const std::vector<v1::Gesture>& gestures) {
    stored::Checkpoint checkpoint;
    checkpoint.mutable_gestures()->Add(gestures.begin(), gestures.end());
    Transaction transaction(writer);
    commit(checkpoint);
    transaction.commit();
  }

  StoredMap reopen() {
    fence = raise_fence(writer, map).value();
    return read_map(writer, map).value();
  }

  std::vector<std::string> journal() {
    std::vector<std::string> rows;
    for (const stored::Batch& batch : reopen().journal) rows.push_back(batch.logs(0).data());
    return rows;
  }

  std::vector<std::string> log_of(std::string_view entity) {
    std::vector<std::string> blocks;
    read_log(reader, map, entity, [&](std::string_view block) { blocks.emplace_back(block); });
    return blocks;
  }

  // 0 for none.
  GestureId to_undo(MemberId member) {
    return gesture_to_undo(reader, map, member, {}).value_or(v1::Gesture()).id();
  }
  GestureId to_redo(MemberId member) {
    return gesture_to_redo(reader, map, member, {}).value_or(v1::Gesture()).id();
  }

  TestStore store;
  Database writer{store.address(), Database::Access::write};
  Database reader{store.address(), Database::Access::read};
  MapId map = create("world");
  std::int64_t fence = raise_fence(writer, map).value();
};

using StoreOnSqlite = Store;

TEST_F(Store, GivesTheJournalBackInOrderEvenAtOneRevision) {
  for (const char* data : {"c", "a", "b"}) commit(batch_of(data));
  EXPECT_THAT(journal(), ElementsAre("c", "a", "b"));
}

TEST_F(Store, FencesOffAnEarlierRoom) {
  const std::int64_t earlier = fence;
  reopen();
  EXPECT_FALSE(
      write_commit(writer, {.map = map, .fence = earlier, .revision = 9, .content = batch_of("late")}));
  commit(batch_of("current"));
  EXPECT_THAT(journal(), ElementsAre("current"));
}

TEST_F(Store, ReplacesTheJournalWithWhatACheckpointCarries) {
  commit(batch_of("old"));
  stored::Checkpoint checkpoint;
  *checkpoint.mutable_carried() = batch_of("carried");
  commit(checkpoint);
  commit(batch_of("new"));
  EXPECT_THAT(journal(), ElementsAre("carried", "new"));

  commit(stored::Checkpoint());
  EXPECT_THAT(journal(), IsEmpty());
}

TEST_F(Store, KeepsEachSubjectsNewestStateAndWholeLog) {
  const std::string binary("\0\xFF", 2);
  stored::Checkpoint first;
  for (const std::string entity : {"kept", "dropped"}) fill(first.add_states(), entity, "old");
  fill(first.add_states(), binary, "old");
  fill(first.add_logs(), binary, "z");
  fill(first.add_logs(), "kept", "other");
  commit(first);
  stored::Checkpoint second;
  fill(second.add_states(), "dropped", "");
  fill(second.add_states(), binary, binary);
  fill(second.add_logs(), binary, "a");
  commit(second);

  std::map<std::string, std::string> states;
  for (const stored::SubjectBytes& state : reopen().states) states[state.subject()] = state.data();
  EXPECT_THAT(states, ElementsAre(Pair(binary, binary), Pair("kept", "old")));
  EXPECT_THAT(log_of(binary), ElementsAre("z", "a"));
}

TEST_F(Store, JoinsAGesturesReachAcrossCheckpoints) {
  for (const char* entity : {"a", "b"}) {
    stored::Checkpoint checkpoint;
    stored::Checkpoint::Reach& reach = *checkpoint.add_reaches();
    reach.set_gesture(7);
    reach.add_subjects(entity);
    reach.add_subjects("shared");
    commit(checkpoint);
  }
  EXPECT_THAT(read_reach(reader, map, 7), ElementsAre("a", "b", "shared"));
  EXPECT_THAT(read_reach(reader, map, 8), IsEmpty());
}

TEST_F(Store, KeepsTheNewestLedgerOfEachMembersClient) {
  for (const std::uint64_t through : {3, 5}) {
    stored::Checkpoint checkpoint;
    stored::Ledger& ledger = *checkpoint.add_ledgers();
    ledger.set_member(painter);
    ledger.set_client("laptop");
    ledger.set_through(through);
    commit(checkpoint);
  }
  EXPECT_EQ(read_ledger(reader, map, painter, "laptop").value().through(), 5);
  EXPECT_FALSE(read_ledger(reader, map, teammate, "laptop"));
  EXPECT_FALSE(read_ledger(reader, create("other"), painter, "laptop"));
}

TEST_F(Store, UndoesNewestFirstAndRedoesInReverse) {
  file_gestures({live(1, painter), live(2, painter), live(3, painter), live(4, teammate)});
  EXPECT_EQ(to_undo(painter), 3);
  EXPECT_EQ(to_redo(painter), 0);

  file_gestures({left_out(live(3, painter), 5), left_out(live(2, painter), 6)});
  EXPECT_EQ(to_undo(painter), 1);
  EXPECT_EQ(to_redo(painter), 2);
  EXPECT_EQ(to_redo(teammate), 0);
}

TEST_F(Store, ClearsRedoOnlyForTheAuthorOfANewGesture) {
  file_gestures({left_out(live(1, painter), 2), live(3, teammate)});
  EXPECT_EQ(to_redo(painter), 1);

  file_gestures({live(4, painter)});
  EXPECT_EQ(to_redo(painter), 0);

  file_gestures({left_out(live(4, painter), 5, v1::Gesture::REVERTED)});
  EXPECT_EQ(to_redo(painter), 0) << "a reverted gesture is not redone, and still ends the redo before it";
}

TEST_F(Store, FindsARunsGesturesInAnyState) {
  file_gestures({live(4, teammate, "rivers"), left_out(live(1, painter, "rivers"), 5),
                 live(2, painter, "roads"), live(3, painter)});
  EXPECT_THAT(gestures_of_run(reader, map, "rivers"),
              ElementsAre(Property(&v1::Gesture::id, 1), Property(&v1::Gesture::id, 4)));
  EXPECT_THAT(gestures_of_run(reader, map, ""), IsEmpty());
}

TEST_F(StoreOnSqlite, AnswersEveryQueryWithoutWalkingALongHistory) {
  constexpr GestureId count = 3'000;
  stored::Checkpoint history;
  for (GestureId id = 1; id <= count; ++id) {
    // The painter's live gestures lie under as many that were undone long ago. The teammate has undone none.
    const v1::Gesture gesture = live(id, id % 2 == 0 ? painter : teammate, std::to_string(id));
    const bool undone = gesture.author() == painter && id > count / 2;
    *history.add_gestures() = undone ? left_out(gesture, id + 1) : gesture;
    fill(history.add_logs(), std::to_string(id), "data");
    history.add_reaches()->set_gesture(id);
    history.add_ledgers()->set_client(std::to_string(id));
  }
  Transaction transaction(writer);
  commit(history);
  transaction.commit();

  EXPECT_EQ(to_undo(painter), count / 2);
  EXPECT_EQ(to_redo(painter), count);
  EXPECT_EQ(to_redo(teammate), 0);
  EXPECT_EQ(gestures_of_run(reader, map, "1500").size(), 1);
  EXPECT_EQ(log_of("1500").size(), 1);
  EXPECT_THAT(read_reach(reader, map, 1'500), IsEmpty());
  EXPECT_TRUE(read_ledger(reader, map, 0, "1500"));

  Rows costliest = reader.query("SELECT nstep, sql FROM sqlite_stmt ORDER BY nstep DESC");
  ASSERT_TRUE(costliest.next());
  EXPECT_LT(costliest.integer(0), 300) << "steps of the engine for " << costliest.bytes(1);
}

TEST_F(Store, ReportsADamagedRecord) {
  commit(batch_of("a"));
  writer.run("UPDATE journal SET record = ?", Blob{"\xFF"});
  EXPECT_THAT([&] { reopen(); }, ThrowsMessage<std::runtime_error>(HasSubstr("damaged")));
}

TEST_F(Store, ListsAMapAsItsLastEditLeftIt) {
  Commit edit{
      .map = map, .fence = fence, .revision = 4, .modified_ms = 1'700'000'000'000, .shape = MapShape()};
  edit.shape->bounds.set_x(-3);
  edit.shape->tile.set_height(16);
  ASSERT_TRUE(write_commit(writer, edit));
  ASSERT_TRUE(write_commit(writer, {.map = map, .fence = fence, .revision = 4}));

  const MapEntry entry = list_maps(reader).at(0);
  EXPECT_EQ(entry.revision, 4);
  EXPECT_EQ(entry.modified_ms, 1'700'000'000'000);
  EXPECT_EQ(entry.shape.bounds.x(), -3);
  EXPECT_EQ(entry.shape.tile.height(), 16);
}

TEST_F(Store, FreesADeletedMapsNameAndStopsItsRoom) {
  commit(batch_of("old"));
  const std::string old_epoch = reopen().epoch;
  EXPECT_THROW(create("world"), Refused);

  delete_map(writer, map, 2'000);
  EXPECT_FALSE(write_commit(writer, {.map = map, .fence = fence}));
  EXPECT_FALSE(raise_fence(writer, map));
  EXPECT_THAT(list_maps(reader), IsEmpty());

  map = create("world");
  EXPECT_THAT(journal(), IsEmpty());
  EXPECT_NE(reopen().epoch, old_epoch);
}

TEST_F(StoreOnSqlite, CreatesNoMapWhoseContentsCannotBeWritten) {
  stored::Checkpoint contents;
  fill(contents.add_states(), "chunk", std::string(1'000'000, 'x'));
  writer.run("PRAGMA max_page_count = 100");
  EXPECT_THROW(create_map(writer, "large", {.content = contents}), std::runtime_error);
  EXPECT_FALSE(find_map(reader, "large"));
}

TEST_F(Store, MatchesAndSortsNamesByTheirBytes) {
  for (const char* name : {"b", "B", "_", "a"}) create(name);
  std::vector<std::string> names;
  for (const MapEntry& entry : list_maps(reader)) names.push_back(entry.name);
  EXPECT_THAT(names, ElementsAre("B", "_", "a", "b", "world"));
  EXPECT_FALSE(find_map(reader, std::string_view("a\0\xFF", 3)));
}

TEST_F(Store, KeepsAnImageOnceUnderItsHash) {
  const ImageId id = add_image(writer, "abc", {3, 2});
  EXPECT_EQ(id, "bddd813c634239723171ef3fee98579b94964e3bb1cb3e427262c8c068d52319");
  EXPECT_EQ(add_image(writer, "abc", {3, 2}), id);
  EXPECT_EQ(read_image(reader, id), "abc");
  EXPECT_EQ(read_image_size(reader, id), (PixelSize{3, 2}));
  EXPECT_FALSE(read_image(reader, image_id_of("other")));
}

TEST_F(Store, MendsADamagedImageWhenItIsAddedAgain) {
  const ImageId id = add_image(writer, "abc", {3, 2});
  writer.run("UPDATE images SET png = ?", Blob{"abd"});
  add_image(writer, "abc", {3, 2});
  EXPECT_EQ(read_image(reader, id), "abc");
}

}  // namespace
}  // namespace cotile
