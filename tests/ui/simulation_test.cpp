#include <gmock/gmock.h>

#include <QPointer>
#include <QPushButton>

#include "engine/graph/playback.h"
#include "engine/graph/scene_file.h"
#include "engine/ocean/paint.h"
#include "engine/render/stage.h"
#include "tests/ui/editor_test.h"
#include "ui/state/simulator.h"
#include "ui/timeline/frame_plot.h"

namespace spindrift::test {
namespace {

class Simulations : public EditorTest {
 protected:
  /// A small dam break, whose inputs take this many seconds to compute from frame 6 on.
  static std::string damBreak(double seconds) {
    return R"({"spindrift": 1, "frames": [1, 12], "display": "tank", "nodes": {
        "dam": {"type": "shape.box", "params": {"center": [-1, -1, 0], "size": [2, 2, 4]}},
        "low": {"type": "ocean.swell"},
        "slow": {"type": "test.slow", "inputs": {"ocean": "low"},
                 "params": {"seconds": {"keys": [[1, 0, "step"], [6.5, )" +
           std::to_string(seconds) + R"(]]}}},
        "drain": {"type": "levelset.intersect", "inputs": {"surfaces": ["slow", "far"]}},
        "far": {"type": "shape.sphere", "params": {"center": [50, 0, 0]}},
        "tank": {"type": "liquid.tank", "inputs": {"water": "dam", "sinks": ["drain"]}, "params": {"voxel_size": 0.4}}}})";
  }

  static void set(Driver& editor, const std::string& assignment) {
    editor.workspace.scene.edit("Set", [&](const Document& document) {
      return applyAssignment(document, editor.workspace.scene.registry(), assignment);
    });
  }
};

TEST_F(Simulations, ShowTheLastFrameReachedAndPauseAndResume) {
  Driver& editor = open(damBreak(1000));
  const Simulator& simulator = *editor.workspace.simulator;
  const Viewer& viewer = editor.workspace.viewer;
  editor.key("End");
  ASSERT_TRUE(eventually([&] { return viewer.staged().frame == 6 && slowNodesAtWork() == 1; }));
  EXPECT_EQ(viewer.state(), Viewer::State::Simulating);
  EXPECT_THAT(viewer.staged().preview->meshes.at(0).mesh->triangles, testing::IsEmpty());
  EXPECT_THAT(simulator.status(), testing::HasSubstr("frame 6 of 12"));
  ASSERT_TRUE(eventually([&] {
    return std::ranges::count(editor.workspace.inspection.cache(), CacheState::Memory) == 6;
  }));

  editor.key("Shift+S");
  ASSERT_TRUE(eventually([&] { return slowNodesAtWork() == 0; }));
  set(editor, "slow.seconds=0");
  ASSERT_TRUE(eventually(
      [&] { return simulator.reached() && viewer.staged().frame == simulator.reached(); }));
  EXPECT_EQ(simulator.state(), Simulator::State::Paused);
  EXPECT_LT(simulator.reached(), 7);

  editor.key("Shift+S");
  ASSERT_TRUE(settle(editor));
  EXPECT_EQ(viewer.staged().frame, 12);
  const auto& volume =
      static_cast<FramePlot*>(editor.window.findChild<QWidget*>("volume"))->series();
  ASSERT_TRUE(eventually([&] { return volume.values.size() == 12; }));
  // The dam is five voxels wide, and loses its edges to them.
  EXPECT_NEAR(*simulator.record("tank").at(12).volume, 16, 1);
  EXPECT_GT(static_cast<FramePlot*>(editor.window.findChild<QWidget*>("step time"))
                ->series()
                .values.at(12),
            0);
}

TEST_F(Simulations, ASeaPlaysOnAheadOfItsRegionUnlessThatIsSelected) {
  Driver& editor = open(R"({"spindrift": 1, "frames": [1, 12], "display": "water", "nodes": {
      "sea": {"type": "ocean.swell", "params": {"height": 0.2}},
      "slow": {"type": "test.slow", "inputs": {"ocean": "sea"},
               "params": {"seconds": {"keys": [[1, 0, "step"], [6.5, 1000]]}}},
      "pool": {"type": "liquid.region", "inputs": {"ocean": "slow"}, "params": {"voxel_size": 0.8}},
      "water": {"type": "water.blend", "inputs": {"ocean": "sea", "regions": ["pool"]}}}})");
  const Viewer& viewer = editor.workspace.viewer;
  editor.key("End");
  ASSERT_TRUE(eventually([&] { return slowNodesAtWork() == 1 && viewer.staged().frame == 12; }));
  EXPECT_EQ(viewer.state(), Viewer::State::Simulating);
  EXPECT_EQ(viewer.staged().preview->oceans.size(), 1);
  EXPECT_THAT(viewer.staged().preview->meshes, testing::IsEmpty());

  editor.workspace.scene.select({"pool"});
  ASSERT_TRUE(
      eventually([&] { return viewer.staged().frame == editor.workspace.simulator->reached(); }));
  EXPECT_EQ(viewer.staged().preview->meshes.size(), 1);
}

TEST_F(Simulations, ALockIgnoresEditsUntilItIsUndone) {
  Driver& editor = open(damBreak(0));
  const Simulator& simulator = *editor.workspace.simulator;
  const auto volume = [&] {
    const bool known = eventually([&] { return simulator.record("tank").contains(12); });
    return known ? *simulator.record("tank").at(12).volume : 0;
  };
  set(editor, "dam.size=[2,2,2]");
  const double approved = volume();
  editor.key("Ctrl+L");
  ASSERT_TRUE(eventually([&] { return isLocked(editor.document().at("tank")); }));
  set(editor, "dam.size=[2,2,4]");
  EXPECT_EQ(volume(), approved);
  editor.key("Ctrl+L");
  EXPECT_NEAR(approved, 8, 1.2);
  EXPECT_NEAR(volume(), 16, 1.2);
  editor.key("Ctrl+Z");
  EXPECT_EQ(volume(), approved);
}

TEST_F(Simulations, AutoSimStatesItsCostAndThenAddsItsNodesInOneStep) {
  Driver& editor = open(R"({"spindrift": 1, "frames": [1, 3], "nodes": {
      "sea": {"type": "ocean.swell", "params": {"height": 0}},
      "cam": {"type": "camera", "params": {"resolution": [160, 90], "far": 300}},
      "plank": {"type": "shape.box", "params": {"size": [4, 0.3, 0.3]}}}})");
  const Document layout = editor.document();
  editor.key("Shift+S");
  editor.key("Ctrl+Shift+A");
  ASSERT_TRUE(eventually([&] { return editor.window.findChild<QPushButton*>("Add Nodes"); }));
  const QPointer coarser = editor.window.findChild<QPushButton*>("Coarser");
  coarser->click();
  ASSERT_TRUE(
      eventually([&] { return !coarser && editor.window.findChild<QPushButton*>("Add Nodes"); }));
  EXPECT_EQ(editor.document(), layout);
  editor.window.findChild<QPushButton*>("Add Nodes")->click();
  ASSERT_TRUE(eventually([&] { return editor.document().find("plank_region"); }));
  for (const auto& [name, node] : editor.document().nodes) {
    for (const auto& [input, links] : node->inputs) {
      for (const Link& link : links)
        EXPECT_LT(editor.document().at(link.node).position[1], node->position[1]) << name;
    }
  }
  // 4 m in 56 voxels, made larger by the root of two.
  EXPECT_EQ(editor.document().at("plank_region").params.at("voxel_size"), Param{0.1});
  // Until the region has a frame, the sea and the boat show without it.
  ASSERT_TRUE(
      eventually([&] { return editor.workspace.viewer.state() == Viewer::State::Simulating; }));
  EXPECT_EQ(editor.workspace.viewer.staged().preview->meshes.back().node, "plank_afloat");
  editor.key("Ctrl+Z");
  EXPECT_EQ(editor.document(), layout);
}

TEST_F(Simulations, AddSplashIsOneStepAndItsPaintLiesOnTheRestPose) {
  Driver& editor = open(R"({"spindrift": 1, "frames": [1, 2], "nodes": {
      "sea": {"type": "ocean.swell", "params": {"height": 0}},
      "cam": {"type": "camera", "params": {"position": [3, 3, 8], "look_at": [3, 0, 0]}},
      "ball": {"type": "shape.sphere", "params": {"radius": 1,
               "center": {"keys": [[1, [0, 0, 0], "linear"], [2, [3, 0, 0], "linear"], [9, [3, 0, 0]]]}}},
      "hero": {"type": "transform", "inputs": {"mesh": "ball"}}}})");
  const Document layout = editor.document();
  editor.key("Shift+S");
  editor.workspace.scene.select({"hero"});
  editor.key("Ctrl+Shift+L");
  ASSERT_TRUE(eventually([&] { return editor.document().find("hero_blur"); }));
  EXPECT_TRUE(editor.document().at("hero_emit").placed);
  editor.key("Ctrl+Z");
  EXPECT_EQ(editor.document(), layout);
  editor.key("Ctrl+Shift+Z");

  editor.workspace.playhead.setFrame(2);
  editor.workspace.scene.select({"hero_paint"});
  ASSERT_TRUE(eventually([&] {
    const Staged& staged = editor.workspace.viewer.staged();
    return staged.frame == 2 && staged.preview &&
           std::ranges::count(staged.preview->meshes, "hero_points", &StageMesh::node) > 0;
  }));
  editor.workspace.actions["view.paint"]->trigger();
  Driver::click(editor.inViewport({3, 0.6, 0.8}));
  const auto& params = editor.document().at("hero_paint").params;
  ASSERT_TRUE(params.contains("strokes"));
  const auto strokes = parseStrokes(std::get<std::string>(params.at("strokes").value), true);
  EXPECT_LT((strokes.at(0).point(0) - Vec3d(0, 0.6, 0.8)).length(), 0.1);
}

}  // namespace
}  // namespace spindrift::test
