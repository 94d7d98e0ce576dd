#include "engine/io/usd/stage.h"
#include "tests/vegetation/garden.h"

namespace spindrift::test {
namespace {

constexpr double kBall = 0.15, kBladeWidth = 0.01;

/// A ball crosses 2 m of seagrass along X, in strong SeaWind.
class Hero : public Garden {
 protected:
  void cross(double speed, const std::string& more = "") {
    speed_ = speed;
    plant(
        R"("bed": {"type": "shape.plane", "params": {"center": [0, -3, 0], "size": [2, 1]}},
        "grass": {"type": "moss.scatter", "params": {"density": 100}, "inputs": {"ground": "bed"}},
        "sway": {"type": "moss.seawind", "params": {"amplitude": 0.6}, "inputs": {"plants": "grass"}},
        "hero": {"type": "moss.hero", "params": {"pre_roll": 0},
                 "inputs": {"plants": "sway", "colliders": ["ball:mesh"]}},
        "ball": {"type": "shape.sphere", "params": {"radius": 0.15, "divisions": 8, "center":
                 {"keys": [[1, [-2, -2.75, 0], "linear"], [)" +
        std::to_string(1 + 24 * 40 / speed) + ", [38, -2.75, 0]]]}}}" + more);
  }

  Vec3d ballAt(int frame) const { return {-2 + speed_ * (frame - 1) / 24, -2.75, 0}; }

  /// How far each plant's furthest point is from its place in another node.
  std::map<int, double> departures(const std::string& node, double frame,
                                   const std::string& from = "sway") {
    const Strands own = strands(node, frame), other = strands(from, frame);
    EXPECT_EQ(own.size(), other.size());
    std::map<int, double> furthest;
    for (const auto& [id, points] : own) {
      EXPECT_EQ(points.size(), other.at(id).size());
      for (size_t i = 0; i < points.size(); ++i)
        furthest[id] = std::max(furthest[id], (points[i] - other.at(id).at(i)).length());
    }
    return furthest;
  }

  static double most(const std::map<int, double>& values) {
    return std::ranges::max_element(values, {}, &std::pair<const int, double>::second)->second;
  }

 private:
  double speed_ = 1;
};

TEST_F(Hero, IsTheProceduralMotionWithNoCharacterOrNoBlend) {
  cross(2, R"(, "alone": {"type": "moss.hero", "inputs": {"plants": "sway"}})");
  EXPECT_LT(most(departures("alone", 25)), 1e-6);
  EXPECT_GT(most(departures("hero", 25)), 0.05);
  set("hero.blend=0");
  EXPECT_LT(most(departures("hero", 25)), 1e-6);
}

TEST_F(Hero, KeepsEveryPointOutOfTheCharacter) {
  for (const double speed : {1.5, 10.0}) {
    cross(speed);
    double deepest = 0, procedural = 0;
    for (int frame = 1; ballAt(frame).x < 1.5; ++frame) {
      for (const auto& [node, depth] : {std::pair("hero", &deepest), {"sway", &procedural}}) {
        for (const Vec3d& point : grown(node, frame).positions)
          *depth = std::max(*depth, kBall - (point - ballAt(frame)).length());
      }
    }
    EXPECT_LT(deepest, kBladeWidth) << speed;
    EXPECT_GT(procedural, 5 * kBladeWidth) << speed;
  }
}

TEST_F(Hero, LetsNoPlantPopAsItLeaves) {
  cross(4);
  set("hero.pull=1.5");
  std::map<int, double> before = departures("hero", 1);
  int left = 0;
  for (int frame = 2; frame < 110; ++frame) {
    const std::map<int, double> now = departures("hero", frame);
    for (const auto& [id, departure] : now) {
      if (departure > 1e-6 || before[id] <= 1e-6) continue;
      EXPECT_LT(before[id], 0.001) << id << " at frame " << frame;
      ++left;
    }
    before = now;
  }
  EXPECT_GT(left, 10);
  EXPECT_LT(most(before), 1e-6);
}

const std::string kCapture = R"(,
    "capture": {"type": "moss.capture", "params": {"distance": 0, "lead": 0, "linger": 0},
                "inputs": {"plants": "hero", "character": "ball:mesh"}})";

TEST_F(Hero, IsCapturedOrLeftButNeverBoth) {
  cross(2, kCapture);
  const Document& scene = document;
  const auto part = [&](const char* output) {
    return strandsOf(wholeHarvest(*evaluator.evaluate<Plants>({scene, 10}, {"capture", output})));
  };
  Strands captured = part("captured"), rest = part("rest");
  EXPECT_GT(std::min(captured.size(), rest.size()), 10U);
  captured.merge(rest);
  EXPECT_TRUE(rest.empty());
  EXPECT_EQ(captured, strands("hero", 10));
}

TEST_F(Hero, ComesBackFromUsdWithEveryPlantOnce) {
  if (!findUsdConverter()) GTEST_SKIP() << "OpenUSD is not set up: see docs/usd.md";
  cross(2, kCapture);
  exportNode(evaluator, {document, 22}, {"capture"}, folder / "away.usdc");
  cross(2, R"(, "back": {"type": "file.mesh", "params": {"path": "away.usdc"}},
      "capture": {"type": "moss.capture", "inputs": {"plants": "sway", "character": "ball:mesh"}},
      "all": {"type": "moss.reinsert", "inputs": {"plants": "capture:rest", "curves": "back"}})");
  EXPECT_GT(most(departures("all", 22)), 0.05);
  const Strands all = strands("all", 22), hero = strands("hero", 22);
  for (const auto& [id, points] : strandsOf(at(22, "back")))
    expectNear(all.at(id).back(), hero.at(id).back(), 1e-4);
}

TEST_F(Hero, GuidesLeaveATrailThatStaysOrRecovers) {
  const auto trailAfter = [&](const std::string& trail) {
    cross(4, R"(, "guides": {"type": "moss.guides", "params": {"spacing": 0.14, "recovery": 0.3},
                 "inputs": {"plants": "grass", "colliders": ["ball:mesh"]}})");
    set("guides.trail=" + trail);
    return most(departures("guides", 96, "grass"));
  };
  EXPECT_GT(trailAfter("stays"), 0.05);
  EXPECT_LT(trailAfter("recovers"), 0.005);
}

}  // namespace
}  // namespace spindrift::test
