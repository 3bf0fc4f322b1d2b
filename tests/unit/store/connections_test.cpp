// What Database promises of either engine.

#include <string>
#include <vector>

#include <gmock/gmock.h>

#include "server/store/database.hpp"
#include "tests/support/test_store.hpp"

namespace cotile {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Connections : public testing::Test {
 protected:
  void add(std::string_view note) { writer.run("INSERT INTO journal VALUES (1, ?, ?)", ++added, Blob{note}); }
  void add_clashing() { writer.run("INSERT INTO journal VALUES (1, ?, ?)", added, Blob{"clash"}); }

  std::vector<std::string> notes() {
    std::vector<std::string> found;
    Rows rows = reader.query("SELECT record FROM journal ORDER BY sequence");
    while (rows.next()) found.emplace_back(rows.bytes(0));
    return found;
  }

  TestStore store;
  Database writer{store.address(), Database::Access::write};
  Database reader{store.address(), Database::Access::read};
  int added = 0;
};

TEST_F(Connections, ForReadingCannotWrite) {
  EXPECT_THROW(reader.run("DELETE FROM journal"), std::runtime_error);
}

TEST_F(Connections, KeepEmptyAndBinaryBytes) {
  const std::string binary("a\0\xFF", 3);
  add({});
  add(binary);
  EXPECT_THAT(notes(), ElementsAre("", binary));
}

TEST_F(Connections, RunAQueryInsideItsOwnLoop) {
  add("a");
  add("b");
  int outer_rows = 0;
  for (Rows outer = reader.query("SELECT record FROM journal"); outer.next(); ++outer_rows) {
    EXPECT_THAT(notes(), ElementsAre("a", "b"));
  }
  EXPECT_EQ(outer_rows, 2);
}

TEST_F(Connections, ShowReadersNothingBeforeTheOutermostCommit) {
  Transaction outer(writer);
  Transaction inner(writer);
  add("a");
  inner.commit();
  EXPECT_THAT(notes(), IsEmpty());
  outer.commit();
  EXPECT_THAT(notes(), ElementsAre("a"));
}

TEST_F(Connections, RollBackAnAbandonedInnerTransactionAlone) {
  Transaction outer(writer);
  add("before");
  {
    const Transaction inner(writer);
    add("abandoned");
  }
  add("after");
  outer.commit();
  EXPECT_THAT(notes(), ElementsAre("before", "after"));
}

TEST_F(Connections, FailAnInnerTransactionAloneAndByItsCommitAtTheLatest) {
  Transaction outer(writer);
  add("before");
  const auto clash = [&] {
    Transaction inner(writer);
    add("lost");
    add_clashing();
    inner.commit();
  };
  EXPECT_THROW(clash(), std::runtime_error);
  add("after");
  outer.commit();
  EXPECT_THAT(notes(), ElementsAre("before", "after"));
}

TEST_F(Connections, CommitNothingOfALongTransactionWithOneFailureInIt) {
  const auto clash = [&] {
    Transaction transaction(writer);
    for (int count = 0; count < 5'000; ++count) count == 700 ? add_clashing() : add("lost");
    transaction.commit();
  };
  EXPECT_THROW(clash(), std::runtime_error);
  add("later");
  EXPECT_THAT(notes(), ElementsAre("later"));
}

TEST_F(Connections, HoldOneMomentsViewForAReadersTransaction) {
  add("a");
  const Transaction snapshot(reader);
  EXPECT_THAT(notes(), ElementsAre("a"));
  add("b");
  EXPECT_THAT(notes(), ElementsAre("a"));
}

TEST_F(Connections, ScanEveryRowOnceAndThenAgain) {
  Transaction transaction(writer);
  for (int count = 0; count < 100; ++count) add("note");
  for (int round = 0; round < 2; ++round) {
    int sum = 0;
    for (Rows rows = writer.scan("SELECT sequence FROM journal"); rows.next();) sum += rows.integer<int>(0);
    EXPECT_EQ(sum, 5'050);
  }
}

}  // namespace
}  // namespace cotile
