// Cropped previews and the mesh cache, through the window.
#include <gmock/gmock.h>

#include <QLabel>

#include "engine/graph/disk_cache.h"
#include "engine/graph/evaluator.h"
#include "engine/render/stage.h"
#include "tests/ui/editor_test.h"

namespace spindrift::test {
namespace {

constexpr std::string_view kMeshedScene = R"({
  "spindrift": 1, "frames": [1, 4], "display": "shot",
  "nodes": {
    "sea": {"type": "ocean.swell", "params": {"height": 1}},
    "cam": {"type": "camera", "params": {"position": [0, 12, 20], "look_at": [0, 0, 0],
                                         "resolution": [320, 180], "far": 500}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "sea", "camera": "cam"}},
    "shot": {"type": "shot.merge", "inputs": {"meshes": ["mesh"]}}
  }
})";

using Meshing = EditorTest;

size_t trianglesOf(const std::shared_ptr<const Stage>& stage) {
  return stage && !stage->meshes.empty() ? stage->meshes.back().mesh->triangles.size() : 0;
}

TEST_F(Meshing, ADraggedCropIsMeshedCoarselyAndThenInFullWithinThePreview) {
  Driver& editor = open(kMeshedScene);
  ASSERT_TRUE(settle(editor));
  const Viewer& viewer = editor.workspace.viewer;
  const size_t whole = trianglesOf(viewer.staged().final);
  std::vector<size_t> shown;
  const QObject listener;
  QObject::connect(&viewer, &Viewer::stagedChanged, &listener,
                   [&] { shown.push_back(trianglesOf(viewer.staged().preview)); });

  Driver::hover(editor.inViewport({0, 0, 0}));
  editor.key("X");
  Driver::drag(editor.inViewport({-5, 0, -5}), editor.inViewport({5, 0, 5}));
  ASSERT_TRUE(viewer.crop() && settle(editor));
  EXPECT_TRUE(viewer.crop()->intersects(Vec3d(-4.9, 0, -4.9)));
  EXPECT_TRUE(viewer.crop()->intersects(Vec3d(4.9, 0, 4.9)));
  EXPECT_LT(viewer.crop()->size().z, 12);
  ASSERT_EQ(shown.size(), 3);  // The preview alone, and then with each crop.
  EXPECT_EQ(shown[0], 0);
  EXPECT_GT(shown[1], 0);
  EXPECT_GT(shown[2], 3 * shown[1]);
  EXPECT_LT(shown[2], whole / 2);
  const Stage& drawn = *editor.window.viewport().drawing()->order.stage;
  EXPECT_TRUE(drawn.oceans.size() == 1 && drawn.seaHoles == std::vector{*viewer.crop()});

  Driver::drag(editor.inViewport({2, 0, -3}), editor.inViewport({8, 0, 3}), Qt::ShiftModifier);
  Driver::drag(editor.inViewport({8, 0, 3}), editor.inViewport({6, 0, 1}));
  Driver::drag(editor.inViewport({4, 0, -1}), editor.inViewport({0, 0, 0}));
  const Box3d moved = viewer.crop().value();
  EXPECT_LT(std::hypot(moved.min.x + 2, moved.max.x - 2, moved.max.z - 2), 0.5);
  EXPECT_FALSE(editor.workspace.scene.modified());

  editor.key("Shift+X");
  ASSERT_TRUE(settle(editor));
  EXPECT_EQ(trianglesOf(viewer.staged().final), whole);
}

TEST_F(Meshing, FramesAreCachedAtRestAndAnotherDayShowsWhichAreOnDiskOrStale) {
  using enum CacheState;
  const auto start = [&]() -> Driver& {
    Driver& editor = launch(scratch.write("shot.spin", kMeshedScene), scratch / "cache");
    editor.key("K");
    return editor;
  };
  const auto comesTo = [](const Driver& editor, const std::vector<CacheState>& bar,
                          const QString& label) {
    return eventually([&] {
      return editor.workspace.inspection.cache() == bar &&
             editor.window.findChild<QLabel*>("cache")->text() == label;
    });
  };
  Driver* editor = &start();
  editor->key("End");
  ASSERT_TRUE(comesTo(*editor, {Missing, Missing, Missing, Memory}, "mesh is cached"));
  ASSERT_TRUE(eventually([&] { return DiskCache({scratch / "cache"}).entries().size() == 2; }));

  editor = &start();
  editor->key("Home");
  ASSERT_TRUE(comesTo(*editor, {Memory, Missing, Missing, Disk}, "mesh is cached"));
  editor->key("End");
  ASSERT_TRUE(settle(*editor));
  const Staged& staged = editor->workspace.viewer.staged();
  EXPECT_GT(trianglesOf(staged.preview), 0);
  EXPECT_GT(trianglesOf(staged.final), trianglesOf(staged.preview));

  editor->workspace.viewer.setCrop(Box3d(Vec3d(-1), Vec3d(1)));  // Nothing is cached meanwhile.
  Driver::click(editor->node("sea"));
  editor->enter(editor->field("height"), "2");
  EXPECT_TRUE(comesTo(*editor, {Stale, Missing, Missing, Stale},
                      "mesh is stale: sea.height changed from 1 to 2"));
}

}  // namespace
}  // namespace spindrift::test
