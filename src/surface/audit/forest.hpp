#pragma once

#include <cstdint>
#include <numeric>
#include <vector>

namespace tilescape::audit {

/// Disjoint sets of the numbers from 0. The root of a set is its least member.
class Forest {
 public:
  /// Starts again, with each of `size` numbers alone.
  void reset(std::size_t size) {
    parents_.resize(size);
    std::iota(parents_.begin(), parents_.end(), 0U);
    sets_ = size;
  }

  [[nodiscard]] std::size_t sets() const { return sets_; }

  std::uint32_t root(std::uint32_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }

  void join(std::uint32_t a, std::uint32_t b) {
    a = root(a);
    b = root(b);
    if (a == b) return;
    parents_[a < b ? b : a] = a < b ? a : b;
    --sets_;
  }

 private:
  std::vector<std::uint32_t> parents_;
  std::size_t sets_ = 0;
};

}  // namespace tilescape::audit
