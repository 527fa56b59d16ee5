#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace tilescape::bench {

/// One pass over a workload. It returns how much it made, which is printed as a check on the work.
struct Runner {
  std::string name;
  std::function<std::size_t()> pass;
};

/// Runs the passes in turn, again and again, so that all meet the same machine. Prints a line for
/// each: its name, its least time in seconds divided by `units`, and what it made.
void race(const std::vector<Runner>& runners, double units = 1.0);

/// Prints a line as `race` does.
void print_result(std::string_view name, double seconds, std::size_t made);

/// fast-surface-nets on each surface chunk of `hills`, and how many those are.
[[nodiscard]] std::pair<Runner, std::size_t> hills_peer();

/// Each of these writes the samples that the peers in Python need into `folder`.
void mesh_hills(const std::string& folder);
void mesh_gyroid(const std::string& folder);

void mesh_polygons(const std::string& folder);
void bake_hills(const std::string& folder);
void dig_hills(const std::string& folder);
void grid_noise(const std::string& folder);
void paint_hills(const std::string& folder);
void point_noise(const std::string& folder);
void query_hills(const std::string& folder);
void walking(const std::string& folder);

}  // namespace tilescape::bench
