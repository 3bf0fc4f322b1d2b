#pragma once

// Merging the order of a list.

#include <algorithm>
#include <map>
#include <set>
#include <vector>

namespace cotile {

// Whether the items that both lists have come in different orders.
template <typename Id>
bool is_reordered(std::vector<Id> one, std::vector<Id> other) {
  const std::set<Id> in_one(one.begin(), one.end());
  const std::set<Id> in_other(other.begin(), other.end());
  std::erase_if(one, [&](const Id& id) { return !in_other.contains(id); });
  std::erase_if(other, [&](const Id& id) { return !in_one.contains(id); });
  return one != other;
}

// `leading`, with each item that only `other` has after the one that it follows there.
template <typename Id>
std::vector<Id> interleaved(const std::vector<Id>& leading, const std::vector<Id>& other) {
  std::map<Id, std::vector<Id>> followers;
  for (const Id& id : leading) followers[id];
  std::vector<Id> merged;
  std::vector<Id>* place = &merged;
  for (const Id& id : other) {
    if (const auto found = followers.find(id); found != followers.end()) {
      place = &found->second;
    } else {
      place->push_back(id);
    }
  }
  for (const Id& id : leading) {
    merged.push_back(id);
    merged.insert(merged.end(), followers.at(id).begin(), followers.at(id).end());
  }
  return merged;
}

}  // namespace cotile
