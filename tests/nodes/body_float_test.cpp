#include <fmt/core.h>

#include "engine/bodies/placement.h"
#include "engine/geometry/mesh_measures.h"
#include "engine/geometry/primitives.h"
#include "engine/io/ply.h"
#include "tests/nodes/shot.h"
#include "tests/support/errors.h"

namespace spindrift::test {
namespace {

class Floating : public ShotTest {
 protected:
  /// "it" floats "hull" on "sea", which is flat until it is given a height.
  void launch(const std::string& type, const std::string& hull, const std::string& body) {
    open(fmt::format(R"("hull": {{"type": "{}", "params": {{{}}}}},
        "sea": {{"type": "ocean.swell", "params": {{"height": 0}}}},
        "it": {{"type": "body.float", "params": {{{}}}, "inputs": {{"mesh": "hull", "ocean": "sea"}}}})",
                     type, hull, body));
  }

  void launch(const Mesh& mesh, const std::string& body) {
    writePly(folder / "hull.ply", mesh);
    launch("file.mesh", R"("path": "hull.ply")", body);
  }

  Placement pose(double frame) { return at<Placement>(frame); }
  double draft(double frame) { return -at(frame).bounds().min.y; }

  /// The greatest angle of the mast from upright over the frames, in degrees.
  double worstTilt(int frames) {
    double least = 1;
    for (int frame = 1; frame <= frames; frame += 4)
      least = std::min(least, pose(frame).matrix[1][1]);
    return degrees(std::acos(least));
  }

  const Box3d kRaft{{-2, 0, -1.5}, {2, 1, 1.5}};
};

TEST_F(Floating, ABoxHasArchimedesDraftWhetherLaunchedOrDropped) {
  for (const double ratio : {0.1, 0.5, 0.9}) {
    launch("shape.box", R"("size": [4, 1, 3], "center": [7, 3, 0])",
           fmt::format(R"("density": {})", 1025 * ratio));
    EXPECT_NEAR(draft(1), ratio, 1e-3 * ratio);
    set(fmt::format("hull.center=[0, {}, 0]", 0.53 - ratio));
    set("it.pre_roll=0");
    EXPECT_NEAR(draft(1), ratio - 0.03, 1e-9);
    EXPECT_NEAR(draft(400), ratio, 0.01 * ratio);
  }
}

TEST_F(Floating, FacesThatMissEachOtherByMicronsAreOneHull) {
  const Mesh box = boxMesh(kRaft);
  Mesh loose;
  for (const Triangle& t : box.triangles) {
    const auto first = static_cast<uint32_t>(loose.positions.size());
    for (const uint32_t i : t) loose.positions.push_back(box.positions[i] + Vec3d(1e-6 * first));
    loose.triangles.push_back({first, first + 1, first + 2});
  }
  launch(loose, R"("density": 307.5)");
  EXPECT_NEAR(draft(1), 0.3, 1e-3);
}

TEST_F(Floating, RidesALongSwellInPhase) {
  launch("shape.box", R"("size": [4, 1, 3])", R"("density": 512.5)");
  set("sea.height=2");
  const double omega = kTwoPi / 10, k = omega * omega / kGravity;
  for (int frame = 1; frame < 240; frame += 10) {
    const Placement now = pose(frame);
    const double angle = k * now.center.x - omega * frame / 24;
    EXPECT_NEAR(now.center.y, std::cos(angle), 0.02);
    EXPECT_NEAR(radians(now.attitude.pitch), -k * std::sin(angle), 0.1 * k);
    EXPECT_NEAR(now.velocity.x, omega * std::cos(angle), 0.1 * omega);
  }
}

// Kramer et al. 2021, Energies 14(2):269: a sphere of 0.3 m, half as dense as the water, let go
// 0.09 m above its rest. Its period is 0.76 s, and its first trough 0.848 of the drop.
TEST_F(Floating, KramersSphereBobsWithItsMeasuredPeriod) {
  launch("shape.sphere", R"("radius": 0.15, "center": [0, 0.09, 0])",
         R"("density": 512.5, "pre_roll": 0)");
  document.frames[0] = 0;
  std::vector<double> crossings;
  double before = 0.09, lowest = 0;
  for (int quarter = 1; quarter < 4 * 72; ++quarter) {
    const double frame = quarter / 4.0;
    const double y = pose(frame).center.y;
    if (y * before < 0) crossings.push_back((frame - 0.25 * y / (y - before)) / 24);
    lowest = std::min(lowest, before = y);
  }
  EXPECT_NEAR((crossings.at(6) - crossings.at(0)) / 3, 0.76, 0.08 * 0.76);
  EXPECT_NEAR(lowest / 0.09, -0.848, 0.1);
}

TEST_F(Floating, MovesAlikeAt24And60FramesASecond) {
  open(
      R"("hull": {"type": "prop.canoe"}, "sea": {"type": "ocean.spectrum", "params": {"wind_speed": 7}},
          "it": {"type": "body.float", "params": {"density": 400, "pre_roll": 2},
                 "inputs": {"mesh": "hull", "ocean": "sea"}})");
  std::vector<Placement> film;
  Box3d range;
  for (int i = 1; i <= 12; ++i) range.extendBy(film.emplace_back(pose(6 * i)).center);
  EXPECT_GT(range.size().y, 0.1);
  EXPECT_LT(worstTilt(72), 20);
  document.fps = 60;
  for (int i = 1; i <= 12; ++i) {
    EXPECT_NEAR(pose(15 * i).center.y, film[i - 1].center.y, 0.02 * range.size().y);
    EXPECT_NEAR(pose(15 * i).attitude.roll, film[i - 1].attitude.roll, 0.1);
  }
}

TEST_F(Floating, FloatsOpenFlippedAndHollowHullsByWhatTheyEnclose) {
  Mesh mesh = boxMesh(kRaft);
  std::erase_if(mesh.triangles, [&](const Triangle& t) { return areaNormal(mesh, t).y > 0; });
  for (size_t i = 0; i < 7; ++i) std::swap(mesh.triangles[i][0], mesh.triangles[i][1]);
  launch(mesh, R"("density": 410)");
  EXPECT_NEAR(draft(1), 0.4, 1e-3);

  mesh = boxMesh(kRaft);
  const Mesh hollow = boxMesh({{-1, 0.25, -1}, {1, 0.75, 1}});
  mesh.positions.insert(mesh.positions.end(), hollow.positions.begin(), hollow.positions.end());
  for (const Triangle& t : hollow.triangles)
    mesh.triangles.push_back({t[1] + 8, t[0] + 8, t[2] + 8});
  launch(mesh, R"("density": 615)");
  EXPECT_NEAR(draft(1), 0.6 * (12 - 2) / 12, 1e-3);

  launch("shape.plane", "", "");
  EXPECT_THAT(errorOf([&] { at(1); }), testing::HasSubstr("encloses no volume"));
}

TEST_F(Floating, ADenseSphereHasTheDraftOfItsCap) {
  // A cap of half the radius holds 5/32 of the sphere.
  launch("shape.sphere", R"("radius": 1, "divisions": 64)",
         R"("density": 160.156, "pre_roll": 0.1)");
  EXPECT_NEAR(draft(1), 0.5, 0.01);
}

TEST_F(Floating, BallastRightsATallBoxAndAnOutriggerACanoe) {
  launch("shape.box", R"("size": [4, 2, 1])", R"("mass_offset": [0, 0, 0.001], "pre_roll": 1)");
  EXPECT_GT(worstTilt(1), 60);
  EXPECT_THAT(warningsAt(1), testing::HasSubstr("rolled over"));
  set("it.ballast=0.7");
  EXPECT_LT(worstTilt(1), 1);
  EXPECT_EQ(warningsAt(1), "");
  launch("prop.canoe", "", R"("density": 400, "mass_offset": [0, 0.2, 0.01], "pre_roll": 1)");
  EXPECT_LT(worstTilt(1), 5);
  set("hull.outrigger=false");
  EXPECT_GT(worstTilt(1), 45);
}

TEST_F(Floating, FollowsItsPathWhileTheSeasMotionIsScaled) {
  launch("shape.box", R"("size": [4, 1, 3])",
         R"("density": 512.5, "follow_path": true, "pre_roll": 1,
      "position": {"keys": [[1, [0, 0, 0]], [49, [2, 0, 1]]]}, "heading": {"keys": [[1, 0], [49, 60]]})");
  set("sea.height=2");
  const Placement whole = pose(25);
  expectNear(whole.center * Vec3d(1, 0, 1), {1, 0, 0.5}, 1e-9);
  EXPECT_NEAR(whole.attitude.heading, 30, 1e-9);
  // At walking pace it keeps to the surface; a fast hull meets the waves at another frequency.
  EXPECT_NEAR(whole.center.y, std::cos(0.04024 - kTwoPi / 10 * 25 / 24), 0.03);
  EXPECT_GT(std::abs(whole.attitude.pitch) + std::abs(whole.attitude.roll), 1);
  expectNear(at(25).attributes.find<Vec3f>(kVelocity)->front(),
             (at(25.1).positions[0] - at(24.9).positions[0]) * 120, 0.02);
  for (const char* scale : {"it.heave=0.5", "it.pitch=2", "it.roll=0"}) set(scale);
  EXPECT_NEAR(pose(25).center.y, whole.center.y / 2, 1e-6);
  EXPECT_NEAR(pose(25).attitude.pitch, whole.attitude.pitch * 2, 1e-4);
  EXPECT_NEAR(pose(25).attitude.roll, 0, 1e-4);
}

TEST_F(Floating, StaysWithTheWaterHoweverSmallLargeOrLight) {
  for (const double size : {0.001, 1.0, 500.0}) {
    for (const double density : {0.5, 900.0}) {
      launch("shape.box", fmt::format(R"("size": [{0}, {1}, {0}])", size, size / 3),
             fmt::format(R"("density": {}, "pre_roll": 0.5)", density));
      set("sea.height=2");
      set("sea.period=6");
      const Placement now = pose(24);
      const double level = std::cos(0.11179 * now.center.x - kTwoPi / 6);
      EXPECT_NEAR(now.center.y, level, 0.03 + size / 4) << size << " m, " << density;
      EXPECT_LT(now.velocity.length(), 1.5) << size << " m, " << density;
    }
  }
}

TEST_F(Floating, AStoneWaitsForTheFirstFrameAndSinksAtItsTerminalSpeed) {
  launch("shape.sphere", R"("radius": 0.1, "divisions": 8)", R"("density": 2600)");
  EXPECT_NEAR(pose(1).center.y, 0, 1e-9);
  const double terminal = std::sqrt(8.0 / 3 * 0.1 * kGravity * (2600 / 1025.0 - 1) / 0.47);
  EXPECT_NEAR(-pose(72).velocity.y, terminal, 0.15 * terminal);
}

TEST_F(Floating, TheSampleShipsStayUprightGivenBallast) {
  SKIP_WITHOUT_SAMPLES();
  for (const auto& [name, height] : {std::pair("viking_ship", 0.2), {"wigley_hull", 0.03}}) {
    launch(
        "file.mesh",
        fmt::format(R"("path": "{}/{}.stl", "up_axis": "z")", samplePath("meshes").string(), name),
        R"("density": 600, "ballast": 0.7, "pre_roll": 2)");
    set(fmt::format("sea.height={}", height));
    set("sea.period=3");
    set("sea.direction=45");
    EXPECT_LT(worstTilt(120), 10) << name;
    EXPECT_GT(draft(120), 0) << name;
    EXPECT_GT(pose(120).center.y, -0.5) << name;
  }
}

}  // namespace
}  // namespace spindrift::test
