// Colliders as people really model them.
#include "tests/liquid/liquid_test.h"

namespace spindrift::test {
namespace {

class Colliders : public LiquidTest {
 protected:
  void openWith(const std::string& obj, const std::string& motion = "") {
    folder.write("a.obj", obj);
    openTank(R"("water": "pool", "colliders": ["moved"])",
             R"("file": {"type": "file.mesh", "params": {"path": "a.obj"}},
                "moved": {"type": "transform", "inputs": {"mesh": "file"}, "params": {)" +
                 motion + "}}");
  }
};

TEST_F(Colliders, OpenAndFlippedHullsStayDryAndDisplaceTheSame) {
  const Vec3d low(-0.31, 0.12, -0.14), high(0.31, 0.6, 0.14);
  for (const auto& [faces, flipped] : std::vector<std::array<std::string, 2>>{
           {"xXyYzZ", ""}, {"xXyYzZ", "xXyYzZ"}, {"xXyzZ", ""}, {"xXyzZ", "Xyz"}}) {
    SCOPED_TRACE(fmt::format("{} {}", faces, flipped));
    openWith(boxObj(low, high, faces, flipped),
             R"("translate": {"keys": [[1, [0, 0, 0]], [12, [0.3, 0, 0]]]})");
    EXPECT_NEAR(volume(12), 0.3 - 0.62 * 0.18 * 0.28, 0.002);
    EXPECT_EQ(particlesIn(12, {low + Vec3d(0.3, 0, 0), high + Vec3d(0.3, 0, 0)}), 0);
    EXPECT_NEAR(top(12, {0.3, 0}).height, low.y, 0.02);
  }
}

TEST_F(Colliders, DippingABodyRaisesTheLevelByWhatItDisplaces) {
  openWith(boxObj({-0.5, 0.35, -0.15}, {0.5, 0.9, 0.15}, "xXyYzZ"),
           R"("translate": {"keys": [[1, [0, 0, 0]], [72, [0, -0.25, 0]]]})");
  // The level h holds 0.3 m³ in the tank's square metre, less 0.3 m² from 0.1 m up.
  EXPECT_NEAR(top(72, {0.75, 0}).height, (0.3 - 0.03) / 0.7, 0.012);
}

TEST_F(Colliders, ATiltedSheetOfNoThicknessHoldsWaterBack) {
  openWith(boxObj({0, -2, -2}, {1, 3, 2}, "x"),
           R"("rotate": [0, 25, 15], "translate": [0.1, 0, 0])");
  set("pool.center=[-0.7,0.3,0]");
  set("pool.size=[0.6,0.6,0.5]");
  EXPECT_EQ(particlesIn(30, {{0.25, -1, -1}, {2, 2, 1}}), 0);
  EXPECT_TRUE(std::isnan(top(30, {0.35, 0}).height));
  EXPECT_NEAR(volume(30), 0.18, 0.002);
}

TEST_F(Colliders, AThinWallPushesWaterThreeCellsInEachStep) {
  openWith(boxObj({-0.81, -1, -1}, {-0.7975, 2, 1}, "xXyYzZ"),
           R"("translate": {"keys": [[1, [0, 0, 0], "linear"], [9, [1.2, 0, 0]]]})");
  for (const char* setting : {"pool.center=[-0.62,0.5,0]", "pool.size=[0.35,1,0.5]",
                              "it.gravity=[0,0,0]", "it.cells_per_step=3.5"}) {
    set(setting);
  }
  EXPECT_EQ(liquid(8).statistics.substeps, 1);
  EXPECT_EQ(particlesIn(8, {Vec3d(-2), {0.25, 2, 2}}), 0);
  EXPECT_TRUE(std::isnan(top(8, {0.2, 0}).height));
  EXPECT_NEAR(meanMotion(8).second.x, 3.6, 0.1);
  EXPECT_NEAR(volume(8), volume(1), 0.01 * volume(1));
}

TEST_F(Colliders, AnOpenCupHoldsWaterIfOnlyClosedInteriorsAreSolid) {
  openWith(boxObj({-0.31, 0.42, -0.2}, {0.31, 0.9, 0.2}, "xXyzZ"));
  set("it.interior=closed");
  set("pool.center=[0,0.6,0]");
  set("pool.size=[0.4,0.3,0.3]");
  EXPECT_EQ(particlesIn(24, {Vec3d(-2), {2, 0.41, 2}}), 0);
  EXPECT_NEAR(volume(24), 0.036, 0.001);
}

TEST_F(Colliders, WaterThatIsSealedInStaysStill) {
  openWith(boxObj({-2, 0.16, -2}, {2, 0.22, 2}, "xXyYzZ"));
  EXPECT_LT(liquid(12).statistics.topSpeed, 1e-3);
  EXPECT_LE(liquid(12).statistics.pressureIterations, 25);
}

TEST_F(Colliders, WaterGainsNoSpeedOnASharpEdge) {
  openWith(boxObj({-0.2, -0.2, -1}, {0.2, 0.2, 1}, "xXyYzZ"),
           R"("rotate": [0, 0, 45], "translate": [0, 0.1, 0])");
  set("pool.center=[0,0.75,0]");
  set("pool.size=[0.3,0.3,0.5]");
  const double edge = 0.1 + 0.2 * std::numbers::sqrt2,
               fallen = std::sqrt(2 * kGravity * (0.9 - edge + 0.05));
  int near = 0;
  for (int frame = 6; frame <= 20; ++frame) {
    const Mesh points = at<Mesh>(frame);
    for (size_t i = 0; i < points.positions.size(); ++i) {
      if (std::hypot(points.positions[i].x, points.positions[i].y - edge) > 0.05) continue;
      ++near;
      ASSERT_LT((*points.attributes.find<Vec3f>(kVelocity))[i].length(), fallen) << frame;
    }
  }
  EXPECT_GT(near, 100);
}

}  // namespace
}  // namespace spindrift::test
