#pragma once

// A snapshot's states as a tree of pages, each known by its hash. The leaves hold the states in order of key,
// and a page above holds the last key and the hash of each of its children.
//
// A page ends where its own contents say so, and not at a fixed size. So a small change to a map alters about
// one page at each level, and two snapshots have all the others in common.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "common/edits/entities/stored.hpp"

namespace cotile {

using EntityRecords = google::protobuf::RepeatedPtrField<stored::SubjectBytes>;

struct Page {
  std::string hash;
  std::string data;
  std::string last_key;
};

// In a leaf, a long state is spread over several entries with the same key.
struct PageEntry {
  std::string_view key;
  std::string_view value;
};

struct PageContents {
  bool is_leaf = false;
  std::vector<PageEntry> entries;
};

void sort_by_key(EntityRecords& records);

// The states must be sorted by key. The root comes first, and every page comes before its children.
std::vector<Page> paginate(const EntityRecords& states);

std::string page_hash(std::string_view data);

// The result points into `data`. Throws DamagedRecord.
PageContents parse_page(std::string_view data);

}  // namespace cotile
