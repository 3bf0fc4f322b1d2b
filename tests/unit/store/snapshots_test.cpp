#include "server/store/maps/snapshots.hpp"

#include <map>
#include <random>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "common/wire/refused.hpp"
#include "server/store/clock.hpp"
#include "server/store/database.hpp"
#include "server/store/maps/catalog.hpp"
#include "server/store/maps/map_store.hpp"
#include "server/store/maps/staging.hpp"
#include "server/store/maps/versions.hpp"
#include "server/store/members/members.hpp"
#include "tests/support/test_store.hpp"

namespace cotile {
namespace {

using States = std::map<std::string, std::string>;

class Snapshots : public testing::Test {
 protected:
  std::string random_bytes(std::size_t count) {
    std::string bytes(count, '\0');
    for (char& byte : bytes) byte = static_cast<char>(random());
    return bytes;
  }

  std::string random_key() { return fmt::format("k{}", random() % 400); }

  MapId save(const std::string& name, const States& states) {
    stored::Checkpoint checkpoint;
    for (const auto& [key, data] : states) {
      stored::SubjectBytes& state = *checkpoint.add_states();
      state.set_subject(key);
      state.set_data(data);
    }
    return create_version(write,
                          {.map = map, .name = name, .payer = member, .contents = {.content = checkpoint}})
        .contents;
  }

  void remove(const std::string& name) {
    delete_version(writer, map, name);
    collect_garbage_briefly(write);
  }

  States read(MapId contents, std::string_view first = "", std::string_view last = highest_key) {
    States states;
    for_each_state(writer, contents, first, last, [&](std::string_view key, std::string_view data) {
      EXPECT_TRUE(states.empty() || states.rbegin()->first < key) << "out of order: " << key;
      states.emplace(key, data);
    });
    return states;
  }

  std::int64_t total(std::string_view sql) {
    Rows rows = writer.query(sql);
    return rows.next() ? rows.integer(0) : -1;
  }
  std::int64_t page_bytes() { return total("SELECT sum(length(data)) FROM pages"); }

  std::mt19937 random{20};
  TestStore store;
  Database writer{store.address(), Database::Access::write};
  WriteToStore write = write_directly(writer);
  MemberId member = add_member(writer, "painter", v1::Member::EDITOR).id();
  MapId map = create_map(writer, "world", {.content = stored::Checkpoint()}).id;
};

TEST_F(Snapshots, GiveBackEveryRangeWhicheverOthersAreDeletedAndLeaveNothingAtTheEnd) {
  States states;
  std::map<std::string, std::pair<MapId, States>> kept;
  for (int round = 0; round < 20; ++round) {
    const std::string name = std::to_string(round);
    kept[name] = {save(name, states), states};
    for (int change = 0; change < 20; ++change) {
      states[random_key()] = random_bytes(1 + (random() % (change % 4 == 0 ? 9'000 : 60)));
      if (change % 2 == 0) states.erase(random_key());
    }
    if (round % 3 != 2) continue;
    const auto dropped = std::next(kept.begin(), static_cast<std::ptrdiff_t>(random() % kept.size()));
    remove(kept.extract(dropped).key());
  }

  for (const auto& [name, version] : kept) {
    const auto& [contents, expected] = version;
    EXPECT_TRUE(read(contents) == expected) << name;
    for (int range = 0; range < 20; ++range) {
      const std::string first = random_key();
      const std::string last = range % 2 == 0 ? first : std::max(first, random_key());
      EXPECT_TRUE(read(contents, first, last) ==
                  States(expected.lower_bound(first), expected.upper_bound(last)))
          << name << " from " << first << " through " << last;
    }
    remove(name);
  }
  EXPECT_EQ(total("SELECT (SELECT count(*) FROM pages) + count(*) FROM page_uses"), 0);
  EXPECT_EQ(usage_of(writer, member).stored_bytes(), 0);
}

TEST_F(Snapshots, ASmallChangeCostsLittleAmongLongStatesAndAmongManyShortOnes) {
  States states;
  for (int chunk = 0; chunk < 20; ++chunk) states[fmt::format("c{}", chunk)] = random_bytes(12'000);
  for (int object = 0; object < 8'000; ++object) states[fmt::format("o{}", object)] = random_bytes(20);
  save("first", states);
  const std::int64_t first_bytes = page_bytes();
  save("same", states);
  EXPECT_EQ(page_bytes(), first_bytes);

  constexpr int changes = 8;
  for (int change = 0; change < changes; ++change) {
    if (change % 2 == 0) states[fmt::format("c{}", change)].insert(100, "new");
    if (change % 2 == 1) states.erase(fmt::format("o{}", change * 100));
    save(std::to_string(change), states);
  }
  EXPECT_LT((page_bytes() - first_bytes) / changes, 4'000);
}

TEST_F(Snapshots, AMapsOwnStatesOverrideThem) {
  const MapId contents = save("first", {{"b", "old"}, {"d", "old"}, {"f", "old"}});
  for (const auto& [key, data] : States{{"a", "new"}, {"b", "new"}, {"d", ""}, {"e", ""}, {"g", "new"}}) {
    stored::SubjectBytes state;
    state.set_subject(key);
    state.set_data(data);
    write_state(writer, contents, state);
  }
  EXPECT_EQ(read(contents), (States{{"a", "new"}, {"b", "new"}, {"f", "old"}, {"g", "new"}}));
  EXPECT_EQ(read(contents, "c", "f"), (States{{"f", "old"}}));
}

TEST_F(Snapshots, ADamagedPageIsReportedAndANewSnapshotMendsIt) {
  const States states{{"chunk", random_bytes(9'000)}};
  const MapId first = save("first", states);
  writer.run("UPDATE pages SET data = ? WHERE hash = ?", Blob{"x"}, Blob{snapshot_of(writer, first)});
  EXPECT_THROW(read(first), DamagedRecord);
  EXPECT_TRUE(read(save("second", states)) == states);
  EXPECT_TRUE(read(first) == states);
}

TEST_F(Snapshots, StagedRowsAreGarbageOnlyAfterALongPauseAndCannotBePublishedThen) {
  Staging staging(write, Garbage::Kind::map);
  collect_garbage_briefly(write);
  EXPECT_TRUE(has_contents(writer, staging.map())) << "its server may still be at work";

  collect_garbage(write, now_ms() + std::chrono::milliseconds(std::chrono::hours(2)).count(),
                  [] { return false; });
  EXPECT_FALSE(has_contents(writer, staging.map()));
  EXPECT_THROW(staging.write()([](Database& /*writer*/) {}), Refused);
  EXPECT_THROW(staging.finish([](Database& /*writer*/) {}), Refused);
}

}  // namespace
}  // namespace cotile
