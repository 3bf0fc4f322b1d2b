#pragma once

#include <stdexcept>
#include <string>

namespace cotile {

// What the store gave back is not what a room wrote.
class DamagedRecord : public std::runtime_error {
 public:
  explicit DamagedRecord(const std::string& what)
      : std::runtime_error("The store holds a damaged " + what + ". Restore the data folder from a backup.") {
  }
};

}  // namespace cotile
