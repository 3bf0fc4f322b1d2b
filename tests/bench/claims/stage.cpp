#include "tests/bench/claims/stage.hpp"

#include <fstream>
#include <thread>
#include <utility>

#include <fmt/core.h>

#include "common/wire/convert.hpp"

namespace cotile::claims {
namespace {

double status_mb(pid_t process, std::string_view field) {
  std::ifstream status(fmt::format("/proc/{}/status", process));
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with(field)) return std::stod(line.substr(field.size())) * 1'024 / 1e6;
  }
  throw std::runtime_error("The server has ended.");
}

Words with_many_connections(Words flags) {
  flags.insert(flags.end(), {"--member-connections-max", "5000"});
  return flags;
}

}  // namespace

BotOptions patient() {
  return {.silence_max = std::chrono::minutes(2)};
}

Stage::Stage(const Settings& settings, std::int32_t side, Words server_flags)
    : server_(with_many_connections(std::move(server_flags)), settings.server),
      bounds_{0, 0, side, side},
      person_(new_member("person", v1::Member::EDITOR)),
      bot_(new_member("bot", v1::Member::BOT)) {
  create_map(map);
  empty_memory_mb_ = memory_mb();
}

void Stage::create_map(std::string_view name) const {
  v1::CreateMap request;
  request.set_name(std::string(name));
  request.mutable_size()->set_width(bounds_.width);
  request.mutable_size()->set_height(bounds_.height);
  request.set_fill("water");
  api().create_map(request);
}

Endpoint Stage::new_member(std::string_view name, v1::Member::Role role) const {
  v1::CreateMember request;
  request.set_name(std::string(name));
  request.set_role(role);
  return {server_.url(), api().create_member(request).token()};
}

std::unique_ptr<RawSocket> Stage::connect(const Endpoint& as, std::string_view to) {
  auto socket = std::make_unique<RawSocket>(server_.port(), to);
  v1::ClientMessage message;
  message.mutable_hello()->set_token(as.token);
  message.mutable_hello()->set_client(fmt::format("client{}", ++connections_));
  message.mutable_hello()->set_reads_deltas(true);
  socket->send(message);
  socket->await(v1::ServerMessage::kWelcome);
  return socket;
}

Map Stage::read(std::string_view name) const {
  Bot newcomer(admin(), name, patient());
  newcomer.subscribe(bounds_);
  return newcomer.confirmed();
}

double Stage::cpu_ms() const {
  return cpu_ms_of(server_.id());
}

double Stage::memory_mb() const {
  return status_mb(server_.id(), "VmRSS:");
}

double Stage::peak_memory_mb() const {
  return status_mb(server_.id(), "VmHWM:");
}

void Stage::settle() const {
  const bool settled = eventually([this] {
    const double before_ms = cpu_ms();
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
    return cpu_ms() - before_ms < 2;
  });
  require(settled, "The server stays busy with nothing to do.");

  constexpr char reset_peak = '5';
  std::ofstream control(fmt::format("/proc/{}/clear_refs", server_.id()));
  require(control.put(reset_peak).flush().good(), "The server's peak of memory cannot be reset.");
}

void subscribe(const RawSocket& socket, CellRect cells) {
  v1::ClientMessage message;
  *message.mutable_subscribe()->mutable_cells() = to_message(cells);
  socket.send(message);
  while (socket.await(v1::ServerMessage::kUpdate).update().partial()) {
  }
}

void send_edit(const RawSocket& socket, std::uint64_t number, const v1::Edit& edit) {
  v1::ClientMessage message;
  message.mutable_edits()->set_first(number);
  *message.mutable_edits()->add_edits() = edit;
  socket.send(message);
}

std::uint64_t await_ack(const RawSocket& socket) {
  const v1::ServerMessage message = socket.await(v1::ServerMessage::kAck);
  for (const v1::Outcome& outcome : message.ack().outcomes()) {
    if (outcome.has_refusal()) throw Refused(outcome.refusal());
  }
  return message.ack().through();
}

}  // namespace cotile::claims
