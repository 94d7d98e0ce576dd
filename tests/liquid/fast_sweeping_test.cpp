#include <gmock/gmock.h>

#include "engine/core/parallel.h"
#include "tests/validation/directed.h"

namespace spindrift::test {
namespace {

using namespace liquid;
using validation::SweptSphere;

/// The outward normal, which should be carried along itself unchanged.
Faces sweptNormals(SweptSphere& sphere) {
  Faces normals = facesOn(sphere.tiling);
  for (uint32_t tile = 0; tile < sphere.tiling.size(); ++tile) {
    for (Scalars& component : normals) component[tile].fill(0);
    for (const int index : sphere.frozen[tile]) {
      const Vec3f normal(sphere.offsetOf({tile, index}).normalized());
      for (int axis = 0; axis < 3; ++axis) normals[axis][tile][index] = normal[axis];
    }
  }
  sweepDistances(sphere.tiling, sphere.frozen, sphere.distances, &normals);
  return normals;
}

TEST(FastSweeping, IsWithinAQuarterCellNearASphereAndReachesEveryCell) {
  SweptSphere sphere(7, 16);
  const Faces normals = sweptNormals(sphere);
  EXPECT_LT(sphere.worstError(5), 0.25);
  EXPECT_LT(sphere.worstError(100), 1.5);
  const CellRef corner{0, 0};
  const Vec3d carried(normals[0][corner], normals[1][corner], normals[2][corner]);
  EXPECT_GT(carried.dot(sphere.offsetOf(corner).normalized()), 0.95);
}

TEST(FastSweeping, GivesTheSameBitsOnAnyNumberOfThreads) {
  const auto sweptOn = [](int threads) {
    const ThreadLimit limit(threads);
    SweptSphere sphere(6, 13);
    const Faces normals = sweptNormals(sphere);
    std::vector<float> all;
    for (uint32_t tile = 0; tile < sphere.tiling.size(); ++tile) {
      all.insert(all.end(), sphere.distances[tile].begin(), sphere.distances[tile].end());
      all.insert(all.end(), normals[1][tile].begin(), normals[1][tile].end());
    }
    return all;
  };
  const std::vector<float> alone = sweptOn(1);
  EXPECT_TRUE(sweptOn(2) == alone);
  EXPECT_TRUE(sweptOn(7) == alone);
}

TEST(FastSweeping, LeavesCellsUnknownWhereThereIsNoSurface) {
  SweptSphere sphere(2, 100);
  sweepDistances(sphere.tiling, sphere.frozen, sphere.distances);
  EXPECT_EQ(sphere.distances[3][100], -kUnknown);
}

}  // namespace
}  // namespace spindrift::test
