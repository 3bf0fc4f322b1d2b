#include "server/store/maps/pages.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <utility>

#include "common/base/bytes.hpp"
#include "server/store/digest.hpp"

namespace cotile {
namespace {

constexpr std::size_t page_hash_bytes = 16;

// A leaf has about 1 KB, so that one changed tile does not cost its whole chunk.
constexpr std::size_t leaf_bytes_min = 512;
constexpr std::size_t leaf_bytes_max = 3'584;  // It still fits in one of SQLite's pages.
constexpr unsigned boundary_bits = 9;

constexpr std::size_t children_min = 4;
constexpr std::size_t children_max = 32;
constexpr unsigned last_child_odds = 8;

enum class PageKind : std::uint8_t { leaf, branch };

// A gear hash, which depends only on the last 64 bytes.
class RollingHash {
 public:
  void add(char byte) { value_ = (value_ << 1U) + ((static_cast<unsigned char>(byte) + 1U) * golden_ratio); }
  [[nodiscard]] bool is_at_boundary() const { return value_ >> (64U - boundary_bits) == 0; }

 private:
  static constexpr std::uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15;

  std::uint64_t value_ = 0;
};

// The pages at one height of the tree.
class PageLevel {
 public:
  explicit PageLevel(PageKind kind) : kind_(kind) {}

  [[nodiscard]] std::size_t open_bytes() const { return open_.data.size(); }

  void add(std::string_view key, std::string_view value) {
    for (const std::string_view bytes : {key, value}) {
      put_varint(open_.data, bytes.size());
      open_.data += bytes;
    }
    open_.last_key = key;
  }

  void end_page() {
    open_.data.insert(0, 1, static_cast<char>(kind_));
    open_.hash = page_hash(open_.data);
    pages_.push_back(std::exchange(open_, {}));
  }

  std::vector<Page> finish() {
    if (open_bytes() > 0 || pages_.empty()) end_page();
    return std::move(pages_);
  }

 private:
  PageKind kind_;
  Page open_;
  std::vector<Page> pages_;
};

std::vector<Page> leaves_of(const EntityRecords& states) {
  PageLevel leaves(PageKind::leaf);
  RollingHash hash;
  for (const stored::SubjectBytes& state : states) {
    for (const char byte : state.subject()) hash.add(byte);
    const std::string_view data = state.data();
    std::size_t start = 0;
    for (std::size_t end = 1; end <= data.size(); ++end) {
      hash.add(data[end - 1]);
      const std::size_t bytes = leaves.open_bytes() + (end - start);
      // A long state ends its page, so a change cannot shift the next one's pages even if no boundary is
      // found.
      const bool may_end = hash.is_at_boundary() && bytes >= leaf_bytes_min;
      const bool must_end = bytes >= leaf_bytes_max || (end == data.size() && end >= leaf_bytes_min);
      if (!may_end && !must_end) continue;
      leaves.add(state.subject(), data.substr(start, end - start));
      leaves.end_page();
      start = end;
    }
    if (start < data.size()) leaves.add(state.subject(), data.substr(start));
  }
  return leaves.finish();
}

std::vector<Page> parents_of(const std::vector<Page>& children) {
  PageLevel parents(PageKind::branch);
  std::size_t count = 0;
  for (const Page& child : children) {
    parents.add(child.last_key, child.hash);
    ++count;
    const bool is_at_boundary = static_cast<unsigned char>(child.hash.front()) % last_child_odds == 0;
    if (count == children_max || (is_at_boundary && count >= children_min)) {
      parents.end_page();
      count = 0;
    }
  }
  return parents.finish();
}

}  // namespace

void sort_by_key(EntityRecords& records) {
  std::stable_sort(records.pointer_begin(), records.pointer_end(),
                   [](const auto* one, const auto* other) { return one->subject() < other->subject(); });
}

std::vector<Page> paginate(const EntityRecords& states) {
  std::vector<std::vector<Page>> levels;
  levels.push_back(leaves_of(states));
  while (levels.back().size() > 1) levels.push_back(parents_of(levels.back()));

  std::vector<Page> pages;
  for (; !levels.empty(); levels.pop_back()) std::ranges::move(levels.back(), std::back_inserter(pages));
  return pages;
}

std::string page_hash(std::string_view data) {
  return digest(data, {}).substr(0, page_hash_bytes);
}

PageContents parse_page(std::string_view data) {
  ByteReader reader(data);
  PageContents contents{.is_leaf = PageKind{reader.byte()} == PageKind::leaf};
  while (!reader.failed() && !reader.done()) {
    const std::string_view key = reader.bytes(reader.varint());
    contents.entries.push_back({key, reader.bytes(reader.varint())});
  }
  if (reader.failed()) throw DamagedRecord("page of a snapshot");
  return contents;
}

}  // namespace cotile
