#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <utility>

#include "audit/probe.hpp"
#include "audit/sound.hpp"
#include "audit/weld.hpp"
#include "tilescape/surface/audit.hpp"

namespace tilescape {
namespace audit {
namespace {

/// Small batches stay in the cache through every step of the search for the field.
constexpr std::size_t batch = 256;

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

void measure_tile(const std::array<dvec3, 4>& corners, dvec3 centre, Measures& out) {
  std::array<dvec3, 4> sides{};
  std::array<double, 4> squared{};
  for (unsigned i = 0; i < 4; ++i) {
    sides[i] = corners[(i + 1) % 4] - corners[i];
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
  if (glm::dot(first, second) < 0.0) out.folded.add(centre);
  const double area = std::max(glm::length(first + second) / 2.0, least_squared);
  out.areas.push_back(static_cast<float>(area));
}

void measure_faces(const Surface& surface, Probe& probe, Measures& out) {
  std::vector<Probe::Search> searches;
  for (const Face& face : surface.faces) {
    if (face.role != Role::surface) continue;
    const auto at = [&](unsigned i) { return dvec3(surface.positions[surface.vertex(face, i)]); };
    const dvec3 centre = centre_of(surface, face);
    if (face.corners == 4) measure_tile({at(0), at(1), at(2), at(3)}, centre, out);
    searches.push_back({centre, face_normal(surface, face)});
    if (searches.size() < batch) continue;
    probe.find_distances(searches, TileFigures::farthest, out.distances);
    searches.clear();
  }
  probe.find_distances(searches, TileFigures::farthest, out.distances);
}

/// A sliced tile made whole: a plane over one square of the plan.
using WholeTile = Probe::Search;

std::pair<double, double> square_of(const WholeTile& tile) {
  return {tile.start.x, tile.start.z};
}

/// How far the plane with `normal` rises over `run`.
double rise(vec3 normal, double run_x, double run_z) {
  return -(normal.x * run_x + normal.z * run_z) / normal.y;
}

/// In the order of their squares.
std::vector<WholeTile> whole_tiles(std::span<const Surface* const> sliced) {
  std::vector<std::pair<WholeTile, int>> by_layer;
  for (const Surface* surface : sliced) {
    for (const Face& face : surface->faces) {
      const vec3 normal = surface->normals[surface->vertex(face, 0)];
      if (face.role != Role::surface || !(normal.y > 0.0F)) continue;
      const dvec3 from = centre_of(*surface, face);
      dvec3 centre = surface->owner(face);
      centre.y = from.y + rise(normal, centre.x - from.x, centre.z - from.z);
      by_layer.emplace_back(WholeTile{centre, normal}, surface->owner(face).y);
    }
  }
  // The highest comes first, so that the floor of a tunnel does not stand for the tile above it.
  std::ranges::stable_sort(by_layer, {}, [](const auto& entry) {
    return std::pair(square_of(entry.first), -entry.second);
  });
  std::vector<WholeTile> tiles;
  tiles.reserve(by_layer.size());
  for (const auto& entry : by_layer) tiles.push_back(entry.first);
  tiles.erase(std::ranges::unique(tiles, {}, square_of).begin(), tiles.end());
  return tiles;
}

void measure_whole_tiles(std::span<const WholeTile> some, std::span<const WholeTile> all,
                         Probe& probe, Measures& out) {
  probe.find_distances(some, TileFigures::farthest, out.distances);
  for (const WholeTile& tile : some) {
    const auto at = [&](double x, double z) { return dvec3(x, rise(tile.normal, x, z), z); };
    measure_tile({at(0, 0), at(0, 1), at(1, 1), at(1, 0)}, tile.start, out);
    const auto [x, z] = square_of(tile);
    for (const auto& square : {std::pair(x + 1.0, z), std::pair(x, z + 1.0)}) {
      const auto next = std::ranges::lower_bound(all, square, {}, square_of);
      if (next == all.end() || square_of(*next) != square) continue;
      out.chords.push_back(glm::distance(tile.normal, next->normal));
    }
  }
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
  std::vector<const Surface*> sliced;
  std::vector<const Surface*> unsliced;
  for (const Surface* surface : audit::sound_surfaces(surfaces, executor).list) {
    if (surface->part != Part::ground) continue;
    (surface->shading == Shading::sliced ? sliced : unsliced).push_back(surface);
  }
  std::vector probes(executor.workers(), audit::Probe(density, grid));
  std::vector<Measures> parts(executor.workers());
  executor.for_each(unsliced.size(), [&](std::size_t index, std::size_t worker) {
    audit::measure_faces(*unsliced[index], probes[worker], parts[worker]);
  });
  const std::vector<audit::WholeTile> whole = audit::whole_tiles(sliced);
  const std::size_t batches = (whole.size() + audit::batch - 1) / audit::batch;
  executor.for_each(batches, [&](std::size_t index, std::size_t worker) {
    const auto rest = std::span(whole).subspan(index * audit::batch);
    audit::measure_whole_tiles(rest.first(std::min(rest.size(), audit::batch)), whole,
                               probes[worker], parts[worker]);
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

  audit::for_each_star(unsliced, executor, [&](const audit::Star& star, std::size_t worker) {
    audit::measure_bends(star, parts[worker]);
  });
  values = audit::pool(parts, &Measures::chords);
  const double chord = std::min(audit::percentile(values, 99), 2.0);
  figures.neighbour_angle_p99 = std::asin(chord / 2.0) * 360.0 / std::numbers::pi;
  return figures;
}

}  // namespace tilescape
