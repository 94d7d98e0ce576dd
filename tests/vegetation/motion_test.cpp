#include <fmt/core.h>

#include "engine/ocean/dispersion.h"
#include "engine/ocean/ocean_frame.h"
#include "engine/vegetation/orbital_flow.h"
#include "tests/vegetation/garden.h"

namespace spindrift::test {
namespace {

using Swaying = Garden;

/// The most by which any edge of a curve, or of a face, differs in length, as a share of it.
double strainOf(const Mesh& moved, const Mesh& rest) {
  double most = 0;
  const auto compare = [&](size_t a, size_t b) {
    most = std::max(most, std::abs((moved.positions[a] - moved.positions[b]).length() /
                                       (rest.positions[a] - rest.positions[b]).length() -
                                   1));
  };
  for (const auto& [a, b, c] : rest.triangles) compare(a, b), compare(b, c), compare(c, a);
  const std::vector<size_t> starts = curveStarts(rest);
  for (size_t curve = 0; curve + 1 < starts.size(); ++curve) {
    for (size_t i = starts[curve] + 1; i < starts[curve + 1]; ++i) compare(i - 1, i);
  }
  return most;
}

double rmsOf(const std::vector<Vec3d>& series) {
  double sum = 0;
  for (const Vec3d& each : series) sum += each.length2() / static_cast<double>(series.size());
  return std::sqrt(sum);
}

TEST_F(Swaying, KeepsRootsAndEveryEdgeInTheFileEvenFarFromTheOrigin) {
  set("sway.amplitude=1.5");
  set("sway.stiffness=0");
  for (const char* place :
       {"bed.center=0,-3,0", "bed.center=40,-3,0", "bed.center=-80000,-3,5000"}) {
    for (const char* type : {"seagrass", "grass", "kelp", "anemone"}) {
      set(place);
      set(fmt::format("grass.plant={}", type));
      set("grass.density=2");
      const Mesh rest = exported("grass"), moved = exported("sway", 77);
      EXPECT_LT(strainOf(moved, rest), 1e-4) << type << ' ' << place;
      EXPECT_NE(moved.positions, rest.positions);
      const auto& along = *rest.attributes.find<float>(kAlong);
      for (size_t i = 0; i < along.size(); ++i) {
        if (along[i] == 0) {
          ASSERT_EQ(moved.positions[i], rest.positions[i]);
        }
      }
    }
  }
}

TEST_F(Swaying, KeepsFrondsOnTheirStipe) {
  plant(R"("bent": {"type": "moss.bend", "inputs": {"plants": "sway"}})");
  set("grass.plant=kelp");
  set("grass.density=0.2");
  const Mesh mesh = grown("bent", 40);
  const Strands all = strandsOf(mesh);
  const auto& parents = *mesh.attributes.find<int32_t>(kParent);
  ASSERT_EQ(all.size(), 4 * 40);
  for (size_t i = 0; i < parents.size(); i += 16) {
    if (parents[i] < 0) continue;
    double least = HUGE_VAL;
    for (const Vec3d& point : all.at(parents[i]))
      least = std::min(least, (point - mesh.positions[i]).length());
    EXPECT_LT(least, 1e-5);
  }
}

TEST_F(Swaying, StrainsMeshesLittleAndStillMovesThem) {
  // A flat leaf of the user's, a third as wide as it is long.
  plant(R"("sheet": {"type": "shape.plane", "params": {"size": [0.2, 0.6], "divisions": [4, 12]}},
           "leaf": {"type": "transform", "params": {"rotate": [90, 0, 0], "translate": [5, 2, 0]}, "inputs": {"mesh": "sheet"}})");
  for (const std::string type : {"seaweed", "mushroom-coral", "deformable"}) {
    if (type == "deformable") wire("leaf", "grass", "element");
    set("grass.plant=" + type);
    set("grass.density=1.5");
    const Mesh rest = grown("grass");
    double strain = 0, furthest = 0;
    for (const double frame : {1, 50, 100, 150}) {
      const Mesh moved = grown("sway", frame);
      strain = std::max(strain, strainOf(moved, rest));
      for (size_t i = 0; i < rest.positions.size(); ++i) {
        const double offset = (moved.positions[i] - rest.positions[i]).length();
        furthest = std::max(furthest, offset);
        if (rest.attributes.find<float>(kAlong)->at(i) == 0) {
          ASSERT_LT(offset, 1e-6) << type;
        }
      }
    }
    RecordProperty(type, fmt::format("strain {:.4f}, furthest {:.3f}", strain, furthest));
    EXPECT_LT(strain, 0.05) << type;
    EXPECT_GT(furthest, type == "mushroom-coral" ? 0.01 : 0.15) << type;
  }
}

TEST_F(Swaying, StrainsACardOfFewFacesNoMore) {
  plant(R"("sheet": {"type": "shape.plane", "params": {"size": [0.06, 0.5]}},
           "leaf": {"type": "transform", "params": {"rotate": [90, 0, 0]}, "inputs": {"mesh": "sheet"}})");
  wire("leaf", "grass", "element");
  set("grass.plant=deformable");
  set("sway.amplitude=1");
  for (const int quads : {1, 2, 3, 5}) {
    set(fmt::format("sheet.divisions=1,{}", quads));
    for (const double frame : {1, 120, 361}) {
      EXPECT_THAT(strainOf(grown("sway", frame), grown("grass")),
                  testing::AllOf(testing::Gt(0.005), testing::Lt(0.045)))
          << quads;
    }
  }
}

TEST_F(Swaying, RocksAnInstanceWithoutBendingIt) {
  plant(R"("post": {"type": "shape.box", "params": {"size": [0.1, 0.5, 0.2]}})");
  wire("post", "grass", "element");
  set("grass.plant=instance");
  set("grass.size_variation=0");
  const Mesh moved = grown("sway", 30), rest = grown("grass");
  EXPECT_NE(moved.positions, rest.positions);
  EXPECT_LT(strainOf(moved, rest), 1e-3);
  EXPECT_NEAR(rest.bounds().size().y, 0.5, 1e-5);
}

TEST_F(Swaying, OffsetsTipsByUpToItsAmplitude) {
  for (const char* setting :
       {"grass.curl=0", "grass.density=5", "sway.amplitude=0.2", "sway.stiffness=1"})
    set(setting);
  const Strands rest = strands("grass");
  double most = 0, mean = 0;
  for (const auto& [id, series] : offsets(7, 40, 37)) {
    const double length = (rest.at(id).back() - rest.at(id).front()).length();
    for (const Vec3d& offset : series) most = std::max(most, offset.length() / length);
    mean += rmsOf(series) / length / static_cast<double>(rest.size());
  }
  EXPECT_NEAR(most, 0.2, 0.02);
  EXPECT_NEAR(mean, 0.14, 0.03);
}

TEST_F(Swaying, DelaysTheTipAsStiffnessSays) {
  for (const char* setting : {"grass.density=0.5", "grass.curl=0", "sway.amplitude=0.1"})
    set(setting);
  constexpr double kStep = 2;
  for (const double stiffness : {1.0, 0.75, 0.5, 0.0}) {
    set(fmt::format("sway.stiffness={}", stiffness));
    const auto low = offsets(1, 300, kStep), tips = offsets(7, 300, kStep);
    std::vector<double> fit(40);
    for (size_t lag = 0; lag < fit.size(); ++lag) {
      for (const auto& [id, series] : low) fit[lag] += correlation(series, tips.at(id), lag) / 10;
    }
    const auto best = std::ranges::max_element(fit);
    // The lag of 0.9 at 0.35 a second, over six of the blade's seven edges.
    EXPECT_NEAR((best - fit.begin()) * kStep / 24, (1 - stiffness) * 0.9 / 0.35 * 6 / 7, 0.1)
        << stiffness;
    EXPECT_GT(*best, stiffness == 1 ? 0.9999 : 0.97);
  }
}

TEST_F(Swaying, MovesNeighboursTogetherAndFarPlantsApart) {
  set("bed.size=60,0.1");
  const Strands rest = strands("grass");
  const auto tips = offsets(7, 120, 19);
  double near = 0, far = 0, nearPairs = 0, farPairs = 0;
  for (const auto& [a, one] : tips) {
    for (const auto& [b, other] : tips) {
      const double apart = (rest.at(a).front() - rest.at(b).front()).length();
      if (a < b && apart < 0.3) near += correlation(one, other), ++nearPairs;
      if (a < b && apart > 10) far += std::abs(correlation(one, other)), ++farPairs;
    }
  }
  EXPECT_GT(near / nearPairs, 0.9);
  EXPECT_LT(far / farPairs, 0.15);
}

TEST_F(Swaying, SharesOneCurrentWhoseSpeedIsKeyedWithoutAJump) {
  set("grass.density=2");
  const Strands usual = strands("sway", 1000), early = strands("sway", 500),
                later = strands("sway", 1100);
  plant(
      R"("current": {"type": "moss.current", "params": {"speed": {"keys": [[1000, 0.35, "step"], [1001, 0.7]]}}})");
  set("grass.density=2");
  const auto expectAlike = [](const Strands& a, const Strands& b) {
    for (const auto& [id, points] : a) expectNear(points.back(), b.at(id).back(), 1e-4);
  };
  expectAlike(strands("sway", 1000), usual);
  // From the key on, it goes through the same motion twice as fast.
  expectAlike(strands("sway", 1050.5), later);
  set("current.speed=0.175");
  expectAlike(strands("sway", 1000), early);
}

TEST_F(Swaying, PassesSmoothlyThroughTheWrapOfItsPhase) {
  const double wrap = 128 / 0.35 * 24;
  for (const char* motion : {"sway.motion=seawind", "sway.motion=keepalive"}) {
    set(motion);
    const Strands before = strands("sway", wrap - 0.02), after = strands("sway", wrap + 0.02);
    for (const auto& [id, points] : before) expectNear(points.back(), after.at(id).back(), 0.003);
  }
}

TEST_F(Swaying, ExportsVelocitiesThatLeadToTheNextFrame) {
  const Mesh before = exported("sway", 1000.5), now = exported("sway", 1001),
             after = exported("sway", 1001.5);
  std::vector<Vec3d> errors, truths;
  for (size_t i = 0; i < now.positions.size(); ++i) {
    truths.push_back((after.positions[i] - before.positions[i]) * 24);
    errors.push_back(truths.back() - Vec3d(now.attributes.find<Vec3f>(kVelocity)->at(i)));
  }
  EXPECT_LT(rmsOf(errors), 0.02 * rmsOf(truths));
}

TEST_F(Swaying, IsStillWherePaintOrAWallDampsIt) {
  plant(R"("wall": {"type": "shape.box", "params": {"center": [-2, -3, 0], "size": [2, 4, 9]}},
           "near": {"type": "moss.distance", "params": {"near": 0.2, "far": 0.6}, "inputs": {"meshes": ["wall"]}},
           "paint": {"type": "moss.paint", "params": {"strokes": "paint 0.7 0 1 1,-3,0"}},
           "swell": {"type": "ocean.swell"})");
  wire("near", "sway", "damping");
  wire("paint", "sway", "damping");
  wire("swell", "sway", "ocean");
  const Strands moved = strands("sway", 30);
  for (const auto& [id, points] : strands("grass")) {
    const bool damped = points[0].x < -0.8 || (points[0] - Vec3d(1, -3, 0)).length() < 0.7;
    if (std::abs(points[0].x + 0.8) > 0.01) {
      ASSERT_EQ(moved.at(id) == points, damped) << points[0];
    }
  }
}

TEST_F(Swaying, FollowsASwellAtItsPeriodAndLessWithDepth) {
  plant(
      R"("swell": {"type": "ocean.swell", "params": {"height": 0.2, "period": 5, "direction": 90}})");
  wire("swell", "sway", "ocean");
  for (const char* setting : {"grass.density=0.05", "grass.curl=0", "sway.amplitude=0"})
    set(setting);
  std::vector<double> swings;
  for (const double depth : {2, 6}) {
    set(fmt::format("bed.center=0,-{},0", depth));
    const std::vector<Vec3d> tip = offsets(7, 48, 5).at(0);
    EXPECT_GT(correlation(tip, tip, 24), 0.9999);
    EXPECT_LT(correlation(tip, tip, 12), -0.98);
    EXPECT_LT(std::abs(tip[3].x), 0.1 * rmsOf(tip));
    const std::vector<Vec3d> blade = strands("grass").at(0);
    swings.push_back(rmsOf(tip) / (blade.back() - blade.front()).length());
  }
  const double k = square(kTwoPi / 5) / kGravity;
  EXPECT_NEAR(swings[1] / swings[0], std::exp(-4 * k), 0.01);
}

TEST_F(Swaying, TakeTheirCurrentFromASimulation) {
  // A wall of water falls toward +X, over the plants in the middle of a tank.
  plant(R"("bed": {"type": "shape.plane", "params": {"center": [0.1, 0, 0], "size": [0.2, 0.4]}},
           "dam": {"type": "shape.box", "params": {"center": [-0.5, 0.5, 0], "size": [1, 1, 1]}},
           "tank": {"type": "liquid.tank", "params": {"center": [0, 0.75, 0], "size": [2, 1.5, 1], "voxel_size": 0.125},
                    "inputs": {"water": "dam"}})");
  wire("tank", "sway", "liquid");
  for (const char* setting : {"sway.amplitude=0", "grass.size=0.3", "grass.density=100"})
    set(setting);
  const Strands rest = strands("grass"), swept = strands("sway", 9);
  EXPECT_EQ(strands("sway", 1), rest);
  for (const auto& [id, points] : swept) EXPECT_GT(points.back().x, rest.at(id).back().x + 0.02);
}

Flow::Along flowAt(const Flow& flow, const Vec3d& root, const Vec3d& tip) {
  Flow::Along along{Vec3f(0), Vec3f(0), Vec3f(0)};
  flow.add(std::array{Flow::Stem{root, tip}}, {&along, 1});
  return along;
}

TEST(OrbitalFlow, IsAirysUnderASwellInShallowWater) {
  constexpr double kDepth = 6, kTime = 2.3, kDelay = 0.8;
  const Swell swell = makeSwell(1, 7, 0, kDepth, 1);
  const Flow::Along flow =
      flowAt(orbitalFlow({.swells = {swell}}, kTime, kDelay, 0), {5, -6, 1}, {5, -2, 1});
  for (int n = 0; n < 3; ++n) {
    const double k = swell.k.x, above = 2.0 * n,
                 angle = k * 5 - swell.omega * (kTime - kDelay * n / 2);
    expectNear(
        flow[n],
        Vec3d(std::cosh(k * above) * std::cos(angle), std::sinh(k * above) * std::sin(angle), 0) *
            (0.5 * swell.omega / std::sinh(k * kDepth)),
        1e-4);
  }
}

TEST_F(Swaying, FeelsASeaNearlyAsEachOfItsWavesWouldHaveIt) {
  plant(R"("sea": {"type": "ocean.spectrum", "params": {"wind_speed": 9, "choppiness": 0}})");
  constexpr double kDepth = 4;
  const auto sea = at<Ocean>(1, "sea");
  // The sea with each wave faded on its own is the flow at that depth.
  Ocean faded = sea;
  for (WeightedCascade& each : faded.cascades) {
    Cascade waves = *each.waves;
    for (int j = 0; j <= waves.reach; ++j) {
      for (int i = -waves.reach; i <= waves.reach; ++i) {
        const auto left = static_cast<float>(std::exp(-waves.waveVector(i, j).length() * kDepth));
        waves.amplitude[waves.index(i, j)] *= left,
            waves.oppositeAmplitude[waves.index(i, j)] *= left;
      }
    }
    each.waves = std::make_shared<Cascade>(waves);
  }
  const OceanFrame truth(std::make_shared<Ocean>(faded), 3);
  const Flow flow = orbitalFlow(sea, 3, 0, -kDepth);
  std::vector<Vec3d> ours, truths;
  for (int i = 0; i < 400; ++i) {
    const Vec3d place(13.7 * i, -kDepth, 211.0 * (i % 19));
    ours.emplace_back(flowAt(flow, place, place)[0]);
    truths.emplace_back(truth.top({{place.x, place.z}}).velocity);
  }
  RecordProperty(
      "fit", fmt::format("{:.4f} {:.4f}", correlation(ours, truths), rmsOf(ours) / rmsOf(truths)));
  EXPECT_GT(correlation(ours, truths), 0.97);
  EXPECT_NEAR(rmsOf(ours) / rmsOf(truths), 1, 0.1);
}

}  // namespace
}  // namespace spindrift::test
