#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>

#include "tilescape/world/thread_pool.hpp"

namespace tilescape {
namespace {

class TbbExecutor final : public Executor {
 public:
  explicit TbbExecutor(std::size_t threads) : arena_(static_cast<int>(threads)) {}

  [[nodiscard]] std::size_t workers() const override { return arena_.max_concurrency(); }

  void for_each(std::size_t count, const Job& job) override {
    const auto run = [&job](std::size_t index) {
      // A job that waits on parallel work of its own must not start another job as this worker.
      tbb::this_task_arena::isolate(
          [&] { job(index, tbb::this_task_arena::current_thread_index()); });
    };
    arena_.execute(
        [&] { tbb::parallel_for(std::size_t{0}, count, run, tbb::simple_partitioner()); });
  }

 private:
  tbb::task_arena arena_;
};

}  // namespace

std::unique_ptr<Executor> make_thread_pool(std::size_t threads) {
  const std::size_t cores = tbb::info::default_concurrency();
  return std::make_unique<TbbExecutor>(threads == 0 ? cores : std::min(threads, cores));
}

}  // namespace tilescape
