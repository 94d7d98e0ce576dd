#include "engine/io/obj.h"

#include <gmock/gmock.h>

#include "engine/core/read_file.h"
#include "engine/geometry/curves.h"
#include "engine/geometry/mesh_measures.h"
#include "engine/geometry/primitives.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace spindrift::test {
namespace {

using testing::HasSubstr;

TEST(Obj, IsWrittenWithNormalsAndIndicesFromOne) {
  const ScratchFolder folder;
  writeObj(folder / "plane.obj", planeMesh({0, 0.1, 0}, {1, 2}, {1, 1}));
  EXPECT_THAT(readText(folder / "plane.obj"),
              testing::EndsWith("v -0.5 0.1 -1\nv 0.5 0.1 -1\nv -0.5 0.1 1\nv 0.5 0.1 1\n"
                                "vn 0 1 0\nvn 0 1 0\nvn 0 1 0\nvn 0 1 0\n"
                                "f 1//1 3//3 2//2\nf 2//2 3//3 4//4\n"));
}

TEST(Obj, ALargeMeshFarFromTheOriginKeepsItsOrderAndItsDigits) {
  const ScratchFolder folder;
  const Mesh sphere = sphereMesh({1e5, 0, 0}, 0.1, 100);
  writeObj(folder / "sphere.obj", sphere);
  const Mesh mesh = readObj(folder / "sphere.obj");
  EXPECT_TRUE(mesh.positions == sphere.positions);
  EXPECT_TRUE(mesh.triangles == sphere.triangles);
}

TEST(Obj, PolygonsAreReadAsOtherProgramsWriteThem) {
  const ScratchFolder folder;
  const Mesh mesh = readObj(folder.write(
      "in.obj",
      "# from C:\\models\\\r\nv 0 0 0 1 0 0\r\nmtllib a.mtl\r\no one\r\nv\t+1,5 0 0\r\n"
      "v 1.5 0 \\\r\n -2\r\n  v 0 0 -2e0 # last\r\nvt 0 0\r\nvn 0 2 0\r\ns off\r\nl 1 2\r\n"
      "f 1/1/1 2//1 -2/1/-1 -1/1"));
  EXPECT_EQ(mesh.bounds(), Box3d({0, 0, -2}, {1.5, 0, 0}));
  EXPECT_THAT(mesh.triangles, testing::ElementsAre(Triangle{0, 1, 2}, Triangle{0, 2, 3}));
  EXPECT_EQ(mesh.attributes.find<Vec3f>(kNormal)->front(), Vec3f(0, 1, 0));
}

TEST(Obj, LinesKeepEveryEdgeInAnyOrder) {
  const ScratchFolder folder;
  const Mesh mesh =
      readObj(folder.write("in.obj", "v 1 0 0\nv 2 0 0\nv 3 0 0\nv 4 0 0\nl 3 2\nl 2 1\nl 2 4\n"));
  EXPECT_EQ(mesh.positions,
            (std::vector<Vec3d>{{3, 0, 0}, {2, 0, 0}, {1, 0, 0}, {2, 0, 0}, {4, 0, 0}}));
  EXPECT_THAT(curveStarts(mesh), testing::ElementsAre(0, 3, 5));
}

TEST(Obj, AMissingLibraryOfMaterialsIsAWarning) {
  const ScratchFolder folder;
  std::vector<std::string> warnings;
  const Progress progress(
      {.onWarning = [&](const std::string& text) { warnings.push_back(text); }});
  const auto path = folder.write("in.obj", "mtllib a.mtl\nv 0 0 0\n");
  readObj(path, progress);
  folder.write("a.mtl", "");
  readObj(path, progress);
  EXPECT_THAT(warnings, testing::ElementsAre(testing::HasSubstr("a.mtl, which is missing")));
}

TEST(Obj, NoBreakSpacesLoseNoVertex) {
  const ScratchFolder folder;
  EXPECT_EQ(readObj(folder.write("in.obj", "v\u00a01\u00a02 3\nv 4 5 6\n")).positions,
            (std::vector<Vec3d>{{1, 2, 3}, {4, 5, 6}}));
}

TEST(Obj, MalformedFilesAreRefusedWithTheLine) {
  const ScratchFolder folder;
  const auto refusal = [&](const char* text) {
    return errorOf([&] { readObj(folder.write("in.obj", text)); });
  };
  EXPECT_THAT(refusal("v 0 0 0\nv 1 0"), HasSubstr("in.obj:2: the line ends"));
  EXPECT_THAT(refusal("v 0 0 nan"), HasSubstr("in.obj:1: the position is not a finite"));
  EXPECT_THAT(refusal("v 0 0 0\nf 1 1 4000000000\n"), HasSubstr("in.obj:2: the face uses vertex"));
  EXPECT_THAT(refusal("v 0 0 0\nf 0 1 1\n"), HasSubstr("'0' is not an index"));
  EXPECT_THAT(refusal("v 0 0 0\nf 1 1"), HasSubstr("fewer than three"));
  EXPECT_THAT(refusal("hello"), HasSubstr("no vertices"));
}

TEST(Obj, BlendersMonkeyHasItsTrianglesAndItsOpenEdges) {
  SKIP_WITHOUT_SAMPLES();
  const Mesh mesh = readObj(samplePath("meshes/suzanne_open.obj"));
  EXPECT_EQ(mesh.triangles.size(), 968);
  EXPECT_EQ(topologyOf(mesh).openEdges.size(), 42);
  EXPECT_FALSE(volumeIfClosed(mesh));
}

}  // namespace
}  // namespace spindrift::test
