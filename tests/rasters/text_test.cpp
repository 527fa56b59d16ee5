#include <locale>

#include "reading.hpp"

namespace tilescape::test {
namespace {

struct TextFiles : testing::Test {
  std::filesystem::path csv(std::string_view text) const { return folder.write("map.csv", text); }

  std::filesystem::path asc(std::string_view place, std::string_view heights) const {
    return folder.write("map.asc", fmt::format("ncols 3\nnrows 2\n{}\n{}", place, heights));
  }

  void expect_table(std::string_view text, int width, const Heights& heights) const {
    const auto file = read_heightmap(csv(text));
    ASSERT_TRUE(file) << text << '\n' << file.error().message;
    EXPECT_EQ(file->map.size.x, width) << text;
    EXPECT_EQ(heights_of(*file), heights) << text;
  }

  TempFolder folder;
};

TEST_F(TextFiles, ATableReadsTheSameHoweverItWasSaved) {
  for (const char* text : {
           "10.5,12,9\n11,14,13\n8,7,15\n",
           "10.5, 12, 9\n11, 14, 13\n8, 7, 15",
           // pandas: the default, then without the index, without the header, and with names.
           ",0,1,2\n0,10.5,12,9\n1,11,14,13\n2,8,7,15\n",
           "0,1,2\n10.5,12,9\n11,14,13\n8,7,15\n",
           "0,10.5,12,9\n1,11,14,13\n2,8,7,15\n",
           "y,0,1,2\n0,10.5,12,9\n1,11,14,13\n2,8,7,15\n",
           ",a,b,c\n4,10.5,12,9\n7,11,14,13\n9,8,7,15\n",
           "Unnamed: 0,0,1,2\n0,10.5,12,9\n1,11,14,13\n2,8,7,15\n",
           ",Unnamed: 0,0,1,2\n0,0,10.5,12,9\n1,1,11,14,13\n2,2,8,7,15\n",
           ",Unnamed: 0,a,b,c\n0,0,10.5,12,9\n1,1,11,14,13\n2,2,8,7,15\n",
           "y\\x,500,530,560\n90,10.5,12,9\n60,11,14,13\n30,8,7,15\n",
           // R: write.csv, write.csv2 and write.table.
           "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",10.5,12,9\n\"2\",11,14,13\n\"3\",8,7,15\n",
           "\"\";\"V1\";\"V2\";\"V3\"\n\"1\";10,5;12;9\n\"2\";11;14;13\n\"3\";8;7;15\n",
           "\"V1\" \"V2\" \"V3\"\n\"1\" 10.5 12 9\n\"2\" 11 14 13\n\"3\" 8 7 15\n",
           "\"1\",\"2\",\"3\"\n\"1\",10.5,12,9\n\"2\",11,14,13\n\"3\",8,7,15\n",
           "\"X\",\"V1\",\"V2\",\"V3\"\n1,10.5,12,9\n2,11,14,13\n3,8,7,15\n",
           "\"\",\"a, b\",\"c\",\"d\"\n\"r, 1\",10.5,12,9\n\"r2\",11,14,13\n\"r3\",8,7,15\n",
           // NumPy.
           "# heights, 3 by 3\n1.05e+01 1.2e+01 9e+00\n11 14  13\n 8  7 15\n",
           // Spreadsheets.
           "\357\273\27710.5,12,9\r\n11,14,13\r\n8,7,15\r\n",
           "10.5\t12\t9\r11\t14\t13\r8\t7\t15\r",
           "sep=;\n10,5;12;9;\n11;14;13;\n8;7;15;\n",
           "\"10,5\",12,9\n11,14,13\n8,7,15\n",
           "Survey of 2024; north field\n\nV1,V2,V3\n10.5,12,9\n\n11,14,13\n8,7,15\n\nBy Ann\n",
           "a,b,c\n-,-,-\n10.5,12,9\n11,14,13\n8,7,15\n",
           "Survey,,\n,,\n10.5,12,9\n,,\n11,14,13\n8,7,15\n,,\n",
           "Survey,,,\n,0,1,2\n0,10.5,12,9\n1,11,14,13\n2,8,7,15\n",
           ",,,\n,10.5,12,9\n,11,14,13\n,8,7,15\n",
           "row 1,10.5,12,9\nrow 2,11,14,13\nrow 3,8,7,15\n",
       }) {
    expect_table(text, 3, {10.5, 12, 9, 11, 14, 13, 8, 7, 15});
  }
}

TEST_F(TextFiles, HeightsThatHappenToCountAreKept) {
  expect_table("0,1,2\n0,1,2\n0,1,2\n", 3, {0, 1, 2, 0, 1, 2, 0, 1, 2});
  expect_table("0,1,2\n1,2,3\n2,3,4\n", 3, {0, 1, 2, 1, 2, 3, 2, 3, 4});
  expect_table("1,2,3\n4,5,6\n", 3, {1, 2, 3, 4, 5, 6});
  expect_table("0,1\n2,3\n", 2, {0, 1, 2, 3});
  expect_table("0,1,2\n1,2,3\n4,5,6\n7,8,9\n", 3, {1, 2, 3, 4, 5, 6, 7, 8, 9});
  expect_table(",0,1,2\n0,0,1,2\n1,0,1,2\n", 3, {0, 1, 2, 0, 1, 2});
}

TEST_F(TextFiles, TablesCanBeOneCellWide) {
  expect_table("5\n", 1, {5});
  expect_table("5,6,9\n", 3, {5, 6, 9});
  expect_table("height\n5\n6\n9\n", 1, {5, 6, 9});
  expect_table(",0\n0,5\n1,6\n", 1, {5, 6});
}

TEST_F(TextFiles, MissingCellsAreVoidsAndZeroIsAHeight) {
  expect_table("NA,0,7\n5,,NaN\n#N/A,-32768,\n", 3, {hole, 0, 7, 5, hole, hole, hole, hole, hole});
  expect_table(",4,7\n5,9,6\n3,8,2\n", 3, {hole, 4, 7, 5, 9, 6, 3, 8, 2});
  expect_table("a,b,c\n,,\n,4,\n5,,6\n", 3, {hole, hole, hole, hole, 4, hole, 5, hole, 6});
  expect_table(",0,1,2\n0,,,\n1,4,7,\n", 3, {hole, hole, hole, 4, 7, hole});
  expect_table("a,b,c\n,4,7\n,9,6\n", 3, {hole, 4, 7, hole, 9, 6});
  expect_table("Title,,\n,,\n,0,1\n0,4,\n,,\n1,9,6\n", 2, {4, hole, 9, 6});
  EXPECT_TRUE(has_note(must_read(csv("5,-9999\n6,7\n")), "-9999 is read as a height"));
  EXPECT_TRUE(refuses(csv("NA,NA\nNA,NA\n"), "every sample is a void"));
}

TEST_F(TextFiles, ABadTableNamesThePlace) {
  EXPECT_TRUE(refuses(csv("5,6,7\n8,x9,3\n4,4,4\n"), "line 2, column 2: \"x9\""));
  EXPECT_TRUE(refuses(csv("5,6,7\n#DIV/0!,9,3\n4,4,4\n"), "line 2, column 1"));
  EXPECT_TRUE(refuses(csv("5o,6,7\n8,9,3\n4,4,4\n"), "line 1, column 1: \"5o\""));
  EXPECT_TRUE(refuses(csv("5,6,7\n8,9,3\nTotal,15,10\n"), "line 3, column 1"));
  EXPECT_TRUE(refuses(csv("5,6,7\n8,9,3\n4,4"), "line 3 has 2 cells"));
  EXPECT_TRUE(refuses(csv("\"1,234\",987\n990,995\n"), "\"1,234\" could be"));
  EXPECT_TRUE(refuses(csv("1.234;987,5\n990;995\n"), "\"987,5\" could be"));
  EXPECT_TRUE(refuses(csv("x,y,z\n0,0,5\n1,0,6\n0,1,7\n1,1,9\n"), "x, y and z"));
  EXPECT_TRUE(refuses(csv(std::string("\xFF\xFE"
                                      "5\0",
                                      4)),
                      "UTF-8"));
  expect_table("\"1,234.5\",987.5\n", 2, {1234.5, 987.5});
}

TEST_F(TextFiles, OptionsSetSpacingAndHeights) {
  const auto path = csv("10,30,20\n15,12,11\n");
  EXPECT_EQ(must_read(path).map.spacing, dvec2(50.0));
  const HeightmapFile file =
      must_read(path, {.spacing = dvec2(2.0, 3.0), .height_range = Interval{-100.0F, 100.0F}});
  EXPECT_EQ(file.map.spacing, dvec2(2.0, 3.0));
  EXPECT_EQ(heights_of(file), (Heights{-100, 100, 0, -50, -80, -90}));
  EXPECT_EQ(file.range, (Interval{10.0F, 30.0F}));
  EXPECT_TRUE(file.notes.empty());

  EXPECT_TRUE(refuses(path, "--spacing", {.spacing = dvec2(0.0, 1.0)}));
  EXPECT_TRUE(refuses(path, "--height-range", {.height_range = Interval{2.0F, 1.0F}}));
  EXPECT_TRUE(refuses(path, "--size", {.size = ivec2(2, 3)}));
  EXPECT_TRUE(refuses(path, "--encoding", {.encoding = HeightEncoding::terrarium}));
  EXPECT_TRUE(refuses(path, "--byte-order", {.byte_order = ByteOrder::big}));
  EXPECT_EQ(must_read(csv("-10,-10\n-10,-10\n")).map.spacing, dvec2(1.0));
}

TEST_F(TextFiles, AnAsciiGridReadsTheSameHoweverItWasSaved) {
  for (const char* text : {
           "ncols 3\nnrows 2\nxllcorner 5e5\nyllcorner 4e6\ncellsize 2.5\nNODATA_value -9\n"
           "1.5 2 3\n4 -9 0\n",
           "\xEF\xBB\xBFNCOLS\t3\r\nNROWS\t2\r\n\r\nXLLCENTER 0\r\nYLLCENTER 0\r\nCELLSIZE 2,5\r\n"
           "NODATA_VALUE -9\r\n1,5 2 3 4\r\n-9 0",
           "North field\nnrows 2\nncols 3\ndx 2.5\ndy 2.5\nnodata_value nan\n1.5 2 3\n4 nan 0\n",
       }) {
    const HeightmapFile file = must_read(folder.write("MAP.ASC", text));
    EXPECT_EQ(heights_of(file), (Heights{1.5, 2, 3, 4, hole, 0}));
    EXPECT_EQ(file.map.spacing, dvec2(2.5));
  }
}

TEST_F(TextFiles, SmallCellsAreDegreesOnlyWhereMetresMakeNoSense) {
  const char* place = "xllcorner 10\nyllcorner 59.99\ncellsize 0.01";
  // A degree at 60 degrees north is 55,800 m by 111,412 m.
  const HeightmapFile hills = must_read(asc(place, "100 140 190\n120 170 150\n"));
  EXPECT_NEAR(hills.map.spacing.x, 558.00, 0.01);
  EXPECT_NEAR(hills.map.spacing.y, 1114.12, 0.01);
  const HeightmapFile sandbox = must_read(asc(place, "0.1 0.101 0.103\n0.1 0.102 0.1\n"));
  EXPECT_EQ(sandbox.map.spacing, dvec2(0.01));
  EXPECT_TRUE(has_note(sandbox, "could be degrees or metres"));
}

TEST_F(TextFiles, ABadAsciiGridNamesTheCause) {
  EXPECT_TRUE(refuses(asc("cellsize 1", "1 2 3\n4 5"), "5 of the header's 3 x 2"));
  EXPECT_TRUE(refuses(asc("cellsize 1", "1 2 3\n4 5 6\n7"), "line 6: has more heights"));
  EXPECT_TRUE(refuses(asc("cellsize 1", "1 2 3\n4 five 6"), "line 5: \"five\""));
  EXPECT_TRUE(refuses(asc("cellsize 0", "1 2 3\n4 5 6"), "--spacing"));
  EXPECT_TRUE(refuses(folder.write("huge.asc", "ncols 40000\nnrows 40000\n1"), "limit"));
}

TEST_F(TextFiles, TheLocaleChangesNothing) {
  struct Commas : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
  };
  const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Commas));
  const auto file = read_heightmap(csv("1.5,2.75\n"));
  std::locale::global(before);
  ASSERT_TRUE(file);
  EXPECT_EQ(heights_of(*file), (Heights{1.5, 2.75}));
  EXPECT_TRUE(has_note(*file, "6.25 m"));
}

}  // namespace
}  // namespace tilescape::test
