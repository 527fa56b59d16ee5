#pragma once

#include <optional>

#include "tilescape/query/body.hpp"
#include "tilescape/query/ground.hpp"

namespace tilescape::detail {

inline constexpr dvec3 upward{0.0, 1.0, 0.0};

[[nodiscard]] inline dvec2 on_plan(dvec3 point) {
  return {point.x, point.z};
}
[[nodiscard]] inline dvec3 level(dvec2 way) {
  return {way.x, 0.0, way.y};
}

/// The least `normal.y` of a face within `slope` degrees of level. One that is at the limit passes,
/// although its corners were rounded.
[[nodiscard]] double least_up_for(double slope);

[[nodiscard]] Capsule capsule_of(const Body& body, dvec3 feet);

struct Stance {
  dvec3 feet{0.0};
  /// The height of the last ground that bore the body, from which a step is measured.
  double footing = 0.0;
};

/// How a body moves over the ground. The character moves by these rules, and paths are proved by
/// them, so the two cannot disagree.
///
/// Ground *bears* the body if it is gentle, or is the edge of a gentle face, or wedges it. The body
/// may cross steeper ground only toward some that bears it, within a step of the last that did.
class Legs {
 public:
  Legs(const Ground& ground, const Body& body);

  [[nodiscard]] const Ground& ground() const { return ground_; }
  [[nodiscard]] const Body& body() const { return body_; }
  /// The gap that is kept between the body and the ground.
  [[nodiscard]] double skin() const { return body_.radius / 256; }
  /// Longer moves are cut into strides of this length.
  [[nodiscard]] double longest_stride() const { return body_.radius / 2; }
  [[nodiscard]] double least_up() const { return least_up_; }
  /// The rise in a metre of the steepest ground that is gentle.
  [[nodiscard]] double gradient() const { return gradient_; }

  [[nodiscard]] Capsule capsule(dvec3 feet) const { return capsule_of(body_, feet); }
  /// The capsule's lower sphere.
  [[nodiscard]] Capsule foot(dvec3 feet) const;

  /// Whether one contact bears the body by itself.
  [[nodiscard]] bool bears(const Hit& hit) const;

  /// Walks `way`, which may be nothing. Returns whether the body is still on the ground.
  bool stride(Stance& stance, dvec2 way) const;
  /// Moves `way` through the air, sliding along walls but never up steep ground.
  void glide(dvec3& feet, dvec2 way) const;
  /// Returns false if a ceiling stopped it.
  bool rise(dvec3& feet, double distance) const;
  /// Slides down whatever does not bear it. Gives the footing, if it lands.
  std::optional<double> fall(dvec3& feet, double distance) const;

 private:
  /// Anything less would not reach a ledge from across the skin.
  [[nodiscard]] double shortest_climb() const { return 4 * skin(); }

  /// Moves until it touches something, and gives that with `distance` as a part of `way`.
  Found advance(dvec3& feet, dvec3 way) const;
  /// Slides along what it meets, until `stop(rest of the way, normal on the plan)` is true of a
  /// wall.
  template <class Stop>
  bool push(dvec3& feet, dvec2 way, const Stop& stop) const;
  bool climb(Stance& stance, dvec2 way) const;
  /// Brings the body down to the ground after a move of `way`, or leaves it and returns false.
  bool settle(Stance& stance, dvec2 way) const;
  /// Where the foot is when it is lifted for a step.
  [[nodiscard]] dvec3 lifted(const Stance& stance) const;
  [[nodiscard]] bool footing_ahead(const Stance& stance, dvec2 way) const;

  const Ground& ground_;
  Body body_;
  double least_up_;
  double gradient_;
};

}  // namespace tilescape::detail
