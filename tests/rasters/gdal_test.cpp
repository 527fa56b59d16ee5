#include <gdal.h>
#include <gdal_frmts.h>
#include <ogr_srs_api.h>

#include <array>
#include <functional>
#include <thread>

#include "reading.hpp"

namespace tilescape::test {
namespace {

namespace fs = std::filesystem;
using Change = std::function<void(GDALDatasetH, GDALRasterBandH)>;

void place(GDALDatasetH dataset, const char* crs, std::array<double, 6> transform) {
  OGRSpatialReferenceH reference = OSRNewSpatialReference(nullptr);
  OSRSetFromUserInput(reference, crs);
  GDALSetSpatialRef(dataset, reference);
  OSRRelease(reference);
  GDALSetGeoTransform(dataset, transform.data());
}

struct GdalFiles : testing::Test {
  /// Three columns and two rows, with `values` band after band.
  fs::path write(const char* driver, std::string_view name, GDALDataType type, Heights values,
                 const Change& change) const {
    GDALRegister_MEM();
    GDALRegister_GTiff();
    GDALRegister_EHdr();
    GDALRegister_JPEG();
    const int bands = static_cast<int>(values.size() / 6);
    GDALDatasetH memory = GDALCreate(GDALGetDriverByName("MEM"), "", 3, 2, bands, type, nullptr);
    EXPECT_EQ(GDALDatasetRasterIO(memory, GF_Write, 0, 0, 3, 2, values.data(), 3, 2, GDT_Float32,
                                  bands, nullptr, 0, 0, 0),
              CE_None);
    if (change) change(memory, GDALGetRasterBand(memory, 1));
    GDALClose(GDALCreateCopy(GDALGetDriverByName(driver), to_utf8(folder / name).c_str(), memory, 0,
                             nullptr, nullptr, nullptr));
    GDALClose(memory);
    return folder / name;
  }

  HeightmapFile tiff(const Change& change = {}) const {
    return must_read(write("GTiff", "map.tif", GDT_Int16, heights, change));
  }

  HeightmapFile placed(const char* crs, std::array<double, 6> transform) const {
    return tiff([&](auto dataset, auto) { place(dataset, crs, transform); });
  }

  TempFolder folder;
  const Heights heights{100, 200, 300, 400, 500, 0};
};

TEST_F(GdalFiles, APlainTiffIsMetresWithASpacingChosenToSuit) {
  const HeightmapFile file = tiff();
  EXPECT_EQ(heights_of(file), heights);
  EXPECT_EQ(file.map.spacing, dvec2(1250.0));
  EXPECT_TRUE(has_note(file, "--spacing"));
}

TEST_F(GdalFiles, ScaleOffsetFeetAndNoDataAreHonoured) {
  const HeightmapFile file = tiff([](auto, auto band) {
    GDALSetRasterScale(band, 0.5);
    GDALSetRasterOffset(band, 50.0);
    GDALSetRasterUnitType(band, "ft");
    GDALSetRasterNoDataValue(band, 0.0);
  });
  EXPECT_EQ(file.range, (Interval{100, 500}));
  EXPECT_EQ(heights_of(file), (Heights{30.48F, 45.72F, 60.96F, 76.2F, 91.44F, hole}));
  EXPECT_TRUE(has_note(file, "feet"));
}

TEST_F(GdalFiles, FeetOnTheGroundSayNothingOfTheHeights) {
  const HeightmapFile plan = placed("EPSG:2227", {6e6, 10, 0, 2e6, 0, -10});
  EXPECT_NEAR(plan.map.spacing.x, 3.048006, 1e-6);
  EXPECT_EQ(heights_of(plan), heights);
  EXPECT_TRUE(has_note(plan, "name no unit"));
  EXPECT_NEAR(placed("EPSG:2227+6360", {6e6, 10, 0, 2e6, 0, -10}).map.heights[0], 30.48006, 1e-5);
}

TEST_F(GdalFiles, SpacingIsInGroundMetres) {
  EXPECT_EQ(placed("EPSG:32631", {5e5, 30, 0, 47e5, 0, -20}).map.spacing, dvec2(30.0, 20.0));
  EXPECT_EQ(placed("EPSG:32631", {5e5, 3, 4, 47e5, 4, -3}).map.spacing, dvec2(5.0));
  // Web Mercator doubles lengths at 60 degrees, which is y = 8,399,738.
  const dvec2 mercator = placed("EPSG:3857", {0, 100, 0, 8399838, 0, -100}).map.spacing;
  EXPECT_NEAR(mercator.x, 50.0, 1e-4);
  EXPECT_EQ(mercator.x, mercator.y);
  // A degree at the equator is 111,319 m by 110,574 m.
  const dvec2 degrees = placed("EPSG:4326", {0, 1, 0, 1, 0, -1}).map.spacing;
  EXPECT_NEAR(degrees.x, 111319.0, 1.0);
  EXPECT_NEAR(degrees.y, 110574.0, 1.0);
}

TEST_F(GdalFiles, NorthComesFirstAndWestOnTheLeft) {
  EXPECT_EQ(heights_of(placed("EPSG:32631", {5e5, 30, 0, 47e5, 0, 30})),
            (Heights{400, 500, 0, 100, 200, 300}));
  EXPECT_EQ(heights_of(placed("EPSG:32631", {5e5, -30, 0, 47e5, 0, -30})),
            (Heights{300, 200, 100, 0, 500, 400}));
}

TEST_F(GdalFiles, SidecarsGiveTheSizeAndTheCoordinateSystem) {
  const auto path = write("EHdr", "map.bil", GDT_Int16, heights, [](auto dataset, auto) {
    place(dataset, "EPSG:3857", {0, 100, 0, 8399838, 0, -100});
  });
  EXPECT_EQ(heights_of(must_read(path)), heights);
  EXPECT_NEAR(must_read(path).map.spacing.x, 50.0, 1e-4);
  const auto grid =
      folder.write("map.asc", "ncols 1 \nnrows 1\nyllcenter 8399738\ncellsize 100\n5");
  EXPECT_NEAR(must_read(grid).map.spacing.x, 50.0, 1e-4);

  fs::resize_file(path, 9);
  EXPECT_TRUE(refuses(path, "cut off"));
  fs::remove(folder / "map.hdr");
  EXPECT_TRUE(refuses(path, ".hdr"));
}

TEST_F(GdalFiles, PicturesFollowTheRulesOfPng) {
  const Heights packed{1, 1, 1, 1, 1, 1, 135, 135, 135, 135, 135, 135, 0, 10, 20, 30, 40, 50};
  EXPECT_EQ(must_read(write("GTiff", "rgb.tif", GDT_Byte, packed, {})).range,
            (Interval{9.6F, 14.6F}));

  const auto path = write("JPEG", "map.JPG", GDT_Byte, {50, 60, 70, 50, 60, 70}, {});
  const HeightmapFile file = must_read(path);
  EXPECT_NEAR(file.range.min, 50.0, 3.0);
  EXPECT_NEAR(file.range.max, 70.0, 3.0);
  EXPECT_TRUE(has_note(file, "no unit"));
  fs::resize_file(path, fs::file_size(path) - 4);
  EXPECT_TRUE(refuses(path, "cut off"));
}

TEST_F(GdalFiles, NoFileLeadsToAnotherAndNothingIsWritten) {
  tiff();
  GDALRegister_VRT();
  const auto disguised = folder.write(
      "virtual.tif",
      "<VRTDataset rasterXSize='3' rasterYSize='2'><VRTRasterBand dataType='Int16' band='1'>"
      "<SimpleSource><SourceFilename>" +
          to_utf8(folder / "map.tif") +
          "</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>");
  EXPECT_TRUE(refuses(disguised, "not a TIFF"));
  EXPECT_TRUE(refuses("/vsisubfile/0," + to_utf8(folder / "map.tif"), "cannot be read"));
  EXPECT_EQ(std::distance(fs::directory_iterator(folder.path()), {}), 2);
}

TEST_F(GdalFiles, ThreadsCanReadAtOnce) {
  tiff();
  std::array<Heights, 4> results;
  std::vector<std::thread> threads;
  threads.reserve(results.size());
  for (Heights& result : results) {
    threads.emplace_back([&] { result = heights_of(must_read(folder / "map.tif")); });
  }
  for (std::thread& thread : threads) thread.join();
  for (const Heights& result : results) EXPECT_EQ(result, heights);
}

}  // namespace
}  // namespace tilescape::test
