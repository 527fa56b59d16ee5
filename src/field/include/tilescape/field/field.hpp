#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

#include "tilescape/core/math.hpp"

namespace tilescape {

class Field;
class Sampler;
struct FieldDescription;

using FieldPtr = std::shared_ptr<const Field>;

/// A regular box of sample points, stored x fastest, then z, then y: one layer after another.
struct Lattice {
  /// The first point, in steps from the world's origin.
  dvec3 first{0.0};
  ivec3 size{0};
  /// Metres between points.
  double step = 1.0;

  /// In metres. Every field must get a point's position from here, so that all see the same bits.
  [[nodiscard]] double coordinate(int axis, int index) const {
    return (first[axis] + index) * step;
  }
  [[nodiscard]] std::size_t layer_count() const {
    return static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.z);
  }
  [[nodiscard]] std::size_t count() const {
    return layer_count() * static_cast<std::size_t>(size.y);
  }
  [[nodiscard]] Box box() const { return {first * step, (first + dvec3(size - 1)) * step}; }

  bool operator==(const Lattice&) const = default;
};

/// Scattered points in metres. The three spans have one length.
struct Points {
  std::span<const double> x;
  std::span<const double> y;
  std::span<const double> z;

  /// Optional. Where the points are picked from a lattice: that lattice, and each point's index
  /// within its layer. Planar fields are then looked up, not computed again.
  const Lattice* lattice = nullptr;
  std::span<const std::uint32_t> index_in_layer;

  [[nodiscard]] std::size_t size() const { return x.size(); }
};

/// An immutable function of world position. As a density, a value above 0 is solid.
///
/// To supply your own, override `sample_points`; the rest only makes it faster. Any number of
/// threads call a field at once. A point must give the same bits however it is asked for.
/// To read a field, inputs of your own included, go through a `Sampler`.
class Field {
 public:
  virtual ~Field() = default;

  /// Writes one value for each point.
  virtual void sample_points(const Points& points, std::span<float> out,
                             Sampler& sampler) const = 0;

  /// Writes `lattice.count()` values; a planar field is asked for one layer. The default lists the
  /// points.
  virtual void sample_lattice(const Lattice& lattice, std::span<float> out, Sampler& sampler) const;

  /// A range that is sure to hold every value in `box`. Chunks that it proves empty are skipped.
  [[nodiscard]] virtual Interval bounds(const Box& /*box*/) const { return {}; }

  /// Likewise for the points of a lattice alone, which can be tighter.
  [[nodiscard]] virtual Interval lattice_bounds(const Lattice& lattice,
                                                Sampler& /*sampler*/) const {
    return bounds(lattice.box());
  }

  /// True if the value does not depend on y. A column of chunks samples such a field once.
  [[nodiscard]] virtual bool is_planar() const { return false; }

  /// If this is the density of plain ground, height - y, the planar field of that height.
  [[nodiscard]] virtual FieldPtr ground_height() const { return nullptr; }

  /// What a save holds of it. Leave this as it is, and use `fields::named`.
  [[nodiscard]] virtual FieldDescription describe() const;
};

namespace fields {

/// A field from a function of one point in metres, whose values all lie in `range`.
[[nodiscard]] FieldPtr from_function(std::function<float(dvec3)> function, Interval range = {});

/// The same field, with the name and version by which a save refers to it. A field of the host's
/// own needs this to be saved, and the host supplies it again on opening. Raise `version` whenever
/// its values change.
[[nodiscard]] FieldPtr named(std::string_view name, int version, FieldPtr field);

}  // namespace fields
}  // namespace tilescape
