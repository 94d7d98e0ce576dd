#include <set>

#include "engine/inspect/closest_points.h"
#include "engine/nodes/kinds.h"
#include "engine/pipeline/handiwork.h"
#include "engine/pipeline/picking.h"
#include "engine/pipeline/still.h"
#include "engine/pipeline/view_staging.h"
#include "tests/pipeline/little_shot.h"

namespace spindrift {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

/// A swell of 0.2 m with no chop, whose crest is at x = 0 on frame 0, and a ball that floats clear
/// of it; seen from above.
class Views : public test::LittleShot {
 protected:
  static constexpr double kPeriod = 2, kAmplitude = 0.1, kRadius = 1;
  static constexpr double kWavenumber = square(kTwoPi / kPeriod) / kGravity;
  static inline const Vec3d kCentre{4, 3, 0};

  Views() {
    document = parseScene(R"({"spindrift": 1, "frames": [0, 9], "display": "mesh", "nodes": {
      "sea": {"type": "ocean.swell",
              "params": {"height": 0.2, "period": 2, "direction": 0, "choppiness": 0}},
      "ball": {"type": "shape.sphere", "params": {"center": [4, 3, 0], "radius": 1}},
      "water": {"type": "levelset.union", "inputs": {"surfaces": ["sea", "ball"]}},
      "cam": {"type": "camera", "params": {"position": [0, 16, 0], "look_at": [0, 0, 0],
                                           "resolution": [201, 101], "far": 30}},
      "mesh": {"type": "water.mesh", "inputs": {"surface": "water", "camera": "cam"},
               "params": {"cell_pixels": 2, "voxel_size": 0.125}},
      "noon": {"type": "water.look", "params": {"sun_elevation": 90}}}})",
                          registry, "views")
                   .document;
    camera = *evaluator.evaluate<Camera>({document}, {"cam"});
  }

  ViewStage staged(const InspectionView& view) {
    return buildViewStage(evaluator, {document, 0}, camera, view);
  }

  /// The least and greatest of a view's numbers, at the points that are wanted.
  Vec2d extremes(const InspectionView& view, const std::function<bool(const Vec3d&)>& wanted) {
    const Coat coat = staged(view).stage.diagram->coats.back();
    Imath::Box<Vec2d> box;
    for (size_t i = 0; i < coat.values->size(); ++i) {
      if (wanted(coat.mesh->positions[i])) box.extendBy(Vec2d((*coat.values)[i].x));
    }
    EXPECT_FALSE(box.isEmpty());
    return {box.min.x, box.max.x};
  }

  static bool onBall(const Vec3d& p) { return p.y > 1; }
  static bool onSeaInSight(const Vec3d& p) {
    return p.y < 1 && std::abs(p.x) < 7 && std::abs(p.z) < 3;
  }

  /// The linear colour that a picture has at a point.
  Vec3f colourIn(const std::vector<float>& rgba, const Vec3d& point) const {
    const Vec3d pixel = camera.project(point);
    const float* at = &rgba[4 * (Vec3i(pixel).y * camera.resolution.x + Vec3i(pixel).x)];
    return {at[0], at[1], at[2]};
  }

  Ray rayTo(const Vec3d& point) const {
    return {camera.position, (point - camera.position).normalized()};
  }

  Camera camera;
};

TEST_F(Views, CurvatureIsOneOverABallsRadiusAndHalfOfAWavesSecondDerivative) {
  const Vec2d ball = extremes(parseView("curvature"), onBall);
  EXPECT_NEAR(ball.x, 1 / kRadius, 0.02);
  EXPECT_NEAR(ball.y, 1 / kRadius, 0.02);
  const Vec2d sea = extremes(parseView("curvature"), onSeaInSight);
  EXPECT_NEAR(sea.y, kAmplitude * square(kWavenumber) / 2, 0.003);
  EXPECT_NEAR(sea.x, -sea.y, 0.003);
}

TEST_F(Views, ABallsFacesLieInsideItByLessThanTheirSagitta) {
  // No face is wider than a cell's diagonal, whose sagitta is 3 h² / 8 r.
  const Vec2d percent = extremes(parseView("distance-error"), onBall);
  EXPECT_GT(percent.x, -100 * 3 * 0.125 / (8 * kRadius));
  EXPECT_LT(percent.y, -0.1);
}

TEST_F(Views, FlickerIsWhatVelocityDoesNotExplain) {
  EXPECT_LT(extremes(parseView("flicker"), onSeaInSight).y, 0.05);
  // It rests on each frame, and jumps two cells between them.
  set(R"(ball.radius={"keys": [[-5, 1, "step"], [0.9, 1.25, "step"]]})");
  const Vec2d cells = extremes(parseView("flicker"), onBall);
  EXPECT_NEAR(cells.x, 2, 0.1);
  EXPECT_NEAR(cells.y, 2, 0.1);
}

TEST_F(Views, ADifferenceIsTheDistanceMovedAndZeroElsewhere) {
  InspectionView view = parseView("difference");
  EXPECT_THROW(staged(view), Error);
  view.against = std::make_shared<Document>(document);
  EXPECT_THAT(staged(view).stage.diagram->legend.note, HasSubstr("Nothing in sight differs"));
  set("ball.radius=1.3");
  const Vec2d ball = extremes(view, onBall);
  EXPECT_NEAR(ball.x, 0.3, 0.01);
  EXPECT_NEAR(ball.y, 0.3, 0.01);
  EXPECT_EQ(extremes(view, [](const Vec3d& p) { return p.x < -3; }), Vec2d(0, 0));
}

TEST_F(Views, ASliceHoldsTheNamedNodesFieldWhereItIsPut) {
  InspectionView view = parseView("slice:ball");
  view.slice = parseSlicePlace("y=3.5");
  const ViewStage made = staged(view);
  const Coat& sheet = made.stage.diagram->coats.back();
  for (size_t i = 0; i < sheet.values->size(); i += 97) {
    const Vec3d& point = sheet.mesh->positions[i];
    ASSERT_EQ(point.y, 3.5);
    ASSERT_NEAR((*sheet.values)[i].x, (point - kCentre).length() - kRadius, 1e-5);
  }
  EXPECT_EQ(made.stage.diagram->legend.title, "Slice of ball");
  EXPECT_THAT([&] { staged(parseView("slice:cam")); }, ThrowsMessage<Error>(HasSubstr("no field")));
  EXPECT_THAT([&] { staged(parseView("slice:bal")); }, ThrowsMessage<Error>(HasSubstr("'ball'")));
}

TEST_F(Views, SourcesAreNamedAfterARenameAndDrawnInTheLegendsColours) {
  staged(parseView("source"));
  document = renameNode(document, "ball", "<b>bälle %s");
  const Stage stage = staged(parseView("source")).stage;
  const std::vector<Legend::Entry>& entries = stage.diagram->legend.entries;
  ASSERT_EQ(entries.size(), 2);
  EXPECT_EQ(entries[0].name, "sea");
  EXPECT_EQ(entries[1].name, "<b>bälle %s");

  const HeadlessContext context;
  Renderer renderer;
  renderer.draw(stage, camera);
  const std::vector<float> light = renderer.readLinearRgba();
  // A crest is level, and so is not shaded.
  EXPECT_LT((colourIn(light, {0, kAmplitude, 0}) - entries[0].colour).length(), 0.01);
  EXPECT_GT(colourIn(light, kCentre).normalized().dot(entries[1].colour.normalized()), 0.9999);
}

TEST_F(Views, CausticsAreAsBrightAsAThinLensMakesThem) {
  constexpr double kDepth = 12;
  set("ball.center=[90, 3, 0]");
  const Stage stage = staged(parseView("caustics:12")).stage;
  const HeadlessContext context;
  Renderer renderer;
  renderer.draw(stage, camera, {.samples = 2});
  const std::vector<float> light = renderer.readLinearRgba();
  const ColourScale& scale = *stage.diagram->legend.scale;
  const auto brightnessAt = [&](double x) {
    const auto miss = [&](double place) {
      return (colourAt(scale.map, place) - colourIn(light, {x, 0, 0})).length();
    };
    double best = 0;
    for (int i = 1; i <= 500; ++i) best = miss(i / 500.0) < miss(best) ? i / 500.0 : best;
    return scale.valueAt(best);
  };
  const double power = (1 - 1 / 1.34) * kAmplitude * square(kWavenumber);
  EXPECT_NEAR(brightnessAt(0), 1 / (1 - power * (kDepth + kAmplitude)), 0.04);
  EXPECT_NEAR(brightnessAt(kPi / kWavenumber), 1 / (1 + power * (kDepth - kAmplitude)), 0.02);
}

TEST_F(Views, EachDrawsAMeshASurfaceAndABareOceanInAWayOfItsOwn) {
  StillRenderer renderer;
  set("mesh.cell_pixels=8");
  const auto before = std::make_shared<Document>(document);
  set("sea.height=0.5");
  set("ball.radius=1.5");
  for (const char* shown : {"mesh", "water", "sea"}) {
    document.display = shown;
    std::set<std::vector<uint8_t>> pictures;
    for (const ViewName& name : viewNames()) {
      const InspectionView view{.kind = name.kind,
                                .subject = name.kind == ViewKind::Attribute ? "cutoff" : "",
                                .against = before};
      pictures.insert(
          renderer.picture(evaluator, {document}, {.inspection = view, .legend = false}).rgba);
    }
    // Blend weight and fold are both zero, but in colours of their own.
    EXPECT_EQ(pictures.size(), viewNames().size()) << shown;
  }
}

TEST_F(Views, AnAttributeHasItsOwnRangeAndAMissingOneIsRefusedWithTheRightName) {
  const ColourScale scale = *staged(parseView("attribute:velocity.y")).stage.diagram->legend.scale;
  // The orbital speed is 0.314 m/s.
  EXPECT_EQ(Vec2d(scale.low, scale.high), Vec2d(-0.4, 0.4));
  EXPECT_EQ(scale.unit, "m/s");
  EXPECT_THAT([&] { staged(parseView("attribute:cutof")); },
              ThrowsMessage<Error>(HasSubstr("did you mean 'cutoff'")));
}

TEST(Legends, ColourMapsRiseSteadilyInLuminance) {
  for (const ColourMap map : {ColourMap::Amount, ColourMap::Fault, ColourMap::Light}) {
    const auto lightness = [&](int step) {
      return std::cbrt(colourAt(map, step / 50.0).dot({0.2126F, 0.7152F, 0.0722F}));
    };
    const double mean = (lightness(50) - lightness(0)) / 50;
    for (int i = 0; i < 50; ++i) EXPECT_NEAR(lightness(i + 1) - lightness(i), mean, 0.3 * mean);
  }
}

TEST(Legends, AnyNameStaysInItsPanelAndTheRestOfThePictureIsUntouched) {
  const auto burnt = [](const std::string& name) {
    Picture picture{{640, 360}, std::vector<uint8_t>(size_t{4} * 640 * 360, 255)};
    burnLegend({.title = name, .entries = {{Vec3f(1, 0, 0), name}}, .note = name}, picture);
    return picture.rgba;
  };
  EXPECT_FALSE(burnt("%s é") == burnt("%s e"));
  for (const std::string& name : {std::string(900, 'W'), std::string("\xff\x80\xf0\n波")}) {
    const std::vector<uint8_t> rgba = burnt(name);
    for (size_t i = 0; i < rgba.size(); i += 4) {
      const bool outside = i / 4 % 640 > 280 || i / 4 / 640 < 260;
      ASSERT_TRUE(rgba[i + 3] == 255 && (!outside || rgba[i] == 255)) << i / 4;
    }
  }
}

TEST_F(Views, APickGivesEachNodesValueAndShareOnAMeshAndOnAPreview) {
  for (const Fidelity fidelity : {Fidelity::Final, Fidelity::Preview}) {
    const Request request{document, 0};
    const Picker picker(evaluator, request,
                        std::make_shared<Stage>(buildStage(evaluator, request, fidelity)));
    const Vec3d crest(0, kAmplitude, 1);
    const Pick sea = picker.pick(rayTo(crest)).value();
    EXPECT_LT((sea.position - crest).length(), 0.005);
    ASSERT_EQ(sea.readings.size(), 3);
    EXPECT_EQ(sea.readings[1].node, "sea");
    EXPECT_EQ(sea.readings[1].depth, 1);
    EXPECT_EQ(sea.readings[1].contribution, 1);
    EXPECT_EQ(sea.readings[2].contribution, 0);
    EXPECT_NEAR(sea.readings[2].value, (crest - kCentre).length() - kRadius, 0.01);

    const Pick ball = picker.pick(rayTo(kCentre)).value();
    EXPECT_NEAR((ball.position - camera.position).length(),
                (kCentre - camera.position).length() - kRadius, 0.01);
    EXPECT_EQ(ball.readings.at(2).contribution, 1);
    EXPECT_THAT(ball.attributes, testing::Contains(testing::Pair("source", "ball")));
    EXPECT_FALSE(picker.pick({camera.position, {0, 1, 0}}));
  }
}

TEST_F(Views, NoRaySlipsThroughAMeshAtItsVerticesAndDistancesMatchTheBalls) {
  document.display = "ball";
  set("ball.center=[30004, 3, 0]");
  const Vec3d centre(30'004, 3, 0);
  const auto mesh = staged(parseView("zebra")).stage.meshes.at(0).mesh;
  std::vector<Vec3d> points;
  for (size_t i = 0; i < mesh->positions.size(); i += 211) {
    const Vec3d outward = (mesh->positions[i] - centre).normalized();
    EXPECT_NEAR(firstHit(*mesh, {centre, outward}).value().distance, kRadius, 0.002);
    points.push_back(centre + outward * (0.5 + 0.01 * static_cast<double>(points.size())));
  }
  const std::vector<float> distances = signedDistances(points, std::vector{mesh.get()});
  for (size_t i = 0; i < points.size(); ++i) {
    EXPECT_NEAR(distances[i], (points[i] - centre).length() - kRadius, 0.002);
  }
}

TEST_F(Views, ANodeLightsUpWhatItMadeUnlessThatIsEverything) {
  const Stage stage = buildStage(evaluator, {document, 0}, Fidelity::Final);
  const auto lit = [&](const std::string& node) {
    Box3d bounds;
    for (const Coat& coat : handiworkOf({&node, 1}, stage, document, registry)) {
      bounds.extendBy(coat.mesh->bounds());
    }
    return bounds;
  };
  EXPECT_LT((lit("ball").center() - kCentre).length(), 0.02);
  EXPECT_NEAR(lit("ball").size().x, 2 * kRadius, 0.02);
  EXPECT_NEAR(lit("sea").max.y, kAmplitude, 0.01);
  for (const char* node : {"water", "mesh", "cam"}) EXPECT_TRUE(lit(node).isEmpty()) << node;
}

}  // namespace
}  // namespace spindrift
