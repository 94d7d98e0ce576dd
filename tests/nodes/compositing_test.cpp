// The compositing nodes, against formulas.
#include <fmt/core.h>

#include "engine/geometry/mesh_measures.h"
#include "engine/geometry/primitives.h"
#include "engine/graph/edits.h"
#include "engine/io/ply.h"
#include "engine/io/vdb.h"
#include "engine/levelset/level_set.h"
#include "engine/levelset/probe.h"
#include "engine/levelset/surface_top.h"
#include "engine/meshing/voxelize.h"
#include "engine/nodes/provenance.h"
#include "tests/nodes/shot.h"
#include "tests/support/errors.h"
#include "tests/support/volumes.h"

namespace spindrift::test {
namespace {

using testing::HasSubstr;

constexpr double kBall = 4 * kPi / 3;

/// A node's entry in a scene, after another's.
std::string node(const std::string& name, const std::string& type, const std::string& params,
                 const std::string& inputs = "") {
  return fmt::format(R"(, "{}": {{"type": "{}", "params": {{{}}}, "inputs": {{{}}}}})", name, type,
                     params, inputs);
}

class Compositing : public ShotTest {
 protected:
  /// The scene has a unit "ball", and "mesh" meshes the node "it".
  void build(const std::string& nodes, double cell = 0.05) {
    open(
        R"("ball": {"type": "shape.sphere"})" + nodes +
        node("mesh", "water.mesh", fmt::format(R"("voxel_size": {})", cell), R"("surface": "it")"));
  }

  /// The same out to 12 m from the origin.
  void buildSea(const std::string& nodes) {
    build(nodes + node("cam", "camera", R"("position": [0, 3, 0], "far": 12)"), 0.125);
    document = connect(document, builtInNodes(), {"cam"}, "mesh", "camera");
    set("mesh.cell_pixels=0.01");
  }

  double volume() { return enclosedVolume(at(1, "mesh")); }

  double heightAt(const Vec2d& point, double frame = 1) {
    return topOf(at<Surface>(frame), frame / 24, {&point, 1}).front().height;
  }

  /// The part of the vertices that their velocity takes to within a quarter cell of the next
  /// frame's surface. Without their velocity, most must miss.
  double landing(double cell) {
    const Mesh mesh = at(5, "mesh");
    const SurfaceProbe next(at<Surface>(6), 6.0 / 24);
    const auto& velocities = *mesh.attributes.find<Vec3f>(kVelocity);
    const auto landed = [&](double seconds) {
      std::vector<Vec3d> points = mesh.positions;
      for (size_t i = 0; i < points.size(); ++i) points[i] += Vec3d(velocities[i]) * seconds;
      std::vector<double> gaps(points.size());
      next.values(0, points, gaps, static_cast<float>(2.5 * cell));
      const auto near =
          std::ranges::count_if(gaps, [&](double gap) { return std::abs(gap) < cell / 4; });
      return static_cast<double>(near) / static_cast<double>(gaps.size());
    };
    EXPECT_LT(landed(0), 0.7);
    RecordProperty(fmt::format("landed_of_{}", mesh.positions.size()),
                   std::to_string(landed(1.0 / 24)));
    return landed(1.0 / 24);
  }

  /// A ball of radius 1 whose `foam` runs from 0 at x = -1 to 1 at x = 1, and whose `tint` is
  /// fixed.
  void writeFoamyBall() {
    Volume ball = ballVolume({0, 0, 0}, 1, 0.1);
    SparseGrid<float> foam = ball.values, tint{ball.values.worldFromIndex, 0.25};
    for (auto& [corner, leaf] : foam.leaves) {
      for (int i = 0; i < std::ssize(leaf); ++i)
        leaf[i] = 0.5F + 0.05F * (corner + voxelInLeaf(i)).x;
    }
    ball.attributes = {{"foam", {foam}}, {"tint", {tint, tint, tint}}, {"fold", {tint}}};
    writeVdb(folder / "ball.vdb", ball);
  }
};

std::string ballFile() { return node("file", "file.volume", R"("path": "ball.vdb")"); }
std::string swell() { return node("sea", "ocean.swell", R"("height": 1.6, "period": 3.5)"); }

TEST_F(Compositing, TwoBallsShareALensAndLeaveTheRest) {
  const std::string other = node("other", "shape.sphere", R"("center": [1, 0, 0])");
  const double lens = 5 * kPi / 12;
  build(other + node("it", "levelset.intersect", "", R"("surfaces": ["ball", "other"])"));
  EXPECT_NEAR(volume(), lens, 0.01);
  build(other + node("it", "levelset.subtract", "", R"("surface": "ball", "cutters": ["other"])"));
  EXPECT_NEAR(volume(), kBall - lens, 0.015);
  EXPECT_NEAR(heightAt({0.2, 0}), std::sqrt(0.96), 1e-7);
  EXPECT_TRUE(std::isnan(heightAt({0.6, 0})));
}

TEST_F(Compositing, ACutterThatIsFlushWithAFaceLeavesNoSkin) {
  build(node("a", "shape.box", R"("size": [2, 2, 2])") +
            node("b", "shape.box", R"("center": [0.5, 0, 0], "size": [1, 2, 2])") +
            node("it", "levelset.subtract", "", R"("surface": "a", "cutters": ["b"])"),
        0.125);
  EXPECT_LT(at(1, "mesh").bounds().max.x, 0.01);
}

TEST_F(Compositing, AFilletLiesAQuarterOfTheSmoothingBeyondACrease) {
  build(node("other", "shape.sphere", R"("center": [1.6, 0, 0])") +
        node("it", "levelset.union", R"("smoothing": 0.4)", R"("surfaces": ["ball", "other"])"));
  EXPECT_NEAR(heightAt({0.8, 0}), std::sqrt(1.1 * 1.1 - 0.8 * 0.8), 1e-7);
  EXPECT_NEAR(heightAt({-0.6, 0}), 0.8, 1e-7);
  const auto readings = SurfaceProbe(at<Surface>(1), 0).explain({0.8, 0.75, 0});
  EXPECT_NEAR(readings[1].contribution, 0.5, 1e-9);
  EXPECT_NEAR(readings[0].contribution, 1, 1e-9);
}

TEST_F(Compositing, AnOceanInABoxNeedsNoCameraAndAHullLeavesAHollow) {
  const std::string calm = node("sea", "ocean.swell", R"("height": 0)");
  build(calm + node("box", "shape.box", R"("size": [3, 2, 2])") +
        node("it", "levelset.intersect", "", R"("surfaces": ["sea", "box"])"));
  EXPECT_NEAR(volume(), 6, 0.02);
  buildSea(calm + node("it", "levelset.subtract", "", R"("surface": "sea", "cutters": ["ball"])"));
  EXPECT_NEAR(heightAt({0.6, 0}), -0.8, 1e-7);
  EXPECT_NEAR(heightAt({2, 0}), 0, 1e-7);
  EXPECT_NEAR(at(1, "mesh").bounds().min.y, -1, 0.01);
}

TEST_F(Compositing, AnOffsetStopsAtAVolumesBandUntilItIsRedistanced) {
  writeFoamyBall();
  build(ballFile() + node("wide", "levelset.redistance", "", R"("surface": "file")") +
            node("it", "levelset.offset", R"("distance": 0.15)", R"("surface": "wide")"),
        0.1);
  EXPECT_NEAR(heightAt({0, 0}), 1.15, 0.005);
  set("it.distance=0.8");
  EXPECT_THAT(at(1, "mesh").bounds().max.y, testing::AllOf(testing::Gt(1.2), testing::Lt(1.35)));
  set("wide.band=1");
  EXPECT_NEAR(std::cbrt(volume() / kBall), 1.8, 0.01);
  set("it.distance=-0.5");
  EXPECT_NEAR(heightAt({0, 0}), 0.5, 0.01);
}

TEST_F(Compositing, RedistancingUndoesAnUnevenScale) {
  build(node("egg", "levelset.transform", R"("scale": [3, 1, 1])", R"("surface": "ball")") +
        node("it", "levelset.redistance", R"("voxel_size": 0.1, "band": 0.6)",
             R"("surface": "egg")"));
  const SurfaceProbe probe(at<Surface>(1), 0);
  EXPECT_NEAR(probe.value(0, {3.5, 0, 0}), 0.5, 0.01);
  EXPECT_NEAR(probe.value(0, {0, 0.6, 0}), -0.4, 0.01);
  EXPECT_NEAR(probe.value(2, {3.3, 0, 0}), 0.1, 1e-9) << "the ball, through the transform";
  EXPECT_THAT(sourceNodes(document, builtInNodes(), "mesh"),
              testing::ElementsAre("it", "egg", "ball"));
}

TEST_F(Compositing, SmoothingDampsAWaveAsAGaussianDoes) {
  constexpr double kNumber = kTwoPi / 3.2, kAmplitude = 0.04;
  const auto rippled = [](const Vec3d& p) {
    return std::max({p.y - kAmplitude * std::cos(kNumber * p.x), std::abs(p.x) - 4,
                     std::abs(p.z) - 3, -3 - p.y});
  };
  writeVdb(folder / "ball.vdb",
           levelSetOf(rippled, {{-44, -34, -34}, {44, 4, 34}}, Mat4d().setScale(0.1)));
  build(ballFile() + node("it", "levelset.smooth", "", R"("surface": "file")"));
  for (const double radius : {0.15, 0.6}) {
    set(fmt::format("it.radius={}", radius));
    const double kept = (heightAt({0, 0}) - heightAt({1.6, 0})) / (2 * kAmplitude);
    EXPECT_NEAR(kept, std::exp(-square(kNumber * radius) / 2), 0.02) << radius;
  }
}

TEST_F(Compositing, AnAttributeOrAMaskSteersSmoothingAndOffsets) {
  writeFoamyBall();
  const auto radiusAt = [&](double side) {
    const Box3d bounds = at(1, "mesh").bounds();
    return side > 0 ? bounds.max.x : -bounds.min.x;
  };
  build(ballFile() + node("it", "levelset.smooth", R"("radius": 0.3, "attribute": "foam")",
                          R"("surface": "file")"));
  // A ball shrinks by the variance over its radius.
  EXPECT_NEAR(radiusAt(1), 0.91, 0.02);
  EXPECT_NEAR(radiusAt(-1), 1, 0.005);
  set("it.attribute=fom");
  EXPECT_THAT(errorOf([&] { volume(); }), HasSubstr("did you mean 'foam'"));

  build(ballFile() + node("it", "levelset.offset", R"("distance": 0.15, "attribute": "foam")",
                          R"("surface": "file")"));
  EXPECT_NEAR(radiusAt(1), 1.15, 0.005);
  EXPECT_NEAR(radiusAt(-1), 1, 0.005);
  build(
      node("spot", "mask.shape", R"("center": [2, 0], "size": [3, 3], "feather": 0.5)") +
      node("it", "levelset.offset", R"("distance": 0.4)", R"("surface": "ball", "mask": "spot")"));
  EXPECT_NEAR(radiusAt(1), 1.4, 0.005);
  EXPECT_NEAR(radiusAt(-1), 1, 0.005);
}

TEST_F(Compositing, AttributesReachTheMeshAndAnExportedVolumeThroughEveryOperation) {
  writeFoamyBall();
  build(ballFile() + node("soft", "levelset.smooth", R"("radius": 0.05)", R"("surface": "file")") +
            node("true", "levelset.redistance", "", R"("surface": "soft")") +
            node("fat", "levelset.offset", R"("distance": 0.01)", R"("surface": "true")") +
            node("far", "levelset.transform", R"("translate": [5, 0, 0])", R"("surface": "fat")") +
            node("it", "levelset.union", "", R"("surfaces": ["ball", "far"])"),
        0.1);
  const Mesh mesh = at(1, "mesh");
  for (size_t i = 0; i < mesh.positions.size(); ++i) {
    const double x = mesh.positions[i].x;
    ASSERT_NEAR(mesh.attributes.find<float>("foam")->at(i), x < 2 ? 0 : (x - 4) / 2, 0.04);
    ASSERT_NEAR(mesh.attributes.find<Vec3f>("tint")->at(i).z, x < 2 ? 0 : 0.25, 1e-5);
    ASSERT_EQ(mesh.attributes.find<float>(kFold)->at(i), 0);
  }
  EXPECT_TRUE(mesh.attributes.find<float>("grid_fold"));
  writeVdb(folder / "out.vdb", voxelize(at<Surface>(1), 0, mesh.bounds(), 0.1));
  EXPECT_NEAR(LevelSet(readVdb(folder / "out.vdb")).attribute("foam", 0, {5, 1, 0}), 0.5, 0.03);
}

TEST_F(Compositing, AMeshIsFilledWhateverStateItIsIn) {
  const auto volumeOf = [&](const Mesh& mesh) {
    writePly(folder / "in.ply", mesh);
    build(node("in", "file.mesh", R"("path": "in.ply")") +
              node("it", "levelset.from_mesh", R"("voxel_size": 0.1)", R"("mesh": "in")"),
          0.1);
    return volume();
  };
  const Mesh ball = sphereMesh({0, 0, 0}, 1, 8);
  const double whole = volumeOf(ball);
  EXPECT_NEAR(whole, enclosedVolume(ball), 0.05);

  Mesh bowl = ball, flipped = ball, soup, pair = ball;
  std::erase_if(bowl.triangles, [&](const Triangle& t) {
    return (ball.positions[t[0]] + ball.positions[t[1]] + ball.positions[t[2]]).y > 0;
  });
  EXPECT_NEAR(volumeOf(bowl), whole / 2, 0.05);
  for (size_t i = 0; i < ball.triangles.size(); i += 3) {
    std::swap(flipped.triangles[i][0], flipped.triangles[i][1]);
  }
  EXPECT_NEAR(volumeOf(flipped), whole, 0.001);
  for (const Triangle& t : ball.triangles) {
    const Vec3d middle = (ball.positions[t[0]] + ball.positions[t[1]] + ball.positions[t[2]]) / 3;
    const auto first = static_cast<uint32_t>(soup.positions.size());
    for (const uint32_t i : t) soup.positions.push_back(ball.positions[i] * 0.97 + middle * 0.03);
    soup.triangles.push_back({first, first + 1, first + 2});
  }
  EXPECT_NEAR(volumeOf(soup), whole, 0.02);

  const auto count = static_cast<uint32_t>(ball.positions.size());
  pair.attributes = {};
  for (const Vec3d& p : ball.positions) pair.positions.push_back(p + Vec3d(1, 0, 0));
  for (const auto [a, b, c] : ball.triangles)
    pair.triangles.push_back({a + count, b + count, c + count});
  EXPECT_NEAR(volumeOf(pair), whole * 27 / 16, 0.05);
  EXPECT_LT(SurfaceProbe(at<Surface>(1), 0).value(0, {1, 0, 0}), -0.29) << "on a buried face";
}

TEST_F(Compositing, ASheetTakesAThickness) {
  build(node("sheet", "shape.plane", R"("size": [2, 2])") +
        node("it", "levelset.from_mesh", R"("voxel_size": 0.05, "thickness": 0.2)",
             R"("mesh": "sheet")"));
  EXPECT_NEAR(volume(), 4 * 0.2 + 8 * kPi * 0.01 / 2 + kBall * 0.001, 0.015);
}

TEST_F(Compositing, KeyedShapesAndOperationsMoveAsTheirVelocitiesSay) {
  const std::string toAndFro = R"({"keys": [[1, [0, 0, 0]], [11, [1, 0.6, 0]]]})";
  const std::string moving = node(
      "a", "shape.sphere", R"("radius": {"keys": [[1, 1], [11, 1.3]]}, "center": )" + toAndFro);
  const std::string box =
      node("b", "shape.box", R"("size": {"keys": [[1, [2, 1, 1]], [11, [3, 2, 2]]]})");
  build(moving + box +
            node("it", "levelset.union", R"("smoothing": 0.5)", R"("surfaces": ["a", "b"])"),
        0.08);
  EXPECT_GE(landing(0.08), 0.95);
  build(moving + node("it", "levelset.from_mesh", R"("voxel_size": 0.1)", R"("mesh": "a")"), 0.1);
  EXPECT_GE(landing(0.1), 0.95);
  build(node("b", "shape.box", R"("size": [3, 1, 1])") +
        node("fat", "levelset.offset", R"("distance": {"keys": [[1, 0], [11, 0.3]]})",
             R"("surface": "b")") +
        node("it", "levelset.transform",
             R"("rotate": {"keys": [[1, [0, 0, 0]], [11, [0, 30, 10]]]}, "translate": )" + toAndFro,
             R"("surface": "fat")"));
  EXPECT_GE(landing(0.05), 0.95);
}

TEST_F(Compositing, ASeaAndABlendMoveAsTheirVelocitiesSay) {
  buildSea(node("it", "ocean.spectrum", R"("wind_speed": 12, "choppiness": 0.7)"));
  set("mesh.voxel_size=0.04");
  set("cam.far=4");
  EXPECT_GE(landing(0.04), 0.95);
  buildSea(
      swell() + node("other", "ocean.swell", R"("height": 1.2, "period": 3, "direction": 100)") +
      node(
          "cut", "ocean.cut",
          R"("size": [20, 3, 20], "voxel_size": 0.25, "center": {"keys": [[1, [0, 0, 0]], [11, [1, 0, 0]]]})",
          R"("ocean": "other")") +
      node("it", "water.blend", "", R"("ocean": "sea", "regions": ["cut"])"));
  EXPECT_GE(landing(0.125), 0.95);

  // The same by way of files, which must remember how the box travels.
  for (int frame = 5; frame <= 6; ++frame) {
    const auto cut = at<Surface>(frame, "cut");
    writeVdb(folder / fmt::format("cut.{:04}.vdb", frame), voxelize(cut, 0, *boundsOf(cut), 0.25));
  }
  buildSea(swell() + node("cut", "file.volume", R"("path": "cut.####.vdb")") +
           node("it", "water.blend", "", R"("ocean": "sea", "regions": ["cut"])"));
  EXPECT_GE(landing(0.125), 0.95);
}

TEST_F(Compositing, ASequenceMovesAsItsVelocitySaysAndBetweenItsFrames) {
  for (int frame = 5; frame <= 6; ++frame) {
    // The droplet moves by four times its own size, over a ball that creeps.
    const Sphere drop{{1.6 * (frame - 5), 2, 0}, 0.2, {1.6 * 24, 0, 0}};
    const Sphere ball{{0, 0.1 * (frame - 5), 0}, 1, {0, 2.4, 0}};
    const Surface both = unionOf(
        {std::make_shared<Surface>(Surface{drop}), std::make_shared<Surface>(Surface{ball})});
    writeVdb(folder / fmt::format("sim.{:04}.vdb", frame),
             voxelize(both, 0, {Vec3d(-3), Vec3d(3)}, 0.1));
  }
  writeVdb(folder / "sim.0004.vdb", voxelize({Sphere{}}, 0, Box3d(), 0.1));
  build(node("it", "file.volume", R"("path": "sim.####.vdb")"), 0.1);
  EXPECT_GE(landing(0.1), 0.95);
  EXPECT_TRUE(at(4, "mesh").triangles.empty());
  for (const double part : {0.4, 0.75}) {
    EXPECT_NEAR(heightAt({1.6 * part, 0}, 5 + part), 2.2, 0.02);
    EXPECT_NEAR(heightAt({0, 0}, 5 + part), 1 + 0.1 * part, 0.01);
    EXPECT_NEAR(enclosedVolume(at(5 + part, "mesh")), enclosedVolume(at(5, "mesh")), 0.03);
  }
}

TEST_F(Compositing, RepairFillsValuesThatAreNotFinite) {
  Volume ball = ballVolume({0, 0, 0}, 1, 0.1);
  ball.values.leaves.at({0, 8, 0})[offsetInLeaf({1, 10, 1})] = std::nanf("");
  writeVdb(folder / "ball.vdb", ball);
  build(node("it", "file.volume", R"("path": "ball.vdb")"));
  EXPECT_THAT(errorOf([&] { volume(); }),
              testing::AllOf(HasSubstr("voxel (1, 10, 1)"), HasSubstr("repair")));
  set("it.repair=true");
  EXPECT_NEAR(heightAt({0.1, 0.1}), std::sqrt(0.98), 0.01);
  const Repairs repairs = levelSetIn(at<Surface>(1).operation)->repairs();
  EXPECT_EQ(repairs.count, 1);
  expectNear(repairs.position, {0.1, 1, 0.1}, 1e-9);
}

TEST_F(Compositing, WhatNeedsBoundsRefusesAnOcean) {
  build(swell() + node("it", "levelset.smooth", "", R"("surface": "sea")"));
  EXPECT_THAT(errorOf([&] { at<Surface>(1); }), HasSubstr("intersect the ocean with a box"));
  build(swell() +
        node("it", "levelset.transform", R"("rotate": [10, 0, 0])", R"("surface": "sea")"));
  EXPECT_THAT(errorOf([&] { at<Surface>(1); }), HasSubstr("parameter 'rotate'"));
}

TEST_F(Compositing, AFogFromHoudiniIsSurfacedWithItsOtherGrids) {
  SKIP_WITHOUT_SAMPLES();
  std::filesystem::copy(samplePath("volumes/three_grids_one_name.vdb"), folder / "ball.vdb");
  build(ballFile() + node("it", "levelset.redistance", "", R"("surface": "file")"));
  const Mesh mesh = at(1, "mesh");
  EXPECT_GT(volumeIfClosed(mesh).value(), 0);
  EXPECT_TRUE(mesh.attributes.find<float>("density_2"));
}

}  // namespace
}  // namespace spindrift::test
