#include "tilescape/surface/polygon.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace tilescape {
namespace {

/// Where the side from `low` to `high` passes the height `y`. It is kept off the side's ends, so
/// that no piece of a steep polygon collapses.
dvec3 cut(const dvec3& low, const dvec3& high, double y) {
  const double part = (y - low.y) / (high.y - low.y);
  const auto along = [part](double from, double to) {
    const double length = std::abs(to - from);
    const double margin = std::min<double>(length, position_step);
    const double distance =
        std::max(std::min(to_position_steps(part * length), length - margin), margin);
    return from + std::copysign(distance, to - from);
  };
  return {along(low.x, high.x), y, along(low.z, high.z)};
}

Polygon between_heights(std::span<const dvec3> corners, double bottom, double top) {
  Polygon piece;
  const dvec3* from = &corners.back();
  for (const dvec3& to : corners) {
    if (from->y < to.y) {
      if (from->y < bottom && bottom < to.y) piece.add(cut(*from, to, bottom));
      if (from->y < top && top < to.y) piece.add(cut(*from, to, top));
    } else {
      if (to.y < top && top < from->y) piece.add(cut(to, *from, top));
      if (to.y < bottom && bottom < from->y) piece.add(cut(to, *from, bottom));
    }
    if (bottom <= to.y && to.y <= top) piece.add(to);
    from = &to;
  }
  return piece;
}

/// A bit for each corner that is in line with both of its neighbours.
unsigned straight_corners(std::span<const dvec3> corners, Role role) {
  // Bit i: corners i - 1 and i have the same x; or the same z.
  unsigned same_x = 0;
  unsigned same_z = 0;
  const dvec3* before = &corners.back();
  for (std::size_t i = 0; i < corners.size(); before = &corners[i++]) {
    same_x |= static_cast<unsigned>(before->x == corners[i].x) << i;
    same_z |= static_cast<unsigned>(before->z == corners[i].z) << i;
  }
  const auto on_both_sides = [&](unsigned same) {
    return same & (same >> 1 | same << (corners.size() - 1));
  };
  return role == Role::surface ? on_both_sides(same_x) | on_both_sides(same_z)
                               : on_both_sides(same_x & same_z);
}

int floor_to_int(double value) {
  const int truncated = static_cast<int>(value);
  return truncated - (value < truncated ? 1 : 0);
}

}  // namespace

PolygonSlicer::~PolygonSlicer() {
  out_.positions.resize(vertices_);
  out_.normals.resize(vertices_);
  out_.indices.resize(indices_);
  out_.faces.resize(faces_);
}

void PolygonSlicer::add(const Polygon& polygon, const PolygonStyle& style) {
  const std::span<const dvec3> corners = polygon.corners();
  double low = corners.front().y;
  double high = low;
  for (const dvec3& corner : corners) {
    low = std::min(low, corner.y);
    high = std::max(high, corner.y);
  }
  if (high <= first_layer_ - 0.5 || low > end_layer_ - 0.5) return;
  const int last = -floor_to_int(0.5 - std::min<double>(high, end_layer_));
  const int first = std::min(floor_to_int(std::max<double>(low, first_layer_ - 1) + 0.5), last);
  if (first == last && last < end_layer_) return add_piece(corners, last, style);
  for (int layer = std::max(first, first_layer_); layer < std::min(last + 1, end_layer_); ++layer) {
    add_piece(between_heights(corners, layer - 0.5, layer + 0.5).corners(), layer, style);
  }
}

void PolygonSlicer::add_piece(std::span<const dvec3> corners, int layer, const PolygonStyle& style) {
  const std::size_t count = corners.size();
  if (count < 3) return;
  // A fan has no flat triangle if neither neighbour of its apex is straight.
  const unsigned straight = count == 3 ? 0 : straight_corners(corners, style.role);
  const unsigned twice_round = straight | straight << count;
  const std::size_t apex = std::countr_one(twice_round >> 1 | twice_round >> (count - 1));
  if (apex < count) return add_fan(corners, apex, count, layer, style);

  // Then it is a skirt with extra corners on both upright sides, and each side gets a fan from the
  // corner before it.
  std::size_t start = std::countr_zero(~twice_round & ~(twice_round >> 1) & twice_round >> 2);
  for (int side = 0; side < 2; ++side) {
    const std::size_t length = 3 + std::countr_one(twice_round >> (start + 2));
    add_fan(corners, start, length, layer, style);
    start = (start + length - 1) % count;
  }
}

void PolygonSlicer::add_fan(std::span<const dvec3> corners, std::size_t apex, std::size_t count,
                            int layer, const PolygonStyle& style) {
  if (vertices_ + count > out_.positions.size()) {
    // No face has fewer than 3 vertices, or more than 3 indices for each.
    const std::size_t room = std::max<std::size_t>(2 * vertices_, 4096);
    out_.positions.resize(room);
    out_.normals.resize(room);
    out_.indices.resize(3 * room);
    out_.faces.resize(room / 3);
  }
  Face& face = out_.faces[faces_++];
  face.first_index = static_cast<std::uint32_t>(indices_);
  face.owner = ivec3(style.column.x, layer, style.column.y);
  face.corners = static_cast<std::uint8_t>(count);
  face.material = 0;
  face.role = style.role;
  face.side = style.side;

  vec3* const positions = &out_.positions[vertices_];
  vec3* const normals = &out_.normals[vertices_];
  std::uint32_t* const indices = &out_.indices[indices_];
  const auto first = static_cast<std::uint32_t>(vertices_);
  const vec3 normal = style.normal;
  // It writes two triangles too many, which the next face overwrites.
  for (std::uint32_t i = 0; i < count; ++i) {
    positions[i] = corners[apex];
    normals[i] = normal;
    apex = apex + 1 == corners.size() ? 0 : apex + 1;
    indices[3 * i] = first;
    indices[3 * i + 1] = first + i + 1;
    indices[3 * i + 2] = first + i + 2;
  }
  vertices_ += count;
  indices_ += 3 * (count - 2);
}

}  // namespace tilescape
