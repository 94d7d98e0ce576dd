#include "ui/viewport/viewport.h"

#include <QAction>
#include <QLabel>
#include <QTableView>

#include "tests/ui/editor_test.h"
#include "ui/viewport/overlay.h"

namespace spindrift::test {
namespace {

class ViewportTest : public EditorTest {
 protected:
  static bool showsItsDrawing(const Driver& editor) {
    const Picture& picture = editor.window.viewport().drawing()->picture;
    const QImage drawn(picture.rgba.data(), picture.size.x, picture.size.y,
                       QImage::Format_RGBX8888);
    // Low on the right, where nothing is drawn over it.
    const QRect patch(picture.size.x * 3 / 4, picture.size.y * 3 / 4, 40, 20);
    return photograph(editor).copy(patch) ==
           drawn.copy(patch).convertToFormat(QImage::Format_RGB32);
  }
};

TEST_F(ViewportTest, WithNoSceneItOpensOnAMovingSea) {
  Driver& editor = launch({});
  const Viewport& viewport = editor.window.viewport();
  ASSERT_TRUE(eventually([&] { return viewport.drawing() != nullptr; }));
  const auto first = viewport.drawing();
  EXPECT_FALSE(first->order.stage->oceans.empty());
  EXPECT_TRUE(eventually([&] { return viewport.drawing()->order.frame != first->order.frame; }));
  EXPECT_TRUE(eventually([&] { return viewport.readout().fps > 0; }));
  EXPECT_TRUE(editor.workspace.activity.problems().empty());
  for (const ActionSpec& spec : actionTable()) {
    EXPECT_TRUE(editor.workspace.actions.hasEffect(spec.id)) << spec.id;
  }
}

TEST_F(ViewportTest, ThePictureFollowsAnEditAndItsUndo) {
  Driver& editor = open();
  ASSERT_TRUE(settle(editor));
  const std::vector<uint8_t> before = editor.window.viewport().drawing()->picture.rgba;
  Driver::click(editor.node("a"));
  editor.enter(editor.field("height"), "3");
  ASSERT_TRUE(settle(editor));
  EXPECT_FALSE(editor.window.viewport().drawing()->picture.rgba == before);
  EXPECT_TRUE(eventually([&] { return showsItsDrawing(editor); }));

  // From the cache this time, and the same as it was from cold.
  editor.key("Ctrl+Z");
  ASSERT_TRUE(settle(editor));
  EXPECT_TRUE(editor.window.viewport().drawing()->picture.rgba == before);
}

TEST_F(ViewportTest, AnEditToANodeThatIsNotShownLeavesThePictureAlone) {
  Driver& editor = open();
  ASSERT_TRUE(settle(editor));
  const Viewer& viewer = editor.workspace.viewer;
  const auto before = viewer.staged().preview;
  Driver::click(editor.node("ball"));
  editor.enter(editor.field("radius"), "2");
  ASSERT_TRUE(settle(editor));
  EXPECT_EQ(viewer.staged().preview, before);

  // A look needs no wire to count.
  editor.addNode("water.look");
  ASSERT_TRUE(settle(editor));
  const auto withLook = viewer.staged().preview;
  EXPECT_NE(withLook, before);
  editor.key("F5");
  ASSERT_TRUE(settle(editor));
  EXPECT_NE(viewer.staged().preview, withLook);
}

TEST_F(ViewportTest, OutOfRealTimeEveryFrameIsDrawn) {
  Driver& editor = open();
  ASSERT_TRUE(settle(editor));
  editor.workspace.actions["time.real_time"]->trigger();
  Numbers frames;
  const QObject listener;
  QObject::connect(&editor.workspace.playhead, &Playhead::frameChanged, &listener,
                   [&] { frames.push_back(editor.window.viewport().drawing()->order.frame); });
  editor.key("L");
  ASSERT_TRUE(eventually([&] { return frames.size() >= 5; }));
  frames.resize(5);
  EXPECT_EQ(frames, (Numbers{1, 2, 3, 4, 5}));
}

TEST_F(ViewportTest, ItPlaysEveryFrameWhileEvaluationIsPausedToo) {
  Driver& editor = open();
  editor.workspace.actions["time.real_time"]->trigger();
  editor.key("Ctrl+P");
  editor.key("L");
  EXPECT_TRUE(eventually([&] { return editor.workspace.playhead.frame() > 4; }));
}

TEST_F(ViewportTest, HandlesMoveScaleAndTurnWhatIsUnderThePointer) {
  Driver& editor = open();
  ASSERT_TRUE(settle(editor));
  Driver::click(editor.node("ball"));
  Driver::hover(editor.inViewport({0, 0, 0}));
  editor.key("W");
  Driver::drag(editor.inViewport({0, 0, 0}), editor.inViewport({5, 0, 10}));
  const Numbers centre = editor.numbers("ball", "center");
  EXPECT_NEAR(centre[0], 5, 0.2);
  EXPECT_EQ(centre[1], 0);
  EXPECT_NEAR(centre[2], 10, 0.5);

  editor.key("R");
  Driver::drag(gripOf(editor, Grip::Motion::Stretch),
               editor.inViewport({centre[0] - 7, 0, centre[2]}));
  EXPECT_NEAR(editor.number("ball", "radius"), 7, 0.2);
  editor.key("Ctrl+Z");
  editor.key("Ctrl+Z");
  EXPECT_FALSE(editor.workspace.scene.modified());

  Driver::click(editor.node("a"));
  Driver::hover(editor.inViewport({0, 0, 0}));
  editor.key("E");
  const Viewport& viewport = editor.window.viewport();
  const Vec3d hub = viewport.handles().grips(viewport.camera()).at(0).anchor;
  Driver::drag(gripOf(editor, Grip::Motion::Turn), editor.inViewport(hub + Vec3d(-6, 0, -6)));
  EXPECT_NEAR(editor.number("a", "direction"), 225, 3);
}

TEST_F(ViewportTest, ATubesPointsAreDraggedAndAKeyedOneGainsAKey) {
  Driver& editor = open(R"({"spindrift": 1, "nodes": {
    "tube": {"type": "shape.tube", "params": {"points": 3, "point_1": [-8, 0, 0], "point_2": [0, 0, 0],
             "point_3": {"keys": [[10, [8, 0, 0]]]}}},
    "cam": {"type": "camera", "params": {"position": [0, 10, 30], "look_at": [0, 0, 0]}}}})");
  ASSERT_TRUE(settle(editor));
  Driver::click(editor.node("tube"));
  Driver::hover(editor.inViewport({0, 0, 0}));
  editor.key("W");
  const Viewport& viewport = editor.window.viewport();
  EXPECT_EQ(std::ranges::count(viewport.handles().grips(viewport.camera()), Grip::Motion::Slide,
                               &Grip::motion),
            3);
  Driver::drag(editor.inViewport({0, 0, 0}), editor.inViewport({2, 0, 6}));
  EXPECT_NEAR(editor.numbers("tube", "point_2")[2], 6, 0.5);
  Driver::drag(editor.inViewport({8, 0, 0}), editor.inViewport({5, 0, -4}));
  const auto keys = editor.workspace.scene.document().at("tube").params.at("point_3").keys;
  ASSERT_EQ(keys.size(), 2);
  EXPECT_NEAR(keys[0].value[0], 5, 0.3);
}

TEST_F(ViewportTest, NavigationLeavesTheSceneCameraAloneAndIsNotAnEdit) {
  Driver& editor = open(R"({"spindrift": 1, "nodes": {"sea": {"type": "ocean.swell"},
    "cam": {"type": "camera", "params": {"position": [0, 10, 30], "look_at": [0, 0, 0]}}}})");
  const Viewport& viewport = editor.window.viewport();
  ASSERT_TRUE(settle(editor));
  EXPECT_EQ(viewport.camera().position, Vec3d(0, 10, 30));

  const Spot middle = editor.inViewport({0, 0, 0});
  Driver::drag(middle, middle + QPoint(80, 0), Qt::AltModifier);
  ASSERT_TRUE(eventually([&] { return editor.settled() && viewport.camera().position.x < -1; }));
  EXPECT_NEAR(viewport.camera().position.length(), std::hypot(10, 30), 1e-6);
  EXPECT_NEAR(viewport.camera().position.y, 10, 1e-6);
  EXPECT_FALSE(editor.workspace.scene.modified());

  const Vec3d tumbledTo = viewport.camera().position;
  editor.key("Shift+C");
  EXPECT_EQ(editor.numbers("cam", "position"), (Numbers{tumbledTo.x, tumbledTo.y, tumbledTo.z}));
}

TEST_F(ViewportTest, AMeshIsPreviewedThenBuiltAndFillsTheSpreadsheet) {
  Driver& editor = open(R"({"spindrift": 1, "nodes": {
    "ball": {"type": "shape.sphere", "params": {"center": [30, 2, 0], "radius": 2}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "ball"}, "params": {"voxel_size": 0.5}}}})");
  Driver::click(editor.node("mesh"));
  Driver::hover(editor.inViewport({0, 0, 0}));
  editor.key("Shift+W");
  editor.key("F");
  const Viewport& viewport = editor.window.viewport();
  ASSERT_TRUE(eventually([&] { return editor.settled() && viewport.camera().lookAt.x > 29; }));
  const auto built = editor.workspace.viewer.staged().final;
  ASSERT_TRUE(built);
  const Mesh& mesh = *built->meshes.at(0).mesh;
  EXPECT_TRUE(viewport.drawing()->order.wireframe);
  EXPECT_EQ(viewport.readout().triangles, mesh.triangles.size());

  editor.raise("Spreadsheet");
  const QAbstractItemModel& table = *editor.window.findChild<QTableView*>("spreadsheet")->model();
  ASSERT_TRUE(eventually([&] { return table.rowCount() > 0; }));
  EXPECT_EQ(static_cast<size_t>(table.rowCount()), mesh.positions.size());
  EXPECT_NEAR(table.index(7, 0).data().toDouble(), mesh.positions[7].x, 1e-4);
  EXPECT_TRUE(eventually([&] {
    const auto& cache = editor.workspace.inspection.cache();
    return !cache.empty() && cache.front() == CacheState::Memory;
  }));
}

TEST_F(ViewportTest, ANodesErrorIsShownWhileTheLastPictureStaysAndWorkGoesOn) {
  Driver& editor = open();
  ASSERT_TRUE(settle(editor));
  const Viewport& viewport = editor.window.viewport();
  const auto good = viewport.drawing();
  editor.key("Tab");
  editor.type("file.volume");
  editor.key("Return");
  editor.key("R");
  editor.enter(editor.field("path"), "missing.vdb");

  ASSERT_TRUE(eventually(
      [&] { return viewport.readout().error.find("missing.vdb") != std::string::npos; }));
  EXPECT_TRUE(viewport.readout().stale);
  EXPECT_EQ(viewport.drawing()->order.stage->oceans, good->order.stage->oceans);
  EXPECT_EQ(editor.field("path")->property("state"), "fault");
  EXPECT_TRUE(editor.window.findChild<QLabel*>("problems")->text().contains("missing.vdb"));

  Driver::click(editor.node("b"));
  editor.key("R");
  ASSERT_TRUE(settle(editor));
  EXPECT_FALSE(viewport.readout().stale);
  EXPECT_TRUE(eventually([&] {
    const auto& found = editor.workspace.activity.reported(Activity::Source::Survey);
    return found.size() == 1 && found[0].node == "volume";
  })) << "a broken node keeps its badge when it is not shown";
}

TEST_F(ViewportTest, ASlowNodeNeverHoldsUpTheWindowAndEscStopsIt) {
  Driver& editor = open(R"({"spindrift": 1, "nodes": {"sea": {"type": "ocean.swell"},
    "slow": {"type": "test.slow", "inputs": {"ocean": "sea"}}}})");
  const Activity& activity = editor.workspace.activity;
  ASSERT_TRUE(eventually([&] { return activity.working().contains("slow"); }));

  // Each of these asks about the slow node's result, which is ten minutes away.
  Driver::click(editor.node("slow"));
  editor.raise("Spreadsheet");
  Driver::hover(editor.inViewport({0, 0, 0}));
  editor.key("F");
  editor.key("Right");
  ASSERT_TRUE(eventually([&] { return editor.workspace.viewer.stale() && slowNodesAtWork() > 0; }));

  editor.key("Esc");
  EXPECT_TRUE(eventually([&] { return slowNodesAtWork() == 0 && activity.working().empty(); }));
  EXPECT_EQ(editor.workspace.viewer.state(), Viewer::State::Stopped);
  editor.enter(editor.field("seconds"), "0");
  EXPECT_TRUE(settle(editor));
}

}  // namespace
}  // namespace spindrift::test
