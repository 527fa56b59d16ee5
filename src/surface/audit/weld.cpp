#include "audit/weld.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <tuple>
#include <vector>

namespace tilescape::audit {
namespace {

/// The open box in which a surface's vertices are sure to be its alone, relative to its origin.
struct PrivateBox {
  vec3 min{0.0F};
  vec3 max{0.0F};

  [[nodiscard]] bool contains(vec3 position) const {
    return glm::all(glm::lessThan(min, position)) && glm::all(glm::lessThan(position, max));
  }
};

/// The boxes follow from how far any ground reaches out of its chunk, so no halo is assumed. The
/// wall may reach anywhere, so it has no box, and nor has a chunk that holds one of its vertices.
std::vector<PrivateBox> private_boxes(std::span<const Surface* const> surfaces) {
  const auto chunk_key = [](Cell cell) {
    const ivec3 chunk = chunk_of(cell);
    return std::array{chunk.x, chunk.y, chunk.z};
  };
  std::map<std::array<int, 3>, std::size_t> tenants;
  constexpr float side = chunk_size;
  vec3 low(0.0F);
  vec3 high(side);
  for (const Surface* surface : surfaces) {
    if (surface->part == Part::wall) {
      for (const vec3 position : surface->positions) {
        ++tenants[chunk_key(surface->origin + Cell(glm::floor(position)))];
      }
      continue;
    }
    ++tenants[chunk_key(surface->origin)];
    const vec3 shift(within_chunk(surface->origin));
    for (const vec3 position : surface->positions) {
      low = glm::min(low, position + shift);
      high = glm::max(high, position + shift);
    }
  }
  constexpr float rounding = 0x1p-8F;
  std::vector<PrivateBox> boxes(surfaces.size());
  for (std::size_t i = 0; i < surfaces.size(); ++i) {
    if (surfaces[i]->part == Part::wall || tenants[chunk_key(surfaces[i]->origin)] > 1) continue;
    const vec3 shift(within_chunk(surfaces[i]->origin));
    boxes[i] = {high - side - shift + rounding, low + side - shift - rounding};
  }
  return boxes;
}

/// One surface's part of a vertex that others may share.
struct Share {
  Point centre;
  std::uint32_t surface;
  /// A range of that surface's `Border::corners`.
  std::uint32_t first;
  std::uint32_t count;
};

struct Border {
  std::vector<Share> shares;
  std::vector<Corner> corners;
};

/// One thread's working memory.
class Welder {
 public:
  /// Visits the stars inside `box`, and returns the rest.
  Border weld(const Surface& surface, std::uint32_t surface_index, const PrivateBox& box,
              const StarVisitor& visit, std::size_t worker) {
    number_points(surface);
    sort_corners(surface);
    Border border;
    for (std::uint32_t id = 0; id < points_.size(); ++id) {
      const std::span corners(corners_.data() + starts_[id], starts_[id + 1] - starts_[id]);
      if (corners.empty()) continue;
      if (box.contains(surface.positions[corners.front().vertex()])) {
        visit(star(points_[id], corners), worker);
        continue;
      }
      border.shares.push_back({points_[id], surface_index,
                               static_cast<std::uint32_t>(border.corners.size()),
                               static_cast<std::uint32_t>(corners.size())});
      border.corners.insert(border.corners.end(), corners.begin(), corners.end());
    }
    border.corners.shrink_to_fit();
    return border;
  }

  /// The star of several surfaces' shares of one vertex.
  Star join(std::span<const Share> shares, std::span<const Border> borders) {
    corners_.clear();
    for (const Share& share : shares) {
      const auto first = borders[share.surface].corners.begin() + share.first;
      corners_.insert(corners_.end(), first, first + share.count);
    }
    return star(shares.front().centre, corners_);
  }

 private:
  /// Gives vertices at one point one id.
  void number_points(const Surface& surface) {
    order_.clear();
    for (std::uint32_t vertex = 0; vertex < surface.positions.size(); ++vertex) {
      order_.emplace_back(point_of(surface, vertex), vertex);
    }
    std::ranges::sort(order_, {}, &std::pair<Point, std::uint32_t>::first);
    points_.clear();
    ids_.resize(order_.size());
    for (const auto& [point, vertex] : order_) {
      if (points_.empty() || points_.back() != point) points_.push_back(point);
      ids_[vertex] = static_cast<std::uint32_t>(points_.size() - 1);
    }
  }

  void for_each_corner(const Surface& surface, const auto& visit) const {
    for (std::uint32_t f = 0; f < surface.faces.size(); ++f) {
      const Face& face = surface.faces[f];
      if (face.role == Role::water) continue;
      const std::uint32_t end = face.first_index + 3 * (face.corners - 2U);
      for (std::uint32_t i = face.first_index; i < end; i += 3) {
        const std::array ids{ids_[surface.indices[i]], ids_[surface.indices[i + 1]],
                             ids_[surface.indices[i + 2]]};
        if (ids[0] == ids[1] || ids[1] == ids[2] || ids[2] == ids[0]) continue;
        for (std::uint32_t k = 0; k < 3; ++k) visit(ids[k], Corner{&surface, f, i + k});
      }
    }
  }

  /// A counting sort by id, after which an id's corners run from its start to the next id's.
  void sort_corners(const Surface& surface) {
    starts_.assign(points_.size() + 2, 0);
    for_each_corner(surface, [&](std::uint32_t id, const Corner&) { ++starts_[id + 2]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    corners_.resize(starts_.back());
    for_each_corner(surface, [&](std::uint32_t id, const Corner& corner) {
      corners_[starts_[id + 1]++] = corner;
    });
  }

  Star star(const Point& centre, std::span<const Corner> corners) {
    spokes_.clear();
    for (std::uint32_t i = 0; i < corners.size(); ++i) {
      spokes_.push_back({point_of(*corners[i].surface, corners[i].vertex(1)), i, true});
      spokes_.push_back({point_of(*corners[i].surface, corners[i].vertex(2)), i, false});
    }
    std::ranges::sort(spokes_, {}, &Spoke::tip);
    return {centre, corners, spokes_};
  }

  std::vector<std::pair<Point, std::uint32_t>> order_;
  std::vector<Point> points_;
  std::vector<std::uint32_t> ids_;
  std::vector<std::uint32_t> starts_;
  std::vector<Corner> corners_;
  std::vector<Spoke> spokes_;
};

/// Moves every share into one list, in which those of one vertex are together.
std::vector<Share> pool_shares(std::span<Border> borders) {
  std::size_t count = 0;
  for (const Border& border : borders) count += border.shares.size();
  std::vector<Share> shares;
  shares.reserve(count);
  for (Border& border : borders) {
    const std::vector<Share> taken = std::move(border.shares);
    shares.insert(shares.end(), taken.begin(), taken.end());
  }
  std::ranges::sort(shares, {},
                    [](const Share& share) { return std::tie(share.centre, share.surface); });
  return shares;
}

}  // namespace

void for_each_star(std::span<const Surface* const> surfaces, Executor& executor,
                   const StarVisitor& visit) {
  const std::vector<PrivateBox> boxes = private_boxes(surfaces);
  std::vector<Welder> welders(executor.workers());
  std::vector<Border> borders(surfaces.size());
  executor.for_each(surfaces.size(), [&](std::size_t i, std::size_t worker) {
    borders[i] =
        welders[worker].weld(*surfaces[i], static_cast<std::uint32_t>(i), boxes[i], visit, worker);
  });

  const std::vector<Share> shares = pool_shares(borders);
  constexpr std::size_t job_size = 4096;
  const std::size_t jobs = (shares.size() + job_size - 1) / job_size;
  executor.for_each(jobs, [&](std::size_t job, std::size_t worker) {
    const std::size_t last = std::min(shares.size(), (job + 1) * job_size);
    for (std::size_t first = job * job_size; first < last; ++first) {
      if (first > 0 && shares[first - 1].centre == shares[first].centre) continue;
      std::size_t end = first + 1;
      while (end < shares.size() && shares[end].centre == shares[first].centre) ++end;
      visit(welders[worker].join({&shares[first], end - first}, borders), worker);
    }
  });
}

}  // namespace tilescape::audit
