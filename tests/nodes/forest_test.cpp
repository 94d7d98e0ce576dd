#include "engine/strands/clips/forest.h"

#include <set>

#include "engine/nodes/strands/strand_kinds.h"
#include "tests/nodes/shot.h"

namespace spindrift::test {
namespace {

class Grove : public ShotTest {
 protected:
  Grove() {
    open(
        R"("weather": {"type": "weather.chart", "params": {"table": "shot,level,direction\n1,11,70"}},
      "tree": {"type": "tree.generate", "params": {"species": "birch", "branching": 0.3, "leaves": 0.2}},
      "clips": {"type": "tree.clips", "params": {"seconds": 2}, "inputs": {"curves": "tree"}},
      "ground": {"type": "shape.plane", "params": {"size": [30, 30]}},
      "dress": {"type": "forest.dress", "inputs": {"ground": "ground", "clips": ["clips"]}},
      "sway": {"type": "forest.sway", "inputs": {"forest": "dress"}},
      "swap": {"type": "forest.swap", "params": {"level": 1}, "inputs": {"forest": "dress"}},
      "promote": {"type": "forest.promote", "inputs": {"forest": "dress"}})");
  }

  /// The mean offset of each plant from its rest.
  std::vector<Vec3d> leans(double frame) {
    const Mesh rest = meshOf(at<Forest>(1, "dress")), now = meshOf(at<Forest>(frame, "sway"));
    std::vector<Vec3d> sums(at<Forest>(1, "dress").plants->size(), Vec3d(0));
    const size_t each = rest.positions.size() / sums.size();
    for (size_t i = 0; i < rest.positions.size(); ++i)
      sums[i / each] += (now.positions[i] - rest.positions[i]) / static_cast<double>(each);
    return sums;
  }
};

TEST_F(Grove, LeansDownwindHoweverEachTreeIsTurned) {
  std::vector<Vec3d> trees = leans(0);
  for (int frame = 4; frame < 48; frame += 4)
    std::ranges::transform(trees, leans(frame), trees.begin(), std::plus());
  ASSERT_GT(trees.size(), 5U);
  const Vec3d downwind = Wind{.direction = 70}.heading();
  for (const Vec3d& lean : trees)
    EXPECT_GT((lean * Vec3d(1, 0, 1)).normalized().dot(downwind), 0.95);
}

TEST_F(Grove, ASeaInItsSteadyWindIsMadeOnceForAllFrames) {
  for (const std::string wind : {R"("wind.field")", R"("weather.chart")"}) {
    open(R"("wind": {"type": )" + wind +
         R"(}, "sea": {"type": "ocean.spectrum", "inputs": {"wind": "wind"}})");
    EXPECT_EQ(evaluator.key({document, 1}, "sea"), evaluator.key({document, 90}, "sea")) << wind;
  }
}

TEST_F(Grove, IsNotInLockstep) {
  const std::vector<Vec3d> before = leans(5), after = leans(7);
  std::set<bool> goingDownwind;
  for (size_t i = 0; i < before.size(); ++i) goingDownwind.insert(after[i].z > before[i].z);
  EXPECT_EQ(goingDownwind.size(), 2U);
}

TEST_F(Grove, FollowsOneCellOfTheChartWithTheSameClips) {
  const double strong = leans(5).front().length();
  const auto clips = at<Forest>(5, "sway").assets;
  set(R"(weather.table="shot,level,direction\n1,4,70")");
  EXPECT_LT(leans(5).front().length(), strong / 3);
  EXPECT_EQ(at<Forest>(5, "sway").assets, clips);
}

TEST_F(Grove, GivesOneTreeItsOwnLevelOrASimulation) {
  const Forest all = at<Forest>(1, "dress");
  const size_t nearest = nearestPlant(all, Vec3d(0));
  EXPECT_EQ(at<Forest>(1, "swap").plants->at(nearest).level, 1);
  EXPECT_EQ(at<Forest>(1, "promote").plants->size(), all.plants->size() - 1);
  const auto hero = evaluator.evaluate<Strands>({document}, {"promote", "hero"});
  expectNear(hero->position(0), all.plants->at(nearest).position, 1e-5);
}

}  // namespace
}  // namespace spindrift::test
