#include "audit/probe.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace tilescape::audit {
namespace {

/// The step of the differences that give a gradient: long enough to rise above a float's rounding.
constexpr double nudge = 1.0 / 64.0;
constexpr double tolerance = 1.0 / 1024.0;
constexpr int max_rounds = 24;

/// Newton's method down the gradient. A step is never longer than `stride`, which halves each time
/// that the surface is crossed, so at a crease or a jump the walk becomes a bisection.
struct Walk {
  const Probe::Search* search;
  dvec3 place;
  double stride = 0.5;
  /// 1 in the solid, -1 in the air, 0 before the first sample.
  int side = 0;
  bool crossed = false;

  /// Takes the density here and one nudge along each axis. Returns whether it has arrived.
  bool step(std::span<const float, 4> values) {
    const double value = values[0];
    if (value == 0.0) return true;
    const int now = value > 0.0 ? 1 : -1;
    if (now == -side) {
      stride /= 2.0;
      crossed = true;
    }
    side = now;

    const dvec3 gradient = (dvec3(values[1], values[2], values[3]) - value) / nudge;
    const double slope = glm::length(gradient);
    const bool usable = slope > 0.0 && std::isfinite(slope);
    const double length = usable ? std::min(std::abs(value) / slope, stride) : stride;
    const dvec3 to_air = usable ? -gradient / slope : dvec3(search->normal);
    place += to_air * (side * length);
    return length < tolerance;
  }
};

}  // namespace

Probe::Probe(FieldPtr density, const Grid& grid)
    : density_(std::move(density)), scale_(grid.scale()) {}

void Probe::ask(dvec3 place) {
  x_.push_back(place.x * scale_.x);
  y_.push_back(place.y * scale_.y);
  z_.push_back(place.z * scale_.z);
}

std::span<const float> Probe::answers() {
  values_.resize(x_.size());
  sampler_.sample(density_, Points{.x = x_, .y = y_, .z = z_}, values_);
  x_.clear();
  y_.clear();
  z_.clear();
  return values_;
}

void Probe::find_distances(std::span<const Search> searches, double farthest,
                           std::vector<float>& out) {
  std::vector<Walk> walks;
  walks.reserve(searches.size());
  for (const Search& search : searches) walks.push_back({&search, search.start});

  for (int round = 1; !walks.empty(); ++round) {
    for (const Walk& walk : walks) {
      ask(walk.place);
      ask(walk.place + dvec3(nudge, 0.0, 0.0));
      ask(walk.place + dvec3(0.0, nudge, 0.0));
      ask(walk.place + dvec3(0.0, 0.0, nudge));
    }
    const std::span<const float> values = answers();
    std::size_t kept = 0;
    for (std::size_t i = 0; i < walks.size(); ++i) {
      Walk walk = walks[i];
      const bool arrived = walk.step(values.subspan(4 * i).first<4>());
      if (!arrived && round < max_rounds) {
        walks[kept++] = walk;
        continue;
      }
      const double gone = glm::distance(walk.search->start, walk.place);
      out.push_back(
          static_cast<float>(arrived || walk.crossed ? std::min(gone, farthest) : farthest));
    }
    walks.resize(kept);
  }
}

}  // namespace tilescape::audit
