#include "images.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>
#include <turbojpeg.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "coat.hpp"
#include "tilescape/look/colour.hpp"

namespace tilescape::meshes {
namespace {

ImageBytes encode_png(const std::vector<std::uint8_t>& texels, ivec2 size, int channels) {
  ImageBytes png;
  const auto append = [](void* context, void* data, int count) {
    auto& bytes = *static_cast<ImageBytes*>(context);
    bytes.insert(bytes.end(), static_cast<std::byte*>(data), static_cast<std::byte*>(data) + count);
  };
  stbi_write_png_to_func(append, &png, size.x, size.y, channels, texels.data(), size.x * channels);
  return png;
}

constexpr int tile_side = 64;

ImageBytes bordered_tile(int width, Rgb line, Rgb inside) {
  constexpr int channels = 3;
  std::vector<std::uint8_t> texels;
  for (int y = 0; y < tile_side; ++y) {
    for (int x = 0; x < tile_side; ++x) {
      const bool border = std::min(x, y) < width || std::max(x, y) >= tile_side - width;
      const Rgb& texel = border ? line : inside;
      texels.insert(texels.end(), texel.begin(), texel.end());
    }
  }
  return encode_png(texels, ivec2(tile_side), channels);
}

int nearest(float value) {
  return static_cast<int>(std::lround(value));
}

}  // namespace

ImageBytes outline_png() {
  // A border of one texel dims the smallest mipmap, which is what distant ground shows, by 4%.
  return bordered_tile(1, {160, 160, 160}, {255, 255, 255});
}

ImageBytes outline_shadow_png() {
  const auto light = static_cast<std::uint8_t>(nearest(255.0F * (1.0F - outline_darkness)));
  return bordered_tile(nearest(outline_width * tile_side), {light, 255, 255}, {255, 255, 0});
}

ImageBytes water_png(const WaterLook& water) {
  std::vector<std::uint8_t> texels;
  for (int x = 0; x < water_texels; ++x) {
    const float depth = deepest_water(water) * static_cast<float>(x) / (water_texels - 1);
    const glm::vec4 colour = water_colour(water, depth);
    for (int channel = 0; channel < 3; ++channel) texels.push_back(to_srgb_byte(colour[channel]));
    texels.push_back(static_cast<std::uint8_t>(nearest(255.0F * colour.a)));
  }
  return encode_png(texels, {water_texels, 1}, 4);
}

Result<ImageBytes> encode_jpeg(const Buffer<Rgb>& texels, ivec2 size) {
  constexpr int quality = 92;
  const std::unique_ptr<void, decltype(&tjDestroy)> encoder(tjInitCompress(), tjDestroy);
  unsigned char* bytes = nullptr;
  unsigned long count = 0;
  const int status = tjCompress2(encoder.get(), texels.front().data(), size.x, 0, size.y, TJPF_RGB,
                                 &bytes, &count, TJSAMP_444, quality, TJFLAG_ACCURATEDCT);
  const std::unique_ptr<unsigned char, decltype(&tjFree)> owner(bytes, tjFree);
  if (status != 0) return fail("cannot make a JPEG: {}", tjGetErrorStr2(encoder.get()));
  const auto jpeg = std::as_bytes(std::span(bytes, count));
  return ImageBytes(jpeg.begin(), jpeg.end());
}

}  // namespace tilescape::meshes
