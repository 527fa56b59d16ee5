#include "layer.hpp"

#include <array>
#include <cmath>

namespace tilescape::art {
namespace {

/// Nearly the sine of an angle in turns: two parabolas, with a correction.
float wave(float turns) {
  const float t = 2 * (turns - std::floor(turns)) - 1;
  const float parabola = 4 * t * (std::abs(t) - 1);
  return parabola * (0.776F + 0.224F * std::abs(parabola));
}

/// Where the texels along one axis lie among `cells` cells of noise.
struct Axis {
  Axis(Dice dice, int cells) {
    const int shift = dice.below(side);
    for (int i = 0; i < side; ++i) {
      const int along = (i * cells + shift) % (side * cells);
      cell[i] = along / side;
      fraction[i] = static_cast<float>(along % side) / side;
      fade[i] = ramp(0, 1, fraction[i]);
    }
  }

  std::array<int, side> cell{};
  std::array<float, side> fraction{};
  std::array<float, side> fade{};
};

void add_octave(Dice dice, ivec2 cells, float strength, Layer& sum) {
  const Axis across(dice[0], cells.x);
  const Axis down(dice[1], cells.y);
  // Along one row of the lattice, noise is `level + slope * (the distance from that row)`.
  std::vector<float> level(cells.y * side);
  std::vector<float> slope(cells.y * side);
  std::vector<vec2> gradients(cells.x + 1);
  for (int row = 0; row < cells.y; ++row) {
    for (int x = 0; x < cells.x; ++x) gradients[x] = dice[2][row][x].offset() * strength;
    gradients.back() = gradients.front();
    for (int x = 0; x < side; ++x) {
      const vec2 left = gradients[across.cell[x]];
      const vec2 right = gradients[across.cell[x] + 1];
      const float t = across.fraction[x];
      level[row * side + x] = glm::mix(left.x * t, right.x * (t - 1), across.fade[x]);
      slope[row * side + x] = glm::mix(left.y, right.y, across.fade[x]);
    }
  }
  for (int y = 0; y < side; ++y) {
    const int above = down.cell[y] * side;
    const int below = (down.cell[y] + 1) % cells.y * side;
    const float t = down.fraction[y];
    const float fade = down.fade[y];
    for (int x = 0; x < side; ++x) {
      sum[y * side + x] += glm::mix(level[above + x] + slope[above + x] * t,
                                    level[below + x] + slope[below + x] * (t - 1), fade);
    }
  }
}

Layer blurred_down(const Layer& layer, int radius) {
  std::array<float, side> sums{};
  for (int y = -radius; y <= radius; ++y) {
    const int row = index_of(0, y);
    for (int x = 0; x < side; ++x) sums[x] += layer[row + x];
  }
  const float share = 1 / static_cast<float>(2 * radius + 1);
  Layer mean(area);
  for (int y = 0; y < side; ++y) {
    const int entering = index_of(0, y + radius + 1);
    const int leaving = index_of(0, y - radius);
    for (int x = 0; x < side; ++x) {
      mean[y * side + x] = sums[x] * share;
      sums[x] += layer[entering + x] - layer[leaving + x];
    }
  }
  return mean;
}

/// In blocks, since whole columns would all fall in a few sets of the cache.
void transpose(Layer& layer) {
  constexpr int block = 8;
  for (int top = 0; top < side; top += block) {
    for (int left = 0; left <= top; left += block) {
      for (int y = top; y < top + block; ++y) {
        for (int x = left; x < std::min(left + block, y); ++x) {
          std::swap(layer[y * side + x], layer[x * side + y]);
        }
      }
    }
  }
}

}  // namespace

vec2 heading(float turns) {
  return {wave(turns + 0.25F), wave(turns)};
}

Layer clouds(Dice dice, ivec2 waves, int octaves, float gain) {
  Layer sum(area);
  float strength = 2;
  for (int octave = 0; octave < octaves; ++octave) {
    add_octave(dice[octave], waves, strength, sum);
    // Odd counts keep the lattices from lining up with each other and with the tiles.
    waves = waves * 2 + 1;
    strength *= gain;
  }
  return sum;
}

Layer blurred(Layer layer, int radius) {
  for (int axis = 0; axis < 2; ++axis) {
    layer = blurred_down(blurred_down(layer, radius), radius);
    transpose(layer);
  }
  return layer;
}

// A plane wave is multiplied by complex noise, and only the phase is kept. A crest forks wherever
// the noise is 0.
Layer ripples(Dice dice, ivec2 crests, int forks) {
  const Layer real = clouds(dice[0], forks);
  const Layer imaginary = clouds(dice[1], forks);
  const Layer bend = clouds(dice[2], 5, 3, 0.4F);
  return layer_of([&](int i) {
    const vec2 plane = heading(glm::dot(place_of(i), vec2(crests)) / side + 0.45F * bend[i]);
    const vec2 product{plane.x * real[i] - plane.y * imaginary[i],
                       plane.x * imaginary[i] + plane.y * real[i]};
    const vec2 phase = product / std::sqrt(glm::dot(product, product) + 0.02F);
    return phase.x * (1 + 0.55F * phase.y);
  });
}

}  // namespace tilescape::art
