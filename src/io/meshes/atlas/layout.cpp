#include "atlas/layout.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tilescape/io/mesh_writer.hpp"

namespace tilescape::meshes {
namespace {

/// From this density up, blocks are those of a JPEG, and a tile is a whole number of texels, which
/// keeps the outlines of level ground even.
constexpr float fine_density = 8.0F;
/// Packing is not tried if the shapes would fill more of a page than this.
constexpr double fullest = 0.96;

void shape_chart(const Surface& surface, float density, int block, PlacedChart& placed,
                 std::vector<std::uint8_t>& marks) {
  placed.density = density * placed.chart.detail;
  placed.block = block;
  const float padding = static_cast<float>(block) / 2.0F;
  // The borders of cells fall on the centres of texels.
  const float phase = 0.5F * placed.density + 0.5F;
  placed.shift = glm::ceil(padding - placed.chart.min * placed.density - phase) + phase;
  const vec2 end = placed.chart.max * placed.density + placed.shift + padding;
  const ivec2 size = ivec2(end) / block + 1;
  placed.shape.size = size;
  marks.assign(static_cast<std::size_t>(size.x) * size.y, 0);
  for (const std::uint32_t face : placed.chart.faces) {
    const auto [first, last] = placed.blocks_of(surface, surface.faces[face]);
    for (int y = first.y; y <= last.y; ++y) {
      std::fill_n(&marks[y * size.x + first.x], last.x - first.x + 1, 1);
    }
  }
  placed.shape.trace(size, marks);
}

class Planner {
 public:
  Planner(std::span<const Surface> surfaces, double murk, Executor& executor)
      : surfaces_(surfaces), executor_(executor), layout_{std::vector<Sheet>(surfaces.size())} {
    executor.for_each(surfaces.size(), [&](std::size_t index, std::size_t /*worker*/) {
      if (surfaces[index].part == Part::water) return;
      for (Chart& chart : cut_charts(surfaces[index], murk)) {
        layout_.sheets[index].charts.push_back({std::move(chart)});
      }
    });
  }

  std::optional<AtlasLayout> plan(const Budget& budget) {
    // Padding is a smaller share of denser charts, so the search starts well above this estimate.
    shape_all(fine_density);
    const double rough = std::sqrt(budget.texels() / std::max(texels_, 1.0)) * fine_density;
    for (double wanted = std::min(std::max(2.0 * rough, 6.0), double{budget.density});
         wanted >= least_density;) {
      shape_all(static_cast<float>(wanted < fine_density ? wanted : std::floor(wanted)));
      const double fill = texels_ / (fullest * budget.texels());
      if (fill <= 1.0 && pack_smallest(budget)) return std::move(layout_);
      wanted = layout_.density * std::min(0.98, 1.0 / std::sqrt(fill));
      // Smaller blocks waste less, so the estimate does not hold across the change to them.
      if (layout_.density >= fine_density) wanted = std::max(wanted, 0.98 * fine_density);
    }
    return std::nullopt;
  }

 private:
  void shape_all(float density) {
    layout_.density = density;
    layout_.block = density < fine_density ? 4 : 8;
    weights_.assign(surfaces_.size(), 0.0);
    executor_.for_each(surfaces_.size(), [&](std::size_t index, std::size_t /*worker*/) {
      std::vector<std::uint8_t> marks;
      for (PlacedChart& placed : layout_.sheets[index].charts) {
        shape_chart(surfaces_[index], density, layout_.block, placed, marks);
        weights_[index] += placed.shape.blocks * layout_.block * layout_.block;
      }
    });
    texels_ = std::accumulate(weights_.begin(), weights_.end(), 0.0);
  }

  /// Tries one page of each power of two, and then more and more whole pages.
  bool pack_smallest(const Budget& budget) {
    for (int side = min_texture_size; side < 2 * budget.side; side *= 2) {
      const int width = std::min(side, budget.side);
      if (pack_on(1, {width, width / 2}) || pack_on(1, ivec2(width))) return true;
    }
    for (int pages = 2; pages <= budget.pages; ++pages) {
      if (pack_on(pages, ivec2(budget.side))) return true;
    }
    return false;
  }

  bool pack_on(int pages, ivec2 size) {
    if (texels_ > fullest * pages * size.x * size.y) return false;
    // With fewer surfaces than pages, one would be blank.
    if (pages > 1 && std::ranges::count_if(weights_, [](double w) { return w > 0.0; }) < pages)
      return false;
    layout_.pages = pages;
    layout_.size = size;
    std::vector<std::vector<Shape*>> shapes(pages);
    // The largest surface that is left goes to the emptiest page.
    std::vector<std::size_t> order(surfaces_.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::stable_sort(order, std::greater<>(), [&](std::size_t i) { return weights_[i]; });
    std::vector<double> loads(pages);
    for (const std::size_t index : order) {
      Sheet& sheet = layout_.sheets[index];
      sheet.page = static_cast<int>(std::ranges::min_element(loads) - loads.begin());
      loads[sheet.page] += weights_[index];
      for (PlacedChart& placed : sheet.charts) shapes[sheet.page].push_back(&placed.shape);
    }
    std::vector<std::uint8_t> fits(pages);
    executor_.for_each(pages, [&](std::size_t page, std::size_t /*worker*/) {
      fits[page] = pack(std::move(shapes[page]), size / layout_.block) ? 1 : 0;
    });
    return std::ranges::min(fits) == 1;
  }

  std::span<const Surface> surfaces_;
  Executor& executor_;
  AtlasLayout layout_;
  /// The texels that each surface's shapes take, and their sum.
  std::vector<double> weights_;
  double texels_ = 0.0;
};

}  // namespace

std::pair<ivec2, ivec2> PlacedChart::blocks_of(const Surface& surface, const Face& face) const {
  vec2 min = texel_of(surface.positions[surface.vertex(face, 0)]);
  vec2 max = min;
  for (unsigned corner = 1; corner < face.corners; ++corner) {
    const vec2 texel = texel_of(surface.positions[surface.vertex(face, corner)]);
    min = glm::min(min, texel);
    max = glm::max(max, texel);
  }
  const auto side = static_cast<float>(block);
  return {ivec2(min / side - 0.5F), glm::min(ivec2(max / side + 0.5F), shape.size - 1)};
}

std::optional<AtlasLayout> lay_out_atlas(std::span<const Surface> surfaces, const Budget& budget,
                                         double murk, Executor& executor) {
  return Planner(surfaces, murk, executor).plan(budget);
}

}  // namespace tilescape::meshes
