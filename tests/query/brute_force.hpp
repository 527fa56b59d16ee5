#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <vector>

#include "tilescape/query/ground.hpp"

namespace tilescape {

/// Every triangle in one list, queried in long double by other methods than the product's.
class BruteForce {
 public:
  using Real = long double;
  using Point = glm::vec<3, Real>;
  using Triangle = std::array<Point, 3>;

  explicit BruteForce(const Ground& ground) {
    for (const auto& surface : ground.surfaces()) {
      for (std::size_t i = 0; i < surface->indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) {
          return ground.grid().to_metres(surface->origin,
                                         surface->positions[surface->indices[i + k]]);
        };
        const dvec3 a = corner(0);
        const dvec3 b = corner(1);
        const dvec3 c = corner(2);
        triangles_.push_back({a, b, c});
        const dvec3 centre = (a + b + c) / 3.0;
        balls_.push_back({centre, std::max({glm::distance(a, centre), glm::distance(b, centre),
                                            glm::distance(c, centre)})});
      }
    }
  }

  /// By Cramer's rule. The direction must be of unit length.
  [[nodiscard]] std::optional<double> cast(const Ray& ray) const {
    std::optional<double> first;
    for (std::size_t i = 0; i < triangles_.size(); ++i) {
      const dvec3 aside = glm::cross(balls_[i].centre - ray.origin, ray.direction);
      if (glm::dot(aside, aside) > balls_[i].radius * balls_[i].radius) continue;
      const auto& [a, b, c] = triangles_[i];
      const Point back = -Point(ray.direction);
      const Point offset = Point(ray.origin) - a;
      const Real whole = volume(b - a, c - a, back);
      if (whole == 0 || (whole < 0 && !ray.hits_backs)) continue;
      const Real u = volume(offset, c - a, back) / whole;
      const Real v = volume(b - a, offset, back) / whole;
      const auto t = static_cast<double>(volume(b - a, c - a, offset) / whole);
      if (u >= 0 && v >= 0 && u + v <= 1 && t >= 0 && t <= first.value_or(ray.length)) first = t;
    }
    return first;
  }

  /// From the capsule's skin to the nearest triangle; `most` if that is less. With `against`, only
  /// the triangles that face against that direction count.
  [[nodiscard]] double gap(const Capsule& shape, double most,
                           std::optional<dvec3> against = {}) const {
    const dvec3 centre = 0.5 * (shape.a + shape.b);
    const double half = 0.5 * glm::distance(shape.a, shape.b);
    Real least = most + shape.radius;
    for (std::size_t i = 0; i < triangles_.size(); ++i) {
      const double reach = static_cast<double>(least) + balls_[i].radius;
      const dvec3 offset = balls_[i].centre - centre;
      if (glm::dot(offset, offset) > (reach + half) * (reach + half)) continue;
      if (to_segment(balls_[i].centre, shape.a, shape.b) > reach) continue;
      const auto& [a, b, c] = triangles_[i];
      if (against && volume(b - a, c - a, *against) >= 0) continue;
      least = std::min(least, to_axis(shape, triangles_[i], least));
    }
    return static_cast<double>(least - shape.radius);
  }

 private:
  struct Ball {
    dvec3 centre;
    double radius;
  };

  static Real volume(Point a, Point b, Point c) { return glm::dot(glm::cross(a, b), c); }

  static Real to_segment(Point point, Point a, Point b) {
    if (a == b) return glm::distance(point, a);
    const Real part = std::clamp<Real>(glm::dot(point - a, b - a) / glm::dot(b - a, b - a), 0, 1);
    return glm::distance(point, a + (b - a) * part);
  }

  static Real to_triangle(Point point, const Triangle& triangle) {
    const auto& [a, b, c] = triangle;
    const Point across = glm::cross(b - a, c - a);
    if (volume(a - point, b - point, across) > 0 && volume(b - point, c - point, across) > 0 &&
        volume(c - point, a - point, across) > 0) {
      return std::abs(glm::dot(point - a, across)) / glm::length(across);
    }
    return std::min({to_segment(point, a, b), to_segment(point, b, c), to_segment(point, c, a)});
  }

  /// By ternary search along the axis, which stops once the answer cannot be under `enough`.
  static Real to_axis(const Capsule& shape, const Triangle& triangle, Real enough) {
    Point low = shape.a;
    Point high = shape.b;
    while (true) {
      const Point third = (high - low) / Real{3};
      const Real lower = to_triangle(low + third, triangle);
      const Real higher = to_triangle(high - third, triangle);
      const Real doubt = glm::length(third);
      if (doubt < 1e-10 || std::min(lower, higher) - doubt > enough) return std::min(lower, higher);
      if (lower < higher) {
        high -= third;
      } else {
        low += third;
      }
    }
  }

  std::vector<Triangle> triangles_;
  std::vector<Ball> balls_;
};

}  // namespace tilescape
