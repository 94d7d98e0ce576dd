#include <gmock/gmock.h>

#include "engine/geometry/mesh_measures.h"
#include "engine/graph/evaluator.h"
#include "engine/graph/scene_file.h"
#include "engine/io/vdb.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/node_list.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"
#include "tests/support/volumes.h"

namespace spindrift::test {
namespace {

using testing::HasSubstr;

class SurfaceNodes : public testing::Test {
 protected:
  /// The mesh of the node called "out" among `nodes`.
  std::shared_ptr<const Mesh> meshOf(const std::string& nodes, double frame = 1) {
    const auto path = folder.write("scene.spin", R"({"spindrift": 1, "nodes": {)" + nodes + "}}");
    const LoadedScene scene = loadScene(path, builtInNodes());
    EXPECT_THAT(scene.problems, testing::IsEmpty());
    return Evaluator(builtInNodes()).evaluate<Mesh>({scene.document, frame}, {"out"});
  }

  std::shared_ptr<const Mesh> meshOfFile(const std::string& params) {
    return meshOf(R"("file": {"type": "file.volume", "params": {)" + params + R"(}},
        "out": {"type": "water.mesh", "inputs": {"surface": "file"}})");
  }

  ScratchFolder folder;
};

TEST_F(SurfaceNodes, ShapesServeAsMeshes) {
  EXPECT_DOUBLE_EQ(
      enclosedVolume(*meshOf(R"("out": {"type": "shape.box", "params": {"size": [1, 2, 3]}})")), 6);
  EXPECT_NEAR(enclosedVolume(*meshOf(R"("out": {"type": "shape.sphere"})")), 4 * kPi / 3, 0.013);
  EXPECT_EQ(meshOf(R"("out": {"type": "shape.plane", "params": {"size": [4, 2]}})")->bounds(),
            Box3d({-2, 0, -1}, {2, 0, 1}));
}

TEST_F(SurfaceNodes, AUnionOfShapesMeshesWithoutACamera) {
  const auto mesh = meshOf(R"(
      "a": {"type": "shape.box"},
      "b": {"type": "shape.box", "params": {"center": [0.5, 0, 0]}},
      "both": {"type": "levelset.union", "inputs": {"surfaces": ["a", "b"]}},
      "out": {"type": "water.mesh", "inputs": {"surface": "both"}})");
  EXPECT_NEAR(volumeIfClosed(*mesh).value(), 1.5, 0.003);
  EXPECT_THAT(*mesh->attributes.find<int32_t>(kSource), testing::Each(testing::AnyOf(1, 2)));
}

TEST_F(SurfaceNodes, AnOceanNeedsACameraAndMovesWithTheFrame) {
  const std::string sea = R"("sea": {"type": "ocean.swell"},
      "cam": {"type": "camera", "params": {"resolution": [160, 90], "far": 100}},
      "out": {"type": "water.mesh", "inputs": {"surface": "sea")";
  EXPECT_THAT(errorOf([&] { meshOf(sea + "}}"); }),
              testing::AllOf(HasSubstr("node 'out'"), HasSubstr("connect a camera")));
  EXPECT_FALSE(meshOf(sea + R"(, "camera": "cam"}})", 1)->positions ==
               meshOf(sea + R"(, "camera": "cam"}})", 12)->positions);
}

TEST_F(SurfaceNodes, AVolumeFileGivesItsShapeAndVelocity) {
  Volume ball = ballVolume({0, 0, 0}, 0.5, 0.025);
  ball.velocity = {.background = {0, -2, 0}};
  writeVdb(folder / "ball.vdb", ball);
  const auto mesh = meshOfFile(R"("path": "ball.vdb")");
  EXPECT_NEAR(enclosedVolume(*mesh), kPi / 6, 0.002);
  EXPECT_NEAR(mesh->attributes.find<Vec3f>(kVelocity)->front().y, -2, 1e-5);
}

TEST_F(SurfaceNodes, ABadVolumeFileNamesTheParameterToChange) {
  Volume fog{.kind = Volume::Kind::Fog};
  fog.values.worldFromIndex.setScale(0.1);
  fog.values.tiles[0][{0, 0, 0}] = 0.25;
  writeVdb(folder / "fog.vdb", fog);
  fog.values.tiles[0][{8, 0, 0}] = std::nanf("");
  writeVdb(folder / "nan.vdb", fog);
  const auto refusal = [&](const char* params) { return errorOf([&] { meshOfFile(params); }); };
  EXPECT_THAT(refusal(R"("path": "fog.vdb")"), HasSubstr("parameter 'threshold'"));
  EXPECT_THAT(refusal(R"("path": "fog.vdb", "grid": "x")"), HasSubstr("parameter 'grid'"));
  EXPECT_THAT(refusal(R"("path": "nan.vdb", "threshold": 0.1)"),
              testing::AllOf(HasSubstr("parameter 'path'"), HasSubstr("nan.vdb: the value at")));
  EXPECT_NEAR(enclosedVolume(*meshOfFile(R"("path": "fog.vdb", "threshold": 0.125)")), 0.5, 0.02);
}

}  // namespace
}  // namespace spindrift::test
