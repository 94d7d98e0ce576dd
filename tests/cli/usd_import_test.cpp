#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "engine/core/read_file.h"
#include "engine/geometry/curves.h"
#include "engine/geometry/mesh_measures.h"
#include "engine/io/usd/stage.h"
#include "tests/cli/program.h"
#include "tests/support/errors.h"

namespace spindrift::test {
namespace {

using Json = nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string kMetres = "(metersPerUnit = 1)\n";
const std::string kTriangle = R"(
    int[] faceVertexCounts = [3]
    int[] faceVertexIndices = [0, 1, 2]
    point3f[] points = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]
)";

auto isAt(double x, double y, double z, double within = 1e-5) {
  const auto distance = [=](const Vec3d& point) { return (point - Vec3d(x, y, z)).length(); };
  return testing::ResultOf(distance, testing::Le(within));
}

class UsdImport : public Program {
 protected:
  void SetUp() override {
    if (!findUsdConverter()) GTEST_SKIP() << "OpenUSD is not set up: see docs/usd.md";
  }

  std::filesystem::path write(const std::string& text, const std::string& name = "a.usda") const {
    return folder.write(name, "#usda 1.0\n" + text + '\n');
  }

  Mesh read(const std::string& text, const UsdQuery& query = {}) const {
    const std::filesystem::path path = write(text);
    return UsdStage(path, {}).geometry(path, query, {});
  }

  Json describe(const std::string& type, const Json& params, const std::string& frame) const {
    writeScene(R"("in": )" + Json{{"type", type}, {"params", params}}.dump());
    const Outcome outcome = run("info shot.spin in --json --frames " + frame);
    EXPECT_EQ(outcome.err, "");
    return Json::parse(outcome.out);
  }

  static Vec3d vectorOf(const Json& list) { return {list[0], list[1], list[2]}; }
};

TEST_F(UsdImport, UnitsUpAxisHandednessAndMirrorsAreHonoured) {
  const Mesh mesh = read(R"((upAxis = "Z")
      def Mesh "plain" {)" +
                         kTriangle + R"(}
      def Mesh "left" { uniform token orientation = "leftHanded")" +
                         kTriangle + R"(}
      def Mesh "mirrored" {
        float3 xformOp:scale = (-1, 1, 1)
        uniform token[] xformOpOrder = ["xformOp:scale"])" +
                         kTriangle + "}");
  ASSERT_EQ(mesh.triangles.size(), 3U);
  EXPECT_THAT(mesh.positions[2], isAt(0, 0, -0.01));
  EXPECT_THAT(areaNormal(mesh, mesh.triangles[0]).normalized(), isAt(0, 1, 0));
  EXPECT_THAT(areaNormal(mesh, mesh.triangles[1]).normalized(), isAt(0, -1, 0));
  EXPECT_THAT(areaNormal(mesh, mesh.triangles[2]).normalized(), isAt(0, 1, 0));
}

TEST_F(UsdImport, TimeCodesAreSecondsByTheStagesOwnRate) {
  const std::string moving = R"((metersPerUnit = 1
      timeCodesPerSecond = 60)
      def Xform "parent" {
        double3 xformOp:translate.timeSamples = {0: (0, 0, 0), 120: (6, 0, 0)}
        uniform token[] xformOpOrder = ["xformOp:translate"]
        def Mesh "m" {)" + kTriangle +
                             "}\n}";
  const Mesh mesh = read(moving, {.time = 0.5});
  EXPECT_THAT(mesh.positions[0], isAt(1.5, 0, 0));
  EXPECT_THAT(mesh.attributes.find<Vec3f>(kVelocity)->at(0), isAt(3, 0, 0));
  EXPECT_THAT(read(moving, {.time = 9}).attributes.find<Vec3f>(kVelocity)->at(0), isAt(0, 0, 0));
  const Json looped =
      describe("file.mesh", {{"path", "a.usda"}, {"loop", true}, {"units", "cm"}}, "72");
  EXPECT_THAT(vectorOf(looped["bounds"][0]), isAt(0.03, 0, 0));
  const Json alone = Json::parse(run("info a.usda --frames 12 --json").out);
  EXPECT_THAT(vectorOf(alone["bounds"][0]), isAt(1.5, 0, 0));
}

TEST_F(UsdImport, OnlyWhatARenderWouldShowIsReadWithItsInstances) {
  const std::string stage = kMetres + R"(
      def Mesh "hidden" { token visibility = "invisible")" +
                            kTriangle + R"(}
      def Mesh "proxy" { uniform token purpose = "proxy")" +
                            kTriangle + R"(}
      class "tree" { def Mesh "leaf" {)" +
                            kTriangle + R"(}
      }
      def "native" (instanceable = true
                    references = </tree>) {}
      def PointInstancer "many" {
        rel prototypes = </many/shelf/one>
        int[] protoIndices = [0, 0, 0]
        point3f[] positions = [(10, 0, 0), (20, 0, 0), (30, 0, 0)]
        int64[] invisibleIds = [1]
        over "shelf" { def Mesh "one" {)" +
                            kTriangle + "}\n}\n}";
  const Mesh all = read(stage);
  ASSERT_EQ(all.triangles.size(), 3U);
  EXPECT_THAT(all.positions[6], isAt(30, 0, 0));
  EXPECT_EQ(read(stage, {.prim = "leaf"}).triangles.size(), 1U);
  EXPECT_THAT(errorOf([&] { read(stage, {.prim = "/mony"}); }), HasSubstr("did you mean '/many'"));
}

TEST_F(UsdImport, SolidsHaveTheirVolumes) {
  const std::filesystem::path path = write(kMetres + R"(
      def Cube "cube" {}
      def Sphere "sphere" {}
      def Cylinder "cylinder" { uniform token axis = "X"
                                double height = 6
      }
      def Cone "cone" {}
      def Capsule "capsule" {})");
  const UsdStage stage(path, {});
  for (const auto& [name, volume] : {std::pair{"cube", 8.0},
                                     {"sphere", 4 * kPi / 3},
                                     {"cylinder", 6 * kPi},
                                     {"cone", 2 * kPi / 3},
                                     {"capsule", kPi / 4 + kPi / 6}}) {
    const Mesh mesh = stage.geometry(path, {.prim = name}, {});
    EXPECT_NEAR(volumeIfClosed(mesh).value_or(0) / volume, 1, 0.005) << name;
    if (name == std::string("cylinder")) {
      EXPECT_THAT(mesh.bounds().max, isAt(3, 1, 1));
    }
  }
}

TEST_F(UsdImport, SkinsTurnBetweenKeysAndMorph) {
  const Mesh mesh = read(kMetres + R"(def SkelRoot "root" (apiSchemas = ["SkelBindingAPI"]) {
      rel skel:skeleton = </root/bones>
      rel skel:animationSource = </root/motion>
      def Skeleton "bones" {
        uniform token[] joints = ["a"]
        uniform matrix4d[] bindTransforms = [((1,0,0,0), (0,1,0,0), (0,0,1,0), (0,0,0,1))]
        uniform matrix4d[] restTransforms = [((1,0,0,0), (0,1,0,0), (0,0,1,0), (0,0,0,1))]
      }
      def SkelAnimation "motion" {
        uniform token[] joints = ["a"]
        quatf[] rotations.timeSamples = {0: [(1, 0, 0, 0)], 24: [(0.70710678, 0, 0, 0.70710678)]}
        float3[] translations = [(0, 0, 0)]
        half3[] scales = [(1, 1, 1)]
        uniform token[] blendShapes = ["lift"]
        float[] blendShapeWeights = [0.5]
      }
      def Mesh "skin" (apiSchemas = ["SkelBindingAPI"]) {)" +
                             kTriangle + R"(
        int[] primvars:skel:jointIndices = [0, 0, 0] (interpolation = "vertex")
        float[] primvars:skel:jointWeights = [1, 1, 1] (interpolation = "vertex")
        uniform token[] skel:blendShapes = ["lift"]
        rel skel:blendShapeTargets = </root/skin/lift>
        def BlendShape "lift" {
          uniform vector3f[] offsets = [(0, 0, 2)]
          uniform int[] pointIndices = [1]
        }
      }
    })",
                         {.time = 0.5});
  const double half = std::sqrt(0.5);
  EXPECT_THAT(mesh.positions[1], isAt(half, half, 1));
  EXPECT_THAT(mesh.attributes.find<Vec3f>(kVelocity)->at(1),
              isAt(-half * kPi / 2, half * kPi / 2, 0, 1e-3));
}

TEST_F(UsdImport, CurvesFollowTheirBasisAndKeepTheirIds) {
  const auto curve = [](const std::string& name, const std::string& rest) {
    return "def BasisCurves \"" + name + R"(" {
        int[] curveVertexCounts = [4]
        point3f[] points = [(0, 0, 0), (0, 6, 0), (6, 6, 0), (6, 0, 0)]
        )" +
           rest + "\n}\n";
  };
  const std::filesystem::path path = write(
      kMetres + curve("bezier", R"(float[] widths = [1, 3] (interpolation = "varying")
                         int[] primvars:id = [42] (interpolation = "uniform"))") +
      curve("bspline", R"(uniform token basis = "bspline")") +
      curve("catmull", R"(uniform token basis = "catmullRom")") +
      curve("pinned", "uniform token basis = \"bspline\"\nuniform token wrap = \"pinned\"") +
      curve("ring", "uniform token type = \"linear\"\nuniform token wrap = \"periodic\"") + R"(
      def NurbsCurves "nurbs" {
        int[] curveVertexCounts = [4]
        point3f[] points = [(0, 0, 0), (0, 6, 0), (6, 6, 0), (6, 0, 0)]
        int[] order = [4]
        double[] knots = [0, 0, 0, 0, 1, 1, 1, 1]
      })");
  const Mesh mesh = readUsdCurves(path);
  const std::vector<size_t> starts = curveStarts(mesh);
  ASSERT_THAT(starts, ElementsAre(0, 9, 18, 27, 52, 57, 66));
  EXPECT_THAT(mesh.positions[4], isAt(3, 4.5, 0));
  EXPECT_EQ(mesh.attributes.find<float>(kWidth)->at(4), 2);
  EXPECT_EQ(mesh.attributes.find<int32_t>(kCurve)->at(0), 42);
  EXPECT_THAT(mesh.positions[starts[1]], isAt(1, 5, 0));
  EXPECT_THAT(mesh.positions[starts[2]], isAt(0, 6, 0));
  EXPECT_THAT(mesh.positions[starts[2] + 4], isAt(3, 6.75, 0));
  EXPECT_THAT(mesh.positions[starts[3]], isAt(0, 0, 0));
  EXPECT_THAT(mesh.positions[starts[4] - 1], isAt(6, 0, 0));
  EXPECT_THAT(mesh.positions[starts[5] - 1], isAt(0, 0, 0));
  EXPECT_THAT(mesh.positions[starts[5] + 4], isAt(3, 4.5, 0));
}

TEST_F(UsdImport, PointsMoveByTheirVelocitiesBetweenSamples) {
  const Mesh points = readUsdPoints(write(R"(def Points "p" {
      point3f[] points.timeSamples = {0: [(0, 0, 0)], 24: [(100, 0, 0), (0, 0, 0)]}
      vector3f[] velocities.timeSamples = {0: [(100, 0, 0)], 24: [(0, 0, 0), (0, 0, 0)]}
      float[] widths = [10] (interpolation = "constant")
    })"),
                                    {}, {.time = 0.5});
  EXPECT_THAT(points.positions, ElementsAre(isAt(0.5, 0, 0)));
  EXPECT_THAT(*points.attributes.find<Vec3f>(kVelocity), ElementsAre(isAt(1, 0, 0)));
  EXPECT_FLOAT_EQ(points.attributes.find<float>("radius")->at(0), 0.05F);
}

TEST_F(UsdImport, ACameraZoomsAndLooksDownItsOwnMinusZ) {
  write(R"((upAxis = "Z")
      def Camera "top" { token projection = "orthographic"
      }
      def Camera "shot" {
        float focalLength.timeSamples = {0: 10, 24: 26}
        float horizontalAperture = 36
        float verticalAperture = 18
        double3 xformOp:translate = (0, -500, 200)
        float xformOp:rotateX = 90
        uniform token[] xformOpOrder = ["xformOp:translate", "xformOp:rotateX"]
      })");
  const Json camera = describe("file.camera", {{"path", "a.usda"}}, "12");
  EXPECT_NEAR(camera["fov"], 90, 1e-4);
  EXPECT_EQ(camera["resolution"], Json({1920, 960}));
  EXPECT_THAT(vectorOf(camera["position"]), isAt(0, 2, 5));
  EXPECT_THAT(vectorOf(camera["look_at"]), isAt(0, 2, -5));
}

TEST_F(UsdImport, TheLayersThatAStageUsesCountAsItsContent) {
  const auto path = write("(subLayers = [@part.usda@, @lost.usda@])");
  const auto part = write(R"(def Cube "c" {})", "part.usda");
  EXPECT_THAT(usdCompanions(path), ElementsAre(folder / "lost.usda", part));
  EXPECT_THAT(UsdStage(path, {}).outline().warnings, ElementsAre(HasSubstr("lost.usda")));
  const auto deeper = write("", "deeper.usda");
  write(R"(def "c" (references = @deeper.usda@) {})", "part.usda");
  EXPECT_THAT(usdCompanions(path), testing::Contains(deeper));
}

TEST_F(UsdImport, BadFilesAreErrorsThatNameTheCause) {
  write("def Mesh \"m\" {\n  point3f[] points = [(0, 0", "cut.usda");
  write(R"(def Mesh "m" { int[] faceVertexCounts = [3]
      int[] faceVertexIndices = [0, 1, 9]
      point3f[] points = [(0, 0, 0), (1, 0, 0)]
      })",
        "index.usda");
  folder.write("junk.usdc", "PXR-USDC" + std::string(200, '\xff'));
  folder.write("other.usd", "v 0 0 0\n");
  expectRefusal("info cut.usda", 1, {"cut.usda", "OpenUSD cannot read"});
  expectRefusal("info index.usda", 1, {"index.usda", "/m", "a point that is not there"});
  expectRefusal("info junk.usdc", 1, {"junk.usdc"});
  expectRefusal("info other.usd", 1, {"other.usd", "not USD"});
}

TEST_F(UsdImport, OtherProgramsFilesHaveTheirKnownFigures) {
  SKIP_WITHOUT_SAMPLES();
  const Json figure = describe("file.mesh", {{"path", samplePath("usd/RiggedFigure.usdz")}}, "15");
  EXPECT_THAT(vectorOf(figure["bounds"][0]), isAt(-0.4566, 0, -0.1227, 1e-4));
  EXPECT_THAT(vectorOf(figure["bounds"][1]), isAt(0.4474, 1.4671, 0.2175, 1e-4));
  const Json camera =
      describe("file.camera", {{"path", samplePath("usd/teapotScene_camera.usd")}}, "240");
  EXPECT_THAT(vectorOf(camera["position"]), isAt(10.0973, 2.5179, 10.0973, 1e-4));
  const Mesh curves = readUsdCurves(samplePath("usd/basisCurves.usda"));
  EXPECT_EQ(curveStarts(curves).size(), 11U);
  EXPECT_THAT(curves.positions[0], isAt(0.03, 0.09, 0));
  EXPECT_FLOAT_EQ(curves.attributes.find<float>(kWidth)->at(0), 0.005F);
}

}  // namespace
}  // namespace spindrift::test
