#include "engine/pipeline/ground_picking.h"
#include "engine/pipeline/still.h"
#include "tests/vegetation/garden.h"

namespace spindrift::test {
namespace {

class PlantPictures : public Garden {
 protected:
  PlantPictures() {
    plant(
        R"("cam": {"type": "camera", "params": {"position": [0, -2.2, 3.5], "look_at": [0, -2.8, 0], "resolution": [240, 135]}})");
  }

  Stage stage(double frame = 1) {
    return buildStage(evaluator, {document, frame}, Fidelity::Preview);
  }

  static int differing(const Picture& a, const Picture& b) {
    int count = 0;
    for (size_t i = 0; i < a.rgba.size(); i += 4) count += std::abs(a.rgba[i] - b.rgba[i]) > 12;
    return count;
  }
};

TEST_F(PlantPictures, ShowEachExportedPlantWhereTheFileHasIt) {
  for (const char* setting :
       {"grass.density=1", "grass.width=0.06", "grass.twist=0", "grass.alignment=1",
        "grass.direction=90", "sway.amplitude=0.6", "cam.resolution=480,270"})
    set(setting);
  const auto camera = at<Camera>(1, "cam");
  const Strands all = strandsOf(exported("sway", 60));
  const HeadlessContext context;
  Renderer renderer;
  renderer.draw(stage(60), camera, {.passes = true});
  const std::vector<float> passes = renderer.readPasses();
  int seen = 0, matched = 0;
  for (const auto& [id, points] : all) {
    const Vec3d at = camera.project(points[5]);
    if (at.z < 0.5 || !Box2d({0, 0}, {480, 270}).intersects({at.x, at.y})) continue;
    const double depth =
        1 / passes[4 * (480 * static_cast<size_t>(at.y) + static_cast<size_t>(at.x)) + 3];
    ++seen;
    matched += std::abs(depth - at.z) < 0.03;
    EXPECT_LT(depth, at.z + 0.03) << id;  // Another may stand in front.
  }
  EXPECT_GT(seen, 9);
  EXPECT_GE(matched, seen - 2);
}

TEST_F(PlantPictures, CullThinAndHeedThePreviewShare) {
  set("bed.size=1000,1000");
  set("grass.density=400");
  const auto camera = at<Camera>(1, "cam");
  const HeadlessContext context;
  Renderer renderer;
  const auto drawn = [&](const Camera& from, double scale) {
    renderer.draw(stage(), from, {.scale = scale});
    return static_cast<double>(renderer.plantsDrawn());
  };
  const double draft = drawn(camera, 0.3);
  EXPECT_GT(draft, 1000);
  EXPECT_LT(draft, 1e5);
  EXPECT_EQ(drawn({.position = {0, 5, 0}, .lookAt = {0, 9, 1}, .resolution = {64, 36}}, 1), 0);
  set("bed.size=1,1");
  set("cam.resolution=640,360");
  EXPECT_EQ(drawn(at<Camera>(1, "cam"), 1), 400);
  set("grass.preview=0.25");
  EXPECT_EQ(drawn(at<Camera>(1, "cam"), 1), 100);
}

TEST_F(PlantPictures, AreUnderWaterAndDrawGuidesAndWedges) {
  StillRenderer renderer;
  const auto picture = [&](const StillOptions& options = {}) {
    return renderer.picture(evaluator, {document, 60}, options);
  };
  const Picture plain = picture();
  // The top of the picture is water, which has far less red than any sky.
  EXPECT_LT(2 * plain.rgba[4 * 120], plain.rgba[4 * 120 + 2]);
  for (const std::string guide : {"sway.arrows=", "sway.trails="}) {
    set(guide + "on");
    EXPECT_GT(differing(picture(), plain), 200) << guide;
    set(guide + "off");
  }
  EXPECT_EQ(differing(picture(), plain), 0);

  set("cam.fov=98.33");  // Half of which is the plain picture.
  const Picture sheet =
      picture({.size = Vec2i(481, 135), .wedge = parseWedge("grass.density=20, 0")});
  const auto differs = [&](size_t left) {
    int count = 0;
    for (size_t y = 0; y < 100; ++y) {
      for (size_t x = 0; x < 240; ++x)
        count +=
            std::abs(sheet.rgba[4 * (481 * y + left + x)] - plain.rgba[4 * (240 * y + x)]) > 12;
    }
    return count;
  };
  EXPECT_GT(differs(241), 500);
  EXPECT_LT(differs(0), 100);
}

TEST(Wedge, ReadsListsAndSteps) {
  using Words = std::vector<std::string>;
  EXPECT_EQ(parseWedge("a.b=0:1:5").values, (Words{"0", "0.25", "0.5", "0.75", "1"}));
  EXPECT_EQ(parseWedge("a.b=[1, 2]").values, (Words{"1", "2"}));
  EXPECT_EQ(parseWedge("a.b=[1,2], [3,4]").values, (Words{"[1,2]", "[3,4]"}));
  EXPECT_EQ(parseWedge("a.b=1,2; 3,4").values, (Words{"1,2", "3,4"}));
  EXPECT_THAT(errorOf([] { parseWedge("a.b=1"); }), testing::HasSubstr("2 to 36 values"));
  EXPECT_THAT(errorOf([] { parseWedge("0,1"); }), testing::HasSubstr("node.param=A,B,C"));
}

TEST_F(PlantPictures, GiveTheBrushTheRestPoseOfAMovedGround) {
  plant(R"("flat": {"type": "shape.plane"},
           "bed": {"type": "transform", "inputs": {"mesh": "flat"}, "params": {"rotate": {"keys": [[1, [0, 0, 0]], [9, [90, 0, 0]]]}}})");
  const GroundPoint hit = groundAlong(stage(9), {{1, 2, 7}, {0, 0, -1}}).value();
  expectNear(hit.site.now, {1, 2, 0}, 1e-9);
  expectNear(hit.site.rest, {1, 0, -2}, 1e-9);
}

}  // namespace
}  // namespace spindrift::test
