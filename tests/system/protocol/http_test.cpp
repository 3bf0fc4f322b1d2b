// The corners of HTTP/1.1, and clients behind a proxy.

#include <gmock/gmock.h>

#include "tests/system/team.hpp"

namespace cotile::raw_client {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

TEST(Http, ABodyInAnUnknownCodingIsNeverReadAsASecondRequest) {
  const Served served;
  for (const std::string_view coding :
       {"gzip", "identity", "chunked, gzip", "gzip, chunked", "gzip\r\nTransfer-Encoding: chunked", ""}) {
    for (const std::string_view request : {"POST /api/v1/maps", "GET /healthz"}) {
      const RawLink link(served.server.port());
      link.write(served.header(request, fmt::format("Transfer-Encoding: {}\r\n", coding)) +
                 served.header("DELETE /api/v1/maps/field", ""));
      EXPECT_EQ(read_response(link).status, 400) << coding;
      EXPECT_TRUE(link.hung_up()) << coding;
    }
  }
  EXPECT_EQ(served.request("GET /api/v1/maps/field").status, 200);
}

TEST(Http, OnlyAnAllowedOriginGetsCors) {
  const Served served({"--allow-origin", "https://game.example"});
  const auto from = [&](std::string_view origin, std::string_view method) {
    return served.exchange(
        served.header(fmt::format("{} /api/v1/maps/field", method), fmt::format("Origin: {}\r\n", origin)));
  };
  for (const char* method : {"OPTIONS", "GET"}) {
    EXPECT_EQ(from("https://game.example", method).status, 200);
    EXPECT_THAT(from("https://game.example", method).header,
                HasSubstr("Allow-Origin: https://game.example\r\n"));
    EXPECT_THAT(from("https://other.example", method).header, testing::Not(HasSubstr("Access-Control")));
  }
  EXPECT_THAT(from("https://game.example", "OPTIONS").header, HasSubstr("Allow-Headers: Authorization"));
}

TEST(Http, AnswersHaveADate) {
  const Served served;
  for (const std::string_view request : {"GET /healthz", "GET /api/v1/maps", "GET /nothing"}) {
    EXPECT_THAT(served.request(request).header,
                ContainsRegex("\r\nDate: [A-Z][a-z]{2}, [0-9]{2} [A-Z][a-z]{2} [0-9]{4} [0-9:]{8} GMT\r\n"));
  }
}

TEST(Http, ATargetMayBeAnAbsoluteUrl) {
  const Served served;
  EXPECT_THAT(served.request("GET http://maps.example/api/v1/maps/field").body, HasSubstr("\"field\""));
  EXPECT_THAT(served.request("GET http://maps.example:8420/api/v1/maps/island/export?format=csv").body,
              HasSubstr("water"));
  EXPECT_THAT(served.request("GET http://maps.example").header, HasSubstr("text/html"));
}

TEST(Http, AClientThatHalfClosesAfterItsRequestGetsItsAnswer) {
  const Served served;
  for (const std::string_view request :
       {"GET /healthz", "GET /api/v1/maps", "GET /api/v1/maps/island/export?format=tmx"}) {
    const RawLink link(served.server.port());
    link.write(served.header(request, ""));
    link.stop_sending();
    const RawResponse response = read_response(link);
    EXPECT_THAT(response.header, testing::StartsWith("HTTP/1.1 200")) << request;
    EXPECT_EQ(response.body.size(), served.request(request).body.size()) << request;
  }
}

int status_of_wrong_token(const Served& served, std::string_view forwarded_for) {
  const std::string headers =
      fmt::format("Authorization: Bearer {:x<40}\r\nX-Forwarded-For: {}\r\n", "", forwarded_for);
  return served.exchange(plain_request("GET /api/v1/me", headers)).status;
}

TEST(Proxies, ThatAreTrustedTellClientsApart) {
  const Served served({"--failed-sign-ins-max", "1", "--trusted-proxy", "127.0.0.1,10.0.0.0/8"});
  EXPECT_EQ(status_of_wrong_token(served, "203.0.113.7"), 401);
  EXPECT_EQ(status_of_wrong_token(served, "2001:db8::1"), 401);
  EXPECT_EQ(status_of_wrong_token(served, "198.51.100.1, 203.0.113.7, 10.1.2.3"), 429)
      << "what a client puts in front is not believed";
  EXPECT_THAT(served.server.log(), HasSubstr("from 203.0.113.7"));
}

TEST(Proxies, AreNotBelievedByDefault) {
  const Served served({"--failed-sign-ins-max", "1"});
  EXPECT_EQ(status_of_wrong_token(served, "203.0.113.7"), 401);
  EXPECT_EQ(status_of_wrong_token(served, "203.0.113.8"), 429);
}

}  // namespace
}  // namespace cotile::raw_client
