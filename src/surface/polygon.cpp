// The shapes here change from one polygon to the next, so the cost is in branches that cannot be
// predicted. Loops do a little needless work to have fewer.

#include "tilescape/surface/polygon.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "tilescape/surface/face_words.hpp"

namespace tilescape {
namespace {

/// Fans are written this many corners at a time.
constexpr std::size_t stride = 4;

/// The bits of a position, as the two words that it is always moved in. A processor stalls on a
/// load that is wider than the store before it.
struct Corner {
  std::uint64_t xy;
  std::uint32_t z;
};

/// Adding 0 leaves no -0, so equal positions have equal bits.
Corner corner_at(const dvec3& at) {
  const auto bits = [](double value) {
    return std::bit_cast<std::uint32_t>(static_cast<float>(value) + 0.0F);
  };
  return {bits(at.x) | std::uint64_t{bits(at.y)} << 32, bits(at.z)};
}

void store(Corner corner, vec3& to) {
  std::memcpy(static_cast<void*>(&to), &corner.xy, sizeof(corner.xy));
  std::memcpy(&to.z, &corner.z, sizeof(corner.z));
}

/// Rounds a value under 2^35 in magnitude to whole position steps.
double to_position_steps(double value) {
  constexpr double rounder = position_step * 0x1.8p52;
  return (value + rounder) - rounder;
}

/// Where the side from `low` to `high` passes the height `y`. It is kept off the side's ends, so
/// that no piece of a steep polygon collapses.
inline dvec3 cut(const dvec3& low, const dvec3& high, double y) {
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

/// The layers that a height touches: two if it is on the boundary between them.
struct Layers {
  int lower;
  int upper;
};

}  // namespace

dvec3 slice_point(const dvec3& low, const dvec3& high, double y) {
  return cut(low, high, y);
}

class PolygonSlicer::Piece {
 public:
  void clear() { count_ = 0; }
  void add(Corner corner) { set(count_++, corner); }
  void assign(std::span<const dvec3> corners) {
    for (std::size_t i = 0; i < corners.size(); ++i) set(i, corner_at(corners[i]));
    count_ = corners.size();
  }

  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] Corner operator[](std::size_t i) const { return {xy_[i], z_[i]}; }

  /// Drops repeated corners, and lets a reader go round twice. Returns a bit for each corner that
  /// is in line with both of its neighbours.
  unsigned close(Role role) {
    const std::size_t count = count_;
    // Bit i: corner i and the one before it have the same x; or the same z; or are the same.
    unsigned same_x = 0;
    unsigned same_z = 0;
    unsigned repeats = 0;
    Corner before = (*this)[count - 1];
    for (std::size_t i = 0; i < count; ++i) {
      const Corner corner = (*this)[i];
      set(count + i, corner);
      const std::uint64_t xy = corner.xy ^ before.xy;
      same_x |= static_cast<unsigned>(static_cast<std::uint32_t>(xy) == 0) << i;
      same_z |= static_cast<unsigned>(corner.z == before.z) << i;
      repeats |= static_cast<unsigned>(xy == 0) << i;
      before = corner;
    }
    if (repeats &= same_z; repeats != 0 && count > 1) {
      count_ = 0;
      for (std::size_t i = 0; i < count; ++i) {
        if ((repeats >> i & 1) == 0) add((*this)[i]);
      }
      return count_ == 0 ? 0 : close(role);
    }
    same_x &= same_x >> 1 | same_x << (count - 1);
    same_z &= same_z >> 1 | same_z << (count - 1);
    return role == Role::surface ? same_x | same_z : same_x & same_z;
  }

 private:
  /// A piece has at most four cuts.
  static constexpr std::size_t room = 2 * (max_corners + 4) + stride;

  void set(std::size_t i, Corner corner) {
    xy_[i] = corner.xy;
    z_[i] = corner.z;
  }

  std::array<std::uint64_t, room> xy_;
  std::array<std::uint32_t, room> z_;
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

void PolygonSlicer::add(std::span<const dvec3> corners, double low, double high,
                        const PolygonStyle& style) {
  // Layers are counted here from the one below the first that is kept.
  const int base = first_layer_ - 1;
  const double top = end_layer_ - base;
  const auto layers_of = [=](double y) -> Layers {
    static_assert(position_step == 0x1p-16F);
    const double height = std::max(std::min(y - base, top), 0.0);
    const auto steps = static_cast<int>((height + 0.5) * 0x1p16);
    return {(steps - 1) >> 16, steps >> 16};
  };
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
      const Corner corner = corner_at(cut(*from, to, base + layer + 0.5));
      pieces_[layer].add(corner);
      pieces_[layer + 1].add(corner);
    }
    for (int layer = before.lower; layer > after.upper; --layer) {
      const Corner corner = corner_at(cut(to, *from, base + layer - 0.5));
      pieces_[layer].add(corner);
      pieces_[layer - 1].add(corner);
    }
    pieces_[after.lower].add(corner_at(to));
    if (after.upper != after.lower) pieces_[after.upper].add(corner_at(to));
    from = &to;
    before = after;
  }
  for (int layer = std::max(lowest.upper, 1); layer <= std::min(highest.lower, last_kept);
       ++layer) {
    add_piece(pieces_[layer], base + layer, style);
  }
}

void PolygonSlicer::add_piece(Piece& piece, int layer, const PolygonStyle& style) {
  if ((style.hidden >> (layer - first_layer_ + 1) & 1) != 0) return;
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
  detail::store_face(indices_, detail::pack({style.column.x, layer, style.column.y}), count,
                     style.role, style.side, out_.faces[faces_++]);

  // What it writes past the fan's end, the next face overwrites.
  vec3* const positions = &out_.positions[vertices_];
  vec3* const normals = &out_.normals[vertices_];
  std::uint32_t* const indices = &out_.indices[indices_];
  const auto hub = static_cast<std::uint32_t>(vertices_);
  const Corner normal = corner_at(style.normal);
  for (std::size_t first = 0; first < count; first += stride) {
    for (std::size_t k = 0; k < stride; ++k) {
      const std::size_t i = first + k;
      store(piece[apex + i], positions[i]);
      store(normal, normals[i]);
      indices[3 * i] = hub;
      indices[3 * i + 1] = hub + static_cast<std::uint32_t>(i) + 1;
      indices[3 * i + 2] = hub + static_cast<std::uint32_t>(i) + 2;
    }
  }
  vertices_ += count;
  indices_ += 3 * (count - 2);
}

}  // namespace tilescape
