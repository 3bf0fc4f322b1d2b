#include "client/core/outbox.hpp"

#include <algorithm>
#include <deque>
#include <random>
#include <string>
#include <vector>

#include <gtest/gtest.h>

namespace cotile {
namespace {

using namespace std::string_literals;

constexpr std::size_t room_for_three = 50;  // Edits of one byte.

Outbox::Entry entry(std::string bytes, std::optional<Corner> point = {}) {
  return {std::make_shared<const std::string>(std::move(bytes)), point};
}

// Each letter is an edit.
void add_all(Outbox& outbox, std::string_view letters) {
  for (const char letter : letters) outbox.add(entry(std::string(1, letter)));
}

std::string next(Outbox& outbox) {
  const auto batch = outbox.next_batch();
  return batch ? std::to_string(batch->first) + ":" + batch->edits : "nothing";
}

TEST(Outbox, SendsNothingUntilWelcomed) {
  Outbox outbox;
  add_all(outbox, "ab");
  EXPECT_EQ(next(outbox), "nothing");
  outbox.welcome("one", 0);
  EXPECT_EQ(next(outbox), "1:ab");
  outbox.disconnect();
  add_all(outbox, "c");
  EXPECT_EQ(next(outbox), "nothing");
}

TEST(Outbox, KeepsAtMost65536EditsInFlight) {
  Outbox outbox({.batch_bytes_max = 1'000'000});
  outbox.welcome("one", 0);
  add_all(outbox, std::string(65'536, 'a') + std::string(4'000, 'b'));
  EXPECT_EQ(next(outbox), "1:" + std::string(65'536, 'a'));
  EXPECT_EQ(next(outbox), "nothing");
  outbox.acknowledge(3'000);
  EXPECT_EQ(next(outbox), "65537:" + std::string(3'000, 'b'));
}

TEST(Outbox, BoundsAMessageButSendsALargerEditAlone) {
  Outbox outbox({.batch_bytes_max = room_for_three});
  outbox.welcome("one", 0);
  add_all(outbox, "abcd");
  const std::string large(100, 'x');
  outbox.add(entry(large));
  add_all(outbox, "e");
  for (const std::string& expected : {"1:abc"s, "4:d"s, "5:" + large, "6:e"s})
    EXPECT_EQ(next(outbox), expected);
  outbox.acknowledge(4);
  EXPECT_EQ(outbox.bytes(), 101U);
}

TEST(Outbox, ListsLikeDabsOnceAndResendsAPackFromWhereItWasAnswered) {
  Outbox outbox;
  outbox.welcome("one", 0);
  outbox.add(entry("w", Corner{1, 2}));
  outbox.add(entry("-"));
  outbox.add(entry("s", Corner{3, 4}));
  outbox.add(entry("w", Corner{-5, 6}));
  outbox.add(entry("-"));
  const Outbox::Batch whole = outbox.next_batch().value();
  EXPECT_EQ(whole.edits, "w-s-");
  EXPECT_EQ(whole.uses, (std::vector{0, 1, 2, 1, 0, 0, 2, 3, 4, 0, -5, 6, 3, 0, 0}));

  outbox.welcome("one", 3);
  const Outbox::Batch rest = outbox.next_batch().value();
  EXPECT_EQ(rest.first, 4U);
  EXPECT_EQ(rest.edits, "w-");
  EXPECT_EQ(rest.uses, (std::vector{0, -5, 6, 1, 0, 0}));
}

TEST(Outbox, HoldsAFewEditsBackUntilManyInFlightAreAnswered) {
  Outbox outbox;
  outbox.welcome("one", 0);
  add_all(outbox, std::string(3'000, 'a'));
  outbox.next_batch();
  add_all(outbox, "b");
  EXPECT_FALSE(outbox.has_batch());
  outbox.acknowledge(3'000);
  EXPECT_EQ(next(outbox), "3001:b");
}

TEST(Outbox, ResendsOnlyWhatTheWelcomeLeavesUnanswered) {
  Outbox outbox;
  outbox.welcome("one", 0);
  add_all(outbox, "abcd");
  outbox.next_batch();
  outbox.acknowledge(1);

  const Outbox::Answered answered = outbox.welcome("one", 2);
  EXPECT_EQ(answered.ticket_of(1), std::nullopt) << "its outcome has been reported";
  EXPECT_EQ(answered.ticket_of(2), 2U);
  EXPECT_EQ(answered.ticket_of(3), std::nullopt);
  const Outbox::Batch batch = outbox.next_batch().value();
  EXPECT_EQ(batch.edits, "cd");
  EXPECT_EQ(batch.confirmed, 2U);
}

TEST(Outbox, NumbersOnFromANewEpochAndKeepsItsTickets) {
  Outbox outbox;
  outbox.welcome("one", 0);
  add_all(outbox, "abcde");
  outbox.next_batch();
  outbox.acknowledge(3);

  EXPECT_EQ(outbox.welcome("restored", 1).count, 0U);
  EXPECT_EQ(next(outbox), "2:de");
  EXPECT_EQ(outbox.acknowledge(3).ticket_of(3), 5U);
}

TEST(Outbox, SendsARepeatedEditFirstAndOnceAndGivesItNoTicket) {
  Outbox outbox;
  outbox.welcome("one", 0);
  add_all(outbox, "abc");
  outbox.next_batch();
  outbox.acknowledge(1);

  for (const char* epoch : {"restored", "restored again"}) {
    outbox.welcome(epoch, 0);
    outbox.repeat_first(entry("a"));
    EXPECT_EQ(next(outbox), "1:abc");
  }
  EXPECT_EQ(outbox.add(entry("d")), 4U);
  const Outbox::Answered answered = outbox.acknowledge(2);
  EXPECT_EQ(answered.ticket_of(1), std::nullopt);
  EXPECT_EQ(answered.ticket_of(2), 2U);
  EXPECT_EQ(outbox.last_answered_ticket(), 2U);
}

TEST(Outbox, NeverTakesAnUnsentEditForAnswered) {
  Outbox outbox;
  outbox.welcome("one", 0);
  add_all(outbox, "ab");
  EXPECT_EQ(outbox.acknowledge(2).count, 0U);
  EXPECT_EQ(outbox.welcome("one", 2).count, 0U);
  EXPECT_EQ(next(outbox), "3:ab");
}

// A server that commits late and keeps an outcome for every edit, behind a link that loses what it carries.
class Exchange {
 public:
  Exchange() { reconnect(); }

  void add() {
    added.push_back(static_cast<char>('a' + (added.size() % 26)));
    outbox_.add(entry(added.substr(added.size() - 1)));
  }

  void send() {
    if (auto batch = outbox_.next_batch()) wire_.push_back(std::move(*batch));
  }

  void arrive() {
    if (wire_.empty()) return;
    const Outbox::Batch& batch = wire_.front();
    ASSERT_LE(batch.first, applied.size() + 1) << "a gap in the numbers";
    applied += batch.edits.substr(std::min(applied.size() + 1 - batch.first, batch.edits.size()));
    confirmed_ = std::max(confirmed_, batch.confirmed);
    wire_.pop_front();
  }

  void commit() { committed_ = applied.size(); }
  void acknowledge() { report(outbox_.acknowledge(committed_)); }

  void reconnect() {
    wire_.clear();
    outbox_.disconnect();
    report(outbox_.welcome("one", committed_));
  }

  void crash() {
    applied.resize(committed_);
    reconnect();
  }

  std::string added;
  std::string applied;
  std::vector<std::uint64_t> reported;

 private:
  void report(const Outbox::Answered& answered) {
    for (std::uint64_t number = confirmed_ + 1; number <= committed_; ++number) {
      if (const auto ticket = answered.ticket_of(number)) reported.push_back(*ticket);
    }
  }

  Outbox outbox_{{.in_flight_max = 7, .batch_bytes_max = room_for_three}};
  std::deque<Outbox::Batch> wire_;
  std::uint64_t committed_ = 0;
  std::uint64_t confirmed_ = 0;
};

TEST(Outbox, EveryEditIsAppliedAndReportedOnceWhateverBreaks) {
  const std::vector steps{&Exchange::add,         &Exchange::send,      &Exchange::arrive, &Exchange::commit,
                          &Exchange::acknowledge, &Exchange::reconnect, &Exchange::crash};
  for (unsigned seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    std::discrete_distribution<std::size_t> pick{8, 6, 6, 3, 2, 1, 1};
    Exchange exchange;
    for (int i = 0; i < 300; ++i) (exchange.*steps[pick(random)])();
    for (std::size_t i = 0; i < exchange.added.size(); ++i) {
      exchange.send();
      exchange.arrive();
      exchange.commit();
      exchange.acknowledge();
    }

    ASSERT_EQ(exchange.applied, exchange.added);
    ASSERT_EQ(exchange.reported.size(), exchange.added.size());
    for (std::size_t i = 0; i < exchange.reported.size(); ++i) ASSERT_EQ(exchange.reported[i], i + 1);
  }
}

}  // namespace
}  // namespace cotile
