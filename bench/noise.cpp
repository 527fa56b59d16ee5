#include <random>

#include "peers.hpp"
#include "race.hpp"
#include "support/scenes.hpp"

namespace tilescape::bench {
namespace {

constexpr float wavelength = 160.0F;

FieldPtr five_octaves(int dimensions) {
  return scenes::noise({.dimensions = dimensions, .wavelength = wavelength, .octaves = 5});
}

/// About two million samples, as squares or cubes along a diagonal.
void race_on_grids(int dimensions, int side) {
  const FieldPtr noise = five_octaves(dimensions);
  Lattice lattice{.size = {side, dimensions == 3 ? side : 1, side}};
  const int grids = static_cast<int>((std::size_t{1} << 21) / lattice.count());
  const std::size_t samples = grids * lattice.count();
  Scratch memory;
  Scratch::Frame frame(memory);
  const std::span<float> out = frame.take<float>(lattice.count());
  Sampler sampler;
  const auto ours = [&] {
    for (int i = 0; i < grids; ++i) {
      lattice.first = dvec3(i * side);
      sampler.sample(noise, lattice, out);
    }
    return samples;
  };
  const auto peer = [&] {
    for (int i = 0; i < grids; ++i) {
      peer_grid_noise(dimensions, side, i * side, wavelength, out.data());
    }
    return samples;
  };
  const std::string shape = fmt::format("{}^{}", side, dimensions);
  race({{shape, ours}, {"quick-noise " + shape, peer}}, static_cast<double>(samples));
}

}  // namespace

void grid_noise(const std::string& /*folder*/) {
  // 36 is a chunk with the halo of `surface-nets`.
  for (const int side : {32, 36, 1024}) race_on_grids(2, side);
  for (const int side : {32, 36, 128}) race_on_grids(3, side);
}

void point_noise(const std::string& /*folder*/) {
  constexpr std::size_t count = 1 << 16;
  std::mt19937 random(1);
  std::vector<double> metres(3 * count);
  std::vector<float> wavelengths(3 * count);
  for (std::size_t i = 0; i < metres.size(); ++i) {
    metres[i] = std::uniform_real_distribution(-5000.0, 5000.0)(random);
    wavelengths[i] = static_cast<float>(metres[i] / wavelength);
  }
  const Points points{{metres.data(), count}, {&metres[count], count}, {&metres[2 * count], count}};
  std::vector<float> out(count);
  Sampler sampler;
  for (const int dimensions : {2, 3}) {
    const FieldPtr noise = five_octaves(dimensions);
    const auto ours = [&] {
      sampler.sample(noise, points, out);
      return count;
    };
    const auto peer = [&] {
      peer_point_noise(dimensions, count, wavelengths.data(), out.data());
      return count;
    };
    race(
        {{fmt::format("{}D", dimensions), ours}, {fmt::format("FastNoise2 {}D", dimensions), peer}},
        count);
  }
}

}  // namespace tilescape::bench
