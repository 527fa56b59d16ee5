#include "tilescape/world/thread_pool.hpp"

namespace tilescape {

std::unique_ptr<Executor> make_thread_pool(std::size_t /*threads*/) {
  return std::make_unique<InlineExecutor>();
}

}  // namespace tilescape
