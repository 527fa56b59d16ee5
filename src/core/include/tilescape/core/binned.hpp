#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace tilescape {

/// Values sorted into numbered bins, and within each bin. It beats one sort when bins are small.
template <class T>
class Binned {
 public:
  struct Entry {
    int bin;
    T value;
  };

  template <class Less>
  Binned(int bins, std::span<const Entry> entries, const Less& less)
      : first_(bins + 1), values_(entries.size()) {
    for (const Entry& entry : entries) ++first_[entry.bin];
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    for (const Entry& entry : entries) values_[--first_[entry.bin]] = entry.value;
    for (int bin = 0; bin < bins; ++bin) {
      std::sort(values_.begin() + first_[bin], values_.begin() + first_[bin + 1], less);
    }
  }

  [[nodiscard]] int bins() const { return static_cast<int>(first_.size()) - 1; }
  [[nodiscard]] std::span<const T> operator[](int bin) const {
    return std::span(values_).subspan(first_[bin], first_[bin + 1] - first_[bin]);
  }
  /// Bin after bin.
  [[nodiscard]] std::span<const T> all() const { return values_; }

 private:
  std::vector<std::uint32_t> first_;
  std::vector<T> values_;
};

}  // namespace tilescape
