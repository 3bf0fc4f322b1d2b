#include "server/store/maps/snapshots.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <tuple>
#include <vector>

#include <fmt/format.h>

#include "server/store/record_rows.hpp"

namespace cotile {
namespace {

// Pages are read in groups, since each query is a round trip to PostgreSQL.
constexpr std::size_t pages_at_once = 16;

// Hashes are in no order, so a changed row usually takes a page of the database to itself.
constexpr std::size_t scattered_row_bytes = 2 * row_bytes;

using PagesByHash = std::map<std::string, std::string, std::less<>>;

template <typename Item>
std::vector<std::span<const Item>> in_groups(const std::vector<Item>& items) {
  std::vector<std::span<const Item>> groups;
  for (std::size_t first = 0; first < items.size(); first += pages_at_once)
    groups.push_back(std::span(items).subspan(first, std::min(pages_at_once, items.size() - first)));
  return groups;
}

// Returns those of one group that are stored.
PagesByHash read_pages(Database& database, std::span<const std::string_view> hashes) {
  static const std::string select_group = fmt::format("SELECT hash, data FROM pages WHERE hash IN ({})",
                                                      fmt::join(std::vector(pages_at_once, '?'), ", "));
  std::array<Blob, pages_at_once> padded{};
  std::ranges::transform(hashes, padded.begin(), [](std::string_view hash) { return Blob{hash}; });
  const auto query_group = [&](auto... hash) { return database.query(select_group, hash...); };
  Rows rows = hashes.size() == 1 ? database.query("SELECT hash, data FROM pages WHERE hash = ?", padded[0])
                                 : std::apply(query_group, padded);
  PagesByHash pages;
  while (rows.next()) pages.emplace(rows.bytes(0), rows.bytes(1));
  return pages;
}

void count_use(Database& database, std::string_view hash, int change) {
  database.run(
      "INSERT INTO page_uses (hash, uses) VALUES (?, ?) "
      "ON CONFLICT (hash) DO UPDATE SET uses = page_uses.uses + excluded.uses",
      Blob{hash}, change);
}

// Returns the work done.
std::size_t count_uses_of_children(Database& database, std::string_view page, int change) {
  const PageContents contents = parse_page(page);
  if (contents.is_leaf) return 0;
  for (const PageEntry& child : contents.entries) count_use(database, child.value, change);
  return contents.entries.size() * scattered_row_bytes;
}

void charge_for_pages(Database& database, MemberId member, std::int64_t bytes) {
  if (bytes != 0) database.run("UPDATE members SET page_bytes = page_bytes + ? WHERE id = ?", bytes, member);
}

std::size_t add_pages(Database& database, std::span<const Page> pages, MemberId member) {
  std::vector<std::string_view> hashes;
  for (const Page& page : pages) hashes.emplace_back(page.hash);
  PagesByHash present = read_pages(database, hashes);

  std::size_t work = 0;
  std::int64_t added_bytes = 0;
  for (const Page& page : pages) {
    work += page.data.size();
    const auto [found, is_new] = present.try_emplace(page.hash, page.data);
    if (is_new) {
      database.run("INSERT INTO pages (hash, member, data) VALUES (?, ?, ?)", Blob{page.hash}, member,
                   Blob{page.data});
      work += scattered_row_bytes + count_uses_of_children(database, page.data, 1);
      added_bytes += std::ssize(page.data);
    } else if (found->second != page.data) {
      // The stored page is damaged, and a new snapshot must not inherit that.
      database.run("UPDATE pages SET data = ? WHERE hash = ?", Blob{page.data}, Blob{page.hash});
    }
  }
  charge_for_pages(database, member, added_bytes);
  return work;
}

std::size_t delete_page(Database& database, std::string_view hash) {
  database.run("DELETE FROM page_uses WHERE hash = ?", Blob{hash});
  MemberId member = 0;
  std::string data;  // It stays empty if a crash came before the page was written.
  if (Rows row = database.query("DELETE FROM pages WHERE hash = ? RETURNING member, data", Blob{hash});
      row.next()) {
    member = row.integer<MemberId>(0);
    data = row.bytes(1);
  }
  charge_for_pages(database, member, -std::ssize(data));
  // A damaged page might name the wrong children.
  const std::size_t work = page_hash(data) == hash ? count_uses_of_children(database, data, -1) : 0;
  return work + data.size() + (2 * scattered_row_bytes);
}

class SnapshotReader {
 public:
  SnapshotReader(Database& database, std::string_view first, std::string_view last, const StateVisitor& visit)
      : database_(database), first_(first), last_(last), visit_(visit) {}

  void read(std::string_view root) {
    read_subtrees({root});
    finish_state();
  }

 private:
  void read_subtrees(const std::vector<std::string_view>& hashes) {
    for (const std::span<const std::string_view> group : in_groups(hashes)) {
      const PagesByHash pages = read_pages(database_, group);
      for (const std::string_view hash : group) {
        const auto page = pages.find(hash);
        if (page == pages.end() || page_hash(page->second) != hash) throw DamagedRecord("page of a snapshot");
        const PageContents contents = parse_page(page->second);
        contents.is_leaf ? read_leaf(contents) : read_subtrees(children_in_range(contents));
      }
    }
  }

  [[nodiscard]] std::vector<std::string_view> children_in_range(const PageContents& branch) const {
    std::vector<std::string_view> hashes;
    for (const auto& [last_key, hash] : branch.entries) {
      if (last_key >= first_) hashes.push_back(hash);
      if (last_key > last_) break;
    }
    return hashes;
  }

  void read_leaf(const PageContents& leaf) {
    for (const auto& [key, piece] : leaf.entries) {
      if (key < first_ || key > last_) continue;
      if (key != key_) finish_state();
      key_ = key;
      state_ += piece;
    }
  }

  void finish_state() {
    if (!state_.empty()) visit_(key_, state_);
    state_.clear();
  }

  Database& database_;
  std::string_view first_;
  std::string_view last_;
  const StateVisitor& visit_;
  std::string key_;
  std::string state_;
};

}  // namespace

// Pages are written from the root down. So each is counted as used before it is looked for, and cannot be
// deleted as garbage in between.
void write_snapshot(const WriteToStore& write, MapId map, EntityRecords states, MemberId member) {
  sort_by_key(states);
  const std::vector<Page> pages = paginate(states);
  WriteSteps steps;
  steps.emplace_back([&](Database& writer) {
    writer.run("UPDATE maps SET snapshot = ? WHERE id = ?", Blob{pages.front().hash}, map);
    count_use(writer, pages.front().hash, 1);
    return row_bytes;
  });
  for (const std::span<const Page> group : in_groups(pages))
    steps.emplace_back([=](Database& writer) { return add_pages(writer, group, member); });
  write_in_slices(write, steps);
}

std::string snapshot_of(Database& database, MapId map) {
  Rows rows = database.query("SELECT snapshot FROM maps WHERE id = ?", map);
  return rows.next() ? std::string(rows.bytes(0)) : std::string();
}

void for_each_in_snapshot(Database& database, std::string_view root, std::string_view first,
                          std::string_view last, const StateVisitor& visit) {
  if (!root.empty()) SnapshotReader(database, first, last, visit).read(root);
}

void release_snapshot(Database& database, MapId map) {
  if (const std::string root = snapshot_of(database, map); !root.empty()) count_use(database, root, -1);
}

bool has_unused_pages(Database& database) {
  return database.query("SELECT 1 FROM page_uses WHERE uses = 0 LIMIT 1").next();
}

std::size_t delete_unused_pages(Database& database) {
  std::size_t work = 0;
  for (const std::string& hash :
       all_strings(database.query("SELECT hash FROM page_uses WHERE uses = 0 LIMIT ?", pages_at_once))) {
    work += delete_page(database, hash);
    if (work >= slice_bytes) break;
  }
  return work;
}

}  // namespace cotile
