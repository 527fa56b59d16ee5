#include <algorithm>
#include <limits>

#include "blending/lands.hpp"
#include "race.hpp"
#include "tilescape/world/chunk_builder.hpp"

namespace tilescape::bench {
namespace {

/// Builds every chunk in the order of a bake, and keeps each one's least time in each stage.
class Painter {
 public:
  explicit Painter(Recipe recipe) : world_(std::move(recipe)) {
    const Region chunks = chunks_of(world_.recipe->region);
    constexpr double never = std::numeric_limits<double>::infinity();
    for (int z = chunks.min.z; z < chunks.max.z; ++z) {
      for (int x = chunks.min.x; x < chunks.max.x; ++x) {
        for (int y = chunks.min.y; y < chunks.max.y; ++y) {
          chunks_.push_back({{x, y, z}, {never, never, never}});
        }
      }
    }
  }

  std::size_t pass() {
    surfaces_ = 0;
    mixed_ = 0;
    for (auto& [chunk, least] : chunks_) {
      const StageSeconds before = builder_.seconds();
      builder_.build(world_, chunk, surface_);
      const double counts = surface_.empty() ? 0.0 : 1.0;
      least.mesh = std::min(least.mesh, counts * (builder_.seconds().mesh - before.mesh));
      least.finish = std::min(least.finish, counts * (builder_.seconds().finish - before.finish));
      surfaces_ += surface_.empty() ? 0 : 1;
      mixed_ += surface_.blend.biomes.empty() ? 0 : 1;
    }
    return surfaces_;
  }

  void report(std::string_view name) const {
    StageSeconds mean;
    for (const auto& [chunk, least] : chunks_) {
      mean.mesh += least.mesh / static_cast<double>(surfaces_);
      mean.finish += least.finish / static_cast<double>(surfaces_);
    }
    print_result(fmt::format("{}, meshing", name), mean.mesh, surfaces_);
    print_result(fmt::format("{}, painting", name), mean.finish, mixed_);
  }

 private:
  Snapshot world_;
  std::vector<std::pair<ivec3, StageSeconds>> chunks_;
  ChunkBuilder builder_;
  Surface surface_;
  std::size_t surfaces_ = 0;
  /// Those where biomes meet.
  std::size_t mixed_ = 0;
};

}  // namespace

void paint_hills(const std::string& /*folder*/) {
  const Recipe recipe =
      scenes::dressed(scenes::hills(1), scenes::hills_height(1), scenes::climates(128));
  Recipe plain = recipe;
  plain.biomes.reset();
  plain.look.overlays.clear();
  plain.paint.erase(plain.paint.begin() + 3, plain.paint.end() - 1);
  for (PaintRule& rule : plain.paint) rule.biomes.clear();

  Painter dressed(recipe);
  Painter materials(plain);
  race({{"all of dressed", [&] { return dressed.pass(); }},
        {"all of materials", [&] { return materials.pass(); }}});
  dressed.report("dressed");
  materials.report("materials");
}

}  // namespace tilescape::bench
