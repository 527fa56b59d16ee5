#include "texels.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace tilescape::look {
namespace {

bool is_pixel_art(const Texels& texels) {
  return std::max(texels.size.x, texels.size.y) <= 128;
}

/// `value` is from 0 to 255.
std::uint8_t nearest_byte(float value) {
  return static_cast<std::uint8_t>((static_cast<int>(value * 2.0F) + 1) / 2);
}

std::uint8_t root_byte(float linear) {
  return nearest_byte(std::sqrt(std::min(linear, 1.0F)) * 255.0F);
}

struct Tap {
  std::size_t index;
  float weight;
};

/// For each of `side` texels, its sources among `count`, which are repeated to fill the side. Each
/// is the mean over a box; one as wide as a source texel interpolates, and a narrower one does not.
std::vector<std::vector<Tap>> taps_of(int count, int repeats, int side, bool hard_edges) {
  const double step = double(count) * repeats / side;
  const double width = hard_edges ? step : std::max(step, 1.0);
  std::vector<std::vector<Tap>> all(side);
  for (int i = 0; i < side; ++i) {
    const double from = (i + 0.5) * step - width / 2;
    const double to = from + width;
    for (int at = static_cast<int>(std::floor(from)); at < to; ++at) {
      const double overlap = std::min(at + 1.0, to) - std::max<double>(at, from);
      all[i].push_back({static_cast<std::size_t>((at + count) % count), float(overlap / width)});
    }
  }
  return all;
}

void convert(std::span<const Texel> source, Content content, std::span<Texel> layer) {
  std::ranges::copy(source, layer.begin());
  if (content == Content::normals) return;
  std::array<std::uint8_t, 256> roots{};
  std::ranges::transform(linear_of_byte, roots.begin(), root_byte);
  for (Texel& texel : layer) texel = {roots[texel[0]], roots[texel[1]], roots[texel[2]], texel[3]};
}

}  // namespace

bool is_usable(const Texels& texels) {
  return texels.size.x > 0 && texels.size.y > 0 &&
         texels.values.size() == std::size_t{1} * texels.size.x * texels.size.y;
}

glm::vec4 mean_of(const Texels& colour) {
  if (!is_usable(colour)) return {1.0F, 1.0F, 1.0F, 0.5F};
  glm::dvec4 sum(0.0);
  for (const Texel& texel : colour.values) {
    sum += glm::dvec4(linear_of_byte[texel[0]], linear_of_byte[texel[1]], linear_of_byte[texel[2]],
                      texel[3]);
  }
  return sum / glm::dvec4(1.0, 1.0, 1.0, 255.0) / double(colour.values.size());
}

int side_for(const Texels& texels) {
  const int longest = std::max(texels.size.x, texels.size.y);
  const int wanted = is_pixel_art(texels) ? std::min(16 * longest, 512) : longest;
  return static_cast<int>(std::bit_ceil(static_cast<unsigned>(wanted)));
}

void fill_layer(const Texels& source, ivec2 repeats, Content content, int side,
                std::span<Texel> layer) {
  if (source.size == ivec2(side) && repeats == ivec2(1)) {
    convert(source.values, content, layer);
    return;
  }
  const bool colours = content == Content::colours;
  const auto decode = [&](std::uint8_t byte) {
    return colours ? linear_of_byte[byte] : float(byte);
  };
  const auto encode = [&](float value) { return colours ? root_byte(value) : nearest_byte(value); };
  const auto columns = taps_of(source.size.x, repeats.x, side, is_pixel_art(source));
  std::vector<glm::vec4> line;
  auto out = layer.begin();
  for (const auto& rows : taps_of(source.size.y, repeats.y, side, is_pixel_art(source))) {
    line.assign(source.size.x, glm::vec4(0.0F));
    for (const Tap& row : rows) {
      for (std::size_t x = 0; x < line.size(); ++x) {
        const Texel& in = source.values[row.index * line.size() + x];
        line[x] += row.weight * glm::vec4(decode(in[0]), decode(in[1]), decode(in[2]), in[3]);
      }
    }
    for (const auto& taps : columns) {
      glm::vec4 sum(0.0F);
      for (const Tap& tap : taps) sum += tap.weight * line[tap.index];
      *out++ = {encode(sum.r), encode(sum.g), encode(sum.b), nearest_byte(sum.a)};
    }
  }
}

void halve_layer(std::span<const Texel> larger, Content content, int side, std::span<Texel> layer) {
  const auto width = static_cast<std::size_t>(side);
  const int roots = content == Content::colours ? 3 : 0;
  for (std::size_t y = 0; y < width; ++y) {
    for (std::size_t x = 0; x < width; ++x) {
      const Texel* upper = &larger[4 * y * width + 2 * x];
      const Texel* lower = upper + 2 * width;
      for (int channel = 0; channel < 4; ++channel) {
        const glm::vec4 four(upper[0][channel], upper[1][channel], lower[0][channel],
                             lower[1][channel]);
        // Halves round up and down in turn, so that the levels do not drift.
        const int sum = static_cast<int>(four.x + four.y + four.z + four.w);
        layer[y * width + x][channel] =
            channel < roots ? nearest_byte(glm::length(four) / 2.0F)
                            : static_cast<std::uint8_t>((sum + 1 + (sum >> 2 & 1)) / 4);
      }
    }
  }
}

}  // namespace tilescape::look
