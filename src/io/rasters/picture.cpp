#include "picture.hpp"

#include <algorithm>
#include <array>

namespace tilescape::rasters {
namespace {

template <class Height>
Raster each_pixel(const Picture& picture, Height height) {
  Raster raster{.format = picture.format, .size = picture.size, .has_unit = false};
  raster.samples.resize(sample_count(picture.size));
  const std::uint16_t* pixel = picture.values.data();
  for (float& sample : raster.samples) {
    sample = height(pixel);
    pixel += picture.channels;
  }
  return raster;
}

Raster channel_of(const Picture& picture, int channel) {
  return each_pixel(picture, [channel](const auto* pixel) { return float(pixel[channel]); });
}

bool varies(const Picture& picture, int channel) {
  for (std::size_t i = channel; i < picture.values.size(); i += picture.channels) {
    if (picture.values[i] != picture.values[channel]) return true;
  }
  return false;
}

/// Dithering and lossy compression tint a grey picture slightly.
bool is_grey(const Picture& picture) {
  if (picture.channels < 3) return true;
  const int tint = picture.white / 32;
  for (std::size_t i = 0; i < picture.values.size(); i += picture.channels) {
    const auto [low, high] =
        std::minmax({picture.values[i], picture.values[i + 1], picture.values[i + 2]});
    if (high - low > tint) return false;
  }
  return true;
}

void clear_transparent(const Picture& picture, Raster& raster) {
  const int alpha = picture.channels - 1;
  if (picture.channels % 2 != 0 || !varies(picture, alpha)) return;
  for (std::size_t i = 0; i < raster.samples.size(); ++i) {
    if (picture.values[i * picture.channels + alpha] == 0) raster.samples[i] = void_sample;
  }
}

std::string_view name_of(HeightEncoding encoding) {
  return encoding == HeightEncoding::terrarium ? "Terrarium" : "Terrain-RGB";
}

Raster unpack(const Picture& picture, HeightEncoding encoding) {
  Raster raster = each_pixel(picture, [encoding](const auto* pixel) {
    const int count = pixel[0] << 16 | pixel[1] << 8 | pixel[2];
    return static_cast<float>(encoding == HeightEncoding::terrarium ? count / 256.0 - 32768.0
                                                                    : (count - 100000) / 10.0);
  });
  raster.format += fmt::format(", {}", name_of(encoding));
  raster.has_unit = true;
  raster.packed = true;
  clear_transparent(picture, raster);
  return raster;
}

/// An ordinary picture unpacks to heights that are beyond the Earth's, or that leap by hundreds of
/// metres from one pixel to the next. No colour passes as both encodings.
bool looks_like_earth(const Raster& raster) {
  bool has_land = false;
  for (const float height : raster.samples) {
    if (is_void(height)) continue;
    if (height < -11100.0F || height > 9000.0F) return false;
    has_land = has_land || height > -500.0F;
  }
  return has_land && mean_step(raster.samples) < 100.0 &&
         mean_step(raster.samples, raster.size.x) < 100.0;
}

/// Packed heights count like digits: where red goes up, green wraps down. In an ordinary picture
/// the two brighten together.
bool carries_like_digits(const Picture& picture) {
  std::int64_t votes = 0;
  const auto& values = picture.values;
  for (std::size_t i = picture.channels; i < values.size(); i += picture.channels) {
    const int red = values[i] - values[i - picture.channels];
    if (red == 0) continue;
    const int green = values[i + 1] - values[i + 1 - picture.channels];
    const bool starts_row = i / picture.channels % picture.size.x == 0;
    const bool beside_void = std::min(values[i], values[i - picture.channels]) == 0;
    if (!starts_row && !beside_void) votes += red * green < 0 ? 1 : -1;
  }
  return votes >= 0;
}

Result<Raster> heights_of_colours(const Picture& picture) {
  const bool may_be_packed = picture.white == 255 && carries_like_digits(picture);
  for (const auto encoding : {HeightEncoding::terrain_rgb, HeightEncoding::terrarium}) {
    if (!may_be_packed) break;
    Raster raster = unpack(picture, encoding);
    if (!looks_like_earth(raster)) continue;
    raster.notes.push_back(fmt::format(
        "The colours are read as {} heights, which they fit; --encoding confirms or changes that",
        name_of(encoding)));
    return raster;
  }
  const std::array used{varies(picture, 0), varies(picture, 1), varies(picture, 2)};
  if (std::ranges::count(used, true) != 1) {
    return fail(
        "is in colour, and its colours are no likely heights; pass --encoding terrarium or "
        "--encoding terrain-rgb if it is packed so, or else save it in grey");
  }
  const auto channel = static_cast<int>(std::ranges::find(used, true) - used.begin());
  Raster raster = channel_of(picture, channel);
  clear_transparent(picture, raster);
  raster.notes.push_back(
      fmt::format("Only {} varies, so it is read as the height; for packed heights pass --encoding",
                  std::array{"red", "green", "blue"}[channel]));
  return raster;
}

}  // namespace

Result<Raster> heights_of(const Picture& picture, std::optional<HeightEncoding> encoding) {
  if (encoding && picture.channels >= 3 && picture.white == 255) return unpack(picture, *encoding);
  if (!is_grey(picture)) return heights_of_colours(picture);
  const int last = picture.channels - 1;
  if (picture.channels % 2 == 0 && !varies(picture, 0) && varies(picture, last)) {
    Raster raster = channel_of(picture, last);
    raster.notes.emplace_back("Only alpha varies, so it is read as the height");
    return raster;
  }
  Raster raster = channel_of(picture, 0);
  clear_transparent(picture, raster);
  return raster;
}

}  // namespace tilescape::rasters
