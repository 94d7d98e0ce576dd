#include <gtest/gtest.h>

#include "engine/geometry/primitives.h"
#include "engine/strands/obstacle.h"
#include "tests/strands/stems.h"

namespace spindrift::test {
namespace {

using Shape = std::function<Mesh(double time)>;

Obstacle sweepOf(const Shape& shape, int frame, bool isGround = false) {
  const auto at = [&](int n) { return std::make_shared<const Mesh>(shape(n / 24.0)); };
  return Obstacle(std::array{Obstacle::Part{at(frame), at(frame + 1), isGround}});
}

class Collisions : public testing::TestWithParam<StrandModel> {
 protected:
  void run(const Shape& shape, int frames, const std::function<void(double time)>& check) {
    state = atRest(plants);
    for (int frame = 0; frame < frames; ++frame) {
      const Obstacle collider = sweepOf(shape, frame);
      advance(state, settings, {plants, plants, {}, &collider}, 1.0 / 24);
      check((frame + 1) / 24.0);
    }
  }

  Skeleton plants;
  StrandState state;
  StrandSettings settings{GetParam(), kGrass};
};

TEST_P(Collisions, KeepBladesOutOfABallAtAnySpeed) {
  for (int i = 0; i < 40; ++i)
    addStem(plants, {0.02 * i, 0, 0.011 * i - 0.22}, {0.02 * i, 0.8, 0.011 * i - 0.2}, 8, 0.004F);
  for (const double fluid : {kAirDensity, kSeaDensity}) {
    for (const double speed : {0.5, 3.0, 10.0}) {
      settings.fluidDensity = fluid;
      const auto centre = [&](double time) { return Vec3d(speed * time - 0.45, 0.5, 0); };
      double deepest = 0, furthest = 0;
      run([&](double time) { return sphereMesh(centre(time), 0.25, 16); },
          static_cast<int>(24 * 2 / speed) + 2,
          [&](double time) {
            for (size_t i = 0; i < plants.size(); ++i) {
              deepest =
                  std::max(deepest, 0.25 - (positionOf(state, plants, i) - centre(time)).length());
              furthest = std::max<double>(furthest, state.points[i].offset.length());
            }
          });
      EXPECT_LT(deepest, 0.004) << speed << " m/s in " << fluid;
      EXPECT_GT(furthest, 0.3) << speed << " m/s in " << fluid;
    }
  }
}

/// A wire at the height of no joint, and a sheet with no inside.
TEST_P(Collisions, LetNothingThinSlipBetweenJoints) {
  plants = stem({0, 1, 0}, 5, 0.004F);
  settings.fluidDensity = kSeaDensity;
  for (const double speed : {1.0, 10.0}) {
    for (const bool isSheet : {false, true}) {
      SCOPED_TRACE(testing::Message() << speed << (isSheet ? " m/s, sheet" : " m/s, wire"));
      const auto place = [&](double time) { return std::min(speed * time - 0.2, 0.35); };
      const auto shape = [&](double time) {
        const double x = place(time);
        if (!isSheet) return boxMesh({{x - 0.002, 0.498, -1}, {x + 0.002, 0.502, 1}});
        return Mesh{{{x, 0.5, -1}, {x, 0.5, 1}, {x, 3, 0}}, {{0, 1, 2}}};
      };
      double least = 1;
      run(shape, 16, [&](double time) {
        for (size_t i = 1; i < plants.size(); ++i) {
          const Vec3d a = positionOf(state, plants, i - 1), b = positionOf(state, plants, i);
          if (a.y > 0.5 || b.y <= 0.5) continue;
          least = std::min(least, std::lerp(a.x, b.x, (0.5 - a.y) / (b.y - a.y)) - place(time));
        }
      });
      EXPECT_GT(least, -0.004) << "it is never in by more than its own radius";
      EXPECT_GT(state.points[3].offset.x, 0.2);
    }
  }
}

TEST_P(Collisions, LayALimpBladeOnTheGroundWhichDragsItByFriction) {
  plants = stem({0.5, -0.02, 0}, 12, 0.004F);
  settings.material.youngsModulus = 2e7;
  settings.sagFree = false;
  const auto dragged = [&](double friction) {
    settings.friction = friction;
    state = atRest(plants);
    for (int frame = 0; frame < 96; ++frame) {
      const Obstacle ground = sweepOf(
          [](double time) {
            return planeMesh({0, -0.05, 0.1 * std::max(time - 2, 0.0)}, {4, 4}, {2, 2});
          },
          frame, true);
      advance(state, settings, {.from = plants, .to = plants, .ground = &ground}, 1.0 / 24);
    }
    const Vec3d tip = positionOf(state, plants, 12);
    EXPECT_NEAR(tip.y, -0.046, 0.001);
    return tip.z;
  };
  EXPECT_LT(std::abs(dragged(0)), 0.005);
  EXPECT_NEAR(dragged(0.6), 0.2, 0.03);
}

TEST_P(Collisions, LeaveATrailThatStaysOrRecovers) {
  plants = stem({0, 0.5, 0}, 6, 0.003F);
  settings.followsRest = true;
  settings.material.damping = 2;
  settings.material.youngsModulus = 2e10;
  const auto leanAfter = [&](double yield, double recovery) {
    settings.yield = yield;
    settings.recovery = recovery;
    run(
        [](double time) {
          return boxMesh({{time - 0.5, 0.12, -1}, {time - 0.1, 1, 1}});
        },
        24 * 6, [](double) {});
    return state.points.back().offset.x;
  };
  EXPECT_LT(std::abs(leanAfter(0, 0)), 0.01);
  EXPECT_GT(leanAfter(0.05, 0), 0.25);
  EXPECT_LT(std::abs(leanAfter(0.05, 1)), 0.03);
}

INSTANTIATE_TEST_SUITE_P(, Collisions, testing::Values(StrandModel::Joints, StrandModel::Springs),
                         [](const auto& test) { return test.index == 0 ? "joints" : "springs"; });

}  // namespace
}  // namespace spindrift::test
