#include "server/net/http/responses.hpp"

#include <vector>

#include <spdlog/spdlog.h>

#include "server/api/routes/router.hpp"

namespace cotile::net {
namespace {

constexpr unsigned status_ok = 200;
constexpr unsigned status_timed_out = 408;
constexpr unsigned status_unavailable = 503;

api::Response plain(unsigned status, std::string_view line) {
  return {.status = status,
          .content_type = "text/plain",
          .headers = {{"Cache-Control", "no-store"}},
          .body = std::string(line) + '\n'};
}

}  // namespace

api::Response refuse(const Refused& refused) {
  return api::refusal_response(refused.refusal());
}

api::Response timed_out(const Refused& refused) {
  api::Response response = refuse(refused);
  response.status = status_timed_out;
  return response;
}

api::Response failed(const std::exception& error) {
  spdlog::error("A request failed: {}", error.what());
  return refuse({v1::Refusal::UNAVAILABLE, "The server failed; its log says why. Try again."});
}

std::optional<api::Response> health_response(std::string_view target, const ServerContext& context) {
  const std::string_view path = target.substr(0, target.find('?'));
  if (path == "/healthz") return plain(status_ok, "ok");
  if (path != "/readyz") return std::nullopt;
  if (context.stopping) return plain(status_unavailable, "stopping");
  if (const auto trouble = context.host.store_trouble()) return plain(status_unavailable, *trouble);
  return plain(status_ok, "ready");
}

api::Response api_response(const api::Request& request, Database& reader, const ServerContext& context) {
  Host& host = context.host;
  std::vector<Notice> announced;
  api::Services services{
      .reader = reader,
      .write =
          [&](const auto& change) {
            announced.clear();
            host.writer().write(change);
            for (const Notice notice : announced) host.tell_rooms(notice);
          },
      .announce =
          [&](Database& writer, Notice notice) {
            host.tell_other_nodes(writer, notice);
            announced.push_back(notice);
          },
      .back_up = [&host](const std::filesystem::path& copy) { return host.back_up(copy); },
      .report_limit = [&host](MemberId member, Limit limit) { host.member_limits().report(member, limit); },
      .password_tries = context.password_tries,
      .thumbnails = context.thumbnails,
      .now = now_ms(),
      .limits = host.limits(),
  };
  return api::handle(request, services);
}

std::optional<api::Response> too_many_failures(const v1::Refusal& refusal, const std::string& address,
                                               const ServerContext& context) {
  const std::optional<v1::Refusal> throttled = context.failed_sign_ins.note(address, refusal, Clock::now());
  if (!throttled) return std::nullopt;
  api::Response response = api::refusal_response(*throttled);
  response.status = api::status_too_many;
  response.headers.emplace_back("Retry-After", std::to_string(FailedSignIns::period.count()));
  return response;
}

}  // namespace cotile::net
