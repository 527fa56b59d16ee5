#pragma once

#include <cstdint>

namespace tilescape::cli {

[[nodiscard]] bool errors_go_to_a_terminal();

/// Bytes: the machine's memory, or less under a container's or a process's limit.
[[nodiscard]] std::uint64_t usable_memory();

/// Whether allocations fail past some size, as under `ulimit -v`.
[[nodiscard]] bool address_space_is_limited();

}  // namespace tilescape::cli
