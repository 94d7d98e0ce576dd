#include <fmt/core.h>

#include <numeric>

#include "engine/geometry/mesh_measures.h"
#include "engine/geometry/particle_attributes.h"
#include "engine/levelset/surface.h"
#include "engine/levelset/surface_top.h"
#include "engine/splash/attributes.h"
#include "tests/nodes/shot.h"
#include "tests/support/errors.h"

namespace spindrift::test {
namespace {

class Splash : public ShotTest {
 protected:
  /// Two balls that are swept through the water toward +X, as `body`.
  void SetUp() override {
    open(R"("sea": {"type": "ocean.swell", "params": {"height": 0}},
      "ball": {"type": "shape.sphere", "params": {"center": [0, 0, 0], "radius": 0.2}},
      "body": {"type": "transform", "inputs": {"mesh": "ball"}},
      "points": {"type": "splash.points", "inputs": {"character": "body"}, "params": {"spacing": 0.02}},
      "paint": {"type": "splash.paint", "inputs": {"points": "points"}},
      "emit": {"type": "splash.emit", "inputs": {"points": "paint", "water": "sea"}},
      "sim": {"type": "liquid.splash", "params": {"voxel_size": 0.04},
              "inputs": {"particles": "emit", "water": "sea", "follow": "body"}},
      "surface": {"type": "particles.surface", "inputs": {"particles": "sim"}},
      "mesh": {"type": "water.mesh", "inputs": {"surface": "surface"}, "params": {"voxel_size": 0.008}},
      "blur": {"type": "mesh.blur", "inputs": {"mesh": "mesh", "particles": "sim"}})");
  }

  /// At so many m/s, through the origin at time 0.
  void travel(double x, double y = 0) {
    set(fmt::format(
        R"(body.translate={{"keys": [[{}, [{}, {}, 0], "linear"], [{}, [{}, {}, 0]]]}})",
        -document.fps, -x, -y, 9 * document.fps, 9 * x, 9 * y));
  }

  double flowAt(double frame) {
    const Mesh emitted = at(frame, "emit");
    const auto& flows = *emitted.attributes.find<float>(kFlow);
    return std::accumulate(flows.begin(), flows.end(), 0.0);
  }

  static const std::vector<Vec3f>& velocitiesOf(const Mesh& mesh) {
    return *mesh.attributes.find<Vec3f>(kVelocity);
  }
};

TEST_F(Splash, PointsAreEvenlySpacedAndCarryTheVelocity) {
  travel(2);
  const Mesh points = at(12, "points");
  EXPECT_NEAR(points.positions.size(), 4 * kPi * 0.04 / 0.0004, 125);
  std::vector<double> gaps;
  for (size_t i = 0; i < points.positions.size(); i += 7) {
    expectNear(velocitiesOf(points)[i], {2, 0, 0}, 1e-3);
    double& gap = gaps.emplace_back(1);
    for (size_t j = 0; j < points.positions.size(); ++j) {
      if (j != i) gap = std::min(gap, (points.positions[i] - points.positions[j]).length());
    }
  }
  // Random points would lie half of the spacing apart on average, and some would touch.
  EXPECT_GT(std::accumulate(gaps.begin(), gaps.end(), 0.0) / std::ssize(gaps), 0.8 * 0.02);
  EXPECT_GT(std::ranges::min(gaps), 0.7 * 0.02);
  EXPECT_LT(std::ranges::max(gaps), 1.3 * 0.02);
}

TEST_F(Splash, AStillCharacterEmitsNothingEvenInWaves) {
  set("sea.height=0.3");
  set("sea.period=1.5");
  set("emit.least_speed=0");
  for (const int frame : {1, 7, 20}) EXPECT_TRUE(at(frame, "emit").positions.empty());
  EXPECT_TRUE(at(8, "sim").positions.empty());
  EXPECT_TRUE(at(8, "blur").triangles.empty());
}

TEST_F(Splash, PointsAreCulledByDistanceSpeedAndDirection) {
  travel(2);
  set("points.spacing=0.008");
  set("emit.reach=0.05");
  set("emit.snap=0");
  set("emit.offset=0");
  const Mesh emitted = at(0, "emit");
  ASSERT_GT(emitted.positions.size(), 100);
  for (const Vec3d& p : emitted.positions) {
    EXPECT_LT(std::abs(p.y), 0.05);
    EXPECT_GT(p.x, -0.005);
  }
  // The front sweeps the diameter times the band, which fades as a parabola; half leaves.
  EXPECT_NEAR(flowAt(0), 2 * 0.4 * (0.1 * 2 / 3) * 0.8, 0.002);
  set("emit.least_speed=2.1");
  EXPECT_EQ(flowAt(0), 0);
  set("emit.least_speed=0.4");
  set("emit.leaving=0");
  travel(0, 2);
  EXPECT_EQ(flowAt(0), 0);
  travel(0, -2);
  EXPECT_GT(flowAt(0), 0);
  EXPECT_EQ(flowAt(12), 0);
}

TEST_F(Splash, VelocityIsTheArtistsMix) {
  travel(1, -2);
  for (const char* control : {"motion", "normal", "water_normal", "up", "variation", "scatter"}) {
    set(fmt::format("emit.{}=0", control));
  }
  set("emit.most_speed=1000");
  set("emit.reflection=1");
  expectNear(velocitiesOf(at(0, "emit")).front(), {1, 2, 0}, 1e-3);
  set("emit.reflection=0");
  set(R"(emit.up={"keys": [[-1, 0, "linear"], [1, 1]]})");
  set("emit.motion=2");
  expectNear(velocitiesOf(at(0, "emit")).front(), {2, std::sqrt(5) / 2, 0}, 1e-3);
}

TEST_F(Splash, APaintedOutSideEmitsNothingWhereverItGoes) {
  travel(2);
  set("points.rest_frame=0");
  const double whole = flowAt(48);
  set("paint.strokes=paint 10 0 1 0,0,10");
  for (const Vec3d& p : at(48, "emit").positions) ASSERT_LT(p.z, 0.003);
  EXPECT_NEAR(flowAt(48) / whole, 0.5, 0.05);
  set("paint.control=speed");
  const Mesh emitted = at(48, "emit");
  for (size_t i = 0; i < emitted.positions.size(); ++i) {
    const double z = emitted.positions[i].z;
    if (std::abs(z) > 0.01) {
      ASSERT_EQ(velocitiesOf(emitted)[i].length() < 1e-6, z > 0);
    }
  }
}

TEST_F(Splash, AsMuchIsBornAtAnyFrameRate) {
  // Weightless and sparse, so that the solver neither drops particles nor makes its own.
  set("sim.gravity=[0, 0, 0]");
  set("sim.voxel_size=0.01");
  set("emit.amount=0.05");
  std::vector<double> counts;
  for (const double fps : {24, 48, 30}) {
    document.fps = fps;
    document.frames = {0, fps};
    travel(2);
    counts.push_back(static_cast<double>(at(fps / 6, "sim").positions.size()));
  }
  EXPECT_NEAR(counts[1] / counts[0], 1, 0.05);
  EXPECT_NEAR(counts[2] / counts[0], 1, 0.05);
  EXPECT_NEAR(counts[0] * std::pow(0.005, 3) / (flowAt(0) / 6), 1, 0.05);
}

TEST_F(Splash, ADropFliesAsInTheWorldHoweverTheFrameMoves) {
  folder.write("drop.1.csv", "x,y,z\n");
  folder.write("drop.2.csv", "x,y,z,vx,vy,vz\n100,1,0,3,2,0\n");
  for (int frame = 3; frame <= 24; ++frame)
    folder.write(fmt::format("drop.{}.csv", frame), "x,y,z\n");
  open(R"("drop": {"type": "file.particles", "params": {"path": "drop.#.csv"}},
    "sea": {"type": "ocean.swell", "params": {"height": 0}},
    "body": {"type": "shape.box", "params": {"center":
        {"keys": [[1, [100, 0, 0], "linear"], [5, [101, 0.5, 0], "linear"], [12, [102, 0, 1]]]}}},
    "it": {"type": "liquid.splash", "inputs": {"particles": "drop", "water": "sea", "follow": "body"}})");
  const double t = 10.0 / 24;
  const Vec3d flown(100 + 3 * t, 1 + 2 * t - kGravity * t * t / 2, 0);
  ASSERT_EQ(at(12).positions.size(), 1);
  expectNear(at(12).positions[0], flown, 0.02);
  expectNear(velocitiesOf(at(12))[0], {3, 2 - kGravity * t, 0}, 0.02);
  EXPECT_TRUE(at(22).positions.empty());
  set("it.headwind=1");
  EXPECT_LT(at(12).positions[0].x, flown.x - 0.2);
}

TEST_F(Splash, ThePreviousMeshHasTheSameFacesAndGoesBackAlongTheNearestVelocity) {
  travel(2);
  const Mesh now = at(4, "blur"), particles = at(4, "sim");
  const auto before = evaluator.evaluate<Mesh>({document, 4}, {"blur", "previous"});
  ASSERT_GT(now.triangles.size(), 1000);
  EXPECT_TRUE(before->triangles == now.triangles);
  for (size_t i = 0; i < now.positions.size(); i += 499) {
    const auto nearest = std::ranges::min_element(
        particles.positions, {}, [&](const Vec3d& p) { return (p - now.positions[i]).length2(); });
    const Vec3d velocity = velocitiesOf(particles)[nearest - particles.positions.begin()];
    expectNear(before->positions[i], now.positions[i] - velocity / 24.0, 1e-6);
  }
}

TEST_F(Splash, TheMeniscusMeetsTheWaterAtATangentAndSparesWhatFlies) {
  open(R"("sea": {"type": "ocean.swell", "params": {"height": 0.3, "period": 1.6}},
    "lump": {"type": "shape.sphere", "params": {"center": [0.3, 0, 0], "radius": 0.3}},
    "drop": {"type": "shape.sphere", "params": {"center": [0, 0.6, 0], "radius": 0.05}},
    "both": {"type": "levelset.union", "inputs": {"surfaces": ["lump", "drop"]}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "both"}, "params": {"voxel_size": 0.01}},
    "it": {"type": "mesh.meniscus", "inputs": {"mesh": "mesh", "water": "sea"},
           "params": {"height": 0.06, "width": 0.06}})");
  for (const double frame : {1, 11, 21}) {
    const Mesh flared = at(frame), plain = at(frame, "mesh");
    // A closed mesh that passes through the water leaves no gap.
    EXPECT_TRUE(topologyOf(flared).closed());
    std::vector<Vec2d> columns;
    for (const Vec3d& p : flared.positions) {
      columns.insert(columns.end(), {{p.x, p.z}, {p.x + 0.005, p.z}, {p.x - 0.005, p.z}});
    }
    const auto tops = topOf(at<Surface>(frame, "sea"), frame / 24, columns);
    const auto isWet = [&](uint32_t i) { return flared.positions[i].y < tops[3 * i].height; };
    size_t crossings = 0;
    double worst = 0, worstShaded = 0;
    for (const Triangle& t : flared.triangles) {
      if (plain.positions[t[0]].y > 0.5) {
        ASSERT_EQ(flared.positions[t[0]], plain.positions[t[0]]);
      }
      if (isWet(t[0]) == isWet(t[1]) && isWet(t[1]) == isWet(t[2])) continue;
      const Vec3d water =
          Vec3d(tops[3 * t[0] + 2].height - tops[3 * t[0] + 1].height, 0.01, 0).normalized();
      const auto off = [&](const Vec3d& n) {
        return degrees(std::acos(std::min(n.normalized().dot(water), 1.0)));
      };
      worst = std::max(worst, off(areaNormal(flared, t)));
      worstShaded = std::max(worstShaded, off(flared.attributes.find<Vec3f>(kNormal)->at(t[0])));
      ++crossings;
    }
    EXPECT_GT(crossings, 200);
    EXPECT_LT(worst, 10);
    EXPECT_LT(worstShaded, 2);
  }
}

class ParticleNodes : public ShotTest {};

TEST_F(ParticleNodes, ASequenceMovesBetweenFramesByItsIds) {
  folder.write("p.0001.csv", "id,x,y,z,radius\n1,0,0,0,5\n2,100,0,0,5\n");
  folder.write("p.0002.csv", "id,x,y,z,radius\n2,100,0,50,5\n1,0,0,0,5\n");
  open(R"("it": {"type": "file.particles",
                 "params": {"path": "p.####.csv", "units": "cm", "up_axis": "z"}})");
  const Mesh points = at(1.5);
  expectNear(points.positions[1], {1, 0.25, 0}, 1e-6);
  expectNear(points.attributes.find<Vec3f>(kVelocity)->at(1), {0, 12, 0}, 1e-5);
  EXPECT_FLOAT_EQ(points.attributes.find<float>(kParticleRadius)->at(0), 0.05F);
  EXPECT_THAT(errorOf([&] { at(3); }), testing::HasSubstr("p.0003.csv"));
}

TEST_F(ParticleNodes, ARestingTankIsSurfacedWholeAndFlat) {
  open(R"("water": {"type": "shape.box", "params": {"center": [0, -0.5, 0], "size": [2, 1, 2]}},
    "tank": {"type": "liquid.tank", "inputs": {"water": "water"},
             "params": {"size": [2, 2, 2], "voxel_size": 0.1}},
    "it": {"type": "particles.surface", "inputs": {"particles": "tank"}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "it"}, "params": {"voxel_size": 0.04}})");
  EXPECT_NEAR(enclosedVolume(at(3, "mesh")), 4, 0.2);
  std::vector<Vec2d> columns(100);
  for (int i = 0; i < 100; ++i) columns[i] = {i % 10 * 0.13 - 0.6, i * 0.012 - 0.6};
  for (const SurfaceTop& top : topOf(at<Surface>(3), 0, columns))
    ASSERT_NEAR(top.height, 0, 0.0125);
}

}  // namespace
}  // namespace spindrift::test
