#include "tilescape/core/nearest_name.hpp"

#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "tilescape/core/lower_case.hpp"

namespace tilescape {
namespace {

constexpr std::size_t longest_compared = 64;

/// Insertions and deletions only, so that an abbreviation or a swapped pair of letters stays
/// nearer to its word than to an unrelated short one.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const bool same = letter == b[j - 1];
      diagonal = std::exchange(row[j], same ? diagonal : std::min(row[j], row[j - 1]) + 1);
    }
  }
  return row.back();
}

}  // namespace

std::string_view nearest_name(std::string_view typed, std::span<const std::string_view> names) {
  if (names.empty()) return {};
  const std::string lower = lower_case(typed.substr(0, longest_compared));
  return std::ranges::min(names, {}, [&lower](std::string_view name) {
    return static_cast<double>(edit_distance(lower, lower_case(name))) /
           static_cast<double>(lower.size() + name.size() + 1);
  });
}

}  // namespace tilescape
