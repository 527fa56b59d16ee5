#include <algorithm>
#include <glm/vec4.hpp>

#include "support/files.hpp"
#include "support/says.hpp"
#include "tilescape/io/files.hpp"
#include "tilescape/io/textures.hpp"

namespace tilescape::test {
namespace {

using namespace std::string_view_literals;

std::filesystem::path sample(std::string_view name) {
  return std::filesystem::path(SAMPLES) / name;
}

std::string refusal(const Result<TexturePtr>& texture) {
  return texture ? "it was read" : texture.error().message;
}

struct Sample {
  const char* name;
  bool grey = false;
  bool height = false;
  /// What a JPEG's compression may cost, in levels.
  int loss = 0;
};

/// The furthest that any level is from what samples/make.sh asked ImageMagick for.
int worst_error(const Texels& texels, const Sample& kind) {
  int worst = 0;
  for (int i = 0; i < 24 * 16; ++i) {
    const int x = i % 24;
    const int y = i / 24;
    const glm::ivec4 painted(kind.grey ? ivec3(10 * x) : ivec3(10 * x, 15 * y, 200),
                             kind.height ? 5 * (x + y) : 128);
    for (int c = 0; c < 4; ++c) worst = std::max(worst, std::abs(texels.values[i][c] - painted[c]));
  }
  return worst;
}

TEST(TextureFiles, EveryKindOfPngAndJpegIsRead) {
  for (const Sample& kind : std::initializer_list<Sample>{
           {.name = "colour.png"},
           {.name = "interlaced16.png"},
           {.name = "linear.png"},
           {.name = "alpha.png", .height = true},
           {.name = "alpha16.png", .height = true},
           {.name = "grey.png", .grey = true},
           {.name = "grey16.png", .grey = true},
           {.name = "grey_alpha.png", .grey = true, .height = true},
           {.name = "palette.png", .grey = true},
           {.name = "baseline.jpg", .loss = 10},
           {.name = "progressive.jpg", .loss = 4},
           {.name = "cmyk.jpg", .loss = 4},
           {.name = "grey.jpg", .grey = true, .loss = 2},
       }) {
    const auto texture = read_texture(sample(kind.name));
    ASSERT_TRUE(texture) << refusal(texture);
    ASSERT_EQ((*texture)->colour.size, ivec2(24, 16)) << kind.name;
    EXPECT_LE(worst_error((*texture)->colour, kind), kind.loss) << kind.name;
    EXPECT_TRUE((*texture)->normals.empty());
    EXPECT_FALSE((*texture)->built_in);
  }
}

TEST(TextureFiles, TheClearPartOfADecalTakesTheColourOfTheRest) {
  EXPECT_EQ(read_texture(sample("decal.png")).value()->colour.values,
            (std::vector<Texel>{{128, 32, 32, 255}, {128, 32, 32, 0}}));
}

TEST(TextureFiles, RealFilesHaveTheLevelsThatPillowReads) {
  REQUIRE_TEST_DATA();
  struct Real {
    std::string name;
    int side;
    glm::ivec4 sums;
    Texel at_100_5;
  };
  constexpr int level = 128 * 128 * 128;  // These are opaque, so they have no height.
  for (const Real& real : std::initializer_list<Real>{
           {"kenney_dirt.png", 128, {3033768, 2075195, 1101138, level}, {187, 128, 68, 128}},
           {"kenney_grass_top.png", 128, {747395, 3318434, 1835996, level}, {46, 204, 113, 128}},
           {"kenney_sand.png", 128, {3759423, 3506117, 2934281, level}, {224, 209, 175, 128}},
           {"kenney_snow.png", 128, {3959787, 4122443, 4177920, level}, {231, 249, 255, 128}},
           {"kenney_stone.png", 128, {2225508, 2663623, 2696391, level}, {137, 164, 166, 128}},
           {"rock023_alb_ht.png",
            1024,
            {147183586, 145986163, 143681707, 167483928},
            {143, 143, 140, 144}},
       }) {
    const auto texture = read_texture(data_file("textures/" + real.name));
    ASSERT_TRUE(texture) << refusal(texture);
    const Texels& colour = (*texture)->colour;
    ASSERT_EQ(colour.size, ivec2(real.side));
    glm::ivec4 sums(0);
    for (const Texel& t : colour.values) sums += glm::ivec4(t[0], t[1], t[2], t[3]);
    EXPECT_EQ(sums, real.sums) << real.name;
    EXPECT_EQ(colour.values[5 * real.side + 100], real.at_100_5) << real.name;
  }
}

TEST(TextureFiles, ANormalMapKeepsItsLevelsWhateverItsGamma) {
  const auto texture = read_texture(sample("grey.jpg"), sample("linear.png"));
  ASSERT_TRUE(texture) << refusal(texture);
  EXPECT_EQ((*texture)->normals.values.at(3 * 24 + 20), (Texel{200, 45, 200, 255}));
}

TEST(TextureFiles, TheNameOfAFileDoesNotMatter) {
  const TempFolder folder;
  for (const char* name : {"GRASS.PNG", "Gräs 草.png", "really a png.jpeg", "bare"}) {
    const auto path = folder.path() / from_utf8(name);
    std::filesystem::copy_file(sample("colour.png"), path);
    const auto texture = read_texture(path);
    ASSERT_TRUE(texture) << refusal(texture);
    EXPECT_EQ((*texture)->name, name);
    EXPECT_EQ(worst_error((*texture)->colour, {}), 0);
  }
}

TEST(TextureFiles, AMissingOrForeignFileIsNamed) {
  const TempFolder folder;
  EXPECT_TRUE(says(refusal(read_texture(folder / "gone.png")), "gone.png: cannot be read"));
  EXPECT_TRUE(says(refusal(read_texture(sample("grey.png"), folder / "bumps.png")), "bumps.png"));
  EXPECT_TRUE(says(refusal(read_texture(folder.path())), "cannot be read"));
  for (const char* bytes : {"", "GIF89a", "version https://git-lfs"}) {
    EXPECT_TRUE(says(refusal(read_texture(folder.write("other.png", bytes))),
                     "other.png: is not a PNG or a JPEG"));
  }
}

TEST(TextureFiles, AFileThatIsCutShortIsNamed) {
  const TempFolder folder;
  for (const char* name : {"alpha.png", "baseline.jpg", "progressive.jpg"}) {
    const std::string whole = contents(sample(name));
    for (std::size_t length = 4; length < whole.size(); length += 5) {
      ASSERT_TRUE(says(refusal(read_texture(
                           folder.write(std::to_string(length) + name, whole.substr(0, length)))),
                       std::string(name) + ": cannot be read as a"))
          << name << " at " << length;
    }
  }
}

TEST(TextureFiles, AChangedBitInAPngIsNoticed) {
  const TempFolder folder;
  const std::string whole = contents(sample("colour.png"));
  for (std::size_t at = whole.find("IDAT"); at < whole.find("IEND") - 4; ++at) {
    std::string bytes = whole;
    bytes[at] ^= 4;
    ASSERT_TRUE(says(refusal(read_texture(folder.write(std::to_string(at), bytes))), "damaged"))
        << at;
  }
}

// Neither has the pixels that it claims, so decoding it would give another error.
TEST(TextureFiles, AnOversizedPictureIsRefusedFromItsHeader) {
  const TempFolder folder;
  std::string png = contents(sample("colour.png"));
  png.replace(16, 17, "\0\0\xEA\x60\0\0\xC3\x50\x08\x02\0\0\0\x51\xEF\x99\xF7"sv);
  EXPECT_TRUE(says(refusal(read_texture(folder.write("vast.png", png))),
                   "vast.png: is 60000 x 50000 pixels, and a texture may be at most 8192"));

  std::string jpeg = contents(sample("baseline.jpg"));
  jpeg.replace(jpeg.find("\xFF\xC0") + 5, 2, "\x20\x01");
  EXPECT_TRUE(
      says(refusal(read_texture(folder.write("tall.jpg", jpeg))), "tall.jpg: is 24 x 8193"));
}

}  // namespace
}  // namespace tilescape::test
