// Crops, tiles and packed meshes are the whole mesh's own bits; smoothing and detail refine it.
#include <gmock/gmock.h>

#include <bit>
#include <cstring>

#include "engine/core/error.h"
#include "engine/core/random.h"
#include "engine/geometry/mesh_points.h"
#include "engine/meshing/detail.h"
#include "engine/meshing/packing.h"
#include "engine/meshing/smoothing.h"
#include "engine/meshing/tiles.h"
#include "tests/meshing/scenes.h"

namespace spindrift::test {
namespace {

/// A folding sea with a ball and a box in it, so that there are creases and turned normals.
const Surface& roughScene() {
  static const Surface scene =
      joined({windSea(12, 2.5), {Sphere{{1, 0.5, 8}, 2}}, {Cuboid{{-4, 0, 6}, {3, 3, 1}}}});
  return scene;
}

Vec3d centroidOf(const Mesh& mesh, const Triangle& t) {
  return (mesh.positions[t[0]] + mesh.positions[t[1]] + mesh.positions[t[2]]) / 3.0;
}

/// Three points for each triangle, with all their attributes. It does not depend on numbering.
Mesh cornersOf(const Mesh& mesh, const std::vector<Triangle>& triangles) {
  return chosenPoints(mesh,
                      {reinterpret_cast<const uint32_t*>(triangles.data()), 3 * triangles.size()});
}

/// The same in an order that depends on positions alone.
Mesh sortedCorners(const Mesh& mesh) {
  std::vector<std::pair<std::array<double, 3>, Triangle>> placed;
  for (const Triangle& t : mesh.triangles) {
    const Vec3d c = centroidOf(mesh, t);
    placed.push_back({{c.x, c.y, c.z}, t});
  }
  std::sort(placed.begin(), placed.end(),
            [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<Triangle> triangles;
  triangles.reserve(placed.size());
  for (const auto& each : placed) triangles.push_back(each.second);
  return cornersOf(mesh, triangles);
}

TEST(Crop, HasExactlyTheWholeMeshsTrianglesInsideItAndIsManifold) {
  const Mesher mesher(roughScene(), 3);
  MeshSettings settings = smallView();
  const Mesh whole = mesher.mesh(settings);
  std::vector<Box3d> boxes{{{-3.2, -9, 3.2}, {3.2, 9, 9.6}},     // On the sides of bricks.
                           {{-900, -9, -900}, {0, 0.1, -300}}};  // Over the rim.
  for (int i = 0; i < 18; ++i) {
    const auto at = [&](int j) { return randomUnit(4, i, j) - 0.5; };
    const double reach = std::pow(2.0, i % 6 + 3);
    const Vec3d centre(reach * at(0), at(1), 8 + reach * at(2));
    const Vec3d half = Vec3d(0.6 + at(3), 0.6 + at(4), 0.6 + at(5)) * reach / 3.0;
    boxes.emplace_back(centre - half, centre + half);
  }
  std::vector<Vec3d> centroids;
  centroids.reserve(whole.triangles.size());
  for (const Triangle& t : whole.triangles) centroids.push_back(centroidOf(whole, t));
  int filled = 0;
  for (const Box3d& box : boxes) {
    SCOPED_TRACE(&box - boxes.data());
    std::vector<Triangle> inside;
    for (size_t i = 0; i < centroids.size(); ++i) {
      if (box.intersects(centroids[i])) inside.push_back(whole.triangles[i]);
    }
    settings.crop = box;
    const Mesh crop = mesher.mesh(settings);
    filled += inside.empty() ? 0 : 1;
    EXPECT_TRUE(sameBits(cornersOf(crop, crop.triangles), cornersOf(whole, inside)));
    const Topology topology = topologyOf(crop);
    EXPECT_EQ(topology.nonManifoldPoints + topology.nonManifoldEdges + topology.unusedPoints, 0);
  }
  EXPECT_GE(filled, 17);
}

TEST(Crop, OfAMeshTooLargeForAnyMemoryIsMade) {
  MeshSettings settings{Camera(), kLeastCellPixels, 0.001};
  EXPECT_THROW(meshSurface(flatWater(), 0, settings), Error);
  settings.crop = Box3d({0, -1, 10}, {0.1, 1, 10.1});
  EXPECT_EQ(meshSurface(flatWater(), 0, settings).triangles.size(), 2 * 100 * 100);
}

TEST(Tiles, AreBalancedAndJoinedEqualTheWhole) {
  const Mesher mesher(roughScene(), 3);
  MeshSettings settings = smallView();
  const Mesh whole = mesher.mesh(settings), tiled = meshInTiles(mesher, settings, 7);
  EXPECT_EQ(tiled.positions.size(), whole.positions.size());
  EXPECT_TRUE(isSound(tiled, settings.camera));
  EXPECT_TRUE(sameBits(sortedCorners(tiled), sortedCorners(whole)));
  for (const Box3d& tile : planTiles(mesher, smallView(), 7)) {
    settings.crop = tile;
    EXPECT_NEAR(7.0 * mesher.mesh(settings).triangles.size() / whole.triangles.size(), 1, 0.35);
  }
}

TEST(Tiles, OfABallCloseItHoweverManyThereAre) {
  const Surface ball{Sphere{}}, nothing;
  EXPECT_TRUE(isSound(meshInTiles(Mesher(ball, 0), {.voxelSize = 0.3}, 200)));
  EXPECT_TRUE(meshInTiles(Mesher(nothing, 0), {}, 3).triangles.empty());
}

TEST(Packing, LosesNoBitOfAnyMeshAndRefusesOneCutShort) {
  Mesh mesh = meshSurface(roughScene(), 3, smallView());
  const size_t plyBytes = 68 * mesh.positions.size() + 13 * mesh.triangles.size();
  EXPECT_LT(packMesh(mesh).size(), 0.6 * plyBytes);

  std::vector<float> noise(mesh.positions.size());
  for (size_t i = 0; i < noise.size(); ++i) {
    noise[i] = std::bit_cast<float>(static_cast<uint32_t>(randomBits(i)));  // NaNs among them.
    if (i % 3 == 0) mesh.positions[i] = {-0.0, std::bit_cast<double>(randomBits(i, 1)), 0.0};
  }
  mesh.attributes.set("noise", noise);
  const std::string bytes = packMesh(mesh);
  EXPECT_TRUE(sameBits(unpackMesh(bytes), mesh));
  EXPECT_TRUE(sameBits(unpackMesh(packMesh({})), {}));
  for (const size_t size : {size_t{0}, size_t{40}, bytes.size() - 1}) {
    EXPECT_THROW(unpackMesh(bytes.substr(0, size)), Error);
  }
}

Mesh smoothedEvenly(const Mesh& mesh, int passes) {
  return smoothed(mesh, passes, std::vector<float>(mesh.positions.size(), 1));
}

TEST(Smoothing, TwentyPassesKeepTheVolumeOfEveryBall) {
  for (const double voxelSize : {0.4, 0.2, 0.05}) {
    const Mesh ball = meshSurface({Sphere{{0.01, 0.02, 0.03}, 1}}, 0, {.voxelSize = voxelSize});
    const Mesh smooth = smoothedEvenly(ball, 20);
    EXPECT_NEAR(enclosedVolume(smooth) / enclosedVolume(ball), 1, 0.005) << voxelSize;
    EXPECT_EQ(facesAgainstNormals(smooth), 0);
  }
  // The correction is local: a droplet gives nothing to a larger ball.
  const Mesh both = meshSurface(joined({{Sphere{{0, 0, 0}, 1}}, {Sphere{{3, 0, 0}, 0.15}}}), 0,
                                {.voxelSize = 0.06});
  const auto droplet = [](Mesh mesh) {
    std::erase_if(mesh.triangles, [&](const Triangle& t) { return mesh.positions[t[0]].x < 2; });
    return enclosedVolume(mesh);
  };
  EXPECT_NEAR(droplet(smoothedEvenly(both, 20)) / droplet(both), 1, 0.005);
}

TEST(Smoothing, RemovesNoiseWhereItIsAskedToAndMovesNothingElse) {
  Mesh rough = meshSurface({Sphere{}}, 0, {.voxelSize = 0.05});
  std::vector<float> upperHalf;
  for (Vec3d& p : rough.positions) {
    p *= 1 + 0.02 * (randomUnit(upperHalf.size()) - 0.5);
    upperHalf.push_back(p.y > 0 ? 1 : 0);
  }
  const Mesh smooth = smoothed(rough, 20, upperHalf);
  double before = 0, after = 0;
  for (size_t i = 0; i < upperHalf.size(); ++i) {
    if (upperHalf[i] == 0) {
      ASSERT_EQ(smooth.positions[i], rough.positions[i]);
    } else if (rough.positions[i].y > 0.1) {
      before += square(rough.positions[i].length() - 1);
      after += square(smooth.positions[i].length() - 1);
    }
  }
  EXPECT_LT(std::sqrt(after / before), 0.35);
  EXPECT_NEAR(enclosedVolume(smooth) / enclosedVolume(rough), 1, 1e-4);
}

TEST(Smoothing, LeavesAnAdaptiveSeaItsRimAndItsLongWaves) {
  const MeshSettings settings = smallView();
  const Surface sea = swell(1, 6, 0);
  const Mesh mesh = meshSurface(sea, 0, settings), smooth = smoothedEvenly(mesh, 20);
  for (const auto& edge : topologyOf(mesh).openEdges) {
    ASSERT_EQ(smooth.positions[edge[0]], mesh.positions[edge[0]]);
  }
  EXPECT_EQ(overhangs(smooth), 0);
  const OceanFrame frame(std::get<std::shared_ptr<const Ocean>>(sea.operation), 0);
  const auto& cells = *mesh.attributes.find<float>(kCellSize);
  for (size_t i = 0; i < cells.size(); ++i) {
    const Vec3d& p = smooth.positions[i];
    ASSERT_LT((p - mesh.positions[i]).length(), 2 * cells[i]);
    if (cells[i] > 1) continue;
    ASSERT_NEAR(p.y, frame.top({{p.x, p.z}}).height, 0.005);
  }
}

TEST(Detail, PutsADenseSoundMeshOnTheWholeOcean) {
  const Surface sea = windSea(8, 1, 1);
  const OceanFrame frame(std::get<std::shared_ptr<const Ocean>>(sea.operation), 2);
  MeshSettings settings = smallView();
  settings.bandThreshold = 8;
  const Mesh coarse = meshSurface(sea, 2, settings);
  const Mesh dense = withDetail(coarse, frame, {.subdivisions = 2, .shortestEdge = 0.1});
  EXPECT_GT(dense.triangles.size(), 10 * coarse.triangles.size());
  EXPECT_LT(dense.triangles.size(), 16 * coarse.triangles.size());
  EXPECT_TRUE(isSound(dense, Camera{.far = 490}));

  const auto missed = [&](const Mesh& mesh) {
    double sum = 0, count = 0;
    for (size_t i = 0; i < mesh.positions.size(); ++i) {
      const Vec3d& p = mesh.positions[i];
      if (std::hypot(p.x, p.z - 10) > 4) continue;
      const WaterPoint water = frame.top({{p.x, p.z}});
      const Vec3f normal = mesh.attributes.find<Vec3f>(kNormal)->at(i);
      sum += square(p.y - water.height) + 0.01 * (normal - water.normal).length2();
      ++count;
    }
    return std::sqrt(sum / count);
  };
  EXPECT_GT(missed(coarse), 0.03);
  EXPECT_LT(missed(dense), 0.002);
}

}  // namespace
}  // namespace spindrift::test
