// Clients of a map that another node owns, and changes made through another node.

#include "tests/support/relay.hpp"

#include <random>

#include <fmt/core.h>

#include "client/cpp/cotile/sdk/bot.hpp"
#include "client/cpp/cotile/sdk/edit.hpp"
#include "server/net/websocket/node_link.hpp"
#include "tests/cluster/cluster.hpp"
#include "tests/system/served.hpp"

namespace cotile {
namespace {

using raw_client::goodbye_of;
using raw_client::hello;
using raw_client::numbered;
using raw_client::paint_one_cell;
using raw_client::RawSocket;

class Relaying : public Cluster {
 protected:
  v1::NewMember create_member(const std::string& name, v1::Member::Role role) {
    v1::CreateMember request;
    request.set_name(name);
    request.set_role(role);
    return api.create_member(request);
  }

  const ServerProcess& owner = start_node();
  const ServerProcess& other = start_node();
  std::unique_ptr<RawSocket> resident = join(owner, "island", "resident");
  Api api{admin_at(other)};
};

TEST_F(Relaying, CarriesWhatAClientSendsRightBehindItsHelloAndWithItsOwnRights) {
  for (const auto role : {v1::Member::VIEWER, v1::Member::EDITOR}) {
    const RawSocket socket(other.port(), "island");
    socket.send(hello(create_member(v1::Member::Role_Name(role), role).token()));
    socket.send(numbered(1, paint_one_cell));
    EXPECT_EQ(socket.await(v1::ServerMessage::kWelcome).welcome().member().role(), role);
    const v1::Ack ack = socket.await(v1::ServerMessage::kAck).ack();
    EXPECT_EQ(ack.revision(), role == v1::Member::EDITOR ? 1 : 0);
    EXPECT_EQ(ack.outcomes_size(), role == v1::Member::EDITOR ? 0 : 1);
  }
  EXPECT_EQ(metric_of(owner, "cotile_edits_refused_total"), 1);
  EXPECT_EQ(metric_of(other, "cotile_open_maps"), 0);
  EXPECT_TRUE(eventually([&] { return metric_of(other, "cotile_sockets") == 0; }));
}

TEST_F(Relaying, CarriesABrowsersSessionUntilItSignsOutThroughAnyNode) {
  const std::string page = fmt::format("Origin: {}\r\n", other.url());
  const auto post = [&](std::string_view route, const std::string& cookie, const std::string& body) {
    const raw_client::RawLink link(other.port());
    link.write(
        fmt::format("POST /api/v1/{} HTTP/1.1\r\nHost: 127.0.0.1:{}\r\n{}{}Content-Length: {}\r\n\r\n{}",
                    route, other.port(), page, cookie, body.size(), body));
    return read_response(link).header;
  };
  const std::string answer =
      post("sign-in", "", fmt::format(R"({{"token": "{}", "cookie": true}})", other.token()));
  const std::size_t start = answer.find("Cookie: ");
  const std::string cookie = answer.substr(start, answer.find(';', start) - start) + "\r\n";
  const auto knock = [&](const std::string& headers) {
    auto socket = std::make_unique<RawSocket>(other.port(), "island", headers);
    socket->send(hello("", "tab"));
    return socket;
  };

  EXPECT_EQ(goodbye_of(*knock(cookie)).code(), v1::Refusal::UNAUTHENTICATED) << "no page has named itself";
  const auto tab = knock(page + cookie);
  EXPECT_EQ(tab->await(v1::ServerMessage::kWelcome).welcome().member().name(), "admin");
  post("sign-out", cookie, "");
  EXPECT_EQ(goodbye_of(*tab).code(), v1::Refusal::UNAVAILABLE);
  EXPECT_THAT(goodbye_of(*knock(page + cookie)).message(), testing::HasSubstr("signed out"));
}

TEST_F(Relaying, CarriesLargeMessagesBothWays) {
  create_map(other, "noise");
  const auto first_comer = join(owner, "noise");
  std::minstd_rand dice(1);
  Bot painter(admin_at(other), "noise");
  painter.apply(
      edit::block(corners_of(whole_map), [&](Corner) { return dice() % 2 == 0 ? "sand" : "grass"; }));
  Bot reader(admin_at(other), "noise");
  reader.subscribe(whole_map);
  EXPECT_THAT(reader.verify(), testing::IsEmpty());
  EXPECT_EQ(reader.snapshot().revision, 1);
}

TEST_F(Relaying, RevokingThroughOneNodeDismissesTheMemberFromAll) {
  const v1::NewMember member = create_member("Ada", v1::Member::EDITOR);
  const auto direct = join(owner, "island", "direct", member.token());
  const auto relayed = join(other, "island", "relayed", member.token());
  api.revoke_member(member.member().id());
  EXPECT_EQ(goodbye_of(*direct).code(), v1::Refusal::UNAUTHENTICATED);
  EXPECT_EQ(goodbye_of(*relayed).code(), v1::Refusal::UNAUTHENTICATED);

  const RawSocket again(owner.port(), "island");
  again.send(hello(member.token()));
  EXPECT_THAT(goodbye_of(again).message(), testing::HasSubstr("revoked"));
}

TEST_F(Relaying, RenamingAndDeletingThroughOneNodeReachTheOwnersClients) {
  api.create_version("island", "draft");
  Bot reader(admin_at(other), "island", {.version = "draft"});
  api.delete_version("island", "draft");
  EXPECT_THAT([&] { reader.wait(); },
              testing::ThrowsMessage<Refused>(testing::HasSubstr("has been deleted")));

  api.rename_map("island", "atoll");
  EXPECT_EQ(resident->await(v1::ServerMessage::kRenamed).renamed(), "atoll");
  api.delete_map("atoll");
  EXPECT_EQ(goodbye_of(*resident).code(), v1::Refusal::NOT_FOUND);
}

TEST_F(Relaying, IsRefusedToACallerWithoutTheNodesKey) {
  const raw_client::RawLink link(owner.port());
  link.write(raw_client::upgrade_request(owner.port(), "island", fmt::format("Cotile-Node: {:064}\r\n", 0)));
  EXPECT_EQ(read_response(link).status, 403);
}

TEST_F(Cluster, TheLinkBetweenNodesShowsNoTokenAndNoMap) {
  const std::uint16_t port = free_port();
  Relay wire(port, {.eavesdrops = true});
  const ServerProcess owner(
      {"--database", postgres.url(), "--advertise", fmt::format("127.0.0.1:{}", wire.port())},
      built_program("cotile-server"), port);
  const auto resident = join(owner, "island");
  const auto relayed = join(start_node(), "island", "relayed");  // Its frames have a mask of zeros.
  relayed->send(numbered(1, paint_one_cell));
  EXPECT_EQ(relayed->await(v1::ServerMessage::kAck).ack().revision(), 1);

  EXPECT_THAT(wire.overheard(), testing::HasSubstr("GET /api/v1/maps/island/socket"));
  for (const std::string& text : {owner.token(), std::string("grass")})
    EXPECT_THAT(wire.overheard(), testing::Not(testing::HasSubstr(text)));
}

TEST(LinkCipher, CarriesAnySizeInAnyPiecesAndRefusesWhatIsAlteredRepeatedOrReflected) {
  using Side = net::LinkCipher::Side;
  const auto end = [](Side side, std::string_view answer = "answer") {
    return net::LinkCipher(side, "the key of the node", answer);
  };
  const std::string text = std::string(200'000, 'a') + "z";
  const std::string sent = end(Side::caller).encrypt(text);
  std::string plain;
  net::LinkCipher owner = end(Side::owner);
  for (std::size_t start = 0; start < sent.size(); start += 7)
    ASSERT_TRUE(owner.decrypt(sent.substr(start, 7), plain));
  EXPECT_TRUE(plain == text);

  EXPECT_FALSE(owner.decrypt(sent, plain));
  EXPECT_FALSE(end(Side::caller).decrypt(sent, plain));
  EXPECT_FALSE(end(Side::owner, "another answer").decrypt(sent, plain));
  std::string altered = sent;
  altered.back() ^= 1;
  EXPECT_FALSE(end(Side::owner).decrypt(altered, plain));
}

TEST_F(Cluster, NoClientIsRelayedToAnotherServerAtTheOwnersAddress) {
  const ServerProcess stranger;  // It has a map of that name, and takes that token.
  const Words short_lease{"--lease-seconds", "2"};
  const std::string address = fmt::format("127.0.0.1:{}", stranger.port());
  const auto resident = join(start_node({"--advertise", address}), "island");
  const ServerProcess& other = start_node(short_lease);

  const RawSocket socket(other.port(), "island");
  socket.send(hello(other.token(), "second"));
  EXPECT_THAT(goodbye_of(socket).message(), testing::HasSubstr("cannot reach the one that has the map"));
  EXPECT_THAT(other.log(), testing::ContainsRegex(address + ".*not that node.*--advertise"));
  EXPECT_EQ(metric_of(stranger, "cotile_open_maps"), 0);
}

}  // namespace
}  // namespace cotile
