#pragma once

#include <cstdint>
#include <string_view>

#include "commands.hpp"

/// The values of flags, read the same in any locale.
namespace tilescape::cli {

[[nodiscard]] Result<double> parse_number(std::string_view text);
[[nodiscard]] Result<int> parse_count(std::string_view text);
[[nodiscard]] Result<std::int64_t> parse_seed(std::string_view text);
/// X,Y,Z
[[nodiscard]] Result<dvec3> parse_point(std::string_view text);
/// X0,Y0,Z0:X1,Y1,Z1
[[nodiscard]] Result<Region> parse_region(std::string_view text);
/// WxH or XxYxZ
[[nodiscard]] Result<RawSize> parse_size(std::string_view text);
/// X,Z, or one number for both.
[[nodiscard]] Result<dvec2> parse_spacing(std::string_view text);
/// MIN:MAX
[[nodiscard]] Result<Interval> parse_range(std::string_view text);

}  // namespace tilescape::cli
