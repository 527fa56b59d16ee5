#pragma once

#include <span>
#include <vector>

#include "tilescape/field/sampler.hpp"
#include "tilescape/grid/grid.hpp"

namespace tilescape::audit {

/// Reads a density at scattered places, in batches. Keep one for each thread.
class Probe {
 public:
  Probe(FieldPtr density, const Grid& grid);

  /// Queues a place, in grid units from the world's origin.
  void ask(dvec3 place);

  /// The density at each place queued since the last call, valid until the next.
  [[nodiscard]] std::span<const float> answers();

  /// A search for the nearest place where the density is 0.
  struct Search {
    dvec3 start;
    /// The way to the air, for where the density has no gradient.
    vec3 normal;
  };

  /// Appends how far each search had to go, in grid units, up to `farthest`.
  void find_distances(std::span<const Search> searches, double farthest, std::vector<float>& out);

 private:
  FieldPtr density_;
  dvec3 scale_;
  Sampler sampler_;
  std::vector<double> x_;
  std::vector<double> y_;
  std::vector<double> z_;
  std::vector<float> values_;
};

}  // namespace tilescape::audit
