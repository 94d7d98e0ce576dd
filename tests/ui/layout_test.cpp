// Shaping and timing the sea in the viewport.
#include <QAction>
#include <QDockWidget>
#include <QMenu>
#include <QToolButton>

#include "engine/graph/evaluator.h"
#include "engine/nodes/kinds.h"
#include "engine/ocean/ocean_frame.h"
#include "tests/ui/editor_test.h"
#include "ui/parameters/rose_plot.h"
#include "ui/timeline/gauge_pane.h"

namespace spindrift::test {
namespace {

/// One swell, 2 m from trough to crest, with a crest at the origin on frame 24, seen from above.
constexpr std::string_view kSwellScene = R"({
  "spindrift": 1, "frames": [1, 48], "display": "a",
  "nodes": {
    "a": {"type": "ocean.swell", "position": [0, 0],
          "params": {"height": 2, "period": 4, "crest_frame": 24}},
    "cam": {"type": "camera", "position": [0, 200],
            "params": {"position": [0, 80, 60], "look_at": [0, 0, 0]}}
  }
})";

class LayoutTest : public EditorTest {
 protected:
  Driver& openSwell() {
    Driver& editor = open(kSwellScene);
    EXPECT_TRUE(settle(editor));
    return editor;
  }

  static double heightAt(const Driver& editor, const Vec2d& place, double frame) {
    const Request request{editor.document(), frame};
    const Link shown{editor.document().display};
    const auto ocean = editor.workspace.evaluator->evaluate<Ocean>(request, shown);
    return OceanFrame(ocean, request.time()).top({place}).height;
  }

  static std::vector<Stroke> strokesOf(const Driver& editor) {
    return parseStrokes(
        std::get<std::string>(editor.document().at("paint").params.at("strokes").value));
  }
};

TEST_F(LayoutTest, AStrokeCalmsTheSeaAsItIsDrawnIsOneStepAndReopens) {
  Driver& editor = openSwell();
  editor.key("Shift+B");
  EXPECT_EQ(editor.sources("calm", "ocean"), Names{"a"});
  EXPECT_EQ(editor.sources("calm", "mask"), Names{"paint"});
  ASSERT_TRUE(settle(editor));
  const Viewport& viewport = editor.window.viewport();
  const auto before = viewport.drawing()->order.stage;

  Driver::press(editor.inViewport({0, 0, -20}));
  for (const double z : {-10, 0, 10}) Driver::hover(editor.inViewport({0, 0, z}));
  EXPECT_TRUE(eventually([&] { return viewport.drawing()->order.stage != before; }));
  Driver::release(editor.inViewport({0, 0, 10}));
  EXPECT_NEAR(heightAt(editor, {0, 0}, 24), 0.05, 0.01) << "ocean.calm keeps a twentieth";
  EXPECT_NEAR(heightAt(editor, {0, 40}, 24), 1, 1e-4);
  editor.key("Ctrl+S");
  editor.key("Ctrl+Z");
  EXPECT_NEAR(heightAt(editor, {0, 0}, 24), 1, 1e-4);
  EXPECT_TRUE(editor.document().find("paint"));

  EXPECT_NEAR(heightAt(launch(scratch / "shot.spin"), {0, 0}, 24), 0.05, 0.01);
}

TEST_F(LayoutTest, TheBrushFollowsItsKeysItsPanelAndTheMasksOffset) {
  Driver& editor = openSwell();
  editor.key("Shift+B");
  editor.enter(editor.field("offset"), "7");
  const Spot middle = editor.inViewport({0, 0, 0});
  Driver::hover(middle);
  for (const char* key : {"]", "Ctrl+[", "-"}) editor.key(key);
  Driver::click(middle);
  Driver::click(middle, Qt::ControlModifier);

  const BrushTool& brush = editor.window.viewport().brush();
  const auto control = [&](const char* label) {
    const QRectF box = brush.controls().at(label);
    return Spot{middle.window, QPointF(box.left() + 8, box.center().y()).toPoint()};
  };
  ASSERT_TRUE(settle(editor));
  Driver::click(control("Smooth"));
  Driver::drag(control("Softness"), control("Softness") + QPoint(170, 0));
  Driver::click(middle);

  const std::vector<Stroke> strokes = strokesOf(editor);
  ASSERT_EQ(strokes.size(), 3U) << "the panel's clicks paint nothing";
  EXPECT_EQ(strokes[0], (Stroke{Brush::Paint, 12.5, 0.5, 0.9, strokes[0].path}));
  EXPECT_NEAR(strokes[0].path.at(0).x, -7, 0.3);
  EXPECT_EQ(strokes[1].brush, Brush::Erase);
  EXPECT_EQ(strokes[2].brush, Brush::Smooth);
  EXPECT_EQ(strokes[2].softness, 1);
}

TEST_F(LayoutTest, ASelectedMaskTintsTheWaterAndItsHandlesTurnWithIt) {
  Driver& editor = openSwell();
  const QImage plain = photograph(editor);
  editor.addNode("mask.shape");
  editor.enter(editor.field("size", 0), "40");
  editor.enter(editor.field("size", 1), "40");
  editor.enter(editor.field("feather"), "1");
  editor.enter(editor.field("rotation"), "90");
  const auto reddening = [&](const Vec3d& point) {
    const QPoint pixel = editor.inViewport(point).point;
    return qRed(photograph(editor).pixel(pixel)) - qRed(plain.pixel(pixel));
  };
  EXPECT_TRUE(eventually([&] {
    return reddening({-6, 0, 6}) > 20 && reddening({-35, 0, 6}) == 0;
  }));

  // Its own x now lies along the world's z.
  Driver::drag(editor.inViewport({0, 0, -20}), editor.inViewport({0, 0, -30}));
  EXPECT_NEAR(editor.numbers("shape", "size")[0], 60, 1);
  EXPECT_EQ(editor.numbers("shape", "size")[1], 40);
  Driver::drag(editor.inViewport({0, 0, 0}), editor.inViewport({12, 0, -9}));
  EXPECT_NEAR(editor.numbers("shape", "center")[0], 12, 0.5);
  EXPECT_NEAR(editor.numbers("shape", "center")[1], -9, 0.5);
}

TEST_F(LayoutTest, ADraggedCrestIsThereOnThePlayheadsFrame) {
  Driver& editor = openSwell();
  Driver::click(editor.node("a"));
  editor.enter(editor.field("phase"), "90");
  editor.key("End");
  Driver::drag(editor.inViewport({0, 0, 0}), editor.inViewport({17, 0, -8}));
  EXPECT_EQ(editor.number("a", "crest_frame"), 48);
  EXPECT_NEAR(heightAt(editor, {17, -8}, 48), 1, 0.01);
  editor.key("Ctrl+Z");
  EXPECT_EQ(editor.number("a", "crest_frame"), 24);
  EXPECT_EQ(editor.numbers("a", "crest"), (Numbers{0, 0}));
}

TEST_F(LayoutTest, APropIsAddedToTheShotAndPlacedByATransformsHandles) {
  Driver& editor = openSwell();
  editor.addNode("prop.canoe");
  editor.key("M");
  editor.addNode("transform");
  EXPECT_EQ(editor.sources("merge", "meshes"), Names{"transform"});
  EXPECT_EQ(editor.sources("merge", "surfaces"), Names{"a"});
  Driver::drag(editor.inViewport({0, 0, 0}), editor.inViewport({-10, 0, 5}));
  const Spot hub = gripOf(editor, Grip::Motion::Slide),
             grip = gripOf(editor, Grip::Motion::Stretch);
  Driver::drag(grip, grip + (grip.point - hub.point));
  EXPECT_NEAR(editor.numbers("transform", "scale")[0], 2, 0.1);
  editor.key("Ctrl+Z");
  Driver::drag(gripOf(editor, Grip::Motion::Turn), editor.inViewport({-10, 0, -15}));

  ASSERT_TRUE(settle(editor));
  const Box3d box = editor.workspace.viewer.staged().preview->meshes.at(0).mesh->bounds();
  EXPECT_TRUE(box.intersects(Vec3d(-10, box.center().y, 5)));
  EXPECT_GT(box.size().z, box.size().x) << "it lay along x";

  editor.key("Ctrl+P");
  editor.addNode("body.float");
  EXPECT_EQ(editor.sources("merge", "meshes"), Names{"float"});
  EXPECT_EQ(editor.sources("float", "ocean"), Names{"a"});
}

TEST_F(LayoutTest, TheGaugePlotsTheSwellFollowsAnEditAndScrubs) {
  Driver& editor = openSwell();
  Driver::hover(editor.inViewport({0, 0, 0}));
  editor.key("G");
  auto* pane = static_cast<GaugePane*>(editor.window.findChild<QWidget*>("gauge"));
  ASSERT_TRUE(eventually([&] {
    const QWindow* view = editor.window.viewport().screenWindow();
    return pane->isVisible() && editor.settled() &&
           editor.window.viewport().drawing()->picture.size.y == view->height();
  }));
  Driver::click(editor.inViewport({0, 0, 12}));
  const Gauge& gauge = editor.workspace.gauge;
  const auto measured = [&] { return gauge.record().complete && !gauge.stale(); };
  ASSERT_TRUE(eventually(measured));
  ASSERT_EQ(gauge.record().heights.size(), 48U);
  // The click lands on a whole pixel, and the wave's phase is that of where it has landed.
  const double x = gauge.place()->x, wavenumber = square(kTwoPi / 4) / kGravity;
  EXPECT_LT(std::abs(x), 0.5);
  for (const auto& [frame, height] : gauge.record().heights) {
    EXPECT_NEAR(height, std::cos(kTwoPi * (frame - 24) / 96 - wavenumber * x), 0.01) << frame;
  }

  Driver::click(editor.node("a"));
  editor.enter(editor.field("height"), "3");
  ASSERT_TRUE(eventually(measured));
  EXPECT_NEAR(gauge.record().heights.at(24), 1.5 * std::cos(wavenumber * x), 0.01);
  Driver::click(spotIn(pane, {pane->pixelOf(31), 60}));
  EXPECT_EQ(editor.workspace.playhead.frame(), 31);
  editor.window.findChild<QDockWidget*>("Wave Gauge")->close();
  EXPECT_FALSE(gauge.place());
}

TEST_F(LayoutTest, APresetIsOneStepAndThePlotShowsWhereTheWavesGo) {
  Driver& editor = openSwell();
  Driver::click(editor.node("a"));
  editor.enter(editor.field("direction"), "90");
  const auto* plot = static_cast<RosePlot*>(editor.window.findChild<QWidget*>("rose"));
  // +z is down.
  EXPECT_TRUE(eventually([&] {
    const QImage& picture = plot->picture();
    int above = 0, below = 0;
    for (int y = 0; y < picture.height(); ++y) {
      (2 * y < picture.height() ? above : below) += qAlpha(picture.pixel(picture.width() / 2, y));
    }
    return below > 255 && above == 0;
  }));

  editor.window.findChild<QToolButton*>("presets")->menu()->popup(editor.window.pos());
  Driver::choose("Trade swell");
  EXPECT_EQ(editor.number("a", "period"), 8.5);
  editor.key("Ctrl+Z");
  EXPECT_EQ(editor.number("a", "period"), 4);
  EXPECT_EQ(editor.number("a", "height"), 2);
}

}  // namespace
}  // namespace spindrift::test
