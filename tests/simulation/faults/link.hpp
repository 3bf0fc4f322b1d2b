#pragma once

#include <cstddef>
#include <deque>
#include <string>
#include <utility>

#include "server/room/session/peer.hpp"
#include "tests/simulation/faults/story.hpp"

namespace cotile::simulation {

// One connection, with the frames that are on their way. Either end can outlive the other.
struct Link : Peer {
  void send(SharedFrame frame) override {
    down.push_back(std::move(frame));
    backed_up = backed_up || down.size() >= frames_max;
  }
  [[nodiscard]] bool congested() const override { return backed_up; }
  // The clients read both forms, so half of the members get each.
  [[nodiscard]] bool reads_deltas() const override { return member.id() % 2 == 0; }
  void resume_input() override { reading = true; }
  void dismiss(const v1::Refusal& reason) override {
    // The one goodbye that a sound client earns: for a connection that it has replaced.
    if (reason.code() != v1::Refusal::ALREADY_EXISTS) throw BrokenPromise("Dismissed: {}", reason.message());
    open = false;
  }

  v1::Member member;
  std::size_t frames_max = 0;
  std::deque<std::string> up;
  std::deque<SharedFrame> down;
  bool backed_up = false;
  bool reading = true;
  bool open = true;  // At the server's end.
};

}  // namespace cotile::simulation
