#include <fmt/core.h>

#include <set>

#include "engine/core/parallel.h"
#include "engine/core/read_file.h"
#include "engine/geometry/mesh_measures.h"
#include "engine/geometry/primitives.h"
#include "engine/levelset/mesh_queries.h"
#include "tests/vegetation/garden.h"

namespace spindrift::test {
namespace {

using Scattering = Garden;
using testing::HasSubstr;

std::vector<Vec3d> rootsOf(const Strands& strands) {
  std::vector<Vec3d> roots;
  roots.reserve(strands.size());
  for (const auto& [id, points] : strands) roots.push_back(points.front());
  return roots;
}

double meanSpacing(const std::vector<Vec3d>& roots) {
  double sum = 0;
  for (const Vec3d& root : roots) {
    double least = HUGE_VAL;
    for (const Vec3d& other : roots) {
      if (&other != &root) least = std::min(least, (other - root).length2());
    }
    sum += std::sqrt(least);
  }
  return sum / static_cast<double>(roots.size());
}

TEST(Sequence, GivesEachTileItsOwnPlantsAndNoOthers) {
  std::vector<GroundTile> tiles(1);
  for (int level = 0; level < 5; ++level) {
    std::vector<GroundTile> halves;
    for (const GroundTile& tile : tiles)
      std::ranges::copy(tile.halves(7), std::back_inserter(halves));
    tiles = halves;
  }
  std::set<uint32_t> ids;
  for (const GroundTile& tile : tiles) {
    for (size_t n = 0; n < tile.count(1000); ++n) {
      EXPECT_TRUE(ids.insert(tile.id(n)).second);
      EXPECT_THAT(placeOf(7, tile.id(n)),
                  testing::AllOf(testing::Ge(tile.from()), testing::Lt(tile.to())));
    }
  }
  EXPECT_EQ(ids.size(), 1000);
  EXPECT_EQ(*ids.rbegin(), 999);
}

TEST(Ground, HoldsEachTilesSitesInItsBounds) {
  for (const Mesh& mesh : {sphereMesh({1, 2, 3}, 2, 9), planeMesh({0, 0, 0}, {300, 0.5}, {1, 1})}) {
    const auto shared = std::make_shared<const Mesh>(mesh);
    const Ground ground(shared, shared);
    GroundTile tile;
    for (int level = 0; level < 14; ++level, tile = tile.halves(0)[level % 3 % 2]) {
      const Box3d box = ground.bounds(tile), loose(box.min - Vec3d(1e-9), box.max + Vec3d(1e-9));
      for (size_t n = 0; n < 50; ++n)
        EXPECT_TRUE(loose.intersects(ground.siteAt(placeOf(0, tile.id(n))).now));
    }
    EXPECT_LT(ground.bounds(tile).size().length(), mesh.bounds().size().length() / 15);
  }
}

TEST_F(Scattering, CountsDensityTimesAreaOnAnyGround) {
  for (const auto& [ground, area] : std::map<std::string, double>{
           {R"({"type": "shape.plane", "params": {"size": [3, 7], "divisions": [90, 70]}})", 21},
           {R"({"type": "shape.plane", "params": {"size": [200, 0.05], "center": [9e4, 5, 0]}})",
            10},
           {R"({"type": "shape.box", "params": {"size": [1, 2, 3]}})", 22},
           {R"({"type": "shape.sphere", "params": {"radius": 1.5}})", 9 * kPi}}) {
    plant("\"bed\": " + ground);
    for (const char* clumping : {"grass.clumping=0", "grass.clumping=1"}) {
      set(clumping);
      const std::vector<Vec3d> roots = rootsOf(strands("grass"));
      EXPECT_NEAR(roots.size(), 20 * area, 0.003 * 20 * area + 0.5) << ground;
      const Mesh bed = at(1, "bed");
      const MeshQueries queries(bed);
      for (const Vec3d& root : roots) ASSERT_LT(queries.nearest(root).value().distance, 1e-9);
    }
  }
}

TEST_F(Scattering, IsMoreEvenThanChanceUntilItIsClumped) {
  set("grass.density=60");
  const std::vector<Vec3d> roots = rootsOf(strands("grass"));
  // Clark and Evans: points that fall by chance are 0.5 / sqrt(density) from their nearest.
  const double chance = 0.5 / std::sqrt(60.0);
  EXPECT_GT(meanSpacing(roots), 1.15 * chance);
  // By chance, the count of a square metre would stray by sqrt(60), or 7.7.
  std::map<std::pair<int, int>, int> counts;
  for (const Vec3d& root : roots)
    ++counts[{static_cast<int>(root.x + 2), static_cast<int>(root.z + 2.5)}];
  double variance = 0;
  for (const auto& [square, count] : counts) variance += (count - 60) * (count - 60) / 20.0;
  EXPECT_LT(std::sqrt(variance), 3.5);
  set("grass.clumping=1");
  EXPECT_LT(meanSpacing(rootsOf(strands("grass"))), 0.65 * chance);
}

TEST_F(Scattering, KeepsEveryPlantWhenDensityRisesOrANodeIsRenamed) {
  set("grass.clumping=0.5");
  const Strands few = strands("sway", 9);
  set("grass.density=47");
  document = renameNode(renameNode(document, "grass", "weeds"), "sway", "a");
  const Strands many = strands("a", 9);
  EXPECT_EQ(many.size(), 940);
  for (const auto& [id, points] : few) ASSERT_EQ(many.at(id), points);
  set("weeds.seed=1");
  EXPECT_NE(strands("a", 9).at(0), few.at(0));
}

TEST_F(Scattering, ChangesNothingOutsideAnEditOfAnyMask) {
  plant(R"("paint": {"type": "moss.paint", "params": {"invert": true}})");
  const Document unwired = document;
  for (const char* input :
       {"density_mask", "size_mask", "clump_mask", "orientation_mask", "depth_mask"}) {
    document = unwired;
    wire("paint", "grass", input);
    for (const char* setting :
         {"grass.clumping=0.7", "grass.lean=30", "grass.depth=0,4", "grass.clump_size=0.3"})
      set(setting);
    const Strands before = strands("sway", 5);
    set("paint.strokes=paint 0.8 0.2 1 0,-3,0");
    const Strands after = strands("sway", 5);
    EXPECT_NE(after, before) << input;
    for (const auto& [id, points] : before) {
      // A plant that clumping had carried out of the stroke goes back into it.
      const bool outside =
          (points.front() - Vec3d(0, -3, 0)).length() > 0.8 + (input[0] == 'c' ? 0.3 : 0);
      if (outside) {
        ASSERT_EQ(after.at(id), points) << input;
      }
    }
  }
}

TEST_F(Scattering, FollowsAHalfStrengthMaskOfTheWater) {
  plant(
      R"("patch": {"type": "mask.shape", "params": {"shape": "box", "size": [50, 50], "strength": 0.5}})");
  wire("patch", "grass", "density_mask");
  EXPECT_EQ(strands("grass").size(), 200);
}

TEST_F(Scattering, IsPaintedOnOneSideOfAWallAlone) {
  plant(R"("bed": {"type": "shape.box", "params": {"size": [1, 4, 4]}},
           "paint": {"type": "moss.paint", "params": {"strokes": "paint 0.6 0 1 0.5,-1,0 0.5,1,0"}})");
  wire("paint", "grass", "density_mask");
  set("grass.density=300");
  const Strands painted = strands("grass");
  EXPECT_NEAR(painted.size(), 300 * (2 * 1.2 + kPi * 0.36), 30);
  for (const auto& [id, points] : painted) {
    ASSERT_DOUBLE_EQ(points.front().x, 0.5);
    ASSERT_GT(points[1].x, 0.5);
  }
}

TEST_F(Scattering, KeepsWithinItsSlopesAndDepths) {
  plant(R"("bed": {"type": "shape.sphere", "params": {"radius": 2, "center": [0, -2, 0]}})");
  set("grass.density=100");
  // Archimedes: a band of a sphere has the area 2π r h.
  for (const auto& [limit, height] :
       std::map<std::string, double>{{"grass.slope=0,60", 1}, {"grass.depth=0.5,3.5", 0.5}}) {
    const Document before = document;
    set("grass.slope=0,60");
    set(limit);
    EXPECT_NEAR(strands("grass").size(), 100 * 4 * kPi * height, 3 * 4 * kPi * height) << limit;
    document = before;
  }
}

TEST_F(Scattering, SaysWhichLimitLeavesNothing) {
  const auto warnings = [&] {
    std::string all;
    evaluator.evaluate(
        {document, 1, {.onWarning = [&](auto&, const std::string& text) { all += text; }}}, "sway");
    return all;
  };
  EXPECT_EQ(warnings(), "");
  set("grass.depth=-6,-2");
  EXPECT_THAT(warnings(), HasSubstr("the ground is from 3 to 3 m deep"));
  set("grass.slope=40,10");
  EXPECT_THAT(warnings(), HasSubstr("between the slopes 40 and 10"));
}

TEST_F(Scattering, RidesAMovingGround) {
  plant(R"("flat": {"type": "shape.plane", "params": {"size": [2, 2]}},
           "bed": {"type": "transform", "inputs": {"mesh": "flat"}, "params": {
             "translate": {"keys": [[1, [0, 0, 0], "linear"], [25, [3, 0, 0]]]},
             "heading": {"keys": [[25, 0], [30, 90]]}}})");
  const Strands first = strands("grass", 1), turned = strands("grass", 30);
  ASSERT_EQ(turned.size(), first.size());
  for (const auto& [id, points] : first) {
    for (size_t i = 0; i < points.size(); ++i)
      expectNear(turned.at(id)[i], {3 - points[i].z, points[i].y, points[i].x}, 1e-5);
  }
  const Mesh moving = exported("grass", 10);
  for (const Vec3f& velocity : *moving.attributes.find<Vec3f>(kVelocity))
    expectNear(velocity, {3, 0, 0}, 1e-3);
}

TEST_F(Scattering, ForwardsTheGroundsUvsAndColours) {
  folder.write("a.obj",
               "v 0 0 0 1 0 0\nv 0 0 2 1 0 0\nv 2 0 2 1 0 0\nvt 0 0\nvt 0 10\nvt 6 10\nf 1/1 2/2 "
               "3/3\nf 1/1 1/1 2/2\n");
  plant(R"("bed": {"type": "file.mesh", "params": {"path": "a.obj"}},
           "half": {"type": "moss.attribute", "params": {"attribute": "uv.y", "range": [5, 5]}},
           "tint": {"type": "moss.color", "params": {"from_ground": 1, "at_root": 1},
                    "inputs": {"plants": "grass", "mask": "half"}})");
  const Mesh mesh = exported("tint");
  ASSERT_EQ(mesh.positions.size(), 40 * 8);
  for (size_t i = 0; i < mesh.positions.size(); i += 8) {
    const Vec2f uv = mesh.attributes.find<Vec2f>(kUv)->at(i);
    expectNear({uv.x, 0, uv.y}, mesh.positions[i] * Vec3d(3, 0, 5), 1e-4);
    expectNear(mesh.attributes.find<Vec3f>("ground_color")->at(i), {1, 0, 0}, 1e-6);
    EXPECT_EQ(mesh.attributes.find<Vec3f>(kColor)->at(i + 7) == Vec3f(1, 0, 0), uv.y >= 5);
  }
  set("half.attribute=colour");
  EXPECT_THAT(failure("tint"), HasSubstr("did you mean 'color'"));
}

TEST_F(Scattering, ExportsTheSameInTilesInCropsAndOnOneThread) {
  set("grass.density=900");  // Enough for several of the export's own tiles.
  set("grass.clumping=0.6");
  const Mesh whole = exported("sway", 3);
  const std::string bytes = readBytes(folder / "out.ply");
  {
    const ThreadLimit one(1);
    exported("sway", 3);
    EXPECT_TRUE(readBytes(folder / "out.ply") == bytes);
  }
  exportNode(evaluator, {document, 3}, {"sway"}, folder / "part{tile}.ply", {.tiles = 3});
  std::vector<Vec3d> joined;
  for (int n = 1; n <= 3; ++n)
    std::ranges::copy(readPly(folder / fmt::format("part{}.ply", n)).positions,
                      std::back_inserter(joined));
  EXPECT_TRUE(joined == whole.positions);

  const Strands all = strandsOf(whole);
  const Box3d box({0, -4, 0}, {0.5, 0, 0.5});
  Strands inside;
  std::ranges::copy_if(all, std::inserter(inside, inside.end()),
                       [&](const auto& each) { return box.intersects(each.second.front()); });
  EXPECT_TRUE(strandsOf(exported("sway", 3, {.crop = box})) == inside);
}

TEST_F(Scattering, CullsToACameraOnAVastGround) {
  plant(R"("bed": {"type": "shape.plane", "params": {"size": [5000, 5000]}},
           "cam": {"type": "camera", "params": {"position": [0, 1, 0], "look_at": [0, 1, -1], "fov": 90}},
           "seen": {"type": "moss.cull", "params": {"far": 12, "margin": 0}, "inputs": {"plants": "grass", "camera": "cam"}})");
  EXPECT_THAT(errorOf([&] { exported("grass"); }),
              testing::AllOf(HasSubstr("5e+08 plants"), HasSubstr("moss.cull")));
  // A quarter of a disc, and a margin of a plant's reach along its sides.
  EXPECT_THAT(strandsOf(exported("seen")).size(),
              testing::AllOf(testing::Gt(20 * 36 * kPi), testing::Lt(1.5 * 20 * 36 * kPi)));
}

TEST_F(Scattering, RefusesAGroundWithoutAreaAndAnAbsurdDensity) {
  set("bed.size=1000,1000");
  set("grass.density=1e6");
  EXPECT_THAT(failure("grass"),
              testing::AllOf(HasSubstr("parameter 'density'"), HasSubstr("2.13e+03")));
  set("grass.density=0");
  EXPECT_TRUE(exported("sway").positions.empty());
  folder.write("line.obj", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n");
  plant(R"("bed": {"type": "file.mesh", "params": {"path": "line.obj"}})");
  EXPECT_THAT(failure("sway"), testing::AllOf(HasSubstr("node 'grass'"), HasSubstr("no area")));
}

}  // namespace
}  // namespace spindrift::test
