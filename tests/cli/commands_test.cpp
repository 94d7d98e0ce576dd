#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <regex>

#include "engine/core/read_file.h"
#include "engine/core/text.h"
#include "engine/io/ply.h"
#include "tests/cli/program.h"

namespace spindrift::test {
namespace {

using Json = nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

class Commands : public Program {
 protected:
  Commands() { writeScene(kSmallShot); }

  Json info(const std::string& what) const {
    const Outcome outcome = run("info --json " + what);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return Json::parse(outcome.out);
  }
};

TEST_F(Commands, ProbePrintsEachFrameInThePointsOrder) {
  writeScene(
      R"("swell": {"type": "ocean.swell", "params": {"height": 2, "period": 8, "direction": 90}})");
  folder.write("points.csv", "z,x\n25,7\n0,-3\n");
  const Outcome outcome = run("probe shot.spin swell --points points.csv --frames -8--7,12.5");
  const std::vector<std::string_view> lines = splitWords(outcome.out);
  ASSERT_EQ(lines.size(), 7) << outcome.err;
  EXPECT_EQ(lines[0], "frame,x,z,height,vx,vy,vz");
  EXPECT_THAT(std::string(lines[1]), StartsWith("-8,7,25,"));
  EXPECT_THAT(std::string(lines[6]), StartsWith("12.5,-3,0,"));
  for (const std::string_view line : std::span(lines).subspan(1)) {
    std::vector<double> v;
    for (const std::string_view cell : split(line, ','))
      v.push_back(parseNumber(cell).value_or(99));
    const double omega = kTwoPi / 8, theta = omega * omega / kGravity * v[2] - omega * v[0] / 24;
    EXPECT_NEAR(v[3], std::cos(theta), 1e-5);
    EXPECT_NEAR(v[5], omega * std::sin(theta), 1e-5);
    EXPECT_NEAR(v[6], omega * std::cos(theta), 1e-5);
  }
}

TEST_F(Commands, ProbeGivesNanWhereThereIsNoWater) {
  folder.write("points.csv", "x,z\n0,0\n5,0\n");
  EXPECT_EQ(run("probe shot.spin ball --points points.csv --frames 1 --set ball.radius=3").out,
            "frame,x,z,height,vx,vy,vz\n1,0,0,3,0,0,0\n1,5,0,nan,0,0,0\n");
}

TEST_F(Commands, ExportWritesASequenceWithTheSameBytesAtAnyThreadCount) {
  ASSERT_EQ(run("export shot.spin mesh -o out/a.####.ply").status, 0);
  const Outcome quiet = run("export shot.spin mesh -o b_$F2.ply --frames 2 --threads 1 --quiet");
  EXPECT_EQ(quiet.out + quiet.err, "");
  EXPECT_THAT(files(), ElementsAre("b_02.ply", "out/a.0001.ply", "out/a.0002.ply", "out/a.0003.ply",
                                   "shot.spin"));
  const std::string bytes = readBytes(folder / "b_02.ply");
  EXPECT_TRUE(bytes == readBytes(folder / "out/a.0002.ply"));
  EXPECT_FALSE(bytes == readBytes(folder / "out/a.0003.ply"));
  EXPECT_THAT(bytes.substr(0, 200), HasSubstr("comment source 1 sea\ncomment source 2 ball\n"));

  const Mesh mesh = readPly(folder / "b_02.ply");
  const auto top = std::ranges::max_element(mesh.positions, {}, &Vec3d::y);
  EXPECT_NEAR(top->y, 2, 0.1);
  EXPECT_EQ(mesh.attributes.find<int32_t>(kSource)->at(top - mesh.positions.begin()), 2);
  EXPECT_EQ(info("b_02.ply")["faces"], info("shot.spin mesh --frames 2")["faces"]);
}

TEST_F(Commands, ABallKeepsItsVolumeThroughEveryFormat) {
  const double volume = 4 * kPi / 3 * 8;
  EXPECT_NEAR(info("shot.spin ball")["volume"].get<double>(), volume, 1e-6);
  for (const std::string name : {"ball.ply", "ball.obj", "ball.vdb"}) {
    ASSERT_EQ(run("export shot.spin ball --frames 1 -o " + name).status, 0);
  }
  EXPECT_NEAR(info("ball.ply")["volume"].get<double>() / volume, 1, 0.01);
  EXPECT_NEAR(info("ball.obj")["volume"].get<double>() / volume, 1, 0.01);
  EXPECT_EQ(info("ball.vdb")["grids"], Json({"surface", "vel"}));

  writeScene(R"("rock": {"type": "file.volume", "params": {"path": "ball.vdb"}})");
  const Json rock = info("shot.spin rock");
  EXPECT_EQ(rock["kind"], "surface");
  EXPECT_NEAR(rock["volume"].get<double>() / volume, 1, 0.01);
  EXPECT_NEAR(rock["bounds"][1][1].get<double>(), 2, 0.4);
}

TEST_F(Commands, ABlockOfOceanSurvivesAVdb) {
  ASSERT_EQ(run("export shot.spin sea --frames 1 -o sea.vdb --box -2,-2,-2,2,2,2 --voxel-size 0.05")
                .status,
            0);
  folder.write("points.csv", "x,z\n0.5,-1\n");
  const auto height = [&](const std::string& node) {
    const Outcome outcome = run("probe shot.spin " + node + " --points points.csv --frames 1");
    return parseNumber(split(splitWords(outcome.out).at(1), ',').at(3)).value_or(99);
  };
  const double direct = height("sea");
  writeScene(R"("block": {"type": "file.volume", "params": {"path": "sea.vdb"}})");
  EXPECT_NEAR(height("block"), direct, 0.01);
}

TEST_F(Commands, InfoGivesAnOceansHsAndTp) {
  const Json sea =
      info("shot.spin sea --set sea.spectrum=pierson-moskowitz --set sea.wind_speed=10");
  EXPECT_EQ(sea["kind"], "ocean");
  EXPECT_NEAR(sea["hs"].get<double>(), 2.133, 0.005);
  EXPECT_NEAR(sea["tp"].get<double>(), 7.302, 0.005);
  EXPECT_THAT(run("info shot.spin").out, HasSubstr("mesh: water.mesh"));
}

TEST_F(Commands, AKeyedPlaneHasItsVelocity) {
  writeScene(R"("raft": {"type": "shape.plane",
      "params": {"center": {"keys": [[0, [0, 0, 0], "linear"], [24, [3, 0, 0]]]}}})");
  ASSERT_EQ(run("export shot.spin raft -o raft.2.ply --frames 2").status, 0);
  EXPECT_NEAR(readPly(folder / "raft.2.ply").attributes.find<Vec3f>(kVelocity)->at(0).x, 3, 1e-3);
  EXPECT_THAT(run("info raft.#.ply --frames 2 --json").out, HasSubstr(R"("faces":2)"));
}

TEST_F(Commands, ABuoysDirectionsOfOtherHoursAreAWarning) {
  folder.write("a.data_spec", "2020 01 01 00 00 1 (0.1) 1 (0.2)\n");
  writeScene(R"("sea": {"type": "ocean.buoy", "params": {"path": "a.data_spec"}})");
  EXPECT_EQ(run("info shot.spin sea").err, "");
  folder.write("a.swdir", "2020 02 01 00 00 90 (0.1) 90 (0.2)\n");
  EXPECT_THAT(run("info shot.spin sea").err, HasSubstr("no directions at 2020-01-01 00:00"));
}

TEST_F(Commands, RenderDrawsWithNoDisplay) {
  using namespace std::string_literals;
  for (const char* options : {"-o a.png", "-o b.png --view wireframe", "-o c.exr --camera cam"}) {
    const Outcome outcome = run("render shot.spin --frames 1 --size 96x64 --samples 1 "s + options);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
  }
  EXPECT_EQ(readBytes(folder / "a.png").substr(12, 12), "IHDR\0\0\0\x60\0\0\0\x40"s);
  EXPECT_FALSE(readBytes(folder / "a.png") == readBytes(folder / "b.png"));
  EXPECT_THAT(readBytes(folder / "c.exr"), StartsWith("\x76\x2f\x31\x01"));
}

TEST_F(Commands, RenderDrawsAViewWithALegendThatNamesTheNodes) {
  const auto picture = [&](const std::string& options) {
    const Outcome outcome =
        run("render shot.spin --frames 1 --samples 1 -o v.png --view " + options);
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    return readBytes(folder / "v.png");
  };
  EXPECT_FALSE(picture("difference --against ball.radius=1 --no-legend") ==
               picture("difference --against shot.spin --no-legend"));
  const std::string labelled = picture("source"), bare = picture("source --no-legend");
  writeScene(std::regex_replace(kSmallShot, std::regex("\"ball\""), "\"rock\""));
  EXPECT_FALSE(picture("source") == labelled);
  EXPECT_TRUE(picture("source --no-legend") == bare);
}

TEST_F(Commands, NodesDescribesEachTypeAndTheManualIsCurrent) {
  EXPECT_THAT(run("nodes").out, HasSubstr("water.mesh"));
  EXPECT_THAT(run("nodes kelp").out, HasSubstr("frond_length = 0.8 m"));
  EXPECT_THAT(run("nodes ocean.swell").out, HasSubstr("period = 10 s"));
  EXPECT_EQ(Json::parse(run("nodes camera --json").out)["params"][0]["name"], "position");
  EXPECT_TRUE(run("nodes --markdown").out == readText(sourcePath("docs/nodes.md")))
      << "run: ./run nodes --markdown > docs/nodes.md";
}

TEST_F(Commands, TheirReferenceIsCurrent) {
  const std::string page = run("describe markdown").out;
  EXPECT_THAT(page, HasSubstr("`spindrift export SCENE [NODE] -o PATH`"));
  EXPECT_THAT(page, HasSubstr("| `--on` | `local\\|slurm` |"));
  EXPECT_TRUE(page == readText(sourcePath("docs/command-reference.md")))
      << "run: ./run describe markdown > docs/command-reference.md";
}

TEST_F(Commands, ShowsAProgressBarOnATerminalOnly) {
  EXPECT_EQ(run("info shot.spin mesh").err, "");
  const Outcome terminal =
      run({}, {"sh", "-c", R"(P=$0 script -qec '"$P" info shot.spin mesh' /dev/null)"});
  EXPECT_THAT(terminal.out, HasSubstr("░"));
}

TEST_F(Commands, DescribesASkeletonAndTheClipsMadeOfIt) {
  folder.write("tree.csv", "id,parent,startX,startY,startZ,endX,endY,endZ\n0,-1,0,0,0,0,0,1\n");
  EXPECT_THAT(run("info tree.csv --json").out, HasSubstr(R"("segments":1)"));
  const auto top = nlohmann::json::parse(run("info tree.csv --json").out)["bounds"][1];
  EXPECT_NEAR(top[1], 1, 0.01);  // A table has Z up.
  writeScene(R"("tree": {"type": "file.skeleton", "params": {"path": "tree.csv"}},
      "clips": {"type": "tree.clips", "inputs": {"curves": "tree"}, "params": {"seconds": 1}})");
  ASSERT_EQ(run("export shot.spin clips -o tree.spinclips --frames 1").status, 0);
  EXPECT_THAT(run("info tree.spinclips --json").out, HasSubstr(R"("clips":60)"));
}

TEST_F(Commands, SkipUnbakedLeavesOutOnlyWhatTheCacheLacksAndSaysSo) {
  writeScene(R"("sea": {"type": "ocean.swell", "params": {"height": 0.3}},
      "pool": {"type": "liquid.region", "inputs": {"ocean": "sea"}, "params": {"voxel_size": 0.8}},
      "water": {"type": "water.blend", "inputs": {"ocean": "sea", "regions": ["pool"]}},
      "cam": {"type": "camera", "params": {"resolution": [64, 36], "far": 100}},
      "mesh": {"type": "water.mesh", "inputs": {"surface": "water", "camera": "cam"}},
      "bush": {"type": "tree.generate", "params": {"species": "shrub", "branching": 0.3}},
      "clips": {"type": "tree.clips", "inputs": {"curves": "bush"}, "params": {"seconds": 1}})");
  EXPECT_THAT(run("render shot.spin --frames 2 -o a.png --skip-unbaked").err,
              HasSubstr("not yet baked: clips, pool."));
  EXPECT_THAT(run("export shot.spin mesh --frames 2 -o bare.ply --skip-unbaked").err,
              HasSubstr("not yet baked: pool."));
  expectRefusal("export shot.spin pool --frames 2 -o a.ply --skip-unbaked", 1,
                {"pool", "not baked"});

  ASSERT_EQ(run("bake shot.spin pool --frames 1-2 --cache kept").status, 0);
  EXPECT_EQ(
      run("export shot.spin mesh --frames 2 -o skipped.ply --cache kept --skip-unbaked --quiet")
          .err,
      "");
  ASSERT_EQ(run("export shot.spin mesh --frames 2 -o whole.ply").status, 0);
  EXPECT_TRUE(readBytes(folder / "skipped.ply") == readBytes(folder / "whole.ply"));
  EXPECT_FALSE(readBytes(folder / "bare.ply") == readBytes(folder / "whole.ply"));
}

TEST_F(Commands, EveryExampleEvaluates) {
  int examples = 0;
  for (const auto& entry : std::filesystem::directory_iterator(sourcePath("assets/examples"))) {
    if (entry.path().extension() != ".spin") continue;
    const Outcome outcome = run({"render", entry.path(), "--frames", "2", "-o", "a.png",
                                 "--samples", "1", "--set", "cam.resolution=[96,54]", "--quiet"},
                                // They have most of their shaders in common.
                                {"env", "MESA_SHADER_CACHE_DIR=" + (folder / "shaders").string()});
    EXPECT_EQ(outcome.status, 0) << entry.path();
    EXPECT_EQ(outcome.err, "");
    ++examples;
  }
  EXPECT_GE(examples, 4);
}

}  // namespace
}  // namespace spindrift::test
