#include <fmt/core.h>

#include "engine/core/random.h"
#include "engine/core/read_file.h"
#include "engine/geometry/camera.h"
#include "engine/geometry/mesh_measures.h"
#include "tests/nodes/shot.h"
#include "tests/support/errors.h"

namespace spindrift::test {
namespace {

using testing::HasSubstr;

class MeshNodes : public ShotTest {
 protected:
  void read(const std::filesystem::path& path, const std::string& type = "file.mesh") {
    open(fmt::format(R"("it": {{"type": "{}", "params": {{"path": "{}"}}}})", type, path.string()));
  }

  void expectBounds(double frame, const Vec3d& low, const Vec3d& high) {
    const Box3d bounds = at(frame).bounds();
    expectNear(bounds.min, low, 2e-3);
    expectNear(bounds.max, high, 2e-3);
  }

  Vec3d velocity(double frame) { return at(frame).attributes.find<Vec3f>(kVelocity)->front(); }

  static std::filesystem::path data(const std::string& name) {
    return sourcePath("tests/nodes/data/" + name);
  }
};

// The figures for the files in data/ are those that their generator prints from Blender.
TEST_F(MeshNodes, PosesAMovingMorphingBoxAsBlenderDoes) {
  for (const char* name : {"box.glb", "box.fbx"}) {
    SCOPED_TRACE(name);
    read(data(name));
    expectBounds(1, {0, 2.5, -4}, {2, 3.5, 0});
    expectBounds(24, {1.00947, 0.67807, -3.34196}, {4.86289, 3.38575, 1.27814});
    expectBounds(60, {2.39931, -1.18237, -1.9559}, {7.60069, 3.18237, 1.9559});
    const Mesh mesh = at(1);
    EXPECT_EQ(mesh.positions.size(), 8);
    EXPECT_NEAR(enclosedVolume(mesh), 8, 1e-4);
    expectNear(mesh.attributes.find<Vec3f>(kColor)->front(), {0.8, 0.1, 0.05}, 1e-3);
    expectNear(velocity(24.5), (at(24.6).positions[0] - at(24.4).positions[0]) * 120, 0.01);
  }
}

TEST_F(MeshNodes, ReadsColladaWithItsUpAxisAndMotion) {
  read(data("box.dae"));
  expectBounds(1, {0, 2.5, -4}, {2, 3.5, 0});
  expectNear(at(48).bounds().center(), {5, 1, 0}, 1e-3);
}

TEST_F(MeshNodes, DelaysRetimesAndLoopsAClip) {
  read(data("box.glb"));
  const Vec3d middle = at(24).positions[0], v = velocity(24);
  set("it.loop=true");
  expectNear(at(24 + 48).positions[0], middle, 1e-4);
  set("it.offset=1");
  set("it.speed=2");
  expectNear(at(24 + 12).positions[0], middle, 1e-4);
  expectNear(velocity(24 + 12), v * 2, 1e-3);
  set("it.clip=walk");
  EXPECT_THAT(errorOf([&] { at(1); }), HasSubstr("parameter 'clip'"));
}

TEST_F(MeshNodes, PlacesAnImportedCameraAsBlenderDoes) {
  for (const char* name : {"box.glb", "box.fbx", "box.dae"}) {
    SCOPED_TRACE(name);
    read(data(name), "file.camera");
    const auto camera = at<Camera>(24);
    expectNear(camera.position, {5.42022, 2.96809, 8.06382}, 1e-3);
    expectNear(camera.lookAt, {2.06501, 0.34642, -0.98435}, 1e-3);
    expectNear(camera.axes().up, {0.10383, 0.94435, -0.31212}, 1e-3);
    EXPECT_NEAR(camera.fov, 58.7155, 0.01);
    EXPECT_EQ(camera.resolution, Vec2i(1920, 1080));
  }
}

TEST_F(MeshNodes, GivesAStillFileOneKeyAndOneResult) {
  read(folder.write("a.obj", "v 0 0 0\nv 100 0 0\nv 0 200 300\nf 1 2 3\n"));
  EXPECT_EQ(evaluator.key({document, 1}, "it"), evaluator.key({document, 77.5}, "it"));
  set("it.units=cm");
  set("it.up_axis=z");
  expectBounds(1, {0, 0, -2}, {1, 3, 0});
  read(data("box.glb"));
  EXPECT_NE(evaluator.key({document, 1}, "it"), evaluator.key({document, 2}, "it"));
  set("it.clip=none");
  EXPECT_EQ(evaluator.key({document, 1}, "it"), evaluator.key({document, 2}, "it"));
}

TEST_F(MeshNodes, CoversAConcaveFaceAndFollowsAnEditedMaterial) {
  folder.write("my paints.mtl", "newmtl red\nKd 1 0 0\n");
  read(folder.write("a.obj",
                    "mtllib my paints.mtl\nv 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\n"
                    "usemtl red\nf 1 2 3 4 5 6\n"));
  const Mesh mesh = at(1);
  double area = 0;
  for (const Triangle& t : mesh.triangles) area += areaNormal(mesh, t).length() / 2;
  EXPECT_DOUBLE_EQ(area, 3);
  folder.write("my paints.mtl", "newmtl red\nKd 0.5 0 0\n");
  EXPECT_EQ(at(1).attributes.find<Vec3f>(kColor)->front(), Vec3f(0.5, 0, 0));
}

TEST_F(MeshNodes, GivesASequenceVelocitiesAndPosesBetweenItsFiles) {
  for (const int n : {1, 2, 3}) {
    folder.write(fmt::format("a.{:04}.obj", n),
                 fmt::format("v {} 0 0\nv 0 1 0\nv 0 0 1\nf 1 2 3\n", n * n));
  }
  read("a.####.obj");
  EXPECT_EQ(at(1.5).positions[0].x, 2.5);
  EXPECT_FLOAT_EQ(velocity(2).x, 4 * 24);
  EXPECT_FLOAT_EQ(velocity(3).x, 5 * 24);
  EXPECT_THAT(errorOf([&] { at(4); }), HasSubstr("a.0004.obj"));
}

TEST_F(MeshNodes, RefusesCutFilesAndSurvivesDamagedOnes) {
  for (const std::string name : {"box.glb", "box.fbx", "box.dae"}) {
    const std::string whole = readBytes(data(name));
    for (const size_t tenths : {0, 1, 5, 8}) {
      read(folder.write(name, whole.substr(0, whole.size() * tenths / 10)));
      EXPECT_THAT(errorOf([&] { at(1); }), HasSubstr(name + ": it ")) << tenths;
    }
    for (int trial = 0; trial < 12; ++trial) {
      std::string bytes = whole;
      for (int i = 0; i < 4; ++i) bytes[randomBits(trial, i) % bytes.size()] = '9';
      read(folder.write(name, bytes));
      EXPECT_THAT(errorOf([&] { at(9); }), testing::AnyOf("no error", HasSubstr(name + ": ")));
    }
  }
  read(folder.write("a.stl", "solid\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\n"));
  EXPECT_THAT(errorOf([&] { at(1); }), HasSubstr("cut short"));
  read(folder.write("a.stl",
                    std::string(80, ' ') + std::string("\2\0\0\0", 4) + std::string(60, 0)));
  EXPECT_THAT(errorOf([&] { at(1); }), HasSubstr("2 faces need 184 bytes"));
}

// The bounds are Blender 3.4's.
TEST_F(MeshNodes, PosesTheSampleFilesOrSaysWhatToDo) {
  SKIP_WITHOUT_SAMPLES();
  read(samplePath("meshes/CesiumMan.glb"));
  EXPECT_EQ(at(1).triangles.size(), 4672);
  expectBounds(12, {-0.25467, 0.01748, -0.40572}, {0.18991, 1.50199, 0.37177});
  expectBounds(30, {-0.23591, 0.00913, -0.26334}, {0.1907, 1.49402, 0.22999});
  read(samplePath("meshes/kenney_trees.glb"));
  expectBounds(1, {-0.5, 0, -0.5}, {0.57193, 0.75964, 0.50616});
  EXPECT_EQ(evaluator.key({document, 1}, "it"), evaluator.key({document, 2}, "it"));
  read(samplePath("meshes/sausage_blender279.fbx"));
  set("it.clip=Wiggle");
  expectBounds(12, {-5.44526, -0.19115, -1}, {0.34509, 3.15796, 0.9375});
  set("it.clip=Spin");
  expectBounds(12, {-1.30435, 0.09115, -0.94188}, {0.94188, 6, 1.22286});
  read(samplePath("meshes/suzanne_open.obj"));
  EXPECT_EQ(at(1).triangles.size(), 968);
  read(samplePath("meshes/viking_ship.stl"));
  EXPECT_NEAR(volumeIfClosed(at(1)).value_or(0), 0.7364, 1e-4);
  read(samplePath("meshes/wigley_hull.stl"));
  set("it.up_axis=z");
  expectBounds(1, {-0.5, -0.0625, -0.05}, {0.5, 0.04, 0.05});
  read(samplePath("meshes/sausage_fbx6100_ascii.fbx"));
  EXPECT_THAT(errorOf([&] { at(1); }), testing::ContainsRegex("version 6100.*export it again"));
}

TEST_F(MeshNodes, TransformsAboutAPivotAndKeepsAMirroredMeshOutward) {
  open(R"("ball": {"type": "shape.sphere", "params": {"center": [3, 0, 0], "radius": 1}},
          "it": {"type": "transform", "inputs": {"mesh": "ball"},
                 "params": {"pivot": [1, 0, 0], "scale": [-2, 1, 1], "heading": 90}})");
  expectBounds(1, {0, -1, -6}, {2, 1, -2});
  const Mesh mesh = at(1);
  EXPECT_NEAR(enclosedVolume(mesh), 8 * kPi / 3, 0.05);
  EXPECT_GT(
      Vec3d(mesh.attributes.find<Vec3f>(kNormal)->front()).dot(mesh.positions[0] - Vec3d(1, 0, -4)),
      0.99);
  set(R"(it.translate={"keys": [[0, [0, 0, 0]], [48, [0, 4, 0]]]})");
  expectNear(velocity(24), {0, 1.5 * 4 / 2, 0}, 1e-3);  // Hermite's cubic at its middle.
}

TEST_F(MeshNodes, MakesClosedPropsAndAnIslandWithAReefRoundALagoon) {
  open(R"("it": {"type": "prop.island"}, "canoe": {"type": "prop.canoe"},
          "swimmer": {"type": "prop.swimmer"})");
  EXPECT_TRUE(topologyOf(at(1, "canoe")).closed());
  EXPECT_NEAR(at(1, "canoe").bounds().size().x, 7, 1e-9);
  EXPECT_TRUE(topologyOf(at(5, "swimmer")).closed());
  EXPECT_EQ(at(5, "swimmer").triangles, at(31, "swimmer").triangles);
  const Mesh island = at(1);
  const auto highest = [&](double from, double to) {
    double height = -HUGE_VAL;
    for (const Vec3d& p : island.positions) {
      if (p.x >= from && p.x < to && std::abs(p.z) < 1) height = std::max(height, p.y);
    }
    return height;
  };
  EXPECT_GT(highest(0, 20), 15);
  EXPECT_LT(highest(105, 115), -1.5);
  EXPECT_NEAR(highest(130, 170), -0.7, 0.4);
  EXPECT_NEAR(highest(295, 301), -40, 1);
  EXPECT_TRUE(
      std::ranges::all_of(island.triangles, [&](auto& t) { return areaNormal(island, t).y > 0; }));
}

}  // namespace
}  // namespace spindrift::test
