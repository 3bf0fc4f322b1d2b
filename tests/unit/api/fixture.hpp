#pragma once

// The API over a real database, with one member of each role.

#include <map>
#include <string>
#include <vector>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "common/wire/json.hpp"
#include "server/access/credentials.hpp"
#include "server/access/members.hpp"
#include "server/access/passwords.hpp"
#include "server/api/routes/router.hpp"
#include "server/api/thumbnails.hpp"
#include "server/store/database.hpp"
#include "tests/support/test_store.hpp"

namespace cotile::api {

template <typename Message>
Message body_of(const Response& response) {
  Message message;
  parse_json(response.body, message);
  return message;
}

inline void expect_refusal(const Response& response, unsigned status, const std::string& words) {
  ASSERT_EQ(response.status, status) << response.body;
  EXPECT_THAT(body_of<v1::Refusal>(response).message(), testing::HasSubstr(words));
}

inline std::string map_json(std::string_view name, std::string_view more = "") {
  return fmt::format(R"({{"name": "{}", "size": {{"width": 8, "height": 6}}{}}})", name, more);
}

class Api : public testing::Test {
 protected:
  Api() {
    for (const auto role : {v1::Member::VIEWER, v1::Member::BOT, v1::Member::EDITOR, v1::Member::ADMIN}) {
      bearers[role] = bearer_for(create_member(writer, v1::Member::Role_Name(role), role));
    }
  }

  std::string bearer_for(const v1::Member& member) {
    return "Bearer " + issue_credential(writer, {.member = member.id()}).secret;
  }

  Response send(const Request& request) {
    const auto write = [this](const std::function<void(Database&)>& change) {
      if (before_write) before_write();
      Transaction transaction(writer);
      change(writer);
      transaction.commit();
    };
    Services services{
        .reader = reader,
        .write = write,
        .announce = [this](Database& /*writer*/, Notice notice) { announced.push_back(notice); },
        .report_limit = [this](MemberId /*member*/, Limit limit) { reported.push_back(limit); },
        .password_tries = password_tries,
        .thumbnails = thumbnails,
        .now = now,
        .limits = limits};
    return handle(request, services);
  }

  Response as_admin(const std::string& method, const std::string& path, const std::string& body = "") {
    return send({method, "/api/v1/" + path, bearers[v1::Member::ADMIN], body});
  }

  UnixMs now = 1'700'000'000'000;
  TestStore store;
  Database writer{store.address(), Database::Access::write};
  Database reader{store.address(), Database::Access::read};
  std::map<v1::Member::Role, std::string> bearers;
  std::vector<Notice> announced;
  std::function<void()> before_write;
  Limits limits;
  std::vector<Limit> reported;
  PasswordTries password_tries;
  Thumbnails thumbnails;
};

}  // namespace cotile::api
