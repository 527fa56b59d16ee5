#include "tilescape/io/textures.hpp"

#include <algorithm>
#include <functional>

#include "decoders.hpp"
#include "tilescape/io/files.hpp"

namespace tilescape {
namespace {

/// Room for the largest picture, in four channels of 16 bits, uncompressed.
constexpr std::uint64_t max_file_bytes = std::uint64_t{9} * max_texture_side * max_texture_side;

Result<Texels> decode(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) return textures::decode_png(bytes);
  if (bytes.starts_with("\xFF\xD8")) return textures::decode_jpeg(bytes);
  return fail("is not a PNG or a JPEG; save it as one of those");
}

Result<Texels> read_texels(const std::filesystem::path& path) {
  const auto bytes = read_file(path, max_file_bytes);
  if (!bytes) return fail(bytes.error());
  auto texels = decode(*bytes);
  if (!texels) return fail("{}: {}", to_utf8(path), texels.error().message);
  return texels;
}

void level_constant_alpha(std::vector<Texel>& texels) {
  const auto alpha = [](const Texel& texel) { return texel[3]; };
  if (std::ranges::adjacent_find(texels, std::not_equal_to(), alpha) != texels.end()) return;
  for (Texel& texel : texels) texel[3] = 128;
}

/// Programs leave any colour, often black, where a decal is clear. It would darken the texture's
/// mean and its mipmaps, so it becomes the mean of what shows. A height is seldom 0 so widely.
void colour_clear_texels(std::vector<Texel>& texels) {
  const auto is_clear = [](const Texel& texel) { return texel[3] == 0; };
  if (std::ranges::count_if(texels, is_clear) <= std::ssize(texels) / 20) return;
  std::array<std::uint64_t, 4> sums{};
  for (const Texel& texel : texels) {
    for (int i = 0; i < 3; ++i) sums[i] += std::uint64_t{texel[i]} * texel[3];
    sums[3] += texel[3];
  }
  const auto mean = [&](int i) { return static_cast<std::uint8_t>(sums[i] / sums[3]); };
  std::ranges::replace_if(texels, is_clear, Texel{mean(0), mean(1), mean(2), 0});
}

}  // namespace

Result<TexturePtr> read_texture(const std::filesystem::path& colour,
                                const std::filesystem::path& normals) {
  auto colours = read_texels(colour);
  if (!colours) return fail(colours.error());
  auto directions = normals.empty() ? Texels{} : read_texels(normals);
  if (!directions) return fail(directions.error());
  level_constant_alpha(colours->values);
  colour_clear_texels(colours->values);
  return std::make_shared<const Texture>(Texture{.name = to_utf8(colour.filename()),
                                                 .colour = std::move(*colours),
                                                 .normals = std::move(*directions)});
}

}  // namespace tilescape
