#include "engine/geometry/mesh_measures.h"

#include <gtest/gtest.h>

#include "engine/geometry/primitives.h"

namespace spindrift {
namespace {

Mesh box() { return boxMesh({{1, 1, 1}, {2, 3, 4}}); }

TEST(MeshMeasures, ABoxIsClosedAndHasItsVolume) {
  const Topology topology = topologyOf(box());
  EXPECT_TRUE(topology.closed());
  EXPECT_EQ(topology.nonManifoldPoints + topology.zeroAreaFaces + topology.unusedPoints, 0);
  EXPECT_DOUBLE_EQ(enclosedVolume(box()), 6);
}

TEST(MeshMeasures, AMissingFaceLeavesThreeOpenEdgesAndNoVolume) {
  Mesh mesh = box();
  mesh.triangles.pop_back();
  EXPECT_EQ(topologyOf(mesh).openEdges.size(), 3);
  EXPECT_FALSE(volumeIfClosed(mesh));
}

TEST(MeshMeasures, AReversedFaceHasThreeFlippedEdges) {
  Mesh mesh = box();
  std::swap(mesh.triangles[4][0], mesh.triangles[4][1]);
  EXPECT_EQ(topologyOf(mesh).flippedEdges, 3);
}

TEST(MeshMeasures, AFinABowTieASliverAndAStrayPointAreEachFound) {
  const std::vector<Vec3d> points{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {-1, 0, 0}};
  EXPECT_EQ(topologyOf({points, {{0, 1, 2}, {1, 0, 3}, {0, 1, 4}}}).nonManifoldEdges, 1);
  EXPECT_EQ(topologyOf({points, {{0, 1, 2}, {0, 3, 4}}}).nonManifoldPoints, 1);
  EXPECT_EQ(topologyOf({points, {{0, 1, 4}}}).zeroAreaFaces, 1);
  EXPECT_EQ(topologyOf({points, {{0, 1, 2}}}).unusedPoints, 2);
}

TEST(MeshMeasures, SeparateInwardFacesThatMeetStillEncloseAVolume) {
  const Mesh joined = box();
  Mesh soup;
  for (const Triangle& triangle : joined.triangles) {
    const auto first = static_cast<uint32_t>(soup.positions.size());
    for (const uint32_t point : triangle) soup.positions.push_back(joined.positions[point]);
    soup.triangles.push_back({first, first + 2, first + 1});
  }
  EXPECT_EQ(volumeIfClosed(soup), 6);
}

TEST(MeshMeasures, MillimetresSurviveAsFloatsOnlyNearTheOrigin) {
  EXPECT_TRUE(survivesAsFloats(sphereMesh({10, 0, 0}, 0.004, 4)));
  EXPECT_FALSE(survivesAsFloats(sphereMesh({1e5, 0, 0}, 0.004, 4)));
}

TEST(Primitives, ASphereIsClosedAndTendsToItsVolume) {
  const Mesh mesh = sphereMesh({1, 2, 3}, 2, 24);
  EXPECT_TRUE(topologyOf(mesh).closed());
  EXPECT_NEAR(enclosedVolume(mesh) / (4 * kPi / 3 * 8), 1, 0.003);
  EXPECT_EQ(mesh.bounds(), Box3d({-1, 0, 1}, {3, 4, 5}));
}

TEST(Primitives, APlaneFacesUpAndHasItsArea) {
  const Mesh mesh = planeMesh({0, -2, 0}, {6, 4}, {3, 2});
  double area = 0;
  for (const Triangle& triangle : mesh.triangles) area += areaNormal(mesh, triangle).y / 2;
  EXPECT_DOUBLE_EQ(area, 24);
  EXPECT_EQ(mesh.bounds(), Box3d({-3, -2, -2}, {3, -2, 2}));
  EXPECT_EQ(topologyOf(mesh).openEdges.size(), 10);
}

}  // namespace
}  // namespace spindrift
