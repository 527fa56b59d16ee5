// Times one workload through the public API, beside the peers that link in. run.py makes the table.

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <map>

#include "race.hpp"

namespace tilescape::bench {

void print_result(std::string_view name, double seconds, std::size_t made) {
  fmt::print("{}\t{:.4g}\t{}\n", name, seconds, made);
}

void race(const std::vector<Runner>& runners, double units) {
  using Clock = std::chrono::steady_clock;
  constexpr int least_rounds = 7;
  const Clock::time_point enough = Clock::now() + std::chrono::seconds(2);
  std::vector<Clock::duration> best(runners.size(), Clock::duration::max());
  std::vector<std::size_t> made(runners.size());
  for (int round = 0; round < least_rounds || Clock::now() < enough; ++round) {
    for (std::size_t i = 0; i < runners.size(); ++i) {
      // Twice, so that each runner also gets a pass with its own data in the caches.
      for (int pass = 0; pass < 2; ++pass) {
        const Clock::time_point start = Clock::now();
        made[i] = runners[i].pass();
        best[i] = std::min(best[i], Clock::now() - start);
      }
    }
  }
  for (std::size_t i = 0; i < runners.size(); ++i) {
    print_result(runners[i].name, std::chrono::duration<double>(best[i]).count() / units, made[i]);
  }
}

}  // namespace tilescape::bench

int main(int argc, char** argv) {
  using namespace tilescape::bench;
  const std::map<std::string, void (*)(const std::string&)> workloads{
      {"hills", mesh_hills},        {"dig", dig_hills},          {"gyroid", mesh_gyroid},
      {"bake", bake_hills},         {"polygons", mesh_polygons}, {"grid-noise", grid_noise},
      {"point-noise", point_noise}, {"queries", query_hills},    {"walking", walking},
      {"painting", paint_hills},
  };
  if (argc != 3 || !workloads.contains(argv[1])) {
    std::fputs("usage: tilescape_bench WORKLOAD FOLDER; ./dev bench runs them all\n", stderr);
    return 2;
  }
  workloads.at(argv[1])(argv[2]);
}
