// The particle level set.
#include "engine/liquid/markers/markers.h"

#include "engine/core/parallel.h"
#include "engine/geometry/particle_attributes.h"
#include "engine/levelset/surface.h"
#include "engine/liquid/setting.h"
#include "engine/liquid/simulation.h"
#include "tests/liquid/liquid_test.h"
#include "tests/validation/directed.h"

namespace spindrift::test {
namespace {

using namespace liquid;

TEST(ParticleLevelSet, BringsZalesaksSphereThroughATurn) {
  const validation::ZalesakTurn turn = validation::zalesakTurn(true, 80);
  EXPECT_NEAR(turn.volumeError, 0, 0.02);
  EXPECT_LT(turn.shapeError, 0.7 * validation::zalesakTurn(false, 80).shapeError);
}

TEST(ParticleLevelSet, SprayThatLandsGivesItsVolumeAndItsMomentum) {
  const LiquidScene scene{
      [](double) { return LiquidMoment{{.tracking = Tracking::ParticleLevelSet}}; }};
  const Surface pool{Cuboid{{0, -4, 0}, {20, 8.6, 20}}};
  State state = unpack(startTank(makeDomain({0, 0, 0}, Vec3d(16), 1, false), {pool}, scene, 0));
  const Solids solids = Setting(scene, {}).solidsOf(state, scene.at(0));
  const double before = measureVolume(state, solids), owed = state.volume;
  constexpr int kDrops = 16;  // A cell's worth, half of which are still in the air.
  for (int i = 0; i < kDrops; ++i) {
    const Vec3d p = state.domain.latticeOf(Vec3d(0.7 * i - 5, i % 2 == 0 ? 0.2 : 2, 0.3 * i - 2));
    const uint32_t tile = state.tiling.find(placeOf(floorOf(p)));
    state.particles[tile].push_back({Vec3f(p - Vec3d(state.tiling.corner(tile))), {6, -10, 0}});
  }
  returnSpray(state);
  EXPECT_NEAR(measureVolume(state, solids) - before, 0.5, 0.1);
  EXPECT_EQ(state.volume - owed, 0.5);
  Vec2d momentum(0, 0);
  for (uint32_t tile = 0; tile < state.tiling.size(); ++tile) {
    for (int i = 0; i < kTileCells; ++i) {
      momentum += Vec2d(state.velocity[0][tile][i], state.velocity[1][tile][i]);
    }
  }
  EXPECT_NEAR(momentum.x, 3, 0.03);
  EXPECT_NEAR(momentum.y, -5, 0.05);
}

class Markers : public LiquidTest {
 protected:
  void openDam() {
    openTank(R"("water": "pool", "colliders": ["post"])", R"(
      "post": {"type": "shape.box", "params": {"center": [0.2, 0.1, 0], "size": [0.15, 0.2, 0.2]}},
      "second": {"type": "liquid.splash", "inputs": {"particles": "it:shed", "water": "it"},
                 "params": {"voxel_size": 0.03, "cohesion": 0.5}})");
    for (const char* setting : {"pool.center=[-0.7,0.45,0]", "pool.size=[0.6,0.9,0.5]",
                                "it.tracking=particle-level-set"}) {
      set(setting);
    }
  }

  Mesh port(double frame, const std::string& name) {
    return *evaluator.evaluate<Mesh>({document, frame}, {"it", name});
  }

  double count(double frame, WhitewaterKind kind) {
    const Mesh spray = port(frame, "spray");
    return static_cast<double>(std::ranges::count(*spray.attributes.find<int32_t>(kWhitewaterKind),
                                                  static_cast<int32_t>(kind)));
  }
};

TEST_F(Markers, APoolStaysStillAndShedsNothing) {
  openTank(R"("water": "pool")");
  set("it.tracking=particle-level-set");
  EXPECT_LT(liquid(10).statistics.topSpeed, 1e-3);
  EXPECT_NEAR(top(10, {0.3, 0}).height, 0.3, 1e-3);
  EXPECT_TRUE(port(10, "spray").positions.empty());
}

TEST_F(Markers, ASplashShedsSprayAndBubblesAndLosesNoWater) {
  openDam();
  constexpr double kDrop = 0.05 * 0.05 * 0.05 / kMarkersPerCell;
  double shed = 0, bubbles = 0, fed = 0;
  for (int frame = 2; frame <= 36; ++frame) {
    const double flying = count(frame, WhitewaterKind::Spray);
    EXPECT_NEAR(volume(frame) + flying * kDrop, volume(1), 0.01 * volume(1)) << frame;
    shed += static_cast<double>(port(frame, "shed").positions.size());
    fed += static_cast<double>(at(frame, "second").positions.size());
    bubbles += count(frame, WhitewaterKind::Bubble);
  }
  EXPECT_GT(shed, 20);
  EXPECT_GT(bubbles, 0);
  EXPECT_LT(count(36, WhitewaterKind::Spray), shed / 2);
  EXPECT_GT(fed, 20);
}

TEST_F(Markers, GiveTheSameResultOnOneThread) {
  openDam();
  const Mesh many = at(14);
  const ThreadLimit limit(1);
  EXPECT_EQ(Evaluator(builtInNodes()).evaluate<Mesh>({document, 14}, {"it"})->positions,
            many.positions);
}

}  // namespace
}  // namespace spindrift::test
