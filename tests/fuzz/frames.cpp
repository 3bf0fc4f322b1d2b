// An input is several frames with a separator between them. One that starts with a brace is JSON.

#include <fmt/format.h>

#include "common/wire/json.hpp"
#include "server/history/durable_map.hpp"
#include "server/net/websocket/messages.hpp"
#include "tests/fuzz/mutate.hpp"
#include "tests/fuzz/sample.hpp"
#include "tests/fuzz/target.hpp"

namespace cotile::fuzz {
namespace {

constexpr std::string_view separator = "\n----\n";

Inputs split(std::string_view input) {
  Inputs frames;
  for (std::size_t end = 0; (end = input.find(separator)) != std::string_view::npos;) {
    frames.emplace_back(input.substr(0, end));
    input.remove_prefix(end + separator.size());
  }
  frames.emplace_back(input);
  return frames;
}

std::string joined(const Inputs& frames) {
  return fmt::to_string(fmt::join(frames, separator));
}

template <typename Message>
std::string mutate_frames(std::string_view input, std::uint32_t seed) {
  std::minstd_rand random(seed);
  Inputs frames = split(input);
  std::string& frame = frames[random() % frames.size()];
  Message message;
  try {
    if (frame.starts_with('{')) {
      parse_json(frame, message);
    } else {
      message.ParseFromString(frame);
    }
  } catch (const Refused&) {
    message.Clear();
  }
  mutate_field(message, random);
  frame = message.SerializeAsString();
  return joined(frames);
}

// It hears all that the room says in both encodings, and understands none of it.
struct Stranger : Peer {
  void send(SharedFrame frame) override {
    net::encoded(*frame, Encoding::binary);
    net::encoded(*frame, Encoding::json);
  }
  [[nodiscard]] bool congested() const override { return false; }
  void resume_input() override {}
  void dismiss(const v1::Refusal& reason) override {
    require(!reason.message().empty(), "A goodbye says why.");
  }
};

void send_to_room(std::string_view input) {
  static const std::shared_ptr<Database> database = Stage::new_database();
  const Transaction never_committed(*database);
  Stranger stranger;
  Stage stage(sample_bounds, {.part_size = 2}, database);
  furnish(stage);
  const Client& watcher = stage.enter(v1::Member::ADMIN, sample_bounds);
  stage.room().join(stranger, watcher.member, "stranger");
  for (const std::string& frame : split(input)) {
    try {
      InboundMessage inbound = net::decode(frame, frame.starts_with('{') ? Encoding::json : Encoding::binary);
      if (inbound->has_hello()) net::check_hello(*inbound);
      stage.room().receive(stranger, std::move(inbound));
    } catch (const Refused&) {
      continue;
    }
    stage.settle();
  }
  const Map stored = read_durable_map(*database, stage.map_id()).value().map;
  require(stored.outline == watcher.map().outline, "A watcher has the stored outline.");
}

Inputs client_seeds() {
  Stage stage(sample_bounds);
  const ImageId image = furnish(stage);
  Inputs seeds{
      joined({R"({"subscribe": {"cells": {"x": -3, "y": -3, "width": 9, "height": 9}}})",
              edits_frame(sample_edits[0], image), R"({"verify": {}})",
              R"({"resend": {"positions": [{"x": -1}]}})"}),
      joined({R"({"presence": {"cursor": {"x": 1}, "viewport": {"width": 4, "height": 4}, "follow": 1}})",
              R"({"survey": {"slot": 1, "cells": {"x": -4, "width": 8, "height": 8}, "step": 2}})",
              R"({"hello": {"token": "t", "client": "c"}})"})};
  for (const std::string_view edits : sample_edits) seeds.push_back(edits_frame(edits, image));
  return seeds;
}

void send_to_session(std::string_view input) {
  internal::Session session("token", {.predict = true}, "client");
  session.subscribe(sample_bounds);
  session.verify();
  session.start_connection();
  const v1::Edit stroke = edit_from(R"({"paint": {"terrain": "w", "cell": {}}})");
  for (const std::string& frame : split(input)) {
    try {
      session.submit(stroke);
      while (session.next_frame()) {
      }
      v1::ServerMessage message;
      if (message.ParseFromString(frame)) session.receive(message);
    } catch (const std::runtime_error&) {  // A goodbye, a limit, or nonsense that it names.
      return;
    }
  }
}

// A client that sees the sample made, and one that comes afterwards.
Inputs server_seeds() {
  Stage stage(sample_bounds);
  Client& early = stage.enter(v1::Member::ADMIN, sample_bounds);
  paint_sample(stage, early);
  Client& late = stage.enter(v1::Member::VIEWER, sample_bounds);
  late.session.verify();
  stage.settle();

  Inputs seeds;
  for (const Client* client : {&early, &late}) {
    Inputs frames;
    for (const v1::ServerMessage& message : client->heard) frames.push_back(message.SerializeAsString());
    frames.resize(std::min<std::size_t>(frames.size(), 12));
    seeds.push_back(joined(frames));
  }
  return seeds;
}

}  // namespace

std::vector<Target> frame_targets() {
  return {{"client-frames", send_to_room, client_seeds, mutate_frames<v1::ClientMessage>},
          {"server-frames", send_to_session, server_seeds, mutate_frames<v1::ServerMessage>}};
}

}  // namespace cotile::fuzz
