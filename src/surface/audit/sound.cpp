#include "audit/sound.hpp"

#include <algorithm>
#include <tuple>

namespace tilescape {

void Finding::add(const Finding& other) {
  if (other.count == 0) return;
  const auto order = [](dvec3 place) { return std::tuple(place.x, place.y, place.z); };
  if (count == 0 || order(other.first) < order(first)) first = other.first;
  count += other.count;
}

namespace audit {
namespace {

/// Further from its origin than any surface reaches, the wall's floor included.
constexpr float largest_position = 0x1p20F;

bool faces_are_fans(const Surface& surface) {
  std::size_t next = 0;
  for (const Face& face : surface.faces) {
    if (face.corners < 3 || face.first_index != next) return false;
    next += 3 * (face.corners - 2U);
    if (next > surface.indices.size()) return false;
    for (std::size_t i = face.first_index + 3; i < next; i += 3) {
      if (surface.indices[i] != surface.indices[i - 3]) return false;
      if (surface.indices[i + 1] != surface.indices[i - 1]) return false;
    }
  }
  return next == surface.indices.size();
}

bool is_sound(const Surface& surface) {
  const auto in_reach = [](vec3 position) {
    return glm::all(glm::lessThan(glm::abs(position), vec3(largest_position)));
  };
  const auto is_vertex = [&](std::uint32_t index) { return index < surface.positions.size(); };
  return surface.normals.size() == surface.positions.size() && faces_are_fans(surface) &&
         std::ranges::all_of(surface.positions, in_reach) &&
         std::ranges::all_of(surface.indices, is_vertex);
}

}  // namespace

SoundSurfaces sound_surfaces(std::span<const Surface> surfaces, Executor& executor) {
  std::vector<std::uint8_t> passed(surfaces.size());
  executor.for_each(surfaces.size(), [&](std::size_t index, std::size_t /*worker*/) {
    passed[index] = is_sound(surfaces[index]) ? 1 : 0;
  });
  SoundSurfaces sound;
  for (std::size_t index = 0; index < surfaces.size(); ++index) {
    if (passed[index] != 0) {
      sound.list.push_back(&surfaces[index]);
    } else {
      sound.malformed.add(dvec3(surfaces[index].origin));
    }
  }
  return sound;
}

dvec3 centre_of(const Surface& surface, const Face& face) {
  dvec3 sum(0.0);
  for (unsigned corner = 0; corner < face.corners; ++corner) {
    sum += surface.positions[surface.vertex(face, corner)];
  }
  return dvec3(surface.origin) + sum / static_cast<double>(face.corners);
}

}  // namespace audit
}  // namespace tilescape
