#include <QAction>
#include <QLabel>
#include <QPushButton>

#include "engine/render/diagram/diagram.h"
#include "tests/ui/editor_test.h"
#include "ui/state/review.h"
#include "ui/state/views.h"
#include "ui/timeline/time_bar.h"

namespace spindrift::test {
namespace {

/// A ball in a sea of two swells, of which one jumps after frame 3 to a height that overturns.
constexpr std::string_view kFoldingScene = R"({"spindrift": 1, "frames": [1, 5], "display": "mesh",
  "nodes": {
  "calm": {"type": "ocean.swell", "params": {"height": 0.1, "period": 6, "choppiness": 0.5}},
  "steep": {"type": "ocean.swell", "params": {"period": 3, "direction": 0, "choppiness": 8,
            "height": {"keys": [[0, 0.1, "step"], [3.5, 0.8, "step"]]}}},
  "sea": {"type": "ocean.add", "inputs": {"oceans": ["calm", "steep"]}},
  "ball": {"type": "shape.sphere", "params": {"center": [0, 4, 0], "radius": 2}},
  "water": {"type": "levelset.union", "inputs": {"surfaces": ["sea", "ball"]}},
  "cam": {"type": "camera", "params": {"position": [0, 14, 20], "look_at": [0, 0, 0],
                                       "resolution": [400, 300], "far": 60}},
  "mesh": {"type": "water.mesh", "inputs": {"surface": "water", "camera": "cam"}}}})";

class InspectorTest : public EditorTest {
 protected:
  static bool isInspected(const Driver& editor) {
    return eventually([&] { return editor.workspace.review->stage() == Review::Stage::Complete; });
  }

  static bool hasFold(const Driver& editor) {
    return std::ranges::count(editor.workspace.review->findings(), FlawKind::Fold, &Finding::kind) >
           0;
  }

  static const Diagram* diagramIn(const Driver& editor) {
    return editor.window.viewport().drawing()->order.stage->diagram.get();
  }
};

TEST_F(InspectorTest, AFindingIsShownInEveryPaneAndOneClickFixesItUndoably) {
  Driver& editor = open(kFoldingScene);
  const Review& review = *editor.workspace.review;
  editor.key("End");
  editor.key("Shift+I");
  ASSERT_TRUE(isInspected(editor));
  ASSERT_TRUE(hasFold(editor));
  QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
  QCoreApplication::processEvents();
  const auto fold = std::ranges::find(review.findings(), FlawKind::Fold, &Finding::kind);
  const Finding& finding = *fold;
  auto* card = editor.window.findChildren<QFrame*>("finding").at(fold - review.findings().begin());

  Driver::click(spotIn(card, {40, 12}));
  EXPECT_EQ(editor.workspace.scene.selection(), Names{"steep"});
  EXPECT_TRUE(editor.field(finding.param.c_str())->parent()->property("blamed").toBool());
  EXPECT_FALSE(editor.field("direction")->parent()->property("blamed").toBool());
  const Viewport& viewport = editor.window.viewport();
  EXPECT_TRUE(eventually(
      [&] { return viewport.camera().lookAt.equalWithAbsError(finding.bounds.center(), 1e-6); }));
  EXPECT_FALSE(editor.workspace.scene.modified());

  Driver::click(middleOf(card->findChild<QPushButton*>("fix")));
  EXPECT_EQ(editor.workspace.scene.undoLabel(), "Fix fold");
  ASSERT_TRUE(isInspected(editor));
  EXPECT_FALSE(hasFold(editor));

  editor.key("Ctrl+Z");
  EXPECT_FALSE(editor.workspace.scene.modified());
  ASSERT_TRUE(isInspected(editor));
  EXPECT_TRUE(hasFold(editor));
}

TEST_F(InspectorTest, AScanMarksTheFramesWithFindingsAndEscStopsIt) {
  Driver& editor = open(kFoldingScene);
  const Review& review = *editor.workspace.review;
  editor.key("Shift+I");
  QCoreApplication::processEvents();
  const Spot scan = middleOf(editor.window.findChild<QPushButton*>("scan"));
  Driver::click(scan);
  EXPECT_TRUE(review.scanned());
  editor.key("Esc");
  EXPECT_FALSE(review.scanned());
  EXPECT_TRUE(editor.window.findChild<QLabel*>("inspector status")->text().startsWith("Stopped"));

  Driver::click(scan);
  ASSERT_TRUE(eventually([&] { return !review.scanned(); }));
  Numbers flagged;
  for (const auto& [frame, worst] : review.strip()) {
    if (worst && *worst != Severity::Note) flagged.push_back(frame);
  }
  EXPECT_EQ(review.strip().size(), 5);
  EXPECT_EQ(flagged, (Numbers{3, 4, 5}));

  auto* bar = static_cast<TimeBar*>(editor.window.findChild<QWidget*>("time bar"));
  Driver::click(spotIn(bar, {bar->pixelOf(4), bar->height() - 6.0}));
  EXPECT_EQ(editor.workspace.playhead.frame(), 4);
  editor.key("Shift+Left");
  EXPECT_EQ(editor.workspace.playhead.frame(), 3);
}

TEST_F(InspectorTest, AClickListsTheNodesThereAndSelectingOneLightsUpWhatItMade) {
  Driver& editor = open(kFoldingScene);
  ASSERT_TRUE(settle(editor));
  const Viewport& viewport = editor.window.viewport();
  const PickReadout& picks = viewport.annotations().picks;
  const Picture before = viewport.drawing()->picture;

  // A hand is never quite still, and that must not move the camera.
  const Spot ball = editor.inViewport({0, 4, 0});
  Driver::drag(ball, ball + QPoint(1, 1));
  ASSERT_TRUE(eventually([&] { return picks.pick() && !picks.rowOf("ball").isEmpty(); }));
  EXPECT_EQ(editor.workspace.viewer.camera(), "cam");
  const std::vector<Pick::Reading> readings = picks.pick()->readings;
  ASSERT_EQ(readings.size(), 3);
  EXPECT_EQ(readings[1].node, "sea");
  EXPECT_NEAR(readings[1].value, picks.pick()->position.y, 0.11);
  EXPECT_EQ(readings[2].contribution, 1);

  Driver::click({ball.window, picks.rowOf("ball").center().toPoint()});
  ASSERT_TRUE(eventually([&] { return !viewport.drawing()->order.glow.empty(); }));
  EXPECT_EQ(editor.workspace.scene.selection(), Names{"ball"});
  const auto redAt = [&](const Picture& picture, const Vec3d& point) {
    const QPoint pixel = editor.inViewport(point).point;
    int sum = 0;
    for (int x = pixel.x() - 5; x < pixel.x() + 5; ++x) {
      sum += picture.rgba[size_t{4} * (pixel.y() * picture.size.x + x)];
    }
    return sum;
  };
  const Picture& after = viewport.drawing()->picture;
  EXPECT_GT(redAt(after, {0, 4, 0}), redAt(before, {0, 4, 0}) + 20);
  EXPECT_EQ(redAt(after, {0, 0, 8}), redAt(before, {0, 0, 8}));

  editor.key("Esc");
  EXPECT_FALSE(picks.pick());
}

TEST_F(InspectorTest, AViewFollowsEditsAndItsSliceIsDraggedWithoutEditing) {
  Driver& editor = open(kFoldingScene);
  const Viewport& viewport = editor.window.viewport();
  Driver::hover(editor.inViewport({0, 0, 0}));
  editor.key("V");
  ASSERT_TRUE(settle(editor));
  EXPECT_EQ(diagramIn(editor)->legend.entries.at(1).name, "ball");

  editor.key("Shift+V");
  editor.key("Shift+V");
  Driver::click(editor.node("ball"));
  editor.enter(editor.field("radius"), "2.35");
  ASSERT_TRUE(settle(editor));
  EXPECT_EQ(diagramIn(editor)->legend.title, "Difference");
  EXPECT_DOUBLE_EQ(diagramIn(editor)->legend.scale->high, 0.4);
  editor.key("Ctrl+Z");

  editor.workspace.actions["views.slice"]->trigger();
  editor.workspace.actions["views.turn"]->trigger();
  ASSERT_TRUE(eventually([&] { return editor.settled() && viewport.annotations().view.grip(); }));
  EXPECT_EQ(diagramIn(editor)->legend.title, "Slice of ball");
  const Vec3d grip = *viewport.annotations().view.grip();
  Driver::drag(editor.inViewport(grip), editor.inViewport(grip + Vec3d(1.5, 0, 0)));
  ASSERT_TRUE(settle(editor));
  EXPECT_NEAR(diagramIn(editor)->section->box.min.x, 1.5, 0.15);
  EXPECT_FALSE(editor.workspace.scene.modified());

  editor.key("0");
  ASSERT_TRUE(settle(editor));
  EXPECT_EQ(diagramIn(editor), nullptr);
}

}  // namespace
}  // namespace spindrift::test
