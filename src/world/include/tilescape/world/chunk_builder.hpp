#pragma once

#include "tilescape/world/recipe.hpp"

namespace tilescape {

/// Time in each stage of the pipeline.
struct StageSeconds {
  double sample = 0.0;
  /// From samples to indexed faces with normals and owners.
  double mesh = 0.0;
  /// Painting and the wall.
  double finish = 0.0;
};

/// The pipeline for one chunk: gather, mesh, finish. It holds working memory, so keep one for each
/// thread; it is fastest when it builds the chunks of a column one after another.
class ChunkBuilder {
 public:
  /// Builds the part of `chunk` that is in the recipe's region, from world position alone.
  /// `recipe` must pass `validate`. Returns false if there was no need to sample it.
  bool build(const Recipe& recipe, ivec3 chunk, Surface& out);

  /// Paints a surface that `build` did not make, such as part of the wall.
  void finish(const Recipe& recipe, Surface& surface);

  /// The sum over every chunk so far.
  [[nodiscard]] const StageSeconds& seconds() const { return seconds_; }

 private:
  /// False if bounds prove that `cells` hold no surface.
  [[nodiscard]] bool may_have_surface(const Recipe& recipe, const Region& cells);
  [[nodiscard]] Region without_empty_layers(const Recipe& recipe, Region cells);
  void gather(const Recipe& recipe, const Region& cells, const Sampling& sampling, Block& block);

  Sampler sampler_;
  Block block_;
  /// Densities round the owners, where `block_` has none at their centres.
  Block owners_block_;
  StageSeconds seconds_;
};

}  // namespace tilescape
