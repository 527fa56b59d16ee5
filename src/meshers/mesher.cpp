#include "tilescape/meshers/mesher.hpp"

#include <array>
#include <vector>

#include "tilescape/core/nearest_name.hpp"

namespace tilescape {
namespace {

constexpr std::array makers{tiles_mesher, surface_nets_mesher, marching_cubes_mesher,
                            columns_mesher, planes_mesher};

}  // namespace

void Mesher::fill(const Block& block, std::span<Fill> out, Scratch& /*scratch*/) const {
  auto next = out.begin();
  for_each_cell(block.cells(), [&](Cell cell) {
    *next++ = block.density()[block.index_of(cell)] > 0.0F ? Fill::whole : Fill::none;
  });
}

std::span<const std::string_view> mesher_names() {
  static const std::vector<std::string_view> names = [] {
    std::vector<std::string_view> all;
    all.reserve(makers.size());
    for (const auto make : makers) all.push_back(make({})->traits().name);
    return all;
  }();
  return names;
}

Result<MesherPtr> make_mesher(std::string_view name, const MesherOptions& options) {
  if (auto valid = require_within("roundness", options.roundness, 0.0F, 1.0F); !valid) {
    return fail(valid.error());
  }
  if (auto valid = require_within("step", options.step, 0.0, 1e6); !valid) {
    return fail(valid.error());
  }
  for (std::size_t i = 0; i < makers.size(); ++i) {
    if (mesher_names()[i] == name) return makers[i](options);
  }
  return fail("there is no mesher \"{}\"; did you mean \"{}\"?", name,
              nearest_name(name, mesher_names()));
}

}  // namespace tilescape
