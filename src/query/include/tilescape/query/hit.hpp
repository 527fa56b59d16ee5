#pragma once

#include <compare>
#include <cstdint>
#include <limits>
#include <tl/expected.hpp>
#include <tuple>

#include "tilescape/surface/surface.hpp"

/// What queries take and give. Points and lengths are in metres.
namespace tilescape {

inline constexpr double endless = std::numeric_limits<double>::infinity();

struct Ray {
  dvec3 origin{0.0};
  /// Of any length but 0.
  dvec3 direction{0.0, -1.0, 0.0};
  double length = endless;
  /// Whether it also stops at the backs of faces, as when it leaves the rock.
  bool hits_backs = false;
};

/// The points within `radius` of the line from `a` to `b`; a sphere if those are the same.
struct Capsule {
  dvec3 a{0.0};
  dvec3 b{0.0};
  double radius = 0.0;
};

/// Names a face until its chunk is next rebuilt.
struct FaceRef {
  ivec3 chunk{0};
  Part part = Part::ground;
  /// Into its surface's `faces`.
  std::uint32_t index = 0;

  bool operator==(const FaceRef&) const = default;
  /// By chunk in `LayerOrder`, then part, then index. Of faces that tie in a query, the least wins.
  std::strong_ordering operator<=>(const FaceRef& other) const {
    return std::tie(chunk.y, chunk.z, chunk.x, part, index) <=>
           std::tie(other.chunk.y, other.chunk.z, other.chunk.x, other.part, other.index);
  }
};

struct Hit {
  /// On the face.
  dvec3 point{0.0};
  /// Unit length. For a ray, the triangle's own, into the air. For a shape, the way that the ground
  /// pushes it, which on an edge or a corner is not the triangle's.
  dvec3 normal{0.0};
  /// How far the ray or the shape went. From `Ground::nearest`, the gap.
  double distance = 0.0;
  FaceRef face;
  /// The cell to dig.
  Cell owner{0};
  /// The cell that a placement here would fill.
  Cell place{0};
  MaterialId material = no_material;
  Role role = Role::surface;

  bool operator==(const Hit&) const = default;
};

enum class Miss : std::uint8_t {
  /// Nothing is there: the query entered the region, and met only loaded chunks in it.
  clear,
  /// Nothing is known: it kept outside the region, or met a chunk that is not loaded.
  no_data,
  /// It has a NaN, no direction, a negative size, or a point or radius over 2^32 cells.
  bad_query,
};

using Found = tl::expected<Hit, Miss>;

}  // namespace tilescape
