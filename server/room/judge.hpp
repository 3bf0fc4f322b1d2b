#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>

#include "cotile/history/condition.hpp"
#include "cotile/history/draft.hpp"
#include "cotile/room/inquiries.hpp"
#include "cotile/room/ledgers.hpp"
#include "cotile/room/resolution.hpp"
#include "cotile/room/seats.hpp"

namespace cotile {

// Gives each edit its one answer: accepted into the draft, or refused.
class Judge {
 public:
  Judge(MapId map, Draft& draft, Ledgers& ledgers, Inquiries& inquiries)
      : map_(map), draft_(draft), ledgers_(ledgers), inquiries_(inquiries) {}

  // Answers the seat's first edit and takes it out of the inbox, or leaves the seat waiting on an inquiry.
  // Returns roughly what that cost, where a small stroke is 1.
  std::int64_t decide(Seat& seat, UnixMs now);

  // The same, once the inquiry has been read.
  void conclude(Seat& seat, const Decision& decision);

 private:
  template <typename Decide>
  void answer(Seat& seat, const Decide& decide);

  // What an edit needs from the store, if anything.
  struct Findings {
    PixelSize image_size;
    std::shared_ptr<const Map> version;
  };

  std::optional<v1::Outcome> weigh(Seat& seat);
  std::optional<v1::Outcome> weigh_write(Seat& seat);
  std::optional<v1::Outcome> write(Seat& seat, const Findings& findings);
  [[nodiscard]] Resolution resolve(const Proposal& proposal, const Findings& findings) const;
  [[nodiscard]] std::optional<Condition> condition_of(const Seat& seat) const;

  [[nodiscard]] Inquiry inquiry_for(Seat& seat, std::function<Decision(Database&)> read) const;
  Inquiry reversal_inquiry(Seat& seat, std::function<Reversal(Database&)> choose);
  std::optional<v1::Outcome> reverse(Seat& seat, Reversal& reversal);

  MapId map_;
  Draft& draft_;
  Ledgers& ledgers_;
  Inquiries& inquiries_;
  UnixMs now_ = 0;
  std::int64_t cost_ = 0;
};

}  // namespace cotile
