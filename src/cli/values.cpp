#include "values.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>
#include <string>
#include <vector>

namespace tilescape::cli {
namespace {

/// The finite numbers of `text`, if exactly `separators` lie between them; else none.
template <class T>
std::vector<T> numbers_between(std::string_view text, std::string_view separators) {
  std::string packed(text);
  std::erase(packed, ' ');
  std::ranges::replace(packed, 'X', 'x');
  const char* at = packed.c_str();
  const char* end = at + packed.size();
  std::vector<T> numbers(separators.size() + 1);
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (i > 0 && *at++ != separators[i - 1]) return {};
    if (*at == '+') ++at;
    const auto [next, error] = std::from_chars(at, end, numbers[i]);
    if (error != std::errc{} || !std::isfinite(static_cast<double>(numbers[i]))) return {};
    at = next;
  }
  return at == end ? numbers : std::vector<T>{};
}

tl::unexpected<Error> not_a(std::string_view text, std::string_view what) {
  return fail(R"("{}" is not {})", text, what);
}

}  // namespace

Result<double> parse_number(std::string_view text) {
  if (const auto n = numbers_between<double>(text, ""); !n.empty()) return n[0];
  return not_a(text, "a number, such as 2 or 0.5");
}

Result<int> parse_count(std::string_view text) {
  if (const auto n = numbers_between<int>(text, ""); !n.empty() && n[0] >= 0) return n[0];
  return not_a(text, "a count, such as 4");
}

Result<std::int64_t> parse_seed(std::string_view text) {
  if (const auto n = numbers_between<std::int64_t>(text, ""); !n.empty()) return n[0];
  if (const auto n = numbers_between<std::uint64_t>(text, ""); !n.empty()) {
    return static_cast<std::int64_t>(n[0]);
  }
  return not_a(text, "a whole number of up to 64 bits");
}

Result<dvec3> parse_point(std::string_view text) {
  if (const auto n = numbers_between<double>(text, ",,"); !n.empty()) {
    return dvec3(n[0], n[1], n[2]);
  }
  return not_a(text, "X,Y,Z");
}

Result<Region> parse_region(std::string_view text) {
  if (const auto n = numbers_between<int>(text, ",,:,,"); !n.empty()) {
    return Region{{n[0], n[1], n[2]}, {n[3], n[4], n[5]}};
  }
  return not_a(text, fmt::format("X0,Y0,Z0:X1,Y1,Z1 in whole cells within +-{}, such as "
                                 "-32,0,-32:32,64,32",
                                 cell_limit));
}

Result<RawSize> parse_size(std::string_view text) {
  auto n = numbers_between<int>(text, "x");
  if (n.empty()) n = numbers_between<int>(text, "xx");
  if (n.empty() || std::ranges::min(n) < 1) {
    return not_a(text, "WxH for a heightmap, or XxYxZ for a volume, such as 256x256");
  }
  return n.size() == 2 ? RawSize(ivec2(n[0], n[1])) : RawSize(ivec3(n[0], n[1], n[2]));
}

Result<dvec2> parse_spacing(std::string_view text) {
  auto n = numbers_between<double>(text, ",");
  if (n.empty()) n = numbers_between<double>(text, "");
  if (n.empty() || std::ranges::min(n) <= 0.0) return not_a(text, "X,Z in metres, above 0");
  return dvec2(n.front(), n.back());
}

Result<Interval> parse_range(std::string_view text) {
  constexpr double largest = std::numeric_limits<float>::max();
  const auto n = numbers_between<double>(text, ":");
  if (n.empty() || std::max(std::abs(n[0]), std::abs(n[1])) > largest) {
    return not_a(text, "MIN:MAX in metres, such as -10:50");
  }
  return Interval{static_cast<float>(n[0]), static_cast<float>(n[1])};
}

}  // namespace tilescape::cli
