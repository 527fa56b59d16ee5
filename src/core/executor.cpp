#include "tilescape/core/executor.hpp"

namespace tilescape {

void InlineExecutor::for_each(std::size_t count, const Job& job) {
  for (std::size_t index = 0; index < count; ++index) job(index, 0);
}

}  // namespace tilescape
