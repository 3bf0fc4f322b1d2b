#pragma once

#include <atomic>
#include <cstdint>

namespace cotile::net {

// An amount that all connections share. Any thread may draw on it.
class Allowance {
 public:
  explicit Allowance(std::int64_t amount) : left_(amount) {}

  // What one connection holds of it, for as long as this exists.
  class Share {
   public:
    explicit Share(Allowance& of) : of_(of) {}
    Share(const Share&) = delete;
    Share& operator=(const Share&) = delete;
    ~Share() { of_.left_ += held_; }

    // False, with nothing changed, if there is too little left.
    [[nodiscard]] bool grow_to(std::int64_t amount) {
      const std::int64_t more = amount - held_;
      if (of_.left_.fetch_sub(more) < more) {
        of_.left_ += more;
        return false;
      }
      held_ = amount;
      return true;
    }

   private:
    Allowance& of_;
    std::int64_t held_ = 0;
  };

 private:
  std::atomic<std::int64_t> left_;
};

}  // namespace cotile::net
