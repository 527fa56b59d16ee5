#pragma once

#include <algorithm>
#include <numbers>

namespace tilescape {

/// For 0 to 180 degrees, by its series, since libm's last bit differs between machines. It is exact
/// at 90, and at 0 and 180 once rounded to a float.
[[nodiscard]] inline double cosine_of_degrees(double degrees) {
  const double angle = (90.0 - std::clamp(degrees, 0.0, 180.0)) * (std::numbers::pi / 180.0);
  double term = angle;
  double sine = angle;
  for (int n = 2; n < 24; n += 2) {
    term *= -angle * angle / (n * (n + 1));
    sine += term;
  }
  return sine;
}

}  // namespace tilescape
