#include "engine/liquid/stages/stages.h"
#include "tests/liquid/liquid_test.h"
#include "tests/validation/directed.h"

namespace spindrift::test {
namespace {

using namespace liquid;

TEST(SurfaceTension, ADropHasLaplacesPressure) {
  for (const Vec3d& offset : {Vec3d(0), Vec3d(0.13, 0.37, 0.71)}) {
    EXPECT_NEAR(validation::laplaceError(16, offset), 0, 0.03);
  }
}

// bench_guiding swings a drop of 16 cells, which takes twenty times as long.
TEST(SurfaceTension, ASmallDropSwingsNearRayleighsPeriodEitherWay) {
  EXPECT_NEAR(validation::rayleighError(8, 1.06, 1, &LiquidSettings::surfaceTension), 0, 0.05);
  // Attraction is too coarse to feel a bulge of half a cell.
  EXPECT_NEAR(validation::rayleighError(8, 1.4, 1, &LiquidSettings::cohesion), 0, 0.3);
}

TEST(SurfaceTension, SprayAttractsSprayAndKeepsItsMomentum) {
  State state{{.domain = {.voxelSize = 0.01, .box = {Vec3d(-8), Vec3d(16)}}}, Tiling({Vec3i(0)})};
  state.phi = Scalars(state.tiling, kBand);
  state.phi[0].fill(kBand);
  state.velocity = facesOn(state.tiling);
  for (Scalars& component : state.velocity) component[0].fill(0);
  state.particles.resize(1);
  for (const float x : {2.2F, 2.4F, 3.8F, 7.5F}) {
    state.particles[0].push_back({{x, 4, 4}, Vec3f(0), {Vec3f(0), Vec3f(0), Vec3f(0)}, true});
  }
  attractParticles(state, {.cohesion = 0.073}, 0.01);
  const auto speed = [&](int i) { return state.particles[0][i].velocity.x; };
  EXPECT_GT(speed(0), 0);
  EXPECT_NEAR(speed(0) + speed(1) + speed(2), 0, 1e-4 * speed(0));
  EXPECT_EQ(speed(3), 0);
}

class Tension : public LiquidTest {};

TEST_F(Tension, APoolStaysStill) {
  for (const char* tension : {"it.surface_tension=20", "it.cohesion=20"}) {
    openTank(R"("water": "pool")");
    set(tension);
    EXPECT_LT(liquid(12).statistics.topSpeed, 0.01) << tension;
  }
}

TEST_F(Tension, TooMuchIsRefused) {
  openTank(R"("water": "pool")");
  set("it.cohesion=1e6");
  EXPECT_THAT(errorOf([&] { volume(2); }), testing::ContainsRegex("'cohesion'.* so much tension"));
}

}  // namespace
}  // namespace spindrift::test
