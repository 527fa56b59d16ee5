#pragma once

#include "tilescape/field/field.hpp"

/// Solids, in metres. Each is the signed distance to its surface, positive inside.
namespace tilescape::fields {

[[nodiscard]] FieldPtr sphere(dvec3 centre, float radius);

/// `size` is the whole length of each side. `rounding` is the radius of the edges.
[[nodiscard]] FieldPtr box(dvec3 centre, vec3 size, float rounding = 0.0F);

[[nodiscard]] FieldPtr capsule(dvec3 from, dvec3 to, float radius);

/// The horizontal distance from the point (x, z): a planar field, for islands and craters.
[[nodiscard]] FieldPtr distance_from(dvec2 centre);

/// The world coordinate on `axis`: 0 for x, 1 for y, 2 for z.
[[nodiscard]] FieldPtr coordinate(int axis);

}  // namespace tilescape::fields
