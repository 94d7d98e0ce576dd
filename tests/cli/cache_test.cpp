#include <gmock/gmock.h>

#include <future>

#include "engine/core/read_file.h"
#include "engine/core/text.h"
#include "engine/io/ply.h"
#include "tests/cli/program.h"

namespace spindrift::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class Baking : public Program {
 protected:
  Baking() {
    folder.write("hull.obj",
                 "v -2 0 -1\nv 2 0 -1\nv 2 0 1\nv -2 0 1\nv 0 -0.8 0\n"
                 "f 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n");
    writeScene(R"("sea": {"type": "ocean.swell", "params": {"height": 0.75}},
        "hull": {"type": "file.mesh", "params": {"path": "hull.obj"}},
        "boat": {"type": "body.float", "params": {"pre_roll": 0.5}, "inputs": {"mesh": "hull", "ocean": "sea"}},
        "ball": {"type": "shape.sphere", "params": {"radius": 0.5}},
        "mesh": {"type": "water.mesh", "inputs": {"surface": "ball"}})");
  }
};

TEST_F(Baking, AMovedProjectHasTheSameResultsAndHitsUnderACommaLocale) {
  const std::string cache = "XDG_CACHE_HOME=" + (folder / "home").string();
  EXPECT_EQ(run({"export", "shot.spin", "boat", "-o", "cold.csv"}).status, 0);
  EXPECT_THAT(run({"bake", "shot.spin"}, {cache}).out,
              HasSubstr("boat: 3 frames baked, 0 already"));

  const fs::path moved = folder / "plan 12 à Tahiti, été";
  fs::create_directory(moved);
  for (const char* name : {"shot.spin", "hull.obj"}) fs::rename(folder / name, moved / name);
  const std::vector<std::string> french{cache, "LOCPATH=" + folder.path().string(), "LC_ALL=fr_FR"};
  const std::string makeLocale =
      "localedef -i fr_FR -f ISO-8859-1 ./fr_FR && LOCPATH=. LC_ALL=fr_FR locale decimal_point";
  ASSERT_EQ(run({}, {"sh", "-c", makeLocale}).out, ",\n");
  EXPECT_EQ(run({"bake", moved / "shot.spin"}, french).out,
            "boat: 0 frames baked, 3 already in the cache\n"
            "mesh: 0 frames baked, 3 already in the cache\n");
  run({"export", moved / "shot.spin", "boat", "-o", "warm.csv"}, french);
  EXPECT_EQ(readBytes(folder / "warm.csv"), readBytes(folder / "cold.csv"));
}

TEST_F(Baking, ABakedMeshIsTheColdOneAndADamagedOneIsRebuilt) {
  run("export shot.spin mesh --frames 2 -o cold.ply");
  run("bake shot.spin mesh --frames 2 --cache c");
  run("export shot.spin mesh --frames 2 -o warm.ply --cache c");
  EXPECT_EQ(readBytes(folder / "warm.ply"), readBytes(folder / "cold.ply"));
  fs::resize_file(fs::directory_iterator(folder / "c")->path(), 1000);
  const Outcome again = run("bake shot.spin mesh --frames 2 --cache c");
  EXPECT_THAT(again.err, HasSubstr("damaged"));
  EXPECT_THAT(again.out, HasSubstr("1 frames baked"));
}

TEST_F(Baking, AnExportFillsTheCacheAndRebuildsAnEntryWithOneWrongBit) {
  const std::string info = "info shot.spin mesh --cache c";
  EXPECT_THAT(run(info).out, testing::ContainsRegex("Cache +missing"));
  run("export shot.spin mesh --frames 1 -o cold.ply --cache c");
  EXPECT_THAT(run("cache list --cache c").out, testing::ContainsRegex("water.mesh +1 previews"));
  EXPECT_THAT(run(info + " --set ball.radius=0.4").out,
              testing::ContainsRegex("stale\nBecause +ball.radius changed from 0.5 to 0.4\n"));
  EXPECT_THAT(run(info + " --set ball.radius=0.4 --json").out,
              HasSubstr(R"("cache":"stale","changed":["ball.radius"])"));
  for (const auto& entry : fs::directory_iterator(folder / "c")) {
    std::string bytes = readBytes(entry.path());
    bytes[bytes.size() / 2] ^= 4;
    folder.write(entry.path().lexically_relative(folder.path()).native(), bytes);
  }
  EXPECT_THAT(run("export shot.spin mesh --frames 1 -o again.ply --cache c").err,
              HasSubstr("damaged"));
  EXPECT_EQ(readBytes(folder / "again.ply"), readBytes(folder / "cold.ply"));
  EXPECT_THAT(run(info).out, testing::ContainsRegex("Cache +current"));
  EXPECT_THAT(run("export shot.spin mesh --frames 1 -o light.ply --preview --cache c").err,
              HasSubstr("damaged"));
  EXPECT_LT(10 * file_size(folder / "light.ply"), file_size(folder / "cold.ply"));
}

TEST_F(Baking, TwoProgramsShareOneCache) {
  const auto exportTo = [&](const std::string& name) {
    return run("export shot.spin mesh --frames 1-12 --quiet --cache c -o " + name + "#.ply");
  };
  std::future<Outcome> other = std::async(std::launch::async, exportTo, "a");
  for (const Outcome& outcome : {exportTo("b"), other.get()}) {
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.err, "");
  }
  EXPECT_EQ(readBytes(folder / "a12.ply"), readBytes(folder / "b12.ply"));
  EXPECT_THAT(run("bake shot.spin mesh --frames 1-12 --cache c").out, HasSubstr("0 frames baked"));
  EXPECT_EQ(std::distance(fs::directory_iterator(folder / "c"), {}), 24);
}

TEST_F(Baking, ADiskThatTakesNoMoreFailsABakeAndHarmsNoEntry) {
  run("bake shot.spin mesh --frames 1 --cache c");
  const std::vector<std::string> before = files(), full{"prlimit", "--fsize=20000"};
  const Outcome bake = run({"bake", "shot.spin", "mesh", "--cache", "c"}, full);
  EXPECT_EQ(bake.status, 1);
  EXPECT_THAT(bake.err, testing::ContainsRegex("spincache: cannot be written: File too large"));
  EXPECT_EQ(files(), before);
  EXPECT_THAT(run("bake shot.spin mesh --frames 1 --cache c").out, HasSubstr("1 already"));

  const Outcome exported = run("export shot.spin mesh -o a#.ply --quiet --cache hull.obj");
  EXPECT_EQ(exported.status, 0);
  EXPECT_EQ(std::ranges::count(exported.err, '\n'), 1);
  EXPECT_THAT(exported.err, HasSubstr("goes on without the disk cache"));
}

TEST_F(Baking, AFrameTooLargeForMemoryIsExportedInTheTilesThatTheErrorSuggests) {
  std::vector<std::string> call{"export",   "shot.spin", "mesh",
                                "--frames", "1",         "-o",
                                "a.ply",    "--set",     "mesh.voxel_size=0.007"};
  const std::string refusal = run(call, {"SPINDRIFT_MEMORY_MB=10"}).err;
  ASSERT_THAT(refusal, HasSubstr("--tiles "));
  call.insert(call.end(), {"--tiles", std::string(splitWords(refusal).back())});
  EXPECT_EQ(run(call, {"SPINDRIFT_MEMORY_MB=10"}).status, 0);
  const Mesh mesh = readPly(folder / "a.ply");
  EXPECT_EQ(mesh.triangles.size(), 2 * mesh.positions.size() - 4);  // Euler's, for a sphere.

  run("export shot.spin mesh --frames 1 -o half.ply --crop 0,-1,-1,1,1,1");
  EXPECT_NEAR(readPly(folder / "half.ply").bounds().min.x, 0, 0.03);
  expectRefusal("export shot.spin mesh --frames 1 -o a.obj --tiles 2", 1, {"{tile}"});
  expectRefusal("export shot.spin ball --frames 1 -o b.ply --preview", 1, {"'ball'", "water.mesh"});
}

TEST_F(Baking, ListsAndClearsOnlyItsOwnEntries) {
  const std::vector<std::string> before = files();
  run("bake shot.spin boat --cache .");
  EXPECT_THAT(run("cache list --cache .").out,
              testing::ContainsRegex("boat +body.float +3 entries"));
  EXPECT_THAT(run("cache prune --cache . --json").out, HasSubstr(R"("entries":3)"));
  EXPECT_EQ(run("cache clear --cache .").status, 0);
  EXPECT_EQ(files(), before);
}

TEST_F(Baking, RefusesWhatItCannotKeep) {
  expectRefusal("cache empty", 2, {"list, prune or clear"});
  expectRefusal("bake shot.spin sea --cache c", 1, {"'sea'", "not kept on disk"});
  expectRefusal("bake shot.spin mesh --cache hull.obj", 1, {"hull.obj", "Not a directory"});
  const Outcome small = run({"bake", "shot.spin", "mesh"}, {"SPINDRIFT_CACHE_GB=0.000001"});
  EXPECT_EQ(small.status, 1);
  EXPECT_THAT(small.err, HasSubstr("SPINDRIFT_CACHE_GB"));
}

TEST_F(Baking, ExportsABodysTransformForEveryFrameToOneFile) {
  run("export shot.spin boat -o a.csv --set boat.follow_path=true --set boat.heading=30");
  const std::string table = readBytes(folder / "a.csv");
  const std::vector<std::string_view> rows = split(trim(table), '\n');
  ASSERT_EQ(rows.size(), 4);
  EXPECT_THAT(rows[0],
              testing::StartsWith("frame,time,tx,ty,tz,heading,pitch,roll,qx,qy,qz,qw,m00"));
  EXPECT_NEAR(*parseNumber(split(rows[3], ',')[1]), 3 / 24.0, 1e-9);
  EXPECT_NEAR(*parseNumber(split(rows[3], ',')[5]), 30, 1e-6);
  run("export shot.spin boat:transform -o a.json");
  EXPECT_THAT(readBytes(folder / "a.json"),
              HasSubstr(R"({"frame": 3, "time": 0.125, "translate": [)"));
  expectRefusal("export shot.spin sea -o b.csv", 1, {"transform"});
}

}  // namespace
}  // namespace spindrift::test
