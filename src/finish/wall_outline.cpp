// The rim is a set of closed loops on the surface of a box, and the wall is the part of that
// surface on their solid side. Going round a plane's border, the rim says where solid starts and
// stops, so it gives every stretch's state but for one constant. Planes that share an edge share
// the constant, and only one value of it leaves each plane with an area from nothing to all of it.

#include "wall_outline.hpp"

#include <algorithm>
#include <limits>
#include <map>
#include <span>

namespace tilescape::detail {
namespace {

/// A piece of a plane's border, counter-clockwise.
struct Stretch {
  Segment segment;
  /// How many times the outline runs along it, less the constant.
  int cover;
};

bool on_border(const WallPlane& plane, PlanePoint point) {
  return point.x == 0 || point.y == 0 || point.x == plane.size.x || point.y == plane.size.y;
}

/// Every point where the rim meets an edge of the box. Both planes there must stop at it.
std::vector<BoxPoint> contacts_of(const WallBox& box,
                                  const std::array<std::vector<Segment>, 6>& rims) {
  std::vector<BoxPoint> contacts;
  for (std::size_t side = 0; side < rims.size(); ++side) {
    const WallPlane plane(static_cast<Side>(side), box.size);
    for (const Segment& segment : rims[side]) {
      for (const PlanePoint end : {segment.from, segment.to}) {
        if (on_border(plane, end)) contacts.push_back(plane.lift(end));
      }
    }
  }
  return contacts;
}

std::vector<Stretch> stretches_of(const WallBox& box, const WallPlane& plane,
                                  std::span<const Segment> rim) {
  struct Stop {
    std::int64_t distance;
    PlanePoint point;
    int change;
  };
  std::vector<Stop> stops;
  const PlanePoint size = plane.size;
  const auto stop_at = [&](PlanePoint point, int change) {
    const bool outbound = point.y == 0 || point.x == size.x;
    const std::int64_t way = point.x + point.y;
    stops.push_back({outbound ? way : 2 * (size.x + size.y) - way, point, change});
  };
  const auto across = [&](int u) { return box.border(plane.u_axis, u); };
  const auto up = [&](int v) { return box.border(plane.v_axis, v); };
  const ivec2 voxels(box.voxels(plane.u_axis), box.voxels(plane.v_axis));
  for (int u = 0; u < voxels.x; ++u) stop_at({across(u), 0}, 0);
  for (int v = 0; v < voxels.y; ++v) stop_at({size.x, up(v)}, 0);
  for (int u = voxels.x; u > 0; --u) stop_at({across(u), size.y}, 0);
  for (int v = voxels.y; v > 0; --v) stop_at({0, up(v)}, 0);

  // The outline takes to the border where the rim arrives, and leaves it where the rim does.
  const std::ptrdiff_t regular = std::ssize(stops);
  for (const auto& [from, to] : rim) {
    if (on_border(plane, from)) stop_at(from, -1);
    if (on_border(plane, to)) stop_at(to, 1);
  }
  std::ranges::sort(stops.begin() + regular, stops.end(), {}, &Stop::distance);
  std::ranges::inplace_merge(stops, stops.begin() + regular, {}, &Stop::distance);

  std::vector<Stretch> stretches;
  stretches.reserve(stops.size());
  int cover = 0;
  for (std::size_t i = 0; i < stops.size(); ++i) {
    cover += stops[i].change;
    const PlanePoint next = stops[i + 1 == stops.size() ? 0 : i + 1].point;
    if (next != stops[i].point) stretches.push_back({{stops[i].point, next}, cover});
  }
  return stretches;
}

/// The cover of the first stretch of each edge of the box, by that stretch's middle, doubled.
using KnownCovers = std::map<std::array<std::int64_t, 3>, int>;

/// Shifts a plane's covers to agree with a plane before it.
void agree(const WallPlane& plane, std::span<Stretch> stretches, KnownCovers& known) {
  std::vector<std::pair<KnownCovers::key_type, const Stretch*>> at_corners;
  for (const Stretch& stretch : stretches) {
    const auto& [from, to] = stretch.segment;
    if ((from.x != to.x && std::min(from.x, to.x) != 0) ||
        (from.y != to.y && std::min(from.y, to.y) != 0)) {
      continue;
    }
    const BoxPoint middle = plane.lift(from) + plane.lift(to);
    at_corners.push_back({{middle.x, middle.y, middle.z}, &stretch});
  }
  const auto shared = std::ranges::find_if(
      at_corners, [&](const auto& entry) { return known.contains(entry.first); });
  const int shift = shared == at_corners.end() ? 0 : known[shared->first] - shared->second->cover;
  for (Stretch& stretch : stretches) stretch.cover += shift;
  for (const auto& [key, stretch] : at_corners) known[key] = stretch->cover;
}

/// The sum may wrap on the way, but not in the end.
std::int64_t twice_area(std::span<const Segment> rim, std::span<const Stretch> stretches) {
  const auto under = [](const Segment& s) {
    return static_cast<std::uint64_t>((s.from.x - s.to.x) * (s.from.y + s.to.y));
  };
  std::uint64_t sum = 0;
  for (const Segment& segment : rim) sum += under(segment);
  for (const Stretch& stretch : stretches) {
    sum += under(stretch.segment) * static_cast<std::uint64_t>(stretch.cover);
  }
  return static_cast<std::int64_t>(sum);
}

}  // namespace

std::array<Outline, 6> close_rims(const WallBox& box,
                                  const std::array<std::vector<Segment>, 6>& rims, bool solid) {
  const std::vector<BoxPoint> contacts = contacts_of(box, rims);
  std::array<Outline, 6> outlines;
  std::array<std::vector<Stretch>, 6> stretches;
  KnownCovers known;
  // The least and the most times that any plane is covered, rounded outward.
  int least = std::numeric_limits<int>::max();
  int most = std::numeric_limits<int>::min();
  // Each plane meets the one before it.
  for (const Side side : {Side::east, Side::up, Side::south, Side::west, Side::down, Side::north}) {
    const WallPlane plane(side, box.size);
    const auto index = static_cast<std::size_t>(side);
    std::vector<Segment>& rim = outlines[index].rim = rims[index];
    for (const BoxPoint contact : contacts) {
      if (plane.holds(contact)) rim.push_back({plane.flatten(contact), plane.flatten(contact)});
    }
    stretches[index] = stretches_of(box, plane, rim);
    agree(plane, stretches[index], known);
    const std::int64_t area = twice_area(rim, stretches[index]);
    const std::int64_t whole = 2 * plane.size.x * plane.size.y;
    least = std::min(least, static_cast<int>(area / whole) - (area % whole < 0 ? 1 : 0));
    most = std::max(most, static_cast<int>(area / whole) + (area % whole > 0 ? 1 : 0));
  }

  const int constant = (least == most && solid ? 1 : 0) - least;
  for (std::size_t side = 0; side < outlines.size(); ++side) {
    std::vector<Segment>& segments = outlines[side].segments = rims[side];
    for (const auto& [segment, cover] : stretches[side]) {
      if (cover + constant > 0) segments.push_back(segment);
      if (cover + constant < 0) segments.push_back({segment.to, segment.from});
    }
  }
  return outlines;
}

}  // namespace tilescape::detail
