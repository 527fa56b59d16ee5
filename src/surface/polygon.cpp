// The shapes here change from one polygon to the next, so the cost is in branches that cannot be
// predicted. Loops do a little needless work to have fewer.

#include "tilescape/surface/polygon.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

namespace tilescape {
namespace {

/// Fans are written this many corners at a time.
constexpr std::size_t stride = 4;

/// A corner as the bits of three floats, with a spare word so that it moves as one vector.
struct Corner {
  std::uint32_t x;
  std::uint32_t y;
  std::uint32_t z;
  std::uint32_t spare;

  Corner() = default;
  /// Adding 0 leaves no -0, so equal corners have equal bits.
  explicit Corner(const dvec3& at)
      : x(bits(at.x)), y(bits(at.y)), z(bits(at.z)), spare(0) {}

  bool operator==(const Corner&) const = default;

 private:
  static std::uint32_t bits(double value) {
    return std::bit_cast<std::uint32_t>(static_cast<float>(value) + 0.0F);
  }
};

/// Where the side from `low` to `high` passes the height `y`. It is kept off the side's ends, so
/// that no piece of a steep polygon collapses.
Corner cut(const dvec3& low, const dvec3& high, double y) {
  const double part = (y - low.y) / (high.y - low.y);
  const auto along = [part](double from, double to) {
    const double length = std::abs(to - from);
    const double margin = std::min<double>(length, position_step);
    const double distance =
        std::max(std::min(to_position_steps(part * length), length - margin), margin);
    return from + std::copysign(distance, to - from);
  };
  return Corner({along(low.x, high.x), y, along(low.z, high.z)});
}

/// The layers that a height touches: two if it is on the boundary between them.
struct Layers {
  int lower;
  int upper;
};

}  // namespace

class PolygonSlicer::Piece {
 public:
  void clear() { count_ = 0; }
  void add(const Corner& corner) { corners_[count_++] = corner; }
  void assign(std::span<const dvec3> corners) {
    for (std::size_t i = 0; i < corners.size(); ++i) corners_[i] = Corner(corners[i]);
    count_ = corners.size();
  }

  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] const Corner* corners() const { return corners_.data(); }

  /// Drops repeated corners, and lets a reader go round twice. Returns a bit for each corner that
  /// is in line with both of its neighbours.
  unsigned close(Role role) {
    const std::size_t count = count_;
    // Bit i: corner i and the one before it have the same x; or the same z.
    unsigned same_x = 0;
    unsigned same_z = 0;
    bool repeats = false;
    const Corner* before = &corners_[count - 1];
    for (std::size_t i = 0; i < count; before = &corners_[i++]) {
      const Corner& corner = corners_[count + i] = corners_[i];
      const std::uint32_t dx = corner.x ^ before->x;
      const std::uint32_t dz = corner.z ^ before->z;
      same_x |= static_cast<unsigned>(dx == 0) << i;
      same_z |= static_cast<unsigned>(dz == 0) << i;
      repeats |= (dx | dz | (corner.y ^ before->y)) == 0;
    }
    if (repeats && count > 1) {
      count_ = std::unique(corners_.data(), &corners_[count]) - corners_.data();
      count_ -= count_ > 1 && corners_[count_ - 1] == corners_[0] ? 1 : 0;
      return close(role);
    }
    same_x &= same_x >> 1 | same_x << (count - 1);
    same_z &= same_z >> 1 | same_z << (count - 1);
    return role == Role::surface ? same_x | same_z : same_x & same_z;
  }

 private:
  /// A piece has at most four cuts.
  std::array<Corner, 2 * (max_corners + 4) + stride> corners_;
  std::size_t count_;
};

PolygonSlicer::PolygonSlicer(int first_layer, int end_layer, Surface& out, Scratch::Frame& frame)
    : first_layer_(first_layer),
      end_layer_(end_layer),
      out_(out),
      pieces_(frame.take<Piece>(end_layer - first_layer + 2).data()) {}

PolygonSlicer::~PolygonSlicer() {
  out_.positions.resize(vertices_);
  out_.normals.resize(vertices_);
  out_.indices.resize(indices_);
  out_.faces.resize(faces_);
  if (out_.empty()) return;
  out_.cells.min.y = lowest_;
  out_.cells.max.y = highest_ + 1;
}

void PolygonSlicer::add(std::span<const dvec3> corners, const PolygonStyle& style) {
  // Layers are counted here from the one below the first that is kept.
  const int base = first_layer_ - 1;
  const double top = end_layer_ - base;
  const auto layers_of = [=](double y) -> Layers {
    static_assert(position_step == 0x1p-16F);
    const double height = std::max(std::min(y - base, top), 0.0);
    const auto steps = static_cast<int>((height + 0.5) * 0x1p16);
    return {(steps - 1) >> 16, steps >> 16};
  };
  double low = corners.front().y;
  double high = low;
  for (const dvec3& corner : corners) {
    low = std::min(low, corner.y);
    high = std::max(high, corner.y);
  }
  // A layer that it only touches gets no face, and a polygon that lies on a boundary goes below it.
  const Layers lowest = layers_of(low);
  const Layers highest = layers_of(high);
  const int last_kept = end_layer_ - base - 1;
  if (lowest.upper >= highest.lower) {
    if (highest.lower < 1 || highest.lower > last_kept) return;
    pieces_[0].assign(corners);
    return add_piece(pieces_[0], base + highest.lower, style);
  }

  for (int layer = lowest.lower; layer <= highest.upper; ++layer) pieces_[layer].clear();
  const dvec3* from = &corners.back();
  Layers before = layers_of(from->y);
  for (const dvec3& to : corners) {
    const Layers after = layers_of(to.y);
    for (int layer = before.upper; layer < after.lower; ++layer) {
      const Corner corner = cut(*from, to, base + layer + 0.5);
      pieces_[layer].add(corner);
      pieces_[layer + 1].add(corner);
    }
    for (int layer = before.lower; layer > after.upper; --layer) {
      const Corner corner = cut(to, *from, base + layer - 0.5);
      pieces_[layer].add(corner);
      pieces_[layer - 1].add(corner);
    }
    pieces_[after.lower].add(Corner(to));
    if (after.upper != after.lower) pieces_[after.upper].add(Corner(to));
    from = &to;
    before = after;
  }
  for (int layer = std::max(lowest.upper, 1); layer <= std::min(highest.lower, last_kept); ++layer) {
    add_piece(pieces_[layer], base + layer, style);
  }
}

void PolygonSlicer::add_piece(Piece& piece, int layer, const PolygonStyle& style) {
  const unsigned straight = piece.close(style.role);
  const std::size_t count = piece.size();
  if (count < 3) return;
  // A fan has no flat triangle if neither neighbour of its apex is straight.
  const unsigned twice_round = straight | straight << count;
  const std::size_t apex = std::countr_one(twice_round >> 1 | twice_round >> (count - 1));
  if (apex < count) return add_fan(piece, apex, count, layer, style);

  // Then it is a skirt with extra corners on both upright sides, and each side gets a fan from the
  // corner before it.
  std::size_t start = std::countr_zero(~twice_round & ~(twice_round >> 1) & twice_round >> 2);
  for (int side = 0; side < 2; ++side) {
    const std::size_t length = 3 + std::countr_one(twice_round >> (start + 2));
    add_fan(piece, start, length, layer, style);
    start = (start + length - 1) % count;
  }
}

void PolygonSlicer::make_room() {
  // No face has fewer than 3 vertices, or more than 3 indices for each.
  room_ = std::max<std::size_t>(2 * vertices_, 4096);
  const std::size_t vertices = room_ + max_corners + 2 * stride + 1;
  out_.positions.resize(vertices);
  out_.normals.resize(vertices);
  out_.indices.resize(3 * vertices);
  out_.faces.resize(vertices / 3);
}

void PolygonSlicer::add_fan(const Piece& piece, std::size_t apex, std::size_t count, int layer,
                            const PolygonStyle& style) {
  if (vertices_ >= room_) make_room();
  lowest_ = std::min(lowest_, layer);
  highest_ = std::max(highest_, layer);
  Face& face = out_.faces[faces_++];
  face.first_index = static_cast<std::uint32_t>(indices_);
  face.owner = ivec3(style.column.x, layer, style.column.y);
  face.corners = static_cast<std::uint8_t>(count);
  face.material = 0;
  face.role = style.role;
  face.side = style.side;

  // What it writes past the fan's end, the next face overwrites.
  const Corner* const corners = piece.corners() + apex;
  vec3* const positions = &out_.positions[vertices_];
  vec3* const normals = &out_.normals[vertices_];
  std::uint32_t* const indices = &out_.indices[indices_];
  const auto hub = static_cast<std::uint32_t>(vertices_);
  const std::array normal{style.normal.x, style.normal.y, style.normal.z, 0.0F};
  for (std::uint32_t first = 0; first < count; first += stride) {
    for (std::uint32_t i = first; i < first + stride; ++i) {
      std::memcpy(&positions[i].x, &corners[i], sizeof(Corner));
      std::memcpy(&normals[i].x, normal.data(), sizeof(normal));
      indices[3 * i] = hub;
      indices[3 * i + 1] = hub + i + 1;
      indices[3 * i + 2] = hub + i + 2;
    }
  }
  vertices_ += count;
  indices_ += 3 * (count - 2);
}

}  // namespace tilescape
