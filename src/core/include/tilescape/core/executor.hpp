#pragma once

#include <cstddef>
#include <functional>

namespace tilescape {

/// Where parallel work runs. A host implements this to use its own job system.
class Executor {
 public:
  using Job = std::function<void(std::size_t index, std::size_t worker)>;

  virtual ~Executor() = default;

  /// How many jobs can run at once; at least 1.
  [[nodiscard]] virtual std::size_t workers() const = 0;

  /// Runs `job` for each index below `count`, in any order, and returns when all have ended.
  /// Jobs that run at the same time get different values of `worker`, each below `workers()`.
  virtual void for_each(std::size_t count, const Job& job) = 0;
};

/// Runs everything on the calling thread.
class InlineExecutor final : public Executor {
 public:
  [[nodiscard]] std::size_t workers() const override { return 1; }
  void for_each(std::size_t count, const Job& job) override;
};

}  // namespace tilescape
