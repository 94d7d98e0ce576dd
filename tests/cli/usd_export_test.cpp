// Exports are judged by OpenUSD's own usdchecker and Python modules.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "engine/core/read_file.h"
#include "engine/geometry/curves.h"
#include "engine/io/ply.h"
#include "engine/io/usd/stage.h"
#include "tests/cli/program.h"

namespace spindrift::test {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string kSea = R"(
    "sea": {"type": "ocean.spectrum", "params": {"wind_speed": 6, "smallest_wave": 2}},
    "cam": {"type": "camera", "params": {"resolution": [48, 27], "far": 100, "fov": 50,
            "position": {"keys": [[1, [0, 4, 20]], [3, [2, 5, 20]]]}, "look_at": [0, 0, 0]}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "sea", "camera": "cam"}})";

const std::string kBoat = R"(
    "hull": {"type": "shape.box", "params": {"size": [3, 1, 1.5]}},
    "boat": {"type": "body.float", "inputs": {"mesh": "hull", "ocean": "sea"},
             "params": {"pre_roll": 0.5, "heading": 30}})";

std::string plantsOf(const std::string& name, int density) {
  return '"' + name + R"(_roots": {"type": "moss.scatter", "inputs": {"ground": "ground"},
    "params": {"plant": ")" +
         name + R"(", "density": )" + std::to_string(density) + "}}, \"" + name +
         R"(": {"type": "moss.seawind", "inputs": {"plants": ")" + name + R"(_roots"}})";
}

const std::string kGarden = R"("ground": {"type": "shape.plane", "params": {"size": [1, 1]}},)" +
                            plantsOf("seagrass", 20) + ',' + plantsOf("anemone", 2) + ',' +
                            plantsOf("seaweed", 2) + ',' + plantsOf("pebbles", 9);

Vec3d vectorOf(const Json& list) { return {list[0], list[1], list[2]}; }

double furthestApart(const Json& points, const std::vector<Vec3d>& expected) {
  if (points.size() != expected.size() || expected.empty()) return HUGE_VAL;
  double furthest = 0;
  for (size_t i = 0; i < expected.size(); ++i) {
    furthest = std::max(furthest, (vectorOf(points[i]) - expected[i]).length());
  }
  return furthest;
}

class UsdExport : public Program {
 protected:
  void SetUp() override {
    if (!findUsdConverter() || !exists(tools / "usdchecker")) {
      GTEST_SKIP() << "OpenUSD is not set up: see docs/usd.md";
    }
  }

  void succeed(const std::string& line) const {
    const Outcome outcome = run(line + " --quiet");
    EXPECT_EQ(outcome.status, 0) << line << ": " << outcome.err;
  }

  /// Checks the stage, and describes it at these frames.
  Json judged(const std::string& file, const std::vector<std::string>& frames) const {
    const Outcome check = runOther({tools / "usdchecker", "--strict", file});
    EXPECT_EQ(check.status, 0) << check.out << check.err;
    std::vector<std::string> call{exists(tools / "python3") ? tools / "python3" : "python3",
                                  sourcePath("tests/cli/describe_stage.py"), file};
    call.insert(call.end(), frames.begin(), frames.end());
    const Outcome outcome = runOther(call);
    EXPECT_EQ(outcome.err, "");
    return Json::parse(outcome.out);
  }

  Mesh asPly(const std::string& node, const std::string& frame,
             const std::string& more = "") const {
    succeed("export shot.spin " + node + " -o same.ply --frames " + frame + more);
    return readPly(folder / "same.ply");
  }

  const fs::path tools =
      fs::read_symlink("/proc/self/exe").parent_path().parent_path() / "usd/openusd/bin";
};

TEST_F(UsdExport, WaterIsClipsUnderASmallLayerWithAProxyAndAMaterial) {
  writeScene(kSea + R"(, "look": {"type": "water.look",
      "params": {"near_gain": {"keys": [[1, 1], [3, 1.5]]}, "far_gain": 0.25, "breakup": 0.5}})");
  succeed("export shot.spin mesh -o out/water.usda");
  EXPECT_LT(file_size(folder / "out/water.usda"), 12'000U);
  fs::rename(folder / "out", folder / "moved");
  Json stage = judged("moved/water.usda", {"3"});
  EXPECT_EQ(stage["range"], Json({1, 3}));
  EXPECT_EQ(stage["rate"], 24);
  EXPECT_EQ(stage["unit"], 1);
  EXPECT_EQ(stage["up"], "Y");
  EXPECT_EQ(stage["/World/mesh/surface"]["times"], Json({1, 2, 3}));

  Json surface = stage["/World/mesh/surface"]["frames"][0];
  const Mesh mesh = asPly("mesh", "3");
  EXPECT_LT(furthestApart(surface["world"], mesh.positions), 1e-5);
  EXPECT_EQ(vectorOf(surface["velocities"][7]),
            Vec3d(mesh.attributes.find<Vec3f>(kVelocity)->at(7)));
  EXPECT_EQ(surface["primvars:cutoff"][7], mesh.attributes.find<float>(kCutoff)->at(7));
  EXPECT_EQ(surface["faceVertexIndices"][4], mesh.triangles[1][1]);
  EXPECT_EQ(surface["subdivisionScheme"], "none");
  EXPECT_EQ(surface["purpose"], "render");

  Json proxy = stage["/World/mesh/proxy"]["frames"][0];
  EXPECT_EQ(proxy["purpose"], "proxy");
  EXPECT_LT(furthestApart(proxy["world"], asPly("mesh", "3", " --preview").positions), 1e-5);

  Json material = stage["/World/mesh/material"]["frames"][0];
  EXPECT_EQ(material["inputs:nearGain"], 1.5);
  EXPECT_EQ(material["inputs:farGain"], 0.25);
  EXPECT_EQ(material["inputs:breakup"], 0.5);
  EXPECT_EQ(material["inputs:octave0"],
            (folder / "moved/water.usda.files/mesh.octave0.0003.exr").string());
  EXPECT_TRUE(surface["primvars:octave0_st"].is_array());
}

TEST_F(UsdExport, IsDeliveredAgainWhenAMapIsLostOrANoteIsEdited) {
  const auto bake = [&](const std::string& note) {
    writeScene(kSea + R"(, "lone": {"type": "mesh.smooth", "inputs": {"mesh": "mesh"}, "note": ")" +
               note + R"("},
        "files": {"type": "output.export", "inputs": {"source": "lone"}, "params": {"path": "w.#.usda", "frames": "2"}})");
    return run("bake shot.spin --cache cache").out;
  };
  bake("first");
  EXPECT_THAT(bake("first"), HasSubstr("up to date"));
  const fs::path map = folder / "w.2.usda.files/lone.octave0.0002.exr";
  ASSERT_TRUE(fs::remove(map));
  bake("first");
  EXPECT_TRUE(exists(map));
  bake("second");
  EXPECT_THAT(readBytes(folder / "w.2.usda"), HasSubstr("second"));
}

TEST_F(UsdExport, OneThatFailsHalfWayLeavesTheOlderSequenceWhole) {
  writeScene(R"("in": {"type": "file.particles", "params": {"path": "p.#.csv"}})");
  const auto exportWith = [&](const std::string& x, const std::string& lastX) {
    for (const std::string frame : {"1", "2", "3"})
      folder.write("p." + frame + ".csv", "x,y,z\n" + (frame == "3" ? lastX : x) + ",0,0\n");
    return run("export shot.spin in -o p.usda");
  };
  const auto firstX = [&] {
    return readUsdPoints(folder / "p.usda", {}, {.time = 1.0 / 24}).positions.at(0).x;
  };
  ASSERT_EQ(exportWith("1", "1").status, 0);
  const std::vector<std::string> before = files();
  EXPECT_EQ(exportWith("2", "two").status, 1);
  EXPECT_EQ(firstX(), 1);
  EXPECT_EQ(files(), before);
  EXPECT_EQ(exportWith("2", "2").status, 0);
  EXPECT_EQ(firstX(), 2);
  EXPECT_EQ(files(), before);
}

TEST_F(UsdExport, AShotHasItsBodyAsATransformAndItsCameraAndSun) {
  writeScene(kSea + ',' + kBoat + R"(,
      "look": {"type": "water.look", "params": {"sun_azimuth": 90, "sun_elevation": 30}},
      "shot": {"type": "shot.merge", "inputs": {"surfaces": ["sea"], "meshes": ["boat"]}})");
  succeed("export shot.spin shot -o shot.usdc --no-maps");
  Json stage = judged("shot.usdc", {"3"});
  EXPECT_EQ(stage["/World/sea/surface"]["type"], "Mesh");
  EXPECT_EQ(stage["/World/boat"]["times"], Json({1, 2, 3}));
  EXPECT_EQ(stage["/World/boat/mesh"]["times"], Json::array());
  EXPECT_LT(
      furthestApart(stage["/World/boat/mesh"]["frames"][0]["world"], asPly("boat", "3").positions),
      1e-5);

  Json camera = stage["/World/cam"]["frames"][0];
  EXPECT_NEAR(camera["fov"], 50, 1e-4);
  EXPECT_LT((vectorOf(camera["matrix"][3]) - Vec3d(2, 5, 20)).length(), 1e-9);
  EXPECT_LT((vectorOf(camera["matrix"][2]) - Vec3d(2, 5, 20).normalized()).length(), 1e-9);
  const Vec3d toSun = vectorOf(stage["/World/sun"]["frames"][0]["matrix"][2]);
  EXPECT_LT((toSun - Vec3d(0, 0.5, std::sqrt(0.75))).length(), 1e-6);
}

TEST_F(UsdExport, PlantsAreCurvesMeshesAndInstancers) {
  writeScene(kGarden);
  succeed("export shot.spin -o garden.usd --frames 1-2");
  Json stage = judged("garden.usd", {"2"});
  for (const auto& [name, type] : {std::pair<std::string, std::string>{"seagrass", "BasisCurves"},
                                   {"anemone", "BasisCurves"},
                                   {"seaweed", "Mesh"},
                                   {"pebbles", "PointInstancer"},
                                   {"ground", "Mesh"}}) {
    SCOPED_TRACE(name);
    Json prim = stage["/World/" + name];
    EXPECT_EQ(prim["type"], type);
    EXPECT_LT(furthestApart(prim["frames"][0]["world"], asPly(name, "2").positions), 1e-4);
  }
  EXPECT_TRUE(stage["/World/seagrass"]["frames"][0].contains("normals"));
  EXPECT_FALSE(stage["/World/anemone"]["frames"][0].contains("normals"));

  const Mesh grown = asPly("anemone", "2");
  const Mesh read = readUsdCurves(folder / "garden.usd", {}, {.prim = "anemone", .time = 2.0 / 24});
  for (const char* name : {"curve", "parent", "plant"}) {
    EXPECT_EQ(*read.attributes.find<int32_t>(name), *grown.attributes.find<int32_t>(name));
  }
  EXPECT_EQ(*read.attributes.find<float>(kWidth), *grown.attributes.find<float>(kWidth));
}

TEST_F(UsdExport, ParticlesMayComeAndGo) {
  folder.write("p.1.ply",
               "ply\nformat ascii 1.0\nelement vertex 0\nproperty float x\nproperty float y\n"
               "property float z\nend_header\n");
  folder.write("p.2.ply",
               "ply\nformat ascii 1.0\nelement vertex 1\nproperty float x\nproperty float y\n"
               "property float z\nproperty float radius\nproperty int id\nend_header\n"
               "1 2 3 0.25 7\n");
  writeScene(R"("p": {"type": "file.particles", "params": {"path": "p.#.ply"}},
                "back": {"type": "file.particles", "params": {"path": "p.usdc"}})");
  succeed("export shot.spin p -o p.usdc --frames 1-2");
  Json points = judged("p.usdc", {"1", "2"})["/World/p"];
  EXPECT_EQ(points["type"], "Points");
  EXPECT_EQ(points["frames"][0]["world"], Json::array());
  EXPECT_EQ(points["frames"][1]["widths"], Json({0.5}));
  EXPECT_EQ(points["frames"][1]["ids"], Json({7}));
  const Mesh back = asPly("back", "2");
  EXPECT_THAT(back.positions, ElementsAre(Vec3d(1, 2, 3)));
  EXPECT_THAT(*back.attributes.find<float>("radius"), ElementsAre(0.25F));
}

TEST_F(UsdExport, TasksThatShareASequenceWriteTheSameBytesAsOne) {
  writeScene(kSea + ',' + kBoat);
  succeed("export shot.spin -o one/shot.usdc");
  succeed("export shot.spin -o many/shot.usdc --clips 3 --threads 1");
  expectRefusal("export shot.spin -o many/shot.usdc --top-layer", 1, {"frame 1", "clip.0001.usdc"});
  succeed("export shot.spin -o many/shot.usdc --clips 1-2");
  EXPECT_FALSE(exists(folder / "many/shot.usdc"));
  succeed("export shot.spin -o many/shot.usdc --top-layer");
  int compared = 0;
  for (const std::string& name : files()) {
    if (!name.starts_with("one/")) continue;
    EXPECT_TRUE(readBytes(folder / name) == readBytes(folder / ("many" + name.substr(3)))) << name;
    ++compared;
  }
  EXPECT_EQ(files().size(), 2U * compared + 1);
  EXPECT_GT(compared, 6);
}

TEST_F(UsdExport, NamesNotesAndPathsStayText) {
  const std::string name = "1 \"it's\" $(touch x) @a@ `b` \\ é",
                    note = "a\n\"\"\" ''' $(touch y)\n) {";
  const Json ball{{"type", "shape.sphere"},
                  {"note", note},
                  {"params", {{"radius", {{"keys", {{1, 1}, {3, 2}}}}}}}};
  const std::string twin = "1 'it\"s' ?(touch x) @a@ `b` \\ é";
  writeScene(Json(name).dump() + ':' + ball.dump() + ',' + Json(twin).dump() + ':' + ball.dump());
  const std::string path = "a \"b\" [c]\n$(d)/it's `e`\n@f@ é [1].usda";
  const Outcome outcome = run({"export", "shot.spin", "-o", path});
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  std::vector<std::string> names;
  for (Json prim : judged(path, {"3"})) {
    if (!prim.is_object() || prim["type"] != "Mesh") continue;
    names.push_back(prim["frames"][0]["spindrift:node"]);
    EXPECT_EQ(prim["note"], note);
    EXPECT_NEAR(vectorOf(prim["frames"][0]["world"][0]).length(), 2, 1e-5);
  }
  EXPECT_THAT(names, testing::UnorderedElementsAre(name, twin));
  EXPECT_FALSE(exists(folder / "x") || exists(folder / "y"));
  EXPECT_THAT(run({"info", path}).out, HasSubstr("mesh, animated"));
}

TEST_F(UsdExport, AFileOfOneFrameStandsAloneAndKeepsItsPrecisionFarOut) {
  writeScene(
      R"("ball": {"type": "shape.sphere", "params": {"center": [90000, 0, 0], "radius": 0.1}},
                "cam": {"type": "camera", "params": {"position": [90000, 1, 5]}})");
  succeed("export shot.spin ball -o ball.##.usdc --frames 2,2.5");
  EXPECT_THAT(files(), ElementsAre("ball.02.5.usdc", "ball.02.usdc", "shot.spin"));
  Json ball = judged("ball.02.5.usdc", {"2.5"})["/World/ball"];
  EXPECT_EQ(ball["times"], Json({2.5}));
  for (const Json& point : ball["frames"][0]["world"]) {
    ASSERT_NEAR((vectorOf(point) - Vec3d(90000, 0, 0)).length(), 0.1, 1e-4);
  }
}

TEST_F(UsdExport, ALargeMeshIsWrittenInInstalmentsAndComesBackWhole) {
  writeScene(R"("ball": {"type": "shape.sphere", "params": {"radius": 1}},
      "mesh": {"type": "water.mesh", "inputs": {"surface": "ball"}, "params": {"voxel_size": 0.012}})");
  succeed("export shot.spin mesh -o a.usdc --frames 1");
  const Mesh made = asPly("mesh", "1");
  ASSERT_GT(made.triangles.size(), 200'000U);
  const Mesh read = UsdStage(folder / "a.usdc", {}).geometry(folder / "a.usdc", {}, {});
  EXPECT_TRUE(read.positions == made.positions && read.triangles == made.triangles);
}

TEST_F(UsdExport, WrongCallsAreRefused) {
  writeScene(R"("sea": {"type": "ocean.swell"}, "look": {"type": "water.look"},
                "box": {"type": "shape.box"})");
  expectRefusal("export shot.spin sea -o a.usdc", 1, {"'sea'", "camera"});
  expectRefusal("export shot.spin look -o a.usdc", 1, {"'look'", "cannot hold"});
  expectRefusal("export shot.spin -o a.ply --frames 1", 2, {"NODE"});
  expectRefusal("export shot.spin box -o a.usdc --clips 9", 1, {"frame 9"});
  expectRefusal("export shot.spin box -o a.#.usdc --top-layer", 2, {"--top-layer"});
  expectRefusal("export shot.spin box -o a.usdc --preview", 1, {"previews"});
}

TEST_F(Program, WithoutTheConverterUsdSaysHowToGetIt) {
  writeScene(R"("box": {"type": "shape.box"},
                "in": {"type": "file.mesh", "params": {"path": "in.usda"}})");
  folder.write("in.usda", "#usda 1.0\n");
  const std::vector<std::string> without{"SPINDRIFT_USD_CONVERTER=/nowhere"};
  for (const std::vector<std::string>& call :
       {std::vector<std::string>{"export", "shot.spin", "box", "-o", "out/a.usdc"},
        {"info", "in.usda"},
        {"info", "shot.spin", "in"}}) {
    const Outcome outcome = run(call, without);
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("./run usd"));
    EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1);
  }
  EXPECT_EQ(run({"export", "shot.spin", "box", "-o", "a.ply", "--frames", "1"}, without).status, 0);
  EXPECT_THAT(files(), ElementsAre("a.ply", "in.usda", "shot.spin"));
}

}  // namespace
}  // namespace spindrift::test
