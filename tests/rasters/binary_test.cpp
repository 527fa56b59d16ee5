#include <ImfRgbaFile.h>
#include <zip.h>
#include <zlib.h>

#include "reading.hpp"

namespace tilescape::test {
namespace {

namespace fs = std::filesystem;
using Bytes = std::vector<std::uint8_t>;

template <class T>
std::string bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

std::string big_endian(std::uint32_t n) {
  return {char(n >> 24U), char(n >> 16U), char(n >> 8U), char(n)};
}

std::string png_chunk(std::string_view type, const std::string& data) {
  const std::string body = std::string(type) + data;
  return big_endian(data.size()) + body +
         big_endian(crc32(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

enum PngColour : char { grey = 0, rgb = 2, indexed = 3, grey_alpha = 4 };

/// An 8-bit PNG that holds one row.
std::string png(ivec2 size, PngColour colour, Bytes row, const std::string& chunks = "") {
  row.insert(row.begin(), 0);
  uLongf length = compressBound(row.size());
  Bytes packed(length);
  compress(packed.data(), &length, row.data(), row.size());
  packed.resize(length);
  return "\x89PNG\r\n\x1A\n" +
         png_chunk("IHDR",
                   big_endian(size.x) + big_endian(size.y) + std::string{8, colour, 0, 0, 0}) +
         chunks + png_chunk("IDAT", bytes_of(packed)) + png_chunk("IEND", "");
}

struct BinaryFiles : testing::Test {
  fs::path picture(int width, PngColour colour, const Bytes& row,
                   const std::string& chunks = "") const {
    return folder.write("map.png", png({width, 1}, colour, row, chunks));
  }

  fs::path zip(std::string_view name,
               const std::vector<std::pair<const char*, std::string>>& members) const {
    zip_t* archive = zip_open(to_utf8(folder / name).c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const auto& [member, bytes] : members) {
      const auto index = zip_file_add(archive, member,
                                      zip_source_buffer(archive, bytes.data(), bytes.size(), 0), 0);
      zip_set_file_compression(archive, index, ZIP_CM_DEFLATE, 1);
    }
    zip_close(archive);
    return folder / name;
  }

  fs::path gzip(std::string_view name, const std::string& bytes) const {
    gzFile file = gzopen(to_utf8(folder / name).c_str(), "wb1");
    gzwrite(file, bytes.data(), bytes.size());
    gzclose(file);
    return folder / name;
  }

  TempFolder folder;
  const std::string grid = "ncols 2\nnrows 1\ncellsize 10\n5 7\n";
};

TEST_F(BinaryFiles, PackedHeightsAreDecodedBeforeTheyAreBlended) {
  const auto path = picture(2, rgb, {1, 134, 255, 1, 135, 0});
  for (const auto encoding : {std::optional(HeightEncoding::terrain_rgb), {}}) {
    const HeightmapFile file = must_read(path, {.spacing = dvec2(1.0), .encoding = encoding});
    EXPECT_FLOAT_EQ(*file.map.height_at({0.5, 0.0}), 9.55F);
    EXPECT_EQ(has_note(file, "Terrain-RGB"), !encoding);
  }
  const HeightmapFile terrarium =
      must_read(picture(4, rgb, {127, 255, 128, 128, 3, 64, 128, 9, 0, 0, 0, 0}));
  EXPECT_EQ(heights_of(terrarium), (Heights{-0.5, 3.25, 9, hole}));
  EXPECT_TRUE(has_note(terrarium, "Terrarium"));
}

TEST_F(BinaryFiles, APictureGivesItsLevelsWhereverTheyAre) {
  const auto levels = [](const fs::path& path) {
    return heights_of(must_read(path, {.height_range = must_read(path).range}));
  };
  const std::string palette =
      png_chunk("PLTE", bytes_of(Bytes{90, 90, 90, 10, 10, 10, 40, 40, 40}));
  const Heights expected{10, 40, 90};
  EXPECT_EQ(levels(picture(3, indexed, {1, 2, 0}, palette)), expected);
  EXPECT_EQ(levels(picture(3, grey, {10, 40, 90}, png_chunk("gAMA", big_endian(100000)))),
            expected);
  EXPECT_EQ(levels(picture(3, rgb, {0, 10, 0, 0, 40, 0, 0, 90, 0})), expected);
  EXPECT_EQ(levels(picture(3, grey_alpha, {255, 10, 255, 40, 255, 90})), expected);
  EXPECT_EQ(levels(picture(3, grey_alpha, {10, 255, 0, 0, 90, 255})), (Heights{10, hole, 90}));
  EXPECT_TRUE(refuses(picture(2, rgb, {200, 30, 10, 20, 160, 90}), "--encoding"));
}

TEST_F(BinaryFiles, LevelsRiseAFifthOfTheLongerSide) {
  const auto path = picture(3, grey, {10, 30, 90});
  EXPECT_EQ(heights_of(must_read(path)), (Heights{0.0F, 0.1F, 0.4F}));
  EXPECT_EQ(heights_of(must_read(path, {.spacing = dvec2(10.0)})), (Heights{0, 1, 4}));
  EXPECT_TRUE(has_note(must_read(path), "--height-range"));
  EXPECT_EQ(heights_of(must_read(picture(2, grey, {7, 7}))), (Heights{0, 0}));
}

TEST_F(BinaryFiles, ADamagedOrOversizedPngIsRefused) {
  std::string bytes = png({3, 1}, grey, {10, 30, 90});
  bytes[bytes.size() - 22] ^= 1;
  EXPECT_TRUE(refuses(folder.write("flipped.png", bytes), "damaged"));
  EXPECT_TRUE(refuses(folder.write("huge.png", png({40000, 40000}, grey, {0})), "limit"));
}

TEST_F(BinaryFiles, AnExrGivesTheChannelThatVaries) {
  const std::vector<Imf::Rgba> pixels{{0, 1, 0, 1}, {0, 3, 0, 0.5F}, {0, 2, 0, 1}, {0, 5, 0, 1}};
  {
    const Imath::Box2i window({-3, 7}, {-2, 8});
    Imf::RgbaOutputFile file(to_utf8(folder / "map.exr").c_str(), window, window);
    // The library finds pixel (x, y) at base + x + 2 y.
    std::vector<Imf::Rgba> padded(11);
    padded.insert(padded.end(), pixels.begin(), pixels.end());
    file.setFrameBuffer(padded.data(), 1, 2);
    file.writePixels(2);
  }
  const HeightmapFile file = must_read(folder / "map.exr", {.height_range = {{1.0F, 5.0F}}});
  EXPECT_EQ(heights_of(file), (Heights{1, 3, 2, 5}));
  EXPECT_TRUE(has_note(file, "\"G\""));
}

TEST_F(BinaryFiles, RawSamplesAreRecognisedOrSaidToBeInDoubt) {
  std::vector<std::int16_t> coast;
  Bytes slope;
  for (int i = 0; i < 32 * 32; ++i) {
    coast.push_back(static_cast<std::int16_t>((i % 32 - 15) * 37 + i / 32 * 3));
    slope.push_back(static_cast<std::uint8_t>(100 + i % 32 * 2 + i / 32));
  }
  EXPECT_EQ(must_read(folder.write("coast.r16", bytes_of(coast))).range, (Interval{-555, 685}));
  const HeightmapFile bytes = must_read(folder.write("slope.raw", bytes_of(slope)));
  EXPECT_EQ(bytes.map.size, ivec2(32));
  EXPECT_EQ(bytes.range, (Interval{100, 193}));

  // Swapping these only multiplies them by 256.
  const HeightmapFile low =
      must_read(folder.write("low.r16", bytes_of(std::vector<std::uint16_t>{1, 2, 3, 5})));
  EXPECT_EQ(low.range, (Interval{1, 5}));
  EXPECT_TRUE(has_note(low, "--byte-order"));
  EXPECT_TRUE(refuses(folder / "low.r16", "limit", {.size = ivec2(40000)}));
}

TEST_F(BinaryFiles, ASurveyTileIsReadStillZipped) {
  REQUIRE_TEST_DATA();
  const auto plain = data_file("heightmaps/N42E001.hgt");
  const std::string tile = contents(plain);
  const HeightmapFile expected = must_read(plain);
  for (const fs::path& path :
       {zip("N42E001.SRTMGL3.hgt.zip", {{"N42E001.hgt", tile}}),
        zip("N42E001.HGT.ZIP", {{"tile.hgt", tile}}), gzip("N42E001.hgt.gz", tile)}) {
    const HeightmapFile file = must_read(path);
    EXPECT_TRUE(heights_of(file) == heights_of(expected)) << path;
    EXPECT_EQ(file.map.spacing, expected.map.spacing) << path;
  }
}

TEST_F(BinaryFiles, AZipGivesItsOneHeightmapAmongOtherFiles) {
  const auto path = zip("download.zip", {{"README.txt", "Thank you"},
                                         {"preview.png", png({1, 1}, grey, {0})},
                                         {"metadata.csv", "1,2"},
                                         {"__MACOSX/dem/._map.asc", "junk"},
                                         {"../dem/map.asc", grid}});
  EXPECT_EQ(heights_of(must_read(path)), (Heights{5, 7}));
  EXPECT_TRUE(
      refuses(zip("two.zip", {{"a.asc", grid}, {"b.asc", grid}}), "\"a.asc\" and \"b.asc\""));
  EXPECT_TRUE(refuses(zip("none.zip", {{"README.txt", "Hello"}}), "no heightmap"));
  EXPECT_TRUE(refuses(zip("bad.zip", {{"a.hgt", "short"}}), "\"a.hgt\": is cut off"));
}

TEST_F(BinaryFiles, ADamagedOrOversizedArchiveIsRefused) {
  const std::string zipped = contents(zip("map.zip", {{"map.asc", grid}}));
  const std::string gzipped = contents(gzip("map.asc.gz", grid));
  for (std::size_t length = 1; length < gzipped.size(); ++length) {
    EXPECT_TRUE(refuses(folder.write("cut.asc.gz", gzipped.substr(0, length)), "cut off"));
    EXPECT_TRUE(refuses(folder.write("cut.zip", zipped.substr(0, 2 * length)), "cut off"));
  }
  const std::size_t entry = zipped.find("PK\1\2");
  std::string wrong_checksum = zipped;
  wrong_checksum[entry + 16] ^= 1;
  EXPECT_TRUE(refuses(folder.write("flipped.zip", wrong_checksum), "damaged"));
  std::string huge = zipped;
  huge[entry + 27] = '\xF0';
  EXPECT_TRUE(refuses(folder.write("huge.zip", huge), "limit"));
}

TEST_F(BinaryFiles, WhatIsNotAHeightmapIsNamed) {
  EXPECT_FALSE(is_heightmap_path("island.toml"));
  EXPECT_FALSE(is_heightmap_path("level.txt"));
  EXPECT_TRUE(is_heightmap_path("DEM.TIF"));
  EXPECT_TRUE(refuses(folder.write("map.vrt", "<VRTDataset/>"), ".hgt, .tif"));
  EXPECT_TRUE(refuses(folder / "missing.png", "cannot be read"));
  EXPECT_TRUE(
      refuses(folder.write("map.tif", "Not found"), TILESCAPE_GDAL ? "not a TIFF" : "GDAL"));
}

TEST_F(BinaryFiles, AVolumeIsReadXThenYThenZ) {
  Heights densities(24);
  densities[1 + 2 * (2 + 3 * 3)] = 7.0F;
  const auto path = folder.write("rock.bin", bytes_of(densities));
  const auto volume = read_volume(path, {2, 3, 4});
  ASSERT_TRUE(volume);
  EXPECT_EQ(volume->densities, densities);
  EXPECT_EQ(volume->extent().max, dvec3(1, 2, 3));

  const auto refusal = [&](ivec3 size, std::string_view cause) {
    const auto read = read_volume(path, size);
    return !read && read.error().message.starts_with(to_utf8(path)) &&
           read.error().message.find(cause) != std::string::npos;
  };
  EXPECT_TRUE(refusal({2, 3, 5}, "--size"));
  EXPECT_TRUE(refusal({-2, -3, 4}, "above 0"));
  EXPECT_TRUE(refusal(ivec3(1 << 30), "limited"));
  densities[1 + 2 * (2 + 3 * 3)] = std::nanf("");
  folder.write("rock.bin", bytes_of(densities));
  EXPECT_TRUE(refusal({2, 3, 4}, "(1, 2, 3)"));
}

}  // namespace
}  // namespace tilescape::test
