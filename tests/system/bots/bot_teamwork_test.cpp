#include <gmock/gmock.h>

#include "client/cpp/cotile/sdk/edit.hpp"
#include "tests/support/bot_scene.hpp"

namespace cotile {
namespace {

using testing::StartsWith;

class BotsInATeam : public BotScene {
 protected:
  static constexpr CellRect plot{10, 10, 4, 4};

  [[nodiscard]] Endpoint new_editor() const {
    v1::CreateMember request;
    request.set_name("mapper");
    request.set_role(v1::Member::EDITOR);
    return {server.url(), Api(direct).create_member(request).token()};
  }

  Bot person{new_editor(), map};
};

TEST_F(BotsInATeam, AConditionFailsOnceAndHoldsAfterReadingAgain) {
  Bot bot(direct, map);
  person.apply(edit::paint("sand", plot));
  bot.subscribe(plot);
  const auto pave = [&](const Snapshot& seen) {
    return failure_of(
        [&] { bot.apply(edit::unless_changed(edit::paint("stone", plot), plot, seen.revision)); });
  };
  EXPECT_EQ(pave(bot.snapshot()), "no failure");

  // The second time, the person's stroke changes no corner, so the bot is sent no delta.
  for (const char* terrain : {"grass", "stone"}) {
    const Snapshot stale = bot.snapshot();
    person.apply(edit::paint(terrain, Corner{11, 11}));
    EXPECT_THAT(pave(stale), StartsWith("CHANGED"));
    EXPECT_EQ(terrain_at(bot.snapshot().map, {11, 11}), terrain);
    EXPECT_EQ(pave(bot.snapshot()), "no failure");
  }
}

TEST_F(BotsInATeam, PredictionStopsAtOthersLocks) {
  person.apply(edit::lock(plot));
  Bot bot(relayed, map, {.predict = true});
  bot.subscribe(whole);
  server.kill();

  bot.submit(edit::paint("sand", CellRect{0, 0, 20, 20}));
  bot.submit(edit::place("rock", {11 * 32, 11 * 32}));
  bot.submit(edit::place("rock", {0, 0}));
  EXPECT_EQ(count_corners(bot.predicted(), "sand"), (21 * 21) - (5 * 5));
  EXPECT_EQ(bot.predicted().scenery.objects().size(), 1U);
  bot.close();
}

TEST_F(BotsInATeam, ABotOnAVersionReadsThePastAndCannotEdit) {
  person.apply(edit::paint("sand", plot));
  Api api(direct);
  api.create_version(map, "beach");
  person.apply(edit::paint("grass", plot));

  Bot reader(direct, map, {.version = "beach"});
  reader.subscribe(whole);
  EXPECT_EQ(count_corners(reader.confirmed(), "sand"), 25);
  EXPECT_THAT(failure_of([&] { reader.apply(edit::erase(plot)); }), StartsWith("FORBIDDEN"));
}

TEST_F(BotsInATeam, AnInvitationSaysWhatItOffersWithoutAToken) {
  v1::CreateInvitation request;
  request.set_role(v1::Member::VIEWER);
  request.set_map(std::string(map));
  const std::string code = Api(direct).create_invitation(request).code();

  const v1::Invitation offer = Api({.url = server.url()}).invitation(code);
  EXPECT_EQ(offer.role(), v1::Member::VIEWER);
  EXPECT_EQ(offer.map(), map);
}

}  // namespace
}  // namespace cotile
