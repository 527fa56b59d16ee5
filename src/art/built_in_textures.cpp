#include "tilescape/art/built_in_textures.hpp"

#include <algorithm>
#include <array>

#include "paintings.hpp"
#include "tilescape/core/nearest_name.hpp"

namespace tilescape {
namespace {

struct Painting {
  std::string_view name;
  art::Canvas (*paint)(art::Dice);
  std::uint64_t seed;
};

constexpr auto paintings = std::to_array<Painting>({
    {"grass", art::grass, 1},
    {"dirt", art::dirt, 2},
    {"sand", art::sand, 3},
    {"rock", art::rock, 4},
    {"snow", art::snow, 5},
    {"gravel", art::gravel, 6},
    {"cliff", art::cliff, 7},
    {"brick", art::brick, 8},
    {"gold", art::gold, 9},
    {"copper", art::copper, 10},
    {"iron", art::iron, 11},
    {"coal", art::coal, 12},
    {"grit", art::grit, 13},
    {"cracks", art::cracks, 14},
    {"stains", art::stains, 15},
    {"moss", art::moss, 16},
    {"flowers", art::flowers, 17},
    {"earth", art::earth, 18},
});

constexpr auto names = [] {
  std::array<std::string_view, paintings.size()> all;
  std::ranges::transform(paintings, all.begin(), &Painting::name);
  return all;
}();

}  // namespace

std::span<const std::string_view> built_in_texture_names() {
  return names;
}

Result<TexturePtr> built_in_texture(std::string_view name) {
  const auto painting = std::ranges::find(paintings, name, &Painting::name);
  if (painting == paintings.end()) {
    return fail("there is no built-in texture '{}'; did you mean '{}'?", name,
                nearest_name(name, names));
  }
  Texture texture = art::to_texture(painting->paint(art::Dice(painting->seed)));
  texture.name = name;
  texture.built_in = true;
  return std::make_shared<const Texture>(std::move(texture));
}

}  // namespace tilescape
