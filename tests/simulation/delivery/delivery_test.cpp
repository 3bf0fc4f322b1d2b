#include <algorithm>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "common/map/grid/delta.hpp"
#include "server/store/maps/map_store.hpp"
#include "tests/simulation/stage.hpp"

namespace cotile {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Delivery : public testing::Test {
 protected:
  static TerrainId seen_by(const Client& client, Corner corner) {
    return client.map().tiles.at(ground).at(corner);
  }

  Stage stage{{0, 0, 2'000, 2'000}};
  Client& painter = stage.enter();
};

TEST_F(Delivery, NobodyHearsOfAnEditBeforeItIsOnDisk) {
  painter.heard.clear();
  painter.submit(edit::paint("w", Cell{5, 5}));
  ASSERT_TRUE(stage.upload(painter) && stage.work() && stage.take_commit());
  EXPECT_THAT(painter.arriving, IsEmpty());

  // A newcomer, all the way to its chunks and checksums.
  Client late(painter.member);
  late.session.subscribe(everywhere);
  stage.link(late);
  while (stage.upload(late) || stage.execute_request() || stage.deliver_reply() || stage.work() ||
         Stage::download(late)) {
  }
  ASSERT_EQ(late.session.progress().subscriptions, 1U);
  EXPECT_EQ(seen_by(late, {5, 5}), no_terrain);

  ASSERT_TRUE(stage.write_commit() && stage.report_commit() && Stage::download(late));
  EXPECT_EQ(seen_by(late, {5, 5}), TerrainId{1});
  stage.cut(late);
}

TEST_F(Delivery, AnEditWrittenButNotAcknowledgedIsNotDoubled) {
  painter.submit(R"({"place": {"sprite": "tree"}})");
  painter.submit(R"({"paint": {"terrain": "lava", "cell": {}}})");
  ASSERT_TRUE(stage.upload(painter) && stage.work() && stage.take_commit() && stage.write_commit());
  stage.crash();
  stage.settle();

  ASSERT_EQ(painter.answers.size(), 2U);
  ASSERT_EQ(painter.map().scenery.objects().size(), 1U);
  EXPECT_NE(painter.map().scenery.find(painter.answers[0].object), nullptr);
  EXPECT_THAT(painter.answers[1].refusal.value().message(), HasSubstr("lava"));
}

TEST_F(Delivery, AnEditResentWhileItsCommitIsUnderWayIsNotDoubled) {
  painter.submit(R"({"place": {"sprite": "tree"}})");
  ASSERT_TRUE(stage.upload(painter) && stage.work() && stage.take_commit());
  stage.cut(painter);
  stage.link(painter);
  stage.settle();

  EXPECT_EQ(painter.answers.size(), 1U);
  EXPECT_EQ(painter.map().scenery.objects().size(), 1U);
}

TEST_F(Delivery, ARefusalWaitsOnDiskForAClientThatStaysAway) {
  painter.submit(R"({"paint": {"terrain": "lava", "cell": {}}})");
  ASSERT_TRUE(stage.upload(painter) && stage.work());
  stage.cut(painter);
  stage.settle();
  stage.checkpoint();
  stage.link(painter);
  stage.settle();

  ASSERT_EQ(painter.answers.size(), 1U);
  EXPECT_EQ(painter.answers[0].refusal.value().code(), v1::Refusal::NOT_FOUND);
}

TEST_F(Delivery, AGapInTheNumbersEndsTheConnectionAndChangesNothing) {
  v1::ClientMessage message;
  message.mutable_edits()->set_first(3);
  *message.mutable_edits()->add_edits() = edit::paint("w", Cell{});
  stage.room().receive(painter, InboundMessage(message));
  stage.settle();

  EXPECT_THAT(painter.dismissal.value().message(), HasSubstr("3 came where 1"));
  EXPECT_EQ(seen_by(stage.enter(), {0, 0}), no_terrain);
}

TEST_F(Delivery, AViewersEditIsRefused) {
  Client& viewer = stage.enter(v1::Member::VIEWER);
  EXPECT_EQ(stage.apply(viewer, edit::paint("w", Cell{})).refusal.value().code(), v1::Refusal::FORBIDDEN);
  EXPECT_EQ(seen_by(painter, {0, 0}), no_terrain);
}

TEST_F(Delivery, OnlyChangedCellsGoOnlyToThoseWhoLook) {
  Client& near = stage.enter(v1::Member::VIEWER, {0, 0, 10, 10});
  Client& far = stage.enter(v1::Member::VIEWER, {500, 500, 10, 10});
  stage.apply(painter, edit::paint("w", Cell{5, 5}));
  near.heard.clear();
  far.heard.clear();

  stage.apply(painter, edit::paint("w", Cell{5, 5}));
  EXPECT_THAT(near.heard, IsEmpty());

  stage.apply(painter, edit::paint("w", Cell{6, 5}));
  ASSERT_EQ(near.heard.size(), 1U);
  std::vector<CellRect> changed;
  for_each_delta(near.heard[0].update().deltas(),
                 [&](const Delta& delta) { changed.push_back(delta.cells); });
  EXPECT_THAT(changed, ElementsAre(CellRect{6, 4, 2, 3}));
  EXPECT_THAT(far.heard, IsEmpty());
}

TEST_F(Delivery, ViewersOfOneAreaShareOneFrame) {
  Client& one = stage.enter(v1::Member::VIEWER, {0, 0, 10, 10});
  Client& other = stage.enter(v1::Member::VIEWER, {3, 3, 20, 20});
  painter.submit(edit::paint("w", Cell{5, 5}));
  ASSERT_TRUE(stage.upload(painter) && stage.work() && stage.take_commit() && stage.write_commit());
  stage.report_commit();

  ASSERT_EQ(one.arriving.size(), 1U);
  EXPECT_EQ(one.arriving, other.arriving);
}

TEST_F(Delivery, AStalledReaderIsSentNothingAndThenFreshChunks) {
  Client& slow = stage.enter(v1::Member::VIEWER);
  stage.apply(painter, R"({"place": {"id": 1, "sprite": "tree", "x": 10, "y": 10}})");
  slow.stalled = true;
  slow.heard.clear();
  for (int x = 0; x < 300; ++x) stage.apply(painter, edit::paint("s", Cell{x, 5}));
  stage.apply(painter, edit::move(ObjectId{1}, {9'000, 9'000}));
  stage.apply(painter, R"({"addLayer": {"name": "roofs"}})");
  EXPECT_THAT(slow.heard, IsEmpty());

  stage.unstall(slow);
  stage.settle();
  EXPECT_EQ(slow.heard.size(), 1U);
  EXPECT_EQ(slow.map().outline, painter.map().outline);
  EXPECT_EQ(row_of(slow.map(), 5), row_of(painter.map(), 5));
  EXPECT_EQ(slow.map().scenery.find(ObjectId{1})->x, 9'000);
}

TEST_F(Delivery, AnObjectReachesThoseWhoSeeOnlyItsFarEdgeAndLeavesWithIt) {
  Client& viewer = stage.enter(v1::Member::VIEWER, {64, 64, 5, 5});
  stage.apply(painter, R"({"place": {"id": 1, "sprite": "tree", "x": 473, "y": 473}})");
  EXPECT_EQ(viewer.map().scenery.objects().size(), 1U);
  EXPECT_EQ(stage.enter(v1::Member::VIEWER, {64, 64, 5, 5}).map().scenery.objects().size(), 1U);

  stage.apply(painter, edit::move(ObjectId{1}, {472, 473}));
  EXPECT_THAT(viewer.map().scenery.objects(), IsEmpty());
}

TEST_F(Delivery, AStalledReaderThatPansLosesARemovedObjectThatReachedIntoItsNewArea) {
  stage.apply(painter, R"({"place": {"id": 1, "sprite": "tree", "x": 500, "y": 10}})");
  Client& slow = stage.enter(v1::Member::VIEWER, {0, 0, 5, 5});
  ASSERT_EQ(slow.map().scenery.objects().size(), 1U);
  slow.stalled = true;
  stage.apply(painter, R"({"removeObject": {"id": 1}})");
  slow.session.subscribe({70, 0, 5, 5});
  stage.settle();

  stage.unstall(slow);
  stage.settle();
  EXPECT_THAT(slow.map().scenery.objects(), IsEmpty());
}

TEST_F(Delivery, AReaderThatComesBackFromPastTheEdgeLosesAnObjectThatWasRemovedMeanwhile) {
  stage.apply(painter, R"({"place": {"id": 1, "sprite": "tree", "x": -20, "y": 10}})");
  Client& viewer = stage.enter(v1::Member::VIEWER, {0, 0, 5, 5});
  ASSERT_EQ(viewer.map().scenery.objects().size(), 1U);
  viewer.session.subscribe({-10, 0, 5, 5});
  stage.settle();
  stage.apply(painter, R"({"removeObject": {"id": 1}})");
  EXPECT_THAT(viewer.map().scenery.objects(), IsEmpty());

  viewer.session.subscribe({0, 0, 5, 5});
  stage.settle();
  EXPECT_THAT(viewer.map().scenery.objects(), IsEmpty());
}

TEST_F(Delivery, ABigJoinGoesInSlicesAndSkipsWhatIsEmpty) {
  stage.apply(painter, edit::paint("g", CellRect{1, 1, 1'998, 1'000}));
  const Client& late = stage.enter(v1::Member::VIEWER);

  int chunks = 0;
  for (const v1::ServerMessage& message : late.heard) {
    EXPECT_LE(message.update().chunks_size(), 256);
    chunks += message.update().chunks_size();
  }
  EXPECT_EQ(chunks, 32 * 16);
  EXPECT_EQ(row_of(late.map(), 1'001), row_of(painter.map(), 1'001));
}

TEST_F(Delivery, ChecksumsFindALostDeltaAndTheReplicaRepairsItself) {
  Client& viewer = stage.enter(v1::Member::VIEWER);
  stage.apply(painter, edit::paint("g", CellRect{0, 0, 1'999, 1'999}));
  painter.submit(edit::paint("w", Cell{70, 5}));
  ASSERT_TRUE(stage.upload(painter) && stage.work() && stage.take_commit() && stage.write_commit());
  stage.report_commit();
  viewer.arriving.clear();

  viewer.session.verify();
  stage.settle();
  EXPECT_THAT(viewer.session.take_repaired(), ElementsAre(ChunkPosition{1, 0}));
  EXPECT_EQ(seen_by(viewer, {70, 5}), TerrainId{1});
}

TEST_F(Delivery, ChecksumsAgreeAfterTheMapShrinks) {
  stage.apply(painter, edit::paint("w", Cell{700, 5}));
  stage.apply(painter, R"({"resize": {"bounds": {"width": 10, "height": 10}}})");
  painter.session.verify();
  stage.settle();

  EXPECT_EQ(painter.session.progress().verifications, 1U);
  EXPECT_THAT(painter.session.take_repaired(), IsEmpty());
}

TEST_F(Delivery, APersonsEditOvertakesABotsFlood) {
  Client& bot = stage.enter(v1::Member::BOT, {});
  for (int stroke = 0; stroke < 60'000; ++stroke) bot.submit(edit::paint("g", Cell{stroke % 500, 50}));
  while (stage.upload(bot)) {
  }
  EXPECT_FALSE(stage.room().accepts_input(bot));
  painter.submit(edit::paint("w", Cell{5, 5}));
  ASSERT_TRUE(stage.upload(painter) && stage.work() && stage.take_commit() && stage.write_commit());
  stage.report_commit();

  ASSERT_FALSE(painter.arriving.empty());
  EXPECT_EQ(painter.arriving.back()->message().ack().through(), 1U);
  EXPECT_LT(bot.arriving.back()->message().ack().through(), 3'000U);
}

TEST_F(Delivery, AStrokeOvertakesAFlood) {
  Client& bot = stage.enter(v1::Member::BOT);
  stage.apply(painter, edit::paint("s", Cell{1, 1}));
  for (int stroke = 0; stroke < 3'000; ++stroke) bot.submit(edit::paint("g", Cell{stroke % 500, 9}));
  while (bot.answers.empty()) stage.step();

  painter.submit(edit::paint("s", Cell{2, 2}));
  while (painter.session.outbox().size() > 0) stage.step();
  EXPECT_LT(bot.answers.size(), 1'000);
  stage.settle();
  EXPECT_EQ(bot.answers.size(), 3'000);
}

TEST_F(Delivery, ABlockMayHaveAsManyCornersAsTheLimitAndBandsAnyNumber) {
  const auto sand = [](Corner) { return "s"; };
  EXPECT_EQ(stage.apply(painter, edit::block({0, 0, 512, 256}, sand)).refusal, std::nullopt);
  const CornerRect larger{0, 0, 512, 257};
  EXPECT_EQ(stage.apply(painter, edit::block(larger, sand)).refusal.value().code(), v1::Refusal::TOO_LARGE);

  for (const v1::Edit& band : edit::blocks(larger, [](Corner) { return "g"; })) stage.apply(painter, band);
  EXPECT_EQ(row_of(stage.enter().map(), 256), std::string(512, 'g') + std::string(1'489, '.'));
}

TEST_F(Delivery, TheJournalStaysShortHoweverManyStrokesThereAre) {
  for (int stroke = 0; stroke < 10'000; ++stroke)
    painter.submit(edit::paint("g", Cell{stroke % 500, stroke / 500}));
  stage.settle();

  int journalled = 0;
  const StoredMap stored = read_map(stage.database(), stage.map_id()).value();
  for (const stored::Batch& batch : stored.journal) journalled += batch.gestures_size();
  EXPECT_LT(journalled, 512);
  stage.crash();
  EXPECT_EQ(row_of(stage.enter().map(), 20), std::string(501, 'g') + std::string(1'500, '.'));
}

}  // namespace
}  // namespace cotile
