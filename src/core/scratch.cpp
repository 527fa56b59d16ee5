#include "tilescape/core/scratch.hpp"

namespace tilescape {

void* Scratch::lend(std::size_t bytes) {
  if (lent_ == arrays_.size()) arrays_.emplace_back();
  Buffer<CacheLine>& array = arrays_[lent_];
  const std::size_t lines = (bytes + sizeof(CacheLine) - 1) / sizeof(CacheLine);
  if (array.size() < lines) {
    array.clear();
    array.resize(lines + lines / 4);
  }
  ++lent_;
  return array.data();
}

}  // namespace tilescape
