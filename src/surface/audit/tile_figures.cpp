#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "audit/probe.hpp"
#include "audit/sound.hpp"
#include "audit/weld.hpp"
#include "tilescape/surface/audit.hpp"

namespace tilescape {
namespace audit {
namespace {

/// What one thread has measured.
struct Measures {
  std::vector<float> areas;
  std::vector<float> distances;
  /// Between the unit normals of neighbours. A chord grows with the angle, and is cheaper.
  std::vector<float> chords;
  double worst_side_ratio = 0.0;
  std::uint64_t squares = 0;
  Finding folded;
};

/// Pools one list from every thread, and frees them.
std::vector<float> pool(std::span<Measures> parts, std::vector<float> Measures::* list) {
  std::vector<float> all = std::move(parts.front().*list);
  for (Measures& part : parts.subspan(1)) {
    const std::vector<float> taken = std::move(part.*list);
    all.reserve(all.size() + taken.size());
    all.insert(all.end(), taken.begin(), taken.end());
  }
  return all;
}

double percentile(std::span<float> values, std::size_t percent) {
  if (values.empty()) return 0.0;
  const auto rank =
      static_cast<std::ptrdiff_t>((std::uint64_t{values.size()} * percent + 99) / 100);
  const auto nth = values.begin() + (rank - 1);
  std::ranges::nth_element(values, nth);
  return *nth;
}

void measure_tile(const Surface& surface, const Face& face, Measures& out) {
  const auto corner = [&](unsigned i) {
    return dvec3(surface.positions[surface.vertex(face, i % 4)]);
  };
  std::array<dvec3, 4> sides{};
  std::array<double, 4> squared{};
  for (unsigned i = 0; i < 4; ++i) {
    sides[i] = corner(i + 1) - corner(i);
    squared[i] = glm::dot(sides[i], sides[i]);
  }
  constexpr double least_squared = double{position_step} * position_step;
  const auto [shortest, longest] = std::ranges::minmax(squared);
  const double ratio = std::sqrt(longest / std::max(shortest, least_squared));
  out.worst_side_ratio = std::max(out.worst_side_ratio, ratio);

  bool square = shortest > 0.0 && ratio <= 2.0;
  for (unsigned i = 0; i < 4; ++i) {
    // From 45 to 135 degrees, the square of the cosine is at most a half.
    const double dot = glm::dot(sides[i], sides[(i + 1) % 4]);
    square = square && 2.0 * dot * dot <= squared[i] * squared[(i + 1) % 4];
  }
  if (square) ++out.squares;

  const dvec3 first = glm::cross(sides[0], sides[1]);
  const dvec3 second = glm::cross(sides[2], sides[3]);
  if (glm::dot(first, second) < 0.0) out.folded.add(centre_of(surface, face));
  const double area = std::max(glm::length(first + second) / 2.0, least_squared);
  out.areas.push_back(static_cast<float>(area));
}

void measure_faces(const Surface& surface, Probe& probe, Measures& out) {
  // Small batches stay in the cache through every step of the search.
  constexpr std::size_t batch = 256;
  std::vector<Probe::Search> searches;
  for (const Face& face : surface.faces) {
    if (face.role != Role::surface) continue;
    if (face.corners == 4) measure_tile(surface, face, out);
    searches.push_back({centre_of(surface, face), face_normal(surface, face)});
    if (searches.size() < batch) continue;
    probe.find_distances(searches, TileFigures::farthest, out.distances);
    searches.clear();
  }
  probe.find_distances(searches, TileFigures::farthest, out.distances);
}

void measure_bends(const Star& star, Measures& out) {
  star.for_each_edge([&](std::span<const Spoke> uses) {
    if (uses.size() != 2 || uses[0].tip < star.centre) return;
    const Corner& a = star.corners[uses[0].corner];
    const Corner& b = star.corners[uses[1].corner];
    if (a.same_face(b) || a.face().role != Role::surface || b.face().role != Role::surface) return;
    out.chords.push_back(
        glm::distance(face_normal(*a.surface, a.face()), face_normal(*b.surface, b.face())));
  });
}

}  // namespace
}  // namespace audit

TileFigures measure_tiles(std::span<const Surface> surfaces, const FieldPtr& density,
                          const Grid& grid, Executor& executor) {
  using audit::Measures;
  const audit::SoundSurfaces sound = audit::sound_surfaces(surfaces, executor);
  std::vector probes(executor.workers(), audit::Probe(density, grid));
  std::vector<Measures> parts(executor.workers());
  executor.for_each(sound.list.size(), [&](std::size_t index, std::size_t worker) {
    audit::measure_faces(*sound.list[index], probes[worker], parts[worker]);
  });

  TileFigures figures;
  std::uint64_t squares = 0;
  for (const Measures& part : parts) {
    figures.worst_side_ratio = std::max(figures.worst_side_ratio, part.worst_side_ratio);
    figures.folded_tiles.add(part.folded);
    squares += part.squares;
  }
  std::vector<float> values = audit::pool(parts, &Measures::areas);
  figures.tiles = values.size();
  if (figures.tiles != 0) {
    figures.square_share = static_cast<double>(squares) / static_cast<double>(figures.tiles);
    figures.area_ratio = audit::percentile(values, 99) / audit::percentile(values, 1);
  }
  values = audit::pool(parts, &Measures::distances);
  figures.distance_p99 = audit::percentile(values, 99);

  audit::for_each_star(sound.list, executor, [&](const audit::Star& star, std::size_t worker) {
    audit::measure_bends(star, parts[worker]);
  });
  values = audit::pool(parts, &Measures::chords);
  const double chord = std::min(audit::percentile(values, 99), 2.0);
  figures.neighbour_angle_p99 = std::asin(chord / 2.0) * 360.0 / std::numbers::pi;
  return figures;
}

}  // namespace tilescape
