// Solids in the sea, and the sea from below.
#include "engine/geometry/primitives.h"
#include "engine/props/props.h"
#include "tests/render/studio.h"

namespace spindrift {
namespace {

using test::overhead;
using test::Plane;
using test::sheet;

StageMesh painted(Mesh mesh, const Vec3f& colour) {
  mesh.attributes.set(kColor, std::vector(mesh.positions.size(), colour));
  return {std::make_shared<Mesh>(std::move(mesh))};
}

class Shallows : public test::Studio {
 protected:
  Stage stage{.oceans = {test::windSea(0)}, .look = kNoGlitter};
};

TEST_F(Shallows, ASolidHasItsOwnColour) {
  stage.meshes = {painted(*sheet({0, 1, 0}, 5), {0.6F, 0.1F, 0.1F})};
  const Vec3d seen = colour(stage, overhead({0, 9, 0}, 2, 4));
  EXPECT_GT(seen.x, 4 * seen.y);
}

TEST_F(Shallows, ABedFadesByBeersLawWhetherItIsGroundOrAProp) {
  stage.look = {.sunDirection = 0, .sunElevation = 80, .cloudCover = 0, .scattering = Vec3f(0)};
  const Camera above = overhead({0, 50, 0}, 1, 4);
  const Vec3d bottomless = colour(stage, above);
  for (const double width : {6, 200}) {
    const auto bed = [&](double depth) {
      stage.meshes = {painted(*sheet({0, -depth, 0}, width), Vec3f(0.8F))};
      return colour(stage, above) - bottomless;
    };
    // Two more metres are crossed on the way down, and again on the way up.
    const Vec3d kept = bed(3) / bed(1);
    for (int c = 0; c < 3; ++c) {
      EXPECT_NEAR(-std::log(kept[c]) / (4 * stage.look.absorption[c]), 1, 0.1) << width;
    }
  }
}

TEST_F(Shallows, TheBedIsSeenWhereSnellsLawPutsIt) {
  // A white bed with a black half, 4 m down, seen at 45 degrees: the ray goes on 2.48 m, not 4.
  stage.meshes = {painted(*sheet({-10, -4, 0}, 20), Vec3f(0.9F)),
                  painted(*sheet({10, -4, 0}, 20), Vec3f(0))};
  const auto green = [&](double x) {
    return colour(stage, {{x - 5, 5, 0}, {x, 0, 0}, 0, 0.1, {1, 1}}).y;
  };
  EXPECT_GT(green(-2.7), 3 * green(-2.3));
}

TEST_F(Shallows, SoIsASunkenProp) {
  // The same ray meets a black slab whose top is 4 m down, and whose edge is at x = 0.
  stage.meshes = {painted(*sheet({0, -4.3, 0}, 40), Vec3f(0.9F)),
                  painted(boxMesh({{0, -4.2, -1}, {2, -4, 1}}), Vec3f(0))};
  const auto green = [&](double x) {
    return colour(stage, {{x - 5, 5, 0}, {x, 0, 0}, 0, 0.1, {1, 1}}).y;
  };
  EXPECT_GT(green(-2.9), 3 * green(-2.3));
}

TEST_F(Shallows, ACanoeIsDryInsideUntilItIsSwampedAndTheSeaShowsBetweenItsBooms) {
  const Mesh canoe = canoeMesh({.sail = false});
  const auto solidShare = [&](double sunk, bool withSea) {
    auto moved = std::make_shared<Mesh>(canoe);
    for (Vec3d& point : moved->positions) point.y -= sunk;
    Stage afloat{.oceans = {withSea ? stage.oceans : decltype(stage.oceans)()},
                 .meshes = {{moved}}};
    const Plane solids = pass(kSolids, afloat, overhead({0, 100, 0}, 3, 90));
    const auto rows = [&](size_t first, size_t count) {
      return test::mean(std::span(solids).subspan(90 * first, 90 * count));
    };
    return std::pair(rows(42, 6), rows(15, 10));
  };
  const auto [hull, booms] = solidShare(0.15, true);
  EXPECT_GT(hull, 0.99);
  EXPECT_NEAR(booms, solidShare(0.15, false).second, 0.01);
  EXPECT_EQ(solidShare(3, true).first, 0);
}

TEST_F(Shallows, APropShadesTheBedAndIsMirroredInTheWater) {
  const StageMesh bed = painted(*sheet({0, -0.3, 0}, 100), Vec3f(0.8F));
  const StageMesh wall = painted(boxMesh({{-2, 0, -0.25}, {2, 4, 0.25}}), {0.9F, 0, 0});
  const Camera behind = overhead({0, 30, -3}, 1, 4);
  stage.meshes = {bed};
  const double sunlit = colour(stage, behind).y;
  stage.meshes = {bed, wall};
  EXPECT_LT(colour(stage, behind).y, 0.6 * sunlit);

  stage.meshes = {wall};
  const std::vector<float> rgba = light(stage, {{0, 2, 20}, {0, 0, 0}, 0, 40, {64, 64}});
  const float *under = &rgba[size_t{4} * (64 * 39 + 32)], *aside = under + ptrdiff_t{4} * 20;
  EXPECT_GT(under[0], 3 * under[1]);
  EXPECT_LT(aside[0], aside[1]);
}

TEST_F(Shallows, FromBelowTheSkyShowsOnlyWithinSnellsWindow) {
  const auto redAt = [&](double fromZenith) {
    const Vec3d eye(0, -1, 0);
    return colour(stage, {eye, eye + Vec3d(std::tan(radians(fromZenith)), 1, 0), 0, 0.1, {1, 1}}).x;
  };
  // The critical angle for an index of 1.34 is 48.3 degrees.
  EXPECT_GT(redAt(46.5), 3 * redAt(50));
  EXPECT_GT(redAt(20), 3 * redAt(60));
}

TEST_F(Shallows, AClearerSeaShowsADiverMoreOfADistantProp) {
  const Camera diver{{0, -5, 20}, {0, -5, 0}, 0, 1, {2, 2}};
  const auto contrast = [&](float scattering) {
    stage.look.scattering = Vec3f(scattering);
    stage.meshes = {painted(boxMesh({{-1, -6, -1}, {1, -4, 1}}), Vec3f(0))};
    const double black = colour(stage, diver).z;
    stage.meshes.clear();
    return 1 - black / colour(stage, diver).z;
  };
  EXPECT_GT(contrast(0.002F), 0.3);
  EXPECT_LT(contrast(0.03F), 0.01);
}

TEST_F(Shallows, WavesCastCausticsThatMoveTheSunlightWithoutAddingToIt) {
  stage.look.sunElevation = 70;
  stage.meshes = {{sheet({0, -3, 0}, 200)}};
  const Camera diver{{0, -1, 0}, {0, -3, 0}, 0, 120, {256, 256}};
  const Plane calm = red(stage, diver);
  const double even = colour(stage, diver).y;
  stage.oceans = {test::windSea(3)};
  EXPECT_GT(test::meanDifference(red(stage, diver), calm), 8);
  EXPECT_NEAR(colour(stage, diver).y / even, 1, 0.1);
}

TEST_F(Shallows, ACameraAtTheWaterlineSeesAirAboveAndWaterBelow) {
  const std::vector<float> split = light(stage, {{0, 0, 0}, {0, 0, -1}, 0, 60, {1, 2}});
  const auto wholly = [&](double height, size_t row) {
    return light(stage, {{0, height, 0}, {0, height, -1}, 0, 60, {1, 2}})[4 * row + 2];
  };
  EXPECT_NEAR(split[2] / wholly(1, 0), 1, 0.01);
  EXPECT_NEAR(split[6] / wholly(-0.6, 1), 1, 0.1);
}

}  // namespace
}  // namespace spindrift
