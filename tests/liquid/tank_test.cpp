// Water in a tank, with its sources, sinks, forces and bodies.
#include "engine/graph/disk_cache.h"
#include "engine/io/vdb.h"
#include "engine/meshing/voxelize.h"
#include "tests/liquid/liquid_test.h"

namespace spindrift::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Tank : public LiquidTest {};

const std::string kBall =
    R"("ball": {"type": "shape.sphere", "params": {"center": [0, 0.75, 0], "radius": 0.2}})";

TEST_F(Tank, ABallOfWaterFallsFreely) {
  openTank(R"("water": "ball")", kBall);
  EXPECT_NEAR(volume(1), 4 * kPi / 3 * 0.008, 0.02 * volume(1));
  EXPECT_EQ(meanMotion(1).second, Vec3d(0, 0, 0));
  for (const double frame : {7.0, 7.5}) {
    const double seconds = (frame - 1) / 24;
    const auto [position, velocity] = meanMotion(frame);
    EXPECT_NEAR(position.y, 0.75 - kGravity * seconds * seconds / 2, 0.01);
    EXPECT_NEAR(velocity.y, -kGravity * seconds, 0.02);
  }
  const Vec3d middle = meanMotion(7).first;
  Vec3f velocity;
  liquid(7).velocitiesAt({&middle, 1}, {&velocity, 1});
  EXPECT_NEAR(velocity.y, -kGravity / 4, 0.02);
}

TEST_F(Tank, WallsThatCutCellsHoldTheExactVolumeStill) {
  openTank(R"("water": "pool")");
  set("it.voxel_size=0.047");
  EXPECT_NEAR(volume(24), 0.3, 3e-4);
  EXPECT_LT(liquid(24).statistics.topSpeed, 1e-3);
  EXPECT_NEAR(top(24, {-0.97, 0.2}).height, 0.3, 1e-3);
}

TEST_F(Tank, AFullTankStaysFull) {
  openTank(R"("water": "pool")");
  set("pool.size=[9,9,9]");
  EXPECT_NEAR(volume(6), 1, 0.005);
  EXPECT_LT(liquid(6).statistics.topSpeed, 0.01);
}

TEST_F(Tank, WaterFallsFromTheCeiling) {
  openTank(R"("water": "pool")");
  set("pool.center=[0,0.9,0]");
  set("pool.size=[1,0.2,0.5]");
  EXPECT_NEAR(meanMotion(7).second.y, -kGravity / 4, 0.05);
}

TEST_F(Tank, ATinyTankMovesAsALargeOneDoes) {
  // Froude's scaling: a hundredth of the size takes a tenth of the time.
  openTank(R"("water": "pool")");
  set("pool.center=[-0.7,0.3,0]");
  set("pool.size=[0.6,0.6,0.5]");
  const double large = meanMotion(11).first.x;
  for (const char* tiny :
       {"pool.center=[-0.007,0.003,0]", "pool.size=[0.006,0.006,0.005]", "it.center=[0,0.005,0]",
        "it.size=[0.02,0.01,0.005]", "it.voxel_size=0.0005"}) {
    set(tiny);
  }
  EXPECT_NEAR(100 * meanMotion(2).first.x, large, 0.03);
}

TEST_F(Tank, AVolumeFromAFileKeepsItsVelocity) {
  writeVdb(folder / "a.vdb",
           voxelize({Sphere{{0, 0.6, 0}, 0.15, {1.5, 0, 0}}}, 0, {Vec3d(-1), Vec3d(1)}, 0.05));
  openTank(R"("water": "file")", R"("file": {"type": "file.volume", "params": {"path": "a.vdb"}})");
  EXPECT_NEAR(meanMotion(5).first.x, 1.5 * 4 / 24, 0.02);
}

TEST_F(Tank, ASourcePoursItsSectionTimesItsSpeedWhileItIsOn) {
  openTank(R"("sources": ["tap"])", R"(
    "spout": {"type": "shape.box", "params": {"center": [0, 0.7, 0], "size": [0.3, 0.2, 0.3]}},
    "tap": {"type": "liquid.source", "inputs": {"shape": "spout"},
            "params": {"velocity": [0, -2, 0], "on": {"keys": [[18, 1], [19, 0]]}}})");
  EXPECT_NEAR((volume(17) - volume(5)) / 0.5, 0.3 * 0.3 * 2, 0.025);
  EXPECT_NEAR(volume(26), volume(20), 0.01 * volume(20));
}

TEST_F(Tank, ASinkDrainsAtRittersRate) {
  openTank(
      R"("water": "pool", "sinks": ["drain"])",
      R"("drain": {"type": "shape.box", "params": {"center": [1, 0.5, 0], "size": [0.2, 2, 2]}})");
  // One whole end is open, so it is Ritter's dam break: 8/27 of the depth times √(g depth).
  const double rate = 8.0 / 27 * 0.3 * std::sqrt(kGravity * 0.3) * 0.5;
  EXPECT_NEAR(volume(13) - volume(37), rate, 0.15 * rate);
}

TEST_F(Tank, ASidewaysPushTiltsTheSurfaceLikeGravity) {
  openTank(
      R"("water": "pool", "forces": ["push"])",
      R"("push": {"type": "liquid.force", "params": {"strength": {"keys": [[1, 0], [90, 1]]}}})");
  EXPECT_NEAR(top(90, {0.5, 0}).height - top(90, {-0.5, 0}).height, 1 / kGravity, 0.015);
}

TEST_F(Tank, EachKindOfForceMovesWaterItsOwnWay) {
  openTank(R"("water": "ball", "forces": ["force"])", kBall + R"(,
    "force": {"type": "liquid.force", "params": {"kind": "attract", "strength": 4, "center": [50, 0.75, 0]}})");
  set("it.gravity=[0,0,0]");
  expectNear(meanMotion(4).second, {0.5, 0, 0}, 0.02);
  set("force.kind=vortex");
  set("force.axis=[0,0,1]");
  expectNear(meanMotion(4).second, {0, -0.5, 0}, 0.02);
  set("force.radius=10");
  expectNear(meanMotion(4).second, {0, 0, 0}, 1e-6);
  set("force.radius=0");
  set("force.kind=turbulence");
  EXPECT_NEAR(liquid(4).statistics.topSpeed, 0.5, 0.35);
}

class Body : public LiquidTest {
 protected:
  Body() {
    openTank(R"("water": "pool", "bodies": ["body"])", R"(
      "box": {"type": "shape.box", "params": {"center": [0, 0.45, 0], "size": [0.5, 0.15, 0.35]}},
      "body": {"type": "liquid.body", "inputs": {"mesh": "box"}})");
  }
  Box3d bounds(double frame) {
    return evaluator.evaluate<Mesh>({document, frame}, {"it", "bodies"})->bounds();
  }
};

TEST_F(Body, AVeryLightOneRestsOnTheWater) {
  set("body.density=20");
  EXPECT_NEAR(bounds(48).min.y, 0.3, 0.025);
  EXPECT_LT(liquid(48).statistics.topSpeed, 0.5);
}

TEST_F(Body, AHeavyOneSinksToTheFloorAndRaisesTheWater) {
  set("body.density=2500");
  EXPECT_NEAR(bounds(60).min.y, 0, 0.015);
  EXPECT_NEAR(volume(60), 0.3, 0.003);
}

TEST_F(Tank, OneThatWouldNotFitIsRefusedWithASizeThatWould) {
  openTank(R"("water": "pool")");
  setenv("SPINDRIFT_MEMORY_MB", "150", 1);
  set("it.voxel_size=0.002");
  const std::string error = errorOf([&] { liquid(1); }), offer = "a voxel_size of ";
  ASSERT_THAT(error, AllOf(HasSubstr("parameter 'voxel_size'"), HasSubstr(offer)));
  set(fmt::format("it.voxel_size={}", std::stod(error.substr(error.find(offer) + offer.size()))));
  EXPECT_NEAR(volume(1), 0.3, 0.003);
  unsetenv("SPINDRIFT_MEMORY_MB");
}

TEST_F(Tank, AHugeOneCostsOnlyWhatItsWaterDoes) {
  openTank(R"("water": "ball")", kBall);
  set("it.size=[4000,4000,4000]");
  EXPECT_LT(liquid(3).statistics.tiles, 100);
}

TEST_F(Tank, AnUnstableOneNamesTheFrameAndTheCauseAndKeepsWhatCameBefore) {
  openTank(R"("water": "pool", "colliders": ["ball"])", R"(
    "ball": {"type": "shape.sphere", "params": {"radius": 0.1,
             "center": {"keys": [[3, [0, 0.2, 0], "linear"], [4, [900, 0.2, 0]]]}}})");
  evaluator.useDisk({folder / "cache", 1 << 30});
  EXPECT_THAT(errorOf([&] { liquid(9); }), AllOf(HasSubstr("node 'it'"), HasSubstr("at frame 4"),
                                                 HasSubstr("collider 1 moves at")));
  EXPECT_TRUE(evaluator.isBaked({document, 3}, "it"));
  EXPECT_NEAR(volume(3), volume(1), 0.003);
}

}  // namespace
}  // namespace spindrift::test
