#include "engine/geometry/mesh_repair.h"

#include <gtest/gtest.h>

#include "engine/core/random.h"
#include "engine/geometry/mesh_measures.h"
#include "engine/geometry/primitives.h"

namespace spindrift {
namespace {

TEST(MeshRepair, LeavesASoundMeshAsItIs) {
  const Mesh ball = sphereMesh({1, 2, 3}, 1, 4), mended = withHolesFilled(repaired(ball));
  EXPECT_EQ(mended.positions, ball.positions);
  EXPECT_EQ(mended.triangles, ball.triangles);
}

TEST(MeshRepair, GivesBackABallHoweverItWasSpoilt) {
  const Mesh ball = sphereMesh({0, 0, 0}, 1, 6);
  for (uint64_t seed = 0; seed < 40; ++seed) {
    Mesh mesh{ball.positions, ball.triangles};
    const auto face = [&](int draw) { return randomBits(seed, draw) % mesh.triangles.size(); };
    for (int i = 0; i < (seed % 4 == 0 ? 5000 : 20); ++i)
      std::ranges::reverse(mesh.triangles[face(100 + i)]);
    const Triangle finned = mesh.triangles[face(1)], doubled = mesh.triangles[face(2)];
    mesh.triangles.erase(mesh.triangles.begin() + static_cast<ptrdiff_t>(face(3)));
    mesh.triangles.push_back({finned[0], finned[1], static_cast<uint32_t>(mesh.positions.size())});
    mesh.positions.emplace_back(3, 3, 3);
    mesh.triangles.push_back(doubled);
    mesh.triangles.push_back({doubled[0], doubled[0], doubled[1]});

    mesh = repaired(withHolesFilled(repaired(mesh)));
    const Topology topology = topologyOf(mesh);
    EXPECT_TRUE(topology.closed()) << seed;
    EXPECT_FALSE(topology.faultyPoint) << seed;
    EXPECT_NEAR(enclosedVolume(mesh), enclosedVolume(ball), 1e-3) << seed;
  }
}

TEST(MeshRepair, PartsSurfacesThatTouchAtAPoint) {
  const Mesh bowTie{{{0, 0, 0}, {1, 0, 1}, {1, 0, -1}, {-1, 0, -1}, {-1, 0, 1}},
                    {{0, 1, 2}, {0, 3, 4}}};
  ASSERT_EQ(topologyOf(bowTie).faultyPoint, 0U);
  EXPECT_EQ(repaired(bowTie).positions.size(), 6U);
  EXPECT_EQ(topologyOf(repaired(bowTie)).nonManifoldPoints, 0U);
}

}  // namespace
}  // namespace spindrift
