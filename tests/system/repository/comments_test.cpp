#include "tests/system/project_fixture.hpp"
#include "tests/system/served.hpp"

namespace cotile {
namespace {

using testing::_;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

// A viewer has started `thread` on the map "game/town".
class Comments : public ProjectTest {
 protected:
  const std::string town = "game/town";
  const std::string reader = new_member("reader", "viewer");
  const std::string thread = run({"comment", "add", town, "--at", "12,20", "Too narrow", reader}).at(0);
};

TEST_F(Comments, AThreadHasRepliesAndIsResolved) {
  EXPECT_EQ(Api(admin).comments(town).unread(), 1);
  run({"comment", "reply", town, thread, "Widened it"});
  EXPECT_EQ(Api(admin).comments(town).unread(), 0);
  EXPECT_THAT(
      run({"comment", "list", town}),
      ElementsAre(_, mentions("12,20", "open", "reader", "Too narrow"), mentions("admin", "Widened it")));

  run({"comment", "resolve", town, thread, reader});
  EXPECT_THAT(run({"comment", "list", town}), Not(testing::Contains(HasSubstr("narrow"))));
  EXPECT_THAT(run({"comment", "list", town, "--all"}), testing::Contains(mentions("resolved", "narrow")));
  EXPECT_THAT(Api(admin).comments("game/cave").threads(), testing::IsEmpty());
}

TEST_F(Comments, TheyAreAnnouncedLive) {
  const raw_client::RawSocket socket(server.port(), "game%2Ftown");
  socket.send(raw_client::hello(server.token()));
  socket.await(v1::ServerMessage::kWelcome);
  run({"comment", "reply", town, thread, "Widened it"});
  EXPECT_TRUE(socket.await(v1::ServerMessage::kCommentsChanged).comments_changed());
}

TEST_F(Comments, BadOnesAreRefusedAndTextStaysText) {
  EXPECT_THAT(refusal({"comment", "reply", town, thread, " "}), HasSubstr("blank"));
  EXPECT_THAT(refusal({"comment", "reply", town, thread, std::string(4'001, 'a')}), HasSubstr("4000"));
  EXPECT_THAT(refusal({"comment", "reply", town, "99", "Hello"}), HasSubstr("no thread 99"));
  EXPECT_THAT(refusal({"comment", "resolve", town, thread, new_member("guest", "viewer")}),
              HasSubstr("viewer"));

  const std::string text = "'); --\x1b[2J\n<b>";
  EXPECT_EQ(Api(admin).reply(town, std::stoull(thread), text).comments(1).text(), text);
  EXPECT_THAT(attempt({"comment", "list", town}).out, Not(HasSubstr("\x1b")));
}

TEST_F(Comments, TheyAreInArchivesAndNotInGameExports) {
  run({"export", town, "-o", path("town.cotile")});
  run({"import", "copy", path("town.cotile")});
  EXPECT_THAT(run({"comment", "list", "copy"}), ElementsAre(_, mentions("12,20", "reader", "Too narrow")));
  EXPECT_THAT(exported_tmx(town), Not(HasSubstr("narrow")));
  run({"pull", "game", path("pulled")});
  EXPECT_THAT(contents_of(path("pulled/town.tmx")),
              testing::AllOf(HasSubstr("<map"), Not(HasSubstr("narrow"))));
}

}  // namespace
}  // namespace cotile
