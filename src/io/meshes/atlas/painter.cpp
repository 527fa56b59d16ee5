#include "atlas/painter.hpp"

#include <algorithm>

#include "atlas/band.hpp"

namespace tilescape::meshes {
namespace {

/// Gives each block that no chart has the colour of the nearest that one has, so that nothing
/// foreign shows in the smaller mipmaps. `known` lists the charts' blocks.
void fill_gaps(std::vector<ivec2> known, const AtlasLayout& layout, Buffer<Rgb>& texels) {
  const int block = layout.block;
  const ivec2 size = layout.size / block;
  std::vector<bool> done(static_cast<std::size_t>(size.x) * size.y);
  for (const ivec2 at : known) done[at.y * size.x + at.x] = true;
  for (std::size_t next = 0; next < known.size(); ++next) {
    const ivec2 from = known[next];
    for (const ivec2 step : {ivec2(1, 0), ivec2(-1, 0), ivec2(0, 1), ivec2(0, -1)}) {
      const ivec2 to = from + step;
      if (to != glm::clamp(to, ivec2(0), size - 1) || done[to.y * size.x + to.x]) continue;
      done[to.y * size.x + to.x] = true;
      known.push_back(to);
      const ivec2 centre = from * block + block / 2;
      const Rgb colour = texels[centre.y * layout.size.x + centre.x];
      for (int y = to.y * block; y < (to.y + 1) * block; ++y) {
        std::fill_n(&texels[y * layout.size.x + to.x * block], block, colour);
      }
    }
  }
}

}  // namespace

PageImages paint_page(std::span<const Surface> surfaces, const AtlasLayout& layout, int page,
                      const Shader& shader, const PaintOptions& options, Executor& executor) {
  constexpr int band_rows = 64;
  std::vector<Band> bands;
  std::vector<ivec2> blocks;
  for (std::size_t index = 0; index < surfaces.size(); ++index) {
    if (layout.sheets[index].page != page) continue;
    for (const PlacedChart& placed : layout.sheets[index].charts) {
      const int rows = placed.shape.size.y * layout.block;
      for (int top = 0; top < rows; top += band_rows) {
        bands.push_back({&surfaces[index], &placed, top, std::min(band_rows, rows - top)});
      }
      for (const Shape::Run& run : placed.shape.runs) {
        for (int x = 0; x < run.length; ++x) {
          blocks.push_back(placed.shape.place + run.start + ivec2(x, 0));
        }
      }
    }
  }

  const std::size_t texels = static_cast<std::size_t>(layout.size.x) * layout.size.y;
  PageImages images;
  images.colours.resize(texels);
  images.normals.resize(options.normal_map ? texels : 0);
  std::vector painters(executor.workers(), BandPainter(shader, options, layout.size.x, images));
  executor.for_each(bands.size(), [&](std::size_t index, std::size_t worker) {
    painters[worker].paint(bands[index]);
  });
  if (options.normal_map) fill_gaps(blocks, layout, images.normals);
  fill_gaps(std::move(blocks), layout, images.colours);
  return images;
}

}  // namespace tilescape::meshes
