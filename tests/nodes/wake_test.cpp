#include <fmt/core.h>

#include "engine/geometry/primitives.h"
#include "engine/graph/edits.h"
#include "engine/io/ply.h"
#include "engine/ocean/high_band.h"
#include "engine/ocean/ocean_frame.h"
#include "engine/ocean/wake/immersion.h"
#include "tests/nodes/kelvin.h"
#include "tests/nodes/shot.h"
#include "tests/support/errors.h"

namespace spindrift::test {
namespace {

class Wakes : public ShotTest {
 protected:
  /// "it" is the wake on "sea" of "hull", which "path" brings along +X to the origin on frame 25.
  void sail(double speed,
            const std::string& hull = R"("shape.sphere", "params": {"radius": 0.8})") {
    open(fmt::format(R"("hull": {{"type": {}}},
        "sea": {{"type": "ocean.swell", "params": {{"height": 0}}}},
        "path": {{"type": "transform", "inputs": {{"mesh": "hull"}}, "params": {{"translate":
          {{"keys": [[1, [{}, 0, 0], "linear"], [49, [{}, 0, 0]]]}}}}}},
        "it": {{"type": "ocean.wake", "inputs": {{"hull": "path", "ocean": "sea"}},
                "params": {{"detail": 8}}}})",
                     hull, -speed, speed));
  }

  void sail(double speed, const Mesh& hull) {
    writePly(folder / "hull.ply", hull);
    sail(speed, R"("file.mesh", "params": {"path": "hull.ply"})");
  }

  OceanFrame sea(double frame, const std::string& node = "it") {
    return {evaluator.evaluate<Ocean>({document, frame}, Link::parse(node)), frame / document.fps};
  }

  /// Heights over the first thirty metres astern of a place.
  static std::vector<double> heights(const OceanFrame& water, const Vec2d& stern = {0, 0}) {
    std::vector<double> found(600);
    for (int i = 0; i < 600; ++i) {
      const int row = i / 40;
      found[i] = water.top({stern + Vec2d(-3 - 0.7 * (i % 40), row * 0.7)}).height;
    }
    return found;
  }

  static double rms(const std::vector<double>& a, const std::vector<double>& less = {}) {
    double sum = 0;
    for (size_t i = 0; i < a.size(); ++i) sum += square(a[i] - (less.empty() ? 0 : less[i]));
    return std::sqrt(sum / static_cast<double>(a.size()));
  }

  const Box3d kBarge{{-1.5, -0.3, -0.5}, {1.5, 0.4, 0.5}};
};

TEST_F(Wakes, HaveKelvinsWavelengthAndAnglesAtThreeSpeeds) {
  for (const double speed : {2.3, 2.8, 3.3}) {
    sail(speed);
    set("it.detail=32");
    const OceanFrame water = sea(25);
    const KelvinPattern pattern =
        measureKelvin([&](const Vec2d& p) { return water.top({p}).height; }, speed);
    EXPECT_NEAR(pattern.wavelength * kGravity / (kTwoPi * square(speed)), 1, 0.01) << speed;
    EXPECT_THAT(pattern.brightest, testing::AllOf(testing::Ge(17.1), testing::Le(18.6))) << speed;
    EXPECT_THAT(pattern.edge, testing::AllOf(testing::Ge(19.9), testing::Le(21.2))) << speed;
  }
}

TEST_F(Wakes, AreHavelocksPointByPoint) {
  for (const double speed : {2.0, 4.5}) {
    sail(speed);
    set("it.detail=32");
    const OceanFrame water = sea(1);
    const HavelockWake theory(0.8, speed);
    std::vector<double> found, expected;
    for (int i = 0; i < 300; ++i) {
      const double astern = square(speed) * (1.2 + 0.003 * i);
      const Vec2d place(-astern, astern * (0.25 + 0.15 * fraction(0.618 * i)));
      found.push_back(water.top({place - Vec2d(speed, 0)}).height);
      expected.push_back(theory(place));
    }
    EXPECT_LT(rms(found, expected), 0.05 * rms(expected)) << speed;
  }
}

TEST_F(Wakes, OfASunkenBallAreAsHighAsHavelockFound) {
  // Far astern of a point of volume V at a depth f, stationary phase gives transverse waves of
  // amplitude V k² exp(-k f) √(2 / π k x). A ball's own flow would add a half to V.
  constexpr double kSpeed = 4, kDepth = 1.2, kAstern = 60;
  sail(kSpeed, R"("shape.sphere", "params": {"radius": 0.6, "center": [0, -1.2, 0]})");
  const double k = kGravity / square(kSpeed), volume = 4 * kPi / 3 * std::pow(0.6, 3);
  const OceanFrame water = sea(25);
  std::vector<double> track;
  for (int i = -20; i < 20; ++i)
    track.push_back(water.top({{i * kPi / (20 * k) - kAstern, 0}}).height);
  const double expected =
      volume * k * k * std::exp(-k * kDepth) * std::sqrt(2 / (kPi * k * kAstern));
  EXPECT_NEAR(std::numbers::sqrt2 * rms(track) / expected, 1, 0.1);
}

TEST_F(Wakes, AreTheSameAtAnyFrameRateAndSteadyFromTheStart) {
  sail(3);
  const std::vector<double> first = heights(sea(1), {-3, 0}), later = heights(sea(25));
  EXPECT_GT(rms(later), 0.01);
  EXPECT_LT(rms(later, first), 0.03 * rms(later));
  document.fps = 120;
  document.frames = {5, 200};
  set(R"(path.translate={"keys": [[5, [-3, 0, 0], "linear"], [245, [3, 0, 0]]]})");
  EXPECT_LT(rms(heights(sea(125)), later), 0.02 * rms(later));
}

TEST_F(Wakes, AreNoneForAHullAtRestAndWholeForOneInACurrent) {
  sail(3);
  const std::vector<double> moving = heights(sea(25));
  sail(0);
  EXPECT_LT(sea(10).heightBound(), 1e-6);
  open(R"("hull": {"type": "shape.sphere", "params": {"radius": 0.8}},
      "sea": {"type": "ocean.swell", "params": {"height": 0}},
      "river": {"type": "ocean.current", "inputs": {"ocean": "sea"},
                "params": {"speed": 3, "direction": 180}},
      "it": {"type": "ocean.wake", "inputs": {"hull": "hull", "ocean": "river"},
             "params": {"detail": 8}})");
  EXPECT_LT(rms(heights(sea(25)), moving), 0.03 * rms(moving));
}

TEST_F(Wakes, AreTheSameForOpenAndFlippedHulls) {
  const Mesh closed = boxMesh(kBarge);
  sail(3, closed);
  const std::vector<double> expected = heights(sea(1), {-3, 0});
  EXPECT_GT(rms(expected), 0.01);
  Mesh broken = closed;
  std::erase_if(broken.triangles, [&](const Triangle& t) {
    return std::ranges::all_of(t, [&](uint32_t i) { return closed.positions[i].y > 0; }) ||
           std::ranges::all_of(t, [&](uint32_t i) { return closed.positions[i].x < 0; });
  });
  for (size_t i = 0; i < broken.triangles.size(); i += 2)
    std::swap(broken.triangles[i][0], broken.triangles[i][1]);
  sail(3, broken);
  EXPECT_LT(rms(heights(sea(1), {-3, 0}), expected), 0.01 * rms(expected));
}

TEST_F(Wakes, CountADryHoldAsDisplacedAndWaterOverADeckAsNot) {
  Mesh hold = boxMesh(kBarge);
  const Mesh inner = boxMesh({{-1.4, -0.2, -0.4}, {1.4, 0.4, 0.4}});
  for (const Triangle& t : inner.triangles)
    hold.triangles.push_back({t[0] + 8, t[1] + 8, t[2] + 8});
  hold.positions.insert(hold.positions.end(), inner.positions.begin(), inner.positions.end());
  EXPECT_NEAR(immerse(hold.positions, hold.triangles, {0, 0}, 0.02, 10).volume(), 3 * 0.3, 0.01);
  for (Vec3d& p : hold.positions) p.y -= 2;
  EXPECT_NEAR(immerse(hold.positions, hold.triangles, {0, 0}, 0.02, 10).volume(), 3 * 0.7, 0.02);
}

TEST_F(Wakes, HaveVelocitiesAndNormalsThatMatchTheirHeights) {
  sail(3);
  const OceanFrame before = sea(9.9), now = sea(10), after = sea(10.1);
  std::vector<double> rises, given, slopes, normals;
  for (int i = 0; i < 200; ++i) {
    const Vec2d p(-5 - 0.13 * i, 0.04 * i), step(1e-3, 0);
    const WaterPoint here = now.top({p});
    rises.push_back((after.top({p}).height - before.top({p}).height) * 120);
    given.push_back(here.velocity.y);
    slopes.push_back((now.top({p + step}).height - now.top({p - step}).height) / 2e-3);
    normals.push_back(-here.normal.x / here.normal.y);
  }
  EXPECT_LT(rms(rises, given), 0.03 * rms(rises));
  EXPECT_LT(rms(slopes, normals), 0.01 * rms(slopes));

  // On the track, the water of a deep wave moves forward at ω = g / U times its height.
  std::vector<double> forward, expected;
  for (int i = 0; i < 100; ++i) {
    const WaterPoint here = now.top({{-30 - 0.2 * i, 0}});
    forward.push_back(here.velocity.x);
    expected.push_back(here.height * kGravity / 3);
  }
  EXPECT_LT(rms(forward, expected), 0.05 * rms(expected));
}

TEST_F(Wakes, SplitIntoBandsAndTurnWithTheirOcean) {
  sail(3);
  const OceanFrame whole = sea(1);
  const OceanFrame high(std::make_shared<Ocean>(highBand(whole.ocean(), 2.5)), whole.time());
  document = addNode(document, "turned", {"ocean.transform", {}, {{"ocean", {{"it"}}}}});
  set("turned.rotate=90");
  const OceanFrame turned = sea(1, "turned");
  for (int i = 0; i < 50; ++i) {
    const Vec2d p(-4 - 0.9 * i, 0.25 * i);
    EXPECT_NEAR(whole.top({p, 2.5}).height + high.top({p}).height, whole.top({p}).height, 1e-5);
    EXPECT_NEAR(turned.top({{-p.y, p.x}}).height, whole.top({p}).height, 1e-5);
  }
  EXPECT_GT(high.heightBound(), 0.01);
}

TEST_F(Wakes, RockAnotherBoatAndLeaveFoamOnAMesh) {
  sail(3);
  document = addNode(document, "duck", {"shape.box", {{"size", {std::vector{0.4, 0.2, 0.4}}}}});
  document =
      addNode(document, "afloat", {"body.float", {}, {{"mesh", {{"duck"}}}, {"ocean", {{"it"}}}}});
  document =
      addNode(document, "mesh", {"water.mesh", {}, {{"surface", {{"it"}}}, {"camera", {{"cam"}}}}});
  document = addNode(document, "cam", {"camera"});
  for (const char* each : {"afloat.pre_roll=0", "afloat.position=[-25,0,0]", "afloat.density=512",
                           "it.height=0.3", "cam.position=[-8,15,1]", "cam.look_at=[-8,0,0]",
                           "cam.far=60", "cam.resolution=[320,180]"}) {
    set(each);
  }
  std::vector<double> rides, levels;
  for (int frame = 25; frame < 49; frame += 3) {
    const Vec3d duck = at(frame, "afloat").bounds().center();
    rides.push_back(duck.y);
    levels.push_back(sea(frame).top({{duck.x, duck.z}}).height);
  }
  EXPECT_GT(rms(levels), 0.01);
  EXPECT_LT(rms(rides, levels), 0.5 * rms(levels));

  const Mesh mesh = at(25, "mesh");
  const std::vector<float>& foam = *mesh.attributes.find<float>("foam");
  float astern = 0, elsewhere = 0;
  for (size_t i = 0; i < foam.size(); ++i) {
    const Vec3d& p = mesh.positions[i];
    if (p.x < -2 && std::abs(p.z) < 1) astern = std::max(astern, foam[i]);
    if (p.x > 4 || std::abs(p.z) > 9 - p.x / 3) elsewhere = std::max(elsewhere, foam[i]);
  }
  EXPECT_GT(astern, 0.2);
  EXPECT_EQ(elsewhere, 0);
}

TEST_F(Wakes, SurviveALeapAndRefuseAHullWithNoFaces) {
  sail(3);
  set(R"(path.translate={"keys": [[1, [0, 0, 0], "linear"], [3, [0.25, 0, 0], "step"], [4, [900, 0, 0]]]})");
  EXPECT_LT(rms(heights(sea(6), {900, 0})), 1e-4);
  sail(3, Mesh{.positions = {{0, 0, 0}, {1, 0, 0}}});
  EXPECT_THAT(errorOf([&] { sea(1); }), testing::HasSubstr("no faces"));
}

}  // namespace
}  // namespace spindrift::test
