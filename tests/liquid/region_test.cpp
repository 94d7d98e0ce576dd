// A region of an ocean, and its blend.
#include "engine/levelset/blend.h"
#include "tests/liquid/liquid_test.h"

namespace spindrift::test {
namespace {

class Region : public LiquidTest {
 protected:
  /// Of 12 m by 8 m in the ocean "sea", with cells of 0.25 m.
  void openRegion(const std::string& nodes, const std::string& inputs = "") {
    open(nodes +
         R"(, "water": {"type": "water.blend", "inputs": {"ocean": "sea", "regions": ["it"]}},
      "it": {"type": "liquid.region", "inputs": {"ocean": "sea")" +
         inputs + R"(},
             "params": {"center": [0, -0.5, 0], "size": [12, 3, 8], "voxel_size": 0.25}})");
  }
};

const std::string kFlat = R"("sea": {"type": "ocean.swell", "params": {"height": 0}})";

TEST_F(Region, StartsWithTheSwellsVelocityFadingWithDepth) {
  openRegion(
      R"("sea": {"type": "ocean.swell", "params": {"height": 0.4, "period": 3, "crest_frame": 1}})");
  const double omega = kTwoPi / 3, k = omega * omega / kGravity;
  const std::vector<Vec3d> points{{0, -0.3, 0}, {0, -1.7, 0}};
  std::vector<Vec3f> velocities(2);
  liquid(1).velocitiesAt(points, velocities);
  for (int i = 0; i < 2; ++i)
    EXPECT_NEAR(velocities[i].x, 0.2 * omega * std::exp(k * points[i].y), 0.005);
  EXPECT_NEAR(top(1, {0, 0}).height, 0.2, 0.002);
}

TEST_F(Region, KeepsStepWithAChoppyWindSea) {
  openRegion(R"("sea": {"type": "ocean.spectrum", "params": {"wind_speed": 7, "fetch_km": 30}},
      "long": {"type": "ocean.cut", "inputs": {"ocean": "sea"},
               "params": {"size": [8, 3, 2], "voxel_size": 0.25, "band_threshold": 3}})");
  double error = 0, signal = 0;
  for (const double frame : {24, 36, 48}) {
    for (const double x : {-3, -1, 1, 3}) {
      const double sea = top(frame, {x, 0}, "long").height;
      error += square(top(frame, {x, 0}).height - sea), signal += square(sea);
    }
  }

  EXPECT_LT(std::sqrt(error / signal), 0.2);
}

TEST_F(Region, FollowsABoatWithoutDrainingOrFloodingIt) {
  // A dugout: its wall has a thickness, and its hollow is open to the sky.
  const Vec3d low(-1.5, -0.8, -0.9), high(1.5, 0.8, 0.9);
  folder.write("outer.obj",
               boxObj(low, high, "xXyzZ") +
                   boxObj(low + Vec3d(0.1), high - Vec3d(0.1, 0, 0.1), "") +
                   "f 9 11 15 13\nf 10 14 16 12\nf 9 13 14 10\nf 9 10 12 11\nf 13 15 16 14\n");
  openRegion(kFlat + R"(, "hull": {"type": "file.mesh", "params": {"path": "outer.obj"}},
      "boat": {"type": "transform", "inputs": {"mesh": "hull"},
               "params": {"translate": {"keys": [[1, [0, 0, 0], "linear"], [49, [3, 0, 1]]]}}})",
             R"(, "colliders": ["boat"], "follow": "boat")");
  expectNear(liquid(49).box.center(), {3, -0.5, 1}, 0.18);
  EXPECT_NEAR(volume(49), 12 * 8 * 2 - 3 * 0.8 * 1.8, 12 * 8 * 0.25 / 8);
  EXPECT_EQ(particlesIn(49, {low + Vec3d(3, 0, 1), Vec3d(4.5, 0.3, 1.9)}), 0);
  EXPECT_LT(top(49, {3, 1}, "water").height, -0.6);
}

TEST_F(Region, TellsItsBlendItsBandThreshold) {
  openRegion(
      kFlat +
      R"(, "cam": {"type": "camera", "params": {"position": [0, 5, 8], "resolution": [400, 200], "far": 20}},
      "mesh": {"type": "water.mesh", "inputs": {"surface": "water", "camera": "cam"}})");
  set("it.band_threshold=7");
  const Mesh mesh = at<Mesh>(1, "mesh");
  const auto middle = std::ranges::min_element(mesh.positions, {}, &Vec3d::length2);
  EXPECT_EQ((*mesh.attributes.find<float>(kCutoff))[middle - mesh.positions.begin()], 7);
}

TEST_F(Region, AShoreIsNoSideOfItAndHasNoWaterUnderIt) {
  openRegion(kFlat + R"(, "plane": {"type": "shape.plane", "params": {"size": [40, 40]}},
      "beach": {"type": "transform", "inputs": {"mesh": "plane"}, "params": {"rotate": [0, 0, 10]}})",
             R"(, "colliders": ["beach"])");
  EXPECT_NEAR(volume(12), 8 * 6 * 6 * std::tan(radians(10)) / 2, 0.5);
  EXPECT_LT(liquid(12).statistics.topSpeed, 0.002);
  EXPECT_TRUE(std::isnan(top(12, {2, 0}).height));
  EXPECT_GT(blendRegions(at<Surface>(12, "water"), 0.5).at(0).core.max.x, 3);
}

}  // namespace
}  // namespace spindrift::test
