// Water that follows a shape, and the forces that lead it.
#include "engine/geometry/mesh_measures.h"
#include "tests/liquid/liquid_test.h"
#include "tests/validation/directed.h"

namespace spindrift::test {
namespace {

using testing::HasSubstr;
using validation::guidedSphere;
using Core = LiquidGuide::Core;

TEST(GuidedSphere, KeepsToAFastTargetAndBetterThanByForcesAlone) {
  const auto blended = guidedSphere(Core::Blend, 10);
  EXPECT_EQ(blended.cellsPerStep, 2);
  EXPECT_GT(blended.overlap, 0.85);
  EXPECT_LT(blended.volumeError, 0.03);
  EXPECT_LT(guidedSphere(Core::Free, 10).overlap, blended.overlap - 0.1);
}

TEST(GuidedSphere, HasTheTargetsVelocityWhereItIsPinned) {
  const auto pinned = guidedSphere(Core::Pin, 6);
  EXPECT_GT(pinned.overlap, 0.85);
  EXPECT_LT(pinned.coreError, 1e-4);
}

class Guiding : public LiquidTest {
 protected:
  /// A ball of water in the air, with an "aim" in the same place, which is wired to `input`.
  void openBall(const std::string& input) {
    openTank(R"("water": "ball", "guides": ["guide"])", R"(
      "ball": {"type": "shape.sphere", "params": {"center": [-0.5, 0.6, 0], "radius": 0.2}},
      "aim": {"type": "shape.sphere", "params": {"center": [-0.5, 0.6, 0], "radius": 0.2}},
      "guide": {"type": "liquid.guide", "inputs": {")" + input +
                                                            R"(": "aim"}})");
  }

  /// The same with no gravity, and a "force" whose target is a level line through the ball.
  void openForce(const std::string& params, const std::string& target = "line:curve") {
    openTank(R"("water": "ball", "forces": ["force"])", fmt::format(R"(
      "ball": {{"type": "shape.sphere", "params": {{"center": [-0.5, 0.6, 0], "radius": 0.15}}}},
      "line": {{"type": "shape.tube", "params": {{"points": 2, "point_1": [-1, 0.6, 0], "point_2": [1, 0.6, 0]}}}},
      "wall": {{"type": "shape.box", "params": {{"center": [2, 0, 0], "size": [1, 9, 9]}}}},
      "force": {{"type": "liquid.force", "inputs": {{"target": "{}"}}, "params": {{{}}}}})",
                                                                    target, params));
    set("it.gravity=[0,0,0]");
  }
};

TEST_F(Guiding, AMeshAndASurfaceBothCarryWaterThroughTheAir) {
  for (const char* input : {"mesh", "surface"}) {
    openBall(input);
    set(R"(aim.center={"keys": [[1, [-0.5, 0.6, 0]], [10, [0.5, 0.7, 0]]]})");
    expectNear(meanMotion(18).first, {0.5, 0.7, 0}, 0.015);
  }
}

TEST_F(Guiding, AGapClosesAtOneRateWhateverTheSteps) {
  openBall("surface");
  set("aim.center=[-0.38,0.6,0]");
  set("guide.tightness=0.4");
  const double coarse = meanMotion(7).first.x;
  EXPECT_THAT(coarse, testing::AllOf(testing::Gt(-0.46), testing::Lt(-0.39)));
  set("it.cells_per_step=0.25");
  document.fps = 96;
  EXPECT_NEAR(meanMotion(25).first.x, coarse, 0.008);
}

TEST_F(Guiding, ATargetOfAnotherVolumeHoldsTheWaterStill) {
  for (const char* radius : {"aim.radius=0.15", "aim.radius=0.24"}) {
    openBall("surface");
    set(radius);
    expectNear(meanMotion(16).first, {-0.5, 0.6, 0}, 0.025);
    EXPECT_LT(liquid(16).statistics.topSpeed, 0.05) << radius;
    EXPECT_NEAR(volume(16), volume(1), 0.01 * volume(1));
  }
}

TEST_F(Guiding, GuidesThatOverlapBearTheWaterOnce) {
  openTank(R"("water": "ball", "guides": ["loose", "other"])", R"(
    "ball": {"type": "shape.sphere", "params": {"center": [0, 0.5, 0], "radius": 0.2}},
    "loose": {"type": "liquid.guide", "inputs": {"surface": "ball"}, "params": {"tightness": 0.3, "core": "free"}},
    "other": {"type": "liquid.guide", "inputs": {"mesh": "ball"}, "params": {"tightness": 0.3, "core": "free"}})");
  EXPECT_NEAR(meanMotion(10).first.y, 0.5, 0.01);
}

TEST_F(Guiding, NoTightnessIsNoGuide) {
  openBall("surface");
  set("guide.tightness=0");
  const Mesh slack = at(5);
  document.nodes["guide"] = std::make_shared<Node>(Node{"liquid.guide"});
  EXPECT_EQ(slack.positions, at(5).positions);
  EXPECT_NEAR(meanMotion(5).second.y, -kGravity / 6, 0.02);
}

TEST_F(Guiding, WaterRisesFromTheSeaAndFallsBack) {
  open(R"(
    "sea": {"type": "ocean.swell", "params": {"height": 0}},
    "tube": {"type": "shape.tube", "params": {"radius": 0.4, "points": 2, "point_1": [0, -0.7, 0],
             "point_2": {"keys": [[3, [0, -0.6, 0]], [16, [0, 0.8, 0]]]}}},
    "guide": {"type": "liquid.guide", "inputs": {"mesh": "tube"},
              "params": {"tightness": {"keys": [[24, 0.7], [25, 0]]}}},
    "it": {"type": "liquid.region", "inputs": {"ocean": "sea", "guides": ["guide"]},
           "params": {"center": [0, 0.4, 0], "size": [3.6, 2.4, 3.6], "voxel_size": 0.12}})");
  EXPECT_NEAR(top(3, {0, 0}).height, 0, 0.01);  // A target under the sea leaves it alone.
  EXPECT_NEAR(top(24, {0, 0}).height, 1.2, 0.1);
  EXPECT_NEAR(top(24, {1.2, 0}).height, 0, 0.1);
  EXPECT_LT(top(40, {0, 0}).height, 0.15);
}

TEST_F(Guiding, BadTargetsAreNamed) {
  openBall("surface");
  set(R"(aim.center={"keys": [[1, [-0.5, 0.6, 0], "linear"], [2, [1e5, 0, 0]]]})");
  EXPECT_THAT(errorOf([&] { volume(2); }), HasSubstr("a guide's target moves at"));
  openBall(R"(mesh": "aim", "surface)");
  EXPECT_THAT(errorOf([&] { volume(2); }), HasSubstr("both a mesh and a surface"));
  openForce(R"("kind": "follow")", "wall");
  EXPECT_THAT(errorOf([&] { volume(2); }), HasSubstr("no curve to follow"));
}

TEST_F(Guiding, AForceAttractsToTheNearestPointOfAMesh) {
  openForce(R"("kind": "attract", "strength": 4)", "wall");
  expectNear(meanMotion(7).second, {1, 0, 0}, 0.03);
}

TEST_F(Guiding, AForceLeadsAlongACurveAndBearsWaterAgainstGravity) {
  openForce(R"("kind": "follow", "strength": 4, "pull": 30)");
  set("it.gravity=[0,-3,0]");
  const auto [position, velocity] = meanMotion(9);
  EXPECT_NEAR(velocity.x, 4.0 / 3, 0.15);
  EXPECT_NEAR(position.y, 0.6, 0.04);
}

TEST_F(Guiding, ADragSlowsWaterExponentially) {
  openForce(R"("kind": "drag", "drag": 3, "velocity": [0.5, 0, 0])");
  set("it.velocity=[2,0,0]");
  EXPECT_NEAR(meanMotion(9).second.x, 0.5 + 1.5 * std::exp(-1), 0.01);
}

TEST_F(Guiding, ATubeIsClosedAndMovesWithItsKeys) {
  open(R"("it": {"type": "shape.tube", "params": {"radius": 0.5, "points": 2, "point_1": [0, 0, 0],
          "point_2": {"keys": [[1, [0, 2, 0], "linear"], [25, [0, 5, 0]]]}}})");
  const Mesh tube = at(1);
  EXPECT_TRUE(topologyOf(tube).closed());
  EXPECT_NEAR(enclosedVolume(tube), kPi * 0.25 * 2 + kPi / 6, 0.04);
  expectNear(Vec3d(tube.attributes.find<Vec3f>(kVelocity)->back()), {0, 3, 0}, 1e-3);
  set("it.end=0.5");
  EXPECT_NEAR(at(1).bounds().max.y, 1.5, 1e-6);
  // Points in one place make a ball.
  set("it.point_2=[0,0,0]");
  EXPECT_NEAR(enclosedVolume(at(1)), kPi / 6, 0.02);
}

}  // namespace
}  // namespace spindrift::test
