#include "engine/liquid/whitewater/whitewater.h"

#include "engine/geometry/primitives.h"
#include "engine/levelset/level_set.h"
#include "engine/nodes/liquids/liquid_kinds.h"
#include "engine/ocean/ocean.h"
#include "tests/nodes/shot.h"

namespace spindrift::test {
namespace {

using enum WhitewaterKind;

/// Water under y = 0 in a box 3.2 m across, whose two halves slide past each other along z.
Liquid shearLayer(float speed, const Vec3f& current = Vec3f(0)) {
  constexpr double kCell = 0.1;
  Volume volume{.values = {.worldFromIndex = Mat4d().setScale(kCell), .background = 0.4F}};
  volume.velocity = {.worldFromIndex = volume.values.worldFromIndex};
  Mesh particles;
  std::vector<Vec3f> velocities;
  for (int i = 0; i < 32 * 24 * 32; ++i) {
    const Vec3i voxel(i % 32 - 16, i / 32 % 24 - 16, i / (32 * 24) - 16);
    const Vec3f velocity = current + Vec3f(0, 0, voxel.x < 0 ? speed : -speed);
    volume.values.leaves[cornerOf(voxel)][offsetInLeaf(voxel)] =
        std::clamp(0.1F * static_cast<float>(voxel.y), -0.4F, 0.4F);
    volume.velocity->leaves[cornerOf(voxel)][offsetInLeaf(voxel)] = velocity;
    if (voxel.y >= 0 || voxel.y < -3) continue;
    particles.positions.push_back(Vec3d(voxel) * kCell);
    velocities.push_back(velocity);
  }
  particles.attributes.set(kVelocity, velocities);
  return {std::make_shared<LevelSet>(std::move(volume)),
          std::make_shared<Mesh>(std::move(particles)),
          {{-1.6, -1.6, -1.6}, {1.5, 9, 1.5}},
          kCell,
          1};
}

Whitewater after(double seconds, int steps, const Liquid& liquid, Whitewater state = {},
                 const WhitewaterSettings& settings = {.life = 100},
                 const std::vector<std::shared_ptr<const Mesh>>& solids = {},
                 const std::shared_ptr<const Ocean>& sea = {}) {
  for (int i = 0; i < steps; ++i) {
    advance(state, {seconds * i / steps, liquid, sea, solids},
            {seconds * (i + 1) / steps, liquid, sea, solids}, settings);
  }
  return state;
}

Whitewater one(WhitewaterKind kind, const Vec3f& place, const Vec3f& velocity = Vec3f(0)) {
  return {.particles = {{place, velocity, 0, 0, 7, kind}}};
}

TEST(Whitewater, IsBornAtOneRateHoweverShortTheSteps) {
  // At this amount a cell gives a twentieth of a particle in the shorter step.
  const Liquid liquid = shearLayer(2);
  const WhitewaterSettings sparse{.amount = 0.1, .life = 100};
  const auto coarse = static_cast<double>(after(0.5, 6, liquid, {}, sparse).particles.size());
  EXPECT_GT(coarse, 1000);
  EXPECT_NEAR(static_cast<double>(after(0.5, 120, liquid, {}, sparse).particles.size()) / coarse, 1,
              0.06);
}

TEST(Whitewater, IsNoneInACurrentAndNoMoreForOne) {
  EXPECT_THAT(after(0.1, 1, shearLayer(0, {5, 0, 0})).particles, testing::IsEmpty());
  const auto still = static_cast<double>(after(0.01, 1, shearLayer(2)).particles.size());
  EXPECT_GT(still, 20);
  EXPECT_NEAR(static_cast<double>(after(0.01, 1, shearLayer(2, {5, 0, 0})).particles.size()), still,
              1);
}

TEST(Whitewater, SprayFliesAgainstDragAndLandsAsFoamUnlessASolidStopsIt) {
  const Liquid calm = shearLayer(0);
  const Whitewater thrown = one(Spray, {0, 0.5, 0}, {1, 4, 0});
  // With a drag of k, x = u (1 - exp(-k t)) / k, and y = y0 + (v + g / k) (1 - exp(-k t)) / k - g t
  // / k.
  const double gone = (1 - std::exp(-1.5 * 0.5)) / 1.5, fall = kGravity / 1.5;
  for (const int steps : {2, 60}) {
    expectNear(after(0.5, steps, calm, thrown).particles.at(0).place,
               {gone, 0.5 + (4 + fall) * gone - fall * 0.5, 0}, 1e-4);
  }
  const Whitewater::Particle landed = after(2, 48, calm, thrown).particles.at(0);
  EXPECT_EQ(landed.kind, Foam);
  EXPECT_NEAR(landed.place.y, 0, 1e-3);
  const auto wall = std::make_shared<const Mesh>(boxMesh({{0.2, 0, -1}, {0.201, 3, 1}}));
  EXPECT_THAT(after(0.5, 12, calm, thrown, {}, {wall}).particles, testing::IsEmpty());
}

TEST(Whitewater, ABubbleRisesToBecomeFoamWhichDriftsOutOntoTheSeaAndDies) {
  const Liquid river = shearLayer(0, {0.5, 0, 0});
  const Whitewater sunk = one(Bubble, {-1, -0.35, 0}, {0.5, 0, 0});
  const Whitewater::Particle rising = after(0.5, 12, river, sunk).particles.at(0);
  EXPECT_EQ(rising.kind, Bubble);
  EXPECT_NEAR(rising.place.y, -0.35 + 0.5 * 0.25, 0.5 * 0.125);
  const auto sea = std::make_shared<Ocean>(Ocean{.current = {0.5, 0}});
  const Whitewater::Particle adrift =
      after(8, 96, river, sunk, {.life = 100}, {}, sea).particles.at(0);
  EXPECT_EQ(adrift.kind, Foam);
  expectNear(adrift.place, {3, 0, 0}, 0.01);
  EXPECT_THAT(after(8, 96, river, sunk, {.life = 2}, {}, sea).particles, testing::IsEmpty());
}

using WhitewaterNode = ShotTest;

TEST_F(WhitewaterNode, ADamBreakMakesAllThreeKindsAlikeAtAnyFrameRate) {
  open(R"("dam": {"type": "shape.box", "params": {"center": [-1, -0.25, 0], "size": [1, 1.5, 1]}},
      "tank": {"type": "liquid.tank", "inputs": {"water": "dam"},
               "params": {"size": [3, 2, 0.8], "voxel_size": 0.1}},
      "it": {"type": "liquid.whitewater", "inputs": {"liquid": "tank"}})");
  document.frames = {0, 200};
  const Mesh slow = at(30);
  const std::vector<int32_t>& kinds = *slow.attributes.find<int32_t>(kWhitewaterKind);
  for (const WhitewaterKind kind : {Spray, Foam, Bubble})
    EXPECT_GT(std::ranges::count(kinds, static_cast<int32_t>(kind)), 50);
  const Box3d tank({-1.5, -1, -0.4}, {1.5, 1, 0.4});
  EXPECT_TRUE(tank.intersects(slow.bounds().min) && tank.intersects(slow.bounds().max));

  // A liquid's splashes differ a little with its own steps, so both rates are given one liquid.
  document.fps = 120;
  const auto countWith = [&](int stride) {
    Whitewater spray;
    for (int frame = 0; frame < 150; frame += stride) {
      const Liquid from = at<Liquid>(frame, "tank"), to = at<Liquid>(frame + stride, "tank");
      advance(spray, {frame / 120.0, from}, {(frame + stride) / 120.0, to}, {});
    }
    return static_cast<double>(spray.particles.size());
  };
  const double ratio = countWith(1) / countWith(5);
  RecordProperty("ratio", testing::PrintToString(ratio));
  EXPECT_NEAR(ratio, 1, 0.05);
}

}  // namespace
}  // namespace spindrift::test
