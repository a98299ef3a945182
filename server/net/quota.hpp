#pragma once

#include <atomic>
#include <cstddef>
#include <utility>

namespace weft::net {

// An amount that all threads draw on, such as connections or bytes.
class Quota {
 public:
  // What one holder has drawn. It goes back when the share ends.
  class Share {
   public:
    explicit Share(Quota& quota) : quota_(&quota) {}
    Share(Share&& other) noexcept : quota_(other.quota_), amount_(std::exchange(other.amount_, 0)) {}
    Share& operator=(Share&&) = delete;
    ~Share() { release(); }

    // False, and no change, if there is not that much left.
    bool grow_to(std::size_t amount) {
      if (amount <= amount_) return true;
      const std::size_t more = amount - amount_;
      std::size_t used = quota_->used_;
      do {
        if (used + more > quota_->limit_) return false;
      } while (!quota_->used_.compare_exchange_weak(used, used + more));
      amount_ = amount;
      return true;
    }

    void release() { quota_->used_ -= std::exchange(amount_, 0); }

   private:
    Quota* quota_;
    std::size_t amount_ = 0;
  };

  explicit Quota(std::size_t limit) : limit_(limit) {}

  std::size_t limit() const { return limit_; }
  std::size_t used() const { return used_; }

 private:
  std::size_t limit_;
  std::atomic<std::size_t> used_ = 0;
};

}  // namespace weft::net
