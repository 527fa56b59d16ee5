#pragma once

#include <optional>

#include "legs.hpp"

/// Where a body may be at all.
namespace tilescape::detail {

/// Whether the chunk at `point` is loaded; outside the region, the nearest chunk within it.
[[nodiscard]] bool is_loaded_at(const Ground& ground, dvec3 point);

/// Whether the ground round the body is known, so that it cannot get behind the mesh from there.
[[nodiscard]] bool within_data(const Legs& legs, dvec3 feet);

/// The deepest face in the body, unless it only grazes it.
[[nodiscard]] Found overlap(const Legs& legs, dvec3 feet);

/// `feet` if the body fits there, in the air and within the data; otherwise a place nearby where it
/// does, or failing that the first one above.
[[nodiscard]] std::optional<dvec3> find_room(const Legs& legs, dvec3 feet);

}  // namespace tilescape::detail
