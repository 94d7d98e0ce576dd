#include <gtest/gtest.h>

#include "engine/core/archive.h"
#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/strands/trees/growth.h"
#include "engine/strands/wind.h"
#include "tests/strands/stems.h"

namespace spindrift::test {
namespace {

/// Crooked limbs at random, with twigs that may be fatter than what bears them.
Skeleton crookedTree() {
  Skeleton tree = stem({0, 2, 0}, 20, 0.04F);
  for (int limb = 0; limb < 40; ++limb) {
    const auto chance = [limb](auto... which) { return randomUnit(7, limb, which...); };
    auto last = static_cast<int32_t>(5 + chance(0) * static_cast<double>(tree.size() - 5));
    const Vec3d heading(chance(1) - 0.5, chance(2) - 0.2, chance(3) - 0.5);
    for (int i = 0; i < 8; ++i) {
      const Vec3d kink(chance(4, i) - 0.5, chance(5, i) - 0.5, chance(6, i) - 0.5);
      last = tree.add(tree.positions[last] + 0.1 * (heading + 0.4 * kink), last,
                      static_cast<float>(0.002 + 0.008 * chance(7, i)), limb + 1);
    }
  }
  tree.leafAreas.assign(tree.size(), 0.004F);
  return tree;
}

Skeleton tuft(int blades) {
  Skeleton grass;
  for (int i = 0; i < blades; ++i) {
    const Vec3d root(i, 0, 0), lean(randomUnit(1, i) - 0.5, 2, randomUnit(2, i) - 0.5);
    addStem(grass, root, root + (0.1 + 0.2 * randomUnit(3, i)) * lean, 8, 0.003F);
  }
  return grass;
}

/// Gives the greatest speed of any point in the second half.
double blow(StrandState& state, const Skeleton& plants, const StrandSettings& settings,
            double speed, int frames, double gusts = 0.3) {
  double most = 0;
  for (int frame = 0; frame < frames; ++frame) {
    const WindField wind({.speed = speed,
                          .direction = 20,
                          .gustiness = gusts,
                          .fronts = gusts,
                          .travel = speed * frame / 24});
    const auto flow = [&](size_t, auto points, auto velocities) {
      wind.sample(points, velocities);
    };
    advance(state, settings, {plants, plants, flow}, 1.0 / 24);
    if (2 * frame > frames) most = std::max(most, fastest(state));
  }
  return most;
}

class Weather : public testing::TestWithParam<StrandModel> {};

TEST_P(Weather, LeavesAPlantAtRestWhereItIs) {
  for (const double fluid : {kAirDensity, kSeaDensity}) {
    // The last is far too limp to stand.
    for (const double modulus : {8e9, 1e8, 1e5}) {
      const Skeleton tree = crookedTree();
      const StrandSettings settings{GetParam(), {.youngsModulus = modulus}, 2, fluid};
      for (const StrandState::Point& point : after(120, settings, {tree, tree}).points) {
        ASSERT_LT(point.offset.length(), 1e-6) << fluid << ", " << modulus;
      }
    }
  }
}

TEST_P(Weather, IsStableFromCalmToSixtyMetresASecondAtAnySubsteps) {
  for (const bool isTree : {false, true}) {
    const Skeleton plants = isTree ? crookedTree() : tuft(12);
    for (const double speed : {1.0, 8.0, 25.0, 60.0}) {
      for (const int substeps : {1, 2, 3, 8}) {
        SCOPED_TRACE(testing::Message()
                     << (isTree ? "tree, " : "grass, ") << speed << " m/s, " << substeps);
        const StrandSettings settings{GetParam(), isTree ? StrandMaterial() : kGrass, substeps};
        StrandState state = atRest(plants);
        EXPECT_LT(blow(state, plants, settings, speed, 48), speed) << "nothing outruns the gusts";
        EXPECT_LT(blow(state, plants, settings, speed, 144, 0), 0.1 * speed + 0.1)
            << "a steady wind calms it";
        double lean = 0;
        for (const StrandState::Point& point : state.points) lean += point.offset.x;
        EXPECT_GT(lean, 0);
        for (size_t i = 0; i < plants.size(); ++i) {
          const int32_t parent = std::max(plants.parents[i], 0);
          if (plants.parents[i] < 0) continue;
          const double rest = (plants.positions[i] - plants.positions[parent]).length();
          ASSERT_NEAR((positionOf(state, plants, i) - positionOf(state, plants, parent)).length(),
                      rest, 0.01 * rest);
        }
      }
    }
  }
}

TEST_P(Weather, GivesEachPlantTheSameBitsWhateverIsBesideItAndOnAnyThreads) {
  const Skeleton many = tuft(601), first = tuft(1);
  const StrandSettings settings{GetParam(), kGrass};
  StrandState together = atRest(many), serial = together, alone = atRest(first);
  blow(together, many, settings, 9, 6);
  blow(alone, first, settings, 9, 6);
  const ThreadLimit limit(1);
  blow(serial, many, settings, 9, 6);
  EXPECT_TRUE(toBytes(together) == toBytes(serial));
  EXPECT_EQ(together.points[8].offset, alone.points[8].offset);
}

INSTANTIATE_TEST_SUITE_P(, Weather, testing::Values(StrandModel::Joints, StrandModel::Springs),
                         [](const auto& test) { return test.index == 0 ? "joints" : "springs"; });

TEST(Wind, HasItsMeanSpeedAndItsGustiness) {
  const WindField wind({.speed = 4, .direction = 90, .gustiness = 0.25, .fronts = 0});
  Vec3d sum(0);
  double squares = 0;
  constexpr int kSamples = 20'000;
  for (int i = 0; i < kSamples; ++i) {
    const Vec3f velocity = wind.at({2000 * randomUnit(1, i), 1, 2000 * randomUnit(2, i)});
    sum += Vec3d(velocity);
    squares += square(velocity.z - 4.0);
  }
  EXPECT_LT((sum / kSamples - Vec3d(0, 0, 4)).length(), 0.04);
  EXPECT_NEAR(std::sqrt(squares / kSamples), 1, 0.03);
}

TEST(Wind, CarriesItsFrontsDownwindAndLoops) {
  Wind wind{.speed = 6, .fronts = 1, .loop = 150};
  const Vec3f first = WindField(wind).at({3, 1, 2});
  wind.travel = 7;
  EXPECT_LT((WindField(wind).at({10, 1, 2}) - first).length(), 1e-4);
  EXPECT_GT((WindField(wind).at({3, 1, 2}) - first).length(), 0.3);
  wind.travel = 150;
  EXPECT_LT((WindField(wind).at({3, 1, 2}) - first).length(), 1e-4);
}

TEST(CrookedTree, BendsAlikeInBothModels) {
  const Skeleton tree = grownTree({.species = Species::Oak, .branching = 0.5, .crookedness = 2});
  const auto bent = [&](StrandModel model) {
    return after(72, {.model = model}, {tree, tree, steadyFlow({25, 0, 0})}).points;
  };
  const auto joints = bent(StrandModel::Joints), springs = bent(StrandModel::Springs);
  double apart = 0, moved = 0;
  for (size_t i = 0; i < tree.size(); ++i) {
    apart += (springs[i].offset - joints[i].offset).length();
    moved += joints[i].offset.length();
  }
  EXPECT_LT(apart, 0.05 * moved);
}

}  // namespace
}  // namespace spindrift::test
