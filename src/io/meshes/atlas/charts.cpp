#include "atlas/charts.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <tuple>
#include <utility>

#include "tilescape/core/binned.hpp"

namespace tilescape::meshes {
namespace {

constexpr float under_water_detail = 0.5F;
constexpr float underside_detail = 0.25F;
/// The cosine of the most that a face leans from its chart's axis, and the slope that goes with it.
/// Every direction is this near some axis.
constexpr float least_facing = 0.57F;
constexpr float steepest = 1.45F;

/// Twice the area of one triangle of a face's fan, along its normal.
vec3 triangle_area(const Surface& surface, const Face& face, unsigned triangle) {
  const std::uint32_t* index = &surface.indices[face.first_index + 3 * triangle];
  const vec3 first = surface.positions[index[0]];
  return glm::cross(surface.positions[index[1]] - first, surface.positions[index[2]] - first);
}

/// What charting needs to know of a face.
struct Facet {
  vec3 min{std::numeric_limits<float>::max()};
  vec3 max{std::numeric_limits<float>::lowest()};
  vec3 centre{0.0F};
  vec3 normal{0.0F};
  float area = 0.0F;
  float detail = 1.0F;
};

Facet facet_of(const Surface& surface, const Face& face, double murk) {
  Facet facet;
  for (unsigned corner = 0; corner < face.corners; ++corner) {
    const vec3 position = surface.positions[surface.vertex(face, corner)];
    facet.min = glm::min(facet.min, position);
    facet.max = glm::max(facet.max, position);
    facet.centre += position / static_cast<float>(face.corners);
    if (corner >= 2) facet.normal += triangle_area(surface, face, corner - 2) / 2.0F;
  }
  facet.area = glm::length(facet.normal);
  facet.normal = facet.area > 1e-9F ? facet.normal / facet.area : vec3(0.0F);
  if (surface.part == Part::wall) {
    if (facet.normal.y < -0.99F) facet.detail = underside_detail;
  } else if (surface.origin.y + double{facet.max.y} < murk) {
    facet.detail = under_water_detail;
  }
  return facet;
}

/// For each vertex, one number for all the vertices at its place.
std::vector<std::uint32_t> weld(std::span<const vec3> positions) {
  std::vector<std::uint32_t> order(positions.size());
  std::iota(order.begin(), order.end(), 0U);
  std::ranges::sort(order, {}, [&](std::uint32_t vertex) {
    return std::tie(positions[vertex].x, positions[vertex].y, positions[vertex].z);
  });
  std::vector<std::uint32_t> places(positions.size());
  for (std::uint32_t i = 1; i < order.size(); ++i) {
    places[order[i]] = positions[order[i]] == positions[order[i - 1]] ? places[order[i - 1]] : i;
  }
  return places;
}

Binned<std::uint32_t> faces_at_places(const Surface& surface,
                                      std::span<const std::uint32_t> places) {
  std::vector<Binned<std::uint32_t>::Entry> entries;
  for (std::uint32_t index = 0; index < surface.faces.size(); ++index) {
    const Face& face = surface.faces[index];
    for (unsigned corner = 0; corner < face.corners; ++corner) {
      entries.push_back({static_cast<int>(places[surface.vertex(face, corner)]), index});
    }
  }
  return {static_cast<int>(places.size()), entries, std::less<>()};
}

float largest(vec3 values) {
  return std::max({values.x, values.y, values.z});
}

/// Grows each chart outwards from the face that looks most squarely along an axis.
class Cutter {
 public:
  Cutter(const Surface& surface, double murk)
      : surface_(surface),
        places_(weld(surface.positions)),
        faces_at_(faces_at_places(surface, places_)),
        tried_by_(surface.faces.size(), 0),
        cells_(grid_side * grid_side) {
    for (const Face& face : surface.faces) facets_.push_back(facet_of(surface, face, murk));
  }

  std::vector<Chart> cut() {
    std::vector<std::uint32_t> seeds(facets_.size());
    std::iota(seeds.begin(), seeds.end(), 0U);
    std::ranges::stable_sort(seeds, std::greater<>(), [&](std::uint32_t face) {
      return largest(glm::abs(facets_[face].normal));
    });
    std::vector<Chart> charts;
    for (const std::uint32_t seed : seeds) {
      if (tried_by_[seed] != taken) charts.push_back(grow(seed));
    }
    return charts;
  }

 private:
  static constexpr std::uint32_t taken = ~0U;
  static constexpr int grid_side = 64;

  /// The faces of one chart that come near a square of its plane. The squares wrap round.
  struct Near {
    std::uint32_t chart = 0;
    std::vector<std::uint32_t> faces;
  };

  Chart grow(std::uint32_t seed) {
    ++number_;
    const vec3 size = glm::abs(facets_[seed].normal);
    const int axis = size.y == largest(size) ? 1 : size.x >= size.z ? 0 : 2;
    out_ = vec3(0.0F);
    out_[axis] = facets_[seed].normal[axis] < 0.0F ? -1.0F : 1.0F;
    Chart chart{.across = axis == 1 ? vec3(1, 0, 0) : glm::cross(vec3(0, 1, 0), out_),
                .detail = facets_[seed].detail};
    chart.down = glm::cross(chart.across, out_);

    take(chart, seed);
    for (std::size_t next = 0; next < chart.faces.size(); ++next) {
      const Face& face = surface_.faces[chart.faces[next]];
      for (unsigned corner = 0; corner < face.corners; ++corner) {
        const auto place = static_cast<int>(places_[surface_.vertex(face, corner)]);
        for (const std::uint32_t other : faces_at_[place]) {
          if (tried_by_[other] >= number_) continue;
          tried_by_[other] = number_;
          if (lies_flat(chart, other) && is_clear(chart, other)) take(chart, other);
        }
      }
    }
    measure(chart);
    return chart;
  }

  [[nodiscard]] bool lies_flat(const Chart& chart, std::uint32_t index) const {
    const Facet& facet = facets_[index];
    if (facet.detail != chart.detail) return false;
    if (facet.normal == vec3(0.0F)) return true;
    if (glm::dot(facet.normal, out_) < least_facing) return false;
    // A twisted face can look the right way as a whole while a part of it is edge on.
    const Face& face = surface_.faces[index];
    for (unsigned triangle = 0; triangle + 2 < face.corners; ++triangle) {
      const vec3 area = triangle_area(surface_, face, triangle);
      if (glm::dot(area, out_) < 0.35F * glm::length(area) - 1e-4F) return false;
    }
    return true;
  }

  /// Calls `visit` for each square that a face comes near.
  void for_squares(const Chart& chart, const Facet& facet, const auto& visit) {
    constexpr float margin = 0.125F;
    const vec2 one = chart.flatten(facet.min);
    const vec2 other = chart.flatten(facet.max);
    const ivec2 first(glm::floor(glm::min(one, other) - margin));
    const ivec2 last =
        glm::min(ivec2(glm::floor(glm::max(one, other) + margin)), first + grid_side);
    for (int y = first.y; y <= last.y; ++y) {
      for (int x = first.x; x <= last.x; ++x) {
        Near& square = cells_[(y & (grid_side - 1)) * grid_side + (x & (grid_side - 1))];
        if (std::exchange(square.chart, number_) != number_) square.faces.clear();
        visit(square.faces);
      }
    }
  }

  /// A chart can wind round and come back above itself. Faces that are side by side in the plane
  /// must be so on the surface too, with no more of a step between them than a slope would make.
  [[nodiscard]] bool is_clear(const Chart& chart, std::uint32_t index) {
    bool clear = true;
    for_squares(chart, facets_[index], [&](const std::vector<std::uint32_t>& faces) {
      for (const std::uint32_t other : faces) {
        const vec3 apart = facets_[other].centre - facets_[index].centre;
        const float step = std::max(std::abs(glm::dot(apart, out_)) - 0.2F, 0.0F) / steepest;
        const vec2 flat = chart.flatten(apart);
        clear = clear && step * step <= glm::dot(flat, flat);
      }
    });
    return clear;
  }

  void take(Chart& chart, std::uint32_t index) {
    tried_by_[index] = taken;
    chart.faces.push_back(index);
    for_squares(chart, facets_[index], [&](auto& faces) { faces.push_back(index); });
  }

  /// Stretches the chart by its mean slope each way, and finds its box.
  void measure(Chart& chart) const {
    vec2 slopes(0.0F);
    float area = 1e-9F;
    for (const std::uint32_t index : chart.faces) {
      const Facet& facet = facets_[index];
      const vec2 slope = chart.flatten(facet.normal) / std::max(glm::dot(facet.normal, out_), 0.5F);
      slopes += slope * slope * facet.area;
      area += facet.area;
    }
    // Ground that is nearly level is left alone, so that its tiles keep in step with the texels.
    const auto stretch = [&](float sum) {
      return sum < 0.1F * area ? 1.0F : std::sqrt(1.0F + sum / area);
    };
    chart.across *= stretch(slopes.x);
    chart.down *= stretch(slopes.y);
    chart.min = chart.max = chart.flatten(facets_[chart.faces.front()].min);
    for (const std::uint32_t index : chart.faces) {
      for (const vec3 corner : {facets_[index].min, facets_[index].max}) {
        chart.min = glm::min(chart.min, chart.flatten(corner));
        chart.max = glm::max(chart.max, chart.flatten(corner));
      }
    }
  }

  const Surface& surface_;
  std::vector<Facet> facets_;
  std::vector<std::uint32_t> places_;
  Binned<std::uint32_t> faces_at_;
  /// For each face: `taken`, or the number of the last chart that turned it down.
  std::vector<std::uint32_t> tried_by_;
  std::vector<Near> cells_;
  /// Of the chart that is growing: its number, from 1, and its axis.
  std::uint32_t number_ = 0;
  vec3 out_{0.0F};
};

}  // namespace

double area_of(const Surface& surface) {
  double area = 0.0;
  for (const Face& face : surface.faces) {
    for (unsigned triangle = 0; triangle + 2 < face.corners; ++triangle) {
      area += glm::length(triangle_area(surface, face, triangle)) / 2.0;
    }
  }
  return area;
}

std::vector<Chart> cut_charts(const Surface& surface, double murk) {
  return Cutter(surface, murk).cut();
}

}  // namespace tilescape::meshes
