#pragma once

#include <deque>
#include <span>

#include "tilescape/core/buffer.hpp"
#include "tilescape/core/scratch.hpp"
#include "tilescape/field/field.hpp"

namespace tilescape {

/// Reads fields. It holds working memory and the planar fields of the latest column, so keep one
/// for each thread.
class Sampler {
 public:
  [[nodiscard]] float sample(const FieldPtr& field, dvec3 point);

  /// `out` holds `points.size()` values.
  void sample(const FieldPtr& field, const Points& points, std::span<float> out);

  /// `out` holds `lattice.count()` values.
  void sample(const FieldPtr& field, const Lattice& lattice, std::span<float> out);

  /// A range that holds the field's value at every point of `lattice`; exact for a planar field.
  [[nodiscard]] Interval bounds(const FieldPtr& field, const Lattice& lattice);

  /// One layer of a planar field, valid until a lattice with another footprint is sampled.
  [[nodiscard]] std::span<const float> layer(const FieldPtr& field, const Lattice& lattice);

  [[nodiscard]] Scratch& scratch() { return scratch_; }

 private:
  struct Layer {
    FieldPtr field;
    Lattice lattice;
    Buffer<float> values;
    Interval range;
  };

  [[nodiscard]] const Layer* find_layer(const FieldPtr& field, const Lattice& lattice) const;
  [[nodiscard]] const Layer& kept_layer(const FieldPtr& field, const Lattice& lattice);

  Scratch scratch_;
  std::deque<Layer> layers_;
};

}  // namespace tilescape
