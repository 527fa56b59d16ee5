#include "tilescape/art/built_in_textures.hpp"

#include <algorithm>
#include <array>

#include "paintings.hpp"
#include "tilescape/core/nearest_name.hpp"
#include "tilescape/surface/material.hpp"

namespace tilescape {
namespace {

struct Painting {
  std::string_view name;
  art::Canvas (*paint)(art::Dice);
  std::uint64_t seed;
  /// What it averages, as 0xRRGGBB.
  unsigned colour;
};

constexpr auto paintings = std::to_array<Painting>({
    {"grass", art::grass, 1, 0x679743},
    {"dirt", art::dirt, 2, 0x8B6A4A},
    {"sand", art::sand, 3, 0xDDC895},
    {"rock", art::rock, 4, 0x8C8983},
    {"snow", art::snow, 5, 0xE5EBF4},
    {"gravel", art::gravel, 6, 0x8C857B},
    {"cliff", art::cliff, 7, 0x9A8F82},
    {"brick", art::brick, 8, 0x9B6651},
    {"gold", art::gold, 9, 0xB39554},
    {"copper", art::copper, 10, 0x907E6B},
    {"iron", art::iron, 11, 0x8D817D},
    {"coal", art::coal, 12, 0x4F4E50},
    {"grit", art::grit, 13, 0x958C78},
    {"cracks", art::cracks, 14, 0x493D34},
    {"stains", art::stains, 15, 0x63533C},
    {"moss", art::moss, 16, 0x618737},
    {"flowers", art::flowers, 17, 0xECE3C0},
    {"earth", art::earth, 18, 0x8B6A4A},
});

constexpr auto names = [] {
  std::array<std::string_view, paintings.size()> all;
  std::ranges::transform(paintings, all.begin(), &Painting::name);
  return all;
}();

const Painting* find_painting(std::string_view name) {
  const auto found = std::ranges::find(paintings, name, &Painting::name);
  return found == paintings.end() ? nullptr : &*found;
}

}  // namespace

std::span<const std::string_view> built_in_texture_names() {
  return names;
}

Result<TexturePtr> unpainted_texture(std::string_view name) {
  if (find_painting(name) == nullptr) {
    return fail(R"(there is no built-in texture "{}"; did you mean "{}"?)", name,
                nearest_name(name, names));
  }
  return std::make_shared<const Texture>(Texture{.name = std::string(name), .built_in = true});
}

Result<TexturePtr> built_in_texture(std::string_view name) {
  return unpainted_texture(name).map(painted);
}

bool is_unpainted(const Texture& texture) {
  return texture.built_in && texture.colour.empty() && find_painting(texture.name) != nullptr;
}

TexturePtr painted(const TexturePtr& texture) {
  if (!texture || !is_unpainted(*texture)) return texture;
  const Painting& painting = *find_painting(texture->name);
  Texture made = art::to_texture(painting.paint(art::Dice(painting.seed)));
  made.name = texture->name;
  made.built_in = true;
  return std::make_shared<const Texture>(std::move(made));
}

vec3 unpainted_colour(const Texture& texture) {
  return colour_of(find_painting(texture.name)->colour);
}

}  // namespace tilescape
