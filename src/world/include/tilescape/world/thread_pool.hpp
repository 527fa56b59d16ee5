#pragma once

#include <cstddef>
#include <memory>

#include "tilescape/core/executor.hpp"

namespace tilescape {

/// An executor of at most `threads` threads, or one for each core if 0. In a build without oneTBB
/// it runs inline.
[[nodiscard]] std::unique_ptr<Executor> make_thread_pool(std::size_t threads = 0);

}  // namespace tilescape
