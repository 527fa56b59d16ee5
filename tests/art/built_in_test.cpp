#include <algorithm>
#include <cmath>
#include <map>

#include "support/says.hpp"
#include "tilescape/art/built_in_textures.hpp"
#include "tilescape/look/colour.hpp"
#include "tilescape/look/tables.hpp"

namespace tilescape::test {
namespace {

constexpr int side = 512;
constexpr int tile = side / 8;

/// One number for each texel, which wraps round.
class Plane {
 public:
  template <class Function>
  explicit Plane(const Function& value_at) : values_(side * side) {
    for (int i = 0; i < side * side; ++i) values_[i] = value_at(ivec2(i % side, i / side));
  }
  Plane(const Texels& texels, int channel)
      : Plane([&](ivec2 at) { return texels.values[at.y * side + at.x][channel]; }) {}

  double operator()(ivec2 at) const {
    return values_[(at.y & (side - 1)) * side + (at.x & (side - 1))];
  }
  [[nodiscard]] const std::vector<double>& values() const { return values_; }

 private:
  std::vector<double> values_;
};

/// For planes whose means are about 0.
double correlation(const Plane& a, const Plane& b, ivec2 shift = ivec2(0)) {
  dvec3 sums(0);
  for (int i = 0; i < side * side; ++i) {
    const double first = a.values()[i];
    const double second = b(ivec2(i % side, i / side) + shift);
    sums += dvec3(first * second, first * first, second * second);
  }
  return sums.x / std::sqrt(sums.y * sums.z);
}

/// What is left when the surroundings, an eighth of a tile away, are taken off.
Plane fine_detail(const Plane& plane) {
  constexpr ivec2 x(tile / 8, 0);
  constexpr ivec2 y(0, tile / 8);
  return Plane([&](ivec2 at) {
    return plane(at) - (plane(at - x) + plane(at + x) + plane(at - y) + plane(at + y)) / 4;
  });
}

/// The step from the last line to the first, over the largest between two lines within.
double seam(const Plane& plane, ivec2 across) {
  std::vector<double> steps(side);
  for (int i = 0; i < side * side; ++i) {
    const ivec2 at(i % side, i / side);
    steps[at.x * across.x + at.y * across.y] += std::abs(plane(at + across) - plane(at));
  }
  return steps.back() / *std::max_element(steps.begin(), steps.end() - 1);
}

/// FNV-1a.
std::uint64_t hash_of(const Texture& texture) {
  std::uint64_t hash = 0xCBF29CE484222325U;
  for (const Texels* texels : {&texture.colour, &texture.normals}) {
    for (const Texel& texel : texels->values) {
      for (const std::uint8_t byte : texel) hash = (hash ^ byte) * 0x100000001B3U;
    }
  }
  return hash;
}

void expect_no_seam_and_no_grid(const Texture& texture) {
  const Plane green(texture.colour, 1);
  const Plane height(texture.colour, 3);
  const Plane detail = fine_detail(green);
  for (const int axis : {0, 1}) {
    const ivec2 across(1 - axis, axis);
    EXPECT_LE(seam(green, across), 1) << axis;
    EXPECT_LE(seam(height, across), 1) << axis;
    EXPECT_LE(seam(Plane(texture.normals, axis), across), 1) << axis;
    EXPECT_LT(std::abs(correlation(detail, detail, across * tile)), 0.15) << axis;
  }
}

/// Red is to the right and green to the top, so a normal leans away from higher ground.
void expect_normals_follow_height(const Texture& texture, bool sunken) {
  const Plane height(texture.colour, 3);
  for (const int axis : {0, 1}) {
    const ivec2 way = axis == 0 ? ivec2(1, 0) : ivec2(0, -1);
    const Plane stored(texture.normals, axis);
    const Plane lean([&](ivec2 at) { return stored(at) - 127.5; });
    const Plane fall([&](ivec2 at) { return height(at - way) - height(at + way); });
    EXPECT_GT(correlation(lean, fall) * (sunken ? -1 : 1), 0.3) << axis;
  }
  EXPECT_TRUE(std::ranges::all_of(texture.normals.values, [](const Texel& texel) {
    const vec3 normal = vec3(texel[0], texel[1], texel[2]) / 127.5F - 1.0F;
    return normal.z > 0.5F && std::abs(glm::length(normal) - 1) < 0.01F;
  }));
}

class BuiltInTexture : public testing::TestWithParam<std::string_view> {};

TEST_P(BuiltInTexture, IsSeamlessHidesTheGridAndKeepsItsBits) {
  // A save holds only a built-in texture's name, so a change here changes how saved worlds look.
  const std::map<std::string_view, std::uint64_t> golden{
      {"grass", 0x127F1FBED3AE45A0U},   {"dirt", 0xD9DF4D5ACCA6A234U},
      {"sand", 0xE6626C0445861027U},    {"rock", 0x2D8884D2F1B1B111U},
      {"snow", 0x85307B06273CAF2CU},    {"gravel", 0x55660846FB66EF86U},
      {"cliff", 0xD3C6B7A3602A495AU},   {"brick", 0x079F9205252D4886U},
      {"gold", 0xAD13B924C2866257U},    {"copper", 0x839D08693880872DU},
      {"iron", 0xCAF4EE291180B1E7U},    {"coal", 0xB9B3DD938A7CDE34U},
      {"grit", 0xF8E6EFB03270F2E6U},    {"cracks", 0xDE2F80869B45B069U},
      {"stains", 0x7F9DD1B3656BFE29U},  {"moss", 0xFF72F8AE6173AE02U},
      {"flowers", 0x522EDBA52E98FE76U}, {"earth", 0xAE6B3AD82AC800F1U},
  };
  const std::string_view name = GetParam();
  const TexturePtr texture = built_in_texture(name).value();
  EXPECT_EQ(texture->name, name);
  EXPECT_TRUE(texture->built_in);
  ASSERT_EQ(texture->colour.size, ivec2(side));
  ASSERT_EQ(texture->normals.size, ivec2(side));
  expect_no_seam_and_no_grid(*texture);
  expect_normals_follow_height(*texture, name == "cracks" || name == "stains" || name == "earth");
  EXPECT_EQ(hash_of(*texture), golden.at(name));
  EXPECT_LT(glm::distance(mean_colour(*texture), mean_colour(*unpainted_texture(name).value())),
            1.0F / 255);
}

INSTANTIATE_TEST_SUITE_P(Each, BuiltInTexture,
                         testing::ValuesIn(built_in_texture_names().begin(),
                                           built_in_texture_names().end()),
                         [](const auto& test) { return std::string(test.param); });

TEST(BuiltInTextures, TheMeasuresCatchASeamAndAStampedTile) {
  const Plane grass(built_in_texture("grass").value()->colour, 1);
  const Plane cropped([&](ivec2 at) { return grass(at * 3 / 4); });
  EXPECT_GT(seam(cropped, {1, 0}), 1);
  const Plane stamped = fine_detail(Plane([&](ivec2 at) { return grass(at % tile); }));
  EXPECT_GT(correlation(stamped, stamped, {tile, 0}), 0.99);
}

TEST(BuiltInTextures, AnOverlayLeavesSomeGroundBareAndHidesSome) {
  for (const char* name : {"grit", "cracks", "stains", "earth", "moss", "flowers"}) {
    const Plane mask(built_in_texture(name).value()->colour, 3);
    EXPECT_GT(std::ranges::count_if(mask.values(), [](double v) { return v < 32; }),
              side * side / 10)
        << name;
    EXPECT_GT(std::ranges::count_if(mask.values(), [](double v) { return v > 224; }),
              side * side / 100)
        << name;
  }
}

TEST(BuiltInTextures, ALookTakesOneUnpainted) {
  Look named;
  Look ready;
  named.materials[0].texture = unpainted_texture("snow").value();
  ready.materials[0].texture = built_in_texture("snow").value();
  EXPECT_TRUE(named.materials[0].texture->colour.empty());
  EXPECT_TRUE(make_tables(named).levels == make_tables(ready).levels);
}

TEST(BuiltInTextures, ATypoGetsTheNearestName) {
  const auto texture = built_in_texture("gravle");
  ASSERT_FALSE(texture);
  EXPECT_TRUE(says(texture.error().message, "\"gravle\"; did you mean \"gravel\"?"));
}

}  // namespace
}  // namespace tilescape::test
