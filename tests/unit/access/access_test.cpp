#include <fstream>
#include <iterator>

#include <gmock/gmock.h>

#include "cotile/access/rights.hpp"
#include "cotile/access/tokens.hpp"
#include "cotile/proto/refused.hpp"
#include "cotile/store/database.hpp"
#include "support/temp_folder.hpp"

namespace cotile {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Property;

auto is_refused(v1::Refusal::Code code, const std::string& words) {
  return testing::Throws<Refused>(
      AllOf(Property(&Refused::code, code), Property(&Refused::what, HasSubstr(words))));
}

v1::Member member_with(v1::Member::Role role) {
  v1::Member member;
  member.set_name("guest");
  member.set_role(role);
  return member;
}

std::vector<Right> rights_of(v1::Member::Role role) {
  std::vector<Right> rights;
  for (const Right right :
       {Right::read, Right::edit, Right::upload_images, Right::create_maps, Right::rename_maps,
        Right::delete_maps, Right::manage_trash, Right::manage_members, Right::revert_others}) {
    if (may(member_with(role), right)) rights.push_back(right);
  }
  return rights;
}

TEST(Rights, GrowFromViewerToAdmin) {
  using enum Right;
  EXPECT_THAT(rights_of(v1::Member::ROLE_UNSPECIFIED), IsEmpty());
  EXPECT_THAT(rights_of(v1::Member::VIEWER), ElementsAre(read));
  EXPECT_THAT(rights_of(v1::Member::BOT), ElementsAre(read, edit, upload_images, create_maps));
  EXPECT_THAT(rights_of(v1::Member::EDITOR),
              ElementsAre(read, edit, upload_images, create_maps, rename_maps, delete_maps));
  EXPECT_THAT(rights_of(v1::Member::ADMIN),
              ElementsAre(read, edit, upload_images, create_maps, rename_maps, delete_maps, manage_trash,
                          manage_members, revert_others));
}

TEST(Rights, NameTheRolesThatWouldDo) {
  EXPECT_THAT([] { require(member_with(v1::Member::BOT), Right::delete_maps); },
              is_refused(v1::Refusal::FORBIDDEN, "editor or admin"));
}

class Tokens : public testing::Test {
 protected:
  [[nodiscard]] bool on_disk(const std::string& text) const {
    for (const auto& file : std::filesystem::directory_iterator(folder.path())) {
      std::ifstream in(file.path(), std::ios::binary);
      if (std::string(std::istreambuf_iterator<char>(in), {}).find(text) != std::string::npos) return true;
    }
    return false;
  }

  TempFolder folder;
  Database database{folder.path() / "cotile.db", Database::Access::write};
};

TEST_F(Tokens, TellMembersApart) {
  const std::string first = create_member(database, "Zoë O'Hara", v1::Member::EDITOR).token();
  const std::string second = create_member(database, "rivers", v1::Member::BOT).token();
  EXPECT_EQ(authenticate(database, first).name(), "Zoë O'Hara");
  EXPECT_EQ(authenticate(database, second).role(), v1::Member::BOT);
  EXPECT_THAT([&] { authenticate(database, first.substr(1)); },
              is_refused(v1::Refusal::UNAUTHENTICATED, "whole"));
  EXPECT_THAT([&] { authenticate(database, ""); }, is_refused(v1::Refusal::UNAUTHENTICATED, "none was sent"));
}

TEST_F(Tokens, AreNeverOnDisk) {
  set_up_admin(database, "configured-secret");
  const std::string token = create_member(database, "cartographer", v1::Member::EDITOR).token();
  ASSERT_TRUE(on_disk("cartographer"));
  EXPECT_FALSE(on_disk(token));
  EXPECT_FALSE(on_disk("configured-secret"));
}

TEST_F(Tokens, StayWithTheFirstMemberOfAName) {
  const std::string token = create_member(database, "artist", v1::Member::VIEWER).token();
  EXPECT_THAT([&] { create_member(database, "artist", v1::Member::ADMIN); },
              is_refused(v1::Refusal::ALREADY_EXISTS, "artist"));
  EXPECT_EQ(authenticate(database, token).role(), v1::Member::VIEWER);
}

TEST_F(Tokens, AreMadeForTheAdminOnlyAtTheFirstStart) {
  const AdminSetup first = set_up_admin(database, "");
  const AdminSetup second = set_up_admin(database, "");
  EXPECT_TRUE(first.first_start);
  EXPECT_FALSE(second.first_start);
  EXPECT_FALSE(second.made_token);
  EXPECT_EQ(authenticate(database, first.made_token.value()).role(), v1::Member::ADMIN);
}

TEST_F(Tokens, FromTheConfigurationReplaceTheAdminsLastOne) {
  EXPECT_FALSE(set_up_admin(database, "old").made_token);
  const std::uint32_t admin = authenticate(database, "old").id();
  set_up_admin(database, "new");
  set_up_admin(database, "new");
  EXPECT_EQ(authenticate(database, "new").id(), admin);
  EXPECT_THROW(authenticate(database, "old"), Refused);
}

TEST_F(Tokens, FromTheConfigurationReinstateARevokedAdminOnlyIfTheyAreNew) {
  set_up_admin(database, "leaked");
  create_member(database, "deputy", v1::Member::ADMIN);
  const MemberId admin = revoke_member(database, authenticate(database, "leaked").id()).id();
  EXPECT_FALSE(set_up_admin(database, "").made_token);
  EXPECT_TRUE(set_up_admin(database, "leaked").stays_revoked);
  EXPECT_THAT([&] { authenticate(database, "leaked"); }, is_refused(v1::Refusal::UNAUTHENTICATED, "revoked"));

  EXPECT_FALSE(set_up_admin(database, "new").stays_revoked);
  EXPECT_EQ(authenticate(database, "new").id(), admin);
  EXPECT_THROW(authenticate(database, "leaked"), Refused);
}

TEST_F(Tokens, FromTheConfigurationMustBeSendableAndTheAdminsOwn) {
  const std::string viewers = create_member(database, "guest", v1::Member::VIEWER).token();
  EXPECT_THAT([&] { set_up_admin(database, viewers); }, is_refused(v1::Refusal::ALREADY_EXISTS, "guest"));
  EXPECT_THAT([&] { set_up_admin(database, "secret\r"); }, is_refused(v1::Refusal::INVALID, "line break"));
}

}  // namespace
}  // namespace cotile
