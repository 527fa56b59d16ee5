#include "program.hpp"

namespace tilescape::test {
namespace {

TEST_F(Program, WrongArgumentsAreExplained) {
  const std::pair<const char*, const char*> cases[] = {
      {"", "give a command"},
      {"bkae small.toml", R"(did you mean "bake"?)"},
      {"bake small.toml -o a.glb --regoin 0,0,0:1,1,1", R"(did you mean "--region"?)"},
      {"bake small.toml map.csv -o a.glb", R"("map.csv" is one argument too many)"},
      {"--json info small.toml", "must come after a command"},
      {"info small.toml --voxel", "--voxel needs a value"},
      {"bake small.toml -o a.glb -o b.glb --voxel 0", "a voxel of 0 m"},
      {"bake small.toml", "--output is required"},
      {"bake small.toml -o a.fbx", "a.fbx"},
      {"bake small.toml -o out/", "out/: is a folder"},
      {"render small.toml -o a.jpg", "must end in .png"},
      {"render small.toml -o a.png --view side", "perspective, top"},
      {"render small.toml -o a.png --width 99999", "width"},
      {"new iland", R"(did you mean "island"?)"},
      {"new hills -o a.glb", "must end in .toml"},
      {"info hills", "tilescape new hills -o hills.toml"},
      {"info small.toml --mesher tile", "tiles"},
      {"info small.toml --voxel 0,5", R"(--voxel: "0,5" is not a number)"},
      {"info small.toml --voxel nan", "is not a number"},
      {"info small.toml --voxel -1", "a voxel of -1 m"},
      {"info small.toml --roundness 2", "from 0 to 1"},
      {"info small.toml --seed 1.5", "--seed"},
      {"info small.toml --threads -1", "--threads"},
      {"info small.toml --threads 99999", "the limit of 1024"},
      {"info small.toml --region 0,0,0:1,1", "X0,Y0,Z0:X1,Y1,Z1"},
      {"info small.toml --region 0,0,0:4,-4,4", "the region is empty"},
      {"info small.toml --region 0,0,0:1,1,2000000000", "cells end at"},
      {"info small.toml --spacing 2,2", "--spacing is for a bare heightmap"},
      {"info map.csv --spacing 0,1", "--spacing"},
      {"info map.csv --size 4x0", "--size"},
      {"info map.csv --height-range 5", "MIN:MAX"},
      {"info map.csv --encoding terarium", "terrarium"},
      {"info map.csv --size 1x2x2 --height-range 0:1", "makes this a volume"},
      {"bake map.csv -o a.glb --region 50,0,0:60,9,9", "map.csv: there is no data"},
  };
  for (const auto& [arguments, words] : cases) expect_refusal(arguments, words);
}

TEST_F(Program, UnusableInputIsNamedAndAnOlderOutputSurvives) {
  folder.write("old.glb", "older");
  folder.write("notes.docx", "text");
  folder.write("short.r16", std::string(31, '\1'));
  folder.write("typo.toml", contents(folder / "small.toml") + "\n[picture]\nazimut = 3");
  folder.write("sun.toml", contents(folder / "small.toml") + "\n[picture]\nsun_elevation = 91");
  folder.write("lost.toml", "\nterrain.height = { type = 'heightmap', file = 'lost.png' }");
  const std::pair<std::string, const char*> cases[] = {
      {"absent.toml", "absent.toml: cannot be read"},
      {"notes.docx", "notes.docx: unknown format"},
      {"short.r16 --size 4x4", "short.r16: "},
      {"short.r16 --size 2x2x2", "short.r16: "},
      {"typo.toml",
       R"(typo.toml: line 4: unknown key "azimut" in "picture"; did you mean "azimuth")"},
      {"sun.toml", "sun.toml: line 4: "},
      {"lost.toml", "lost.toml: line 2: lost.png: cannot be read"},
      {"small.toml --region -999999,-16,-999999:999999,16,999999",
       "small.toml: the region is too large for memory"},
      {"small.toml --region 0,-16,0:180000,16,180000",
       "old.glb: the region is too large for the 4 GiB that a .glb can hold"},
  };
  for (const auto& [input, words] : cases) expect_refusal("bake -o old.glb --json " + input, words);
  EXPECT_EQ(contents(folder / "old.glb"), "older");
}

TEST_F(Program, AnOutputNeverReplacesAnInput) {
  folder.write("map.png", "heights");
  folder.write("uses.toml", "terrain.height = { type = 'heightmap', file = 'map.png' }");
  expect_refusal("render map.png -o ./map.png", "is an input");
  expect_refusal("render uses.toml -o map.png", "is an input");
  EXPECT_EQ(contents(folder / "map.png"), "heights");
}

// The rest need a POSIX shell.
#ifndef _WIN32

TEST_F(Program, AFullDiskLeavesTheOlderFile) {
  folder.write("old.stl", "older");
  expect_refusal("bake small.toml -o old.stl", "old.stl: cannot be written", "ulimit -f 8;");
  EXPECT_EQ(contents(folder / "old.stl"), "older");
  expect_refusal("new hills >&-", "standard output cannot be written");
}

TEST_F(Program, ASignalLeavesNoPartialFile) {
  // Noise that never reaches 0, though its bounds cannot show that: much work and no output.
  folder.write("slow.toml", R"(region = { from = [0, 0, 0], to = [2000, 32, 2000] }
    terrain.density = { type = "perlin", dimensions = 3, octaves = 16, gain = 1, above = 0.9 })");
  folder.write("old.glb", "older");
  const auto before = files();
  for (const auto& [name, status] : {std::pair("INT", 130), std::pair("TERM", 143)}) {
    // The shell becomes the program, so that it is in the foreground, as it is for Ctrl-C.
    const std::string signal_once_writing = fmt::format(
        R"(exec sh -c '(until ls -A | grep -q "^\."; do kill -0 $$ || exit; sleep 0.01; done; )"
        R"(kill -{} $$) & exec "$@"' sh)",
        name);
    EXPECT_EQ(run("bake slow.toml -o old.glb", signal_once_writing).status, status);
    EXPECT_EQ(files(), before);
    EXPECT_EQ(contents(folder / "old.glb"), "older");
  }
}

TEST_F(Program, ACommaDecimalLocaleChangesNothing) {
  const std::string make_locale =
      fmt::format(R"(localedef -i de_DE -f ISO-8859-1 "{}")", (folder / "de_DE").string());
  if (std::system(make_locale.c_str()) != 0) GTEST_SKIP() << "cannot build a German locale";
  const std::string german = R"(export LOCPATH="$PWD" LC_ALL=de_DE;)";
  ASSERT_TRUE(run("--version", german + "locale decimal_point;").out.starts_with(","));

  const std::string bake = "bake map.csv -o a.obj --spacing 1.5,2.5 --voxel 0.25";
  ASSERT_EQ(run(bake).status, 0);
  const std::string mesh = contents(folder / "a.obj");
  ASSERT_EQ(run(bake, german).status, 0);
  EXPECT_TRUE(contents(folder / "a.obj") == mesh);
  EXPECT_EQ(run("check small.toml", german).out, run("check small.toml").out);
}

#endif

}  // namespace
}  // namespace tilescape::test
