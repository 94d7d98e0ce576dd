// Look-dev in the real window.
#include <gmock/gmock.h>

#include <QInputDialog>
#include <QLabel>

#include "engine/pipeline/wedge.h"
#include "tests/ui/editor_test.h"

namespace spindrift::test {
namespace {

using LookDev = EditorTest;

constexpr std::string_view kPost = R"(#pragma kind curve
uniform float tall = 1;
Point shape(Plant plant, float s) { return Point(vec3(0, tall * s, 0), 0.1, vec3(0), vec3(1)); }
)";

constexpr std::string_view kPosts = R"({"spindrift": 1, "display": "posts", "nodes": {
  "bed": {"type": "shape.plane", "position": [0, 0], "params": {"size": [2, 2]}},
  "posts": {"type": "moss.scatter", "position": [0, 100], "inputs": {"ground": "bed"},
            "params": {"plant": "post.glsl", "density": 5}},
  "cam": {"type": "camera", "position": [200, 0], "params": {"position": [0, 1, 5], "look_at": [0, 0, 0]}}}})";

size_t plantsDrawn(const Driver& editor) {
  const auto drawing = editor.window.viewport().drawing();
  return drawing ? drawing->plants : 0;
}

TEST_F(LookDev, PaintsPlantsOnAWall) {
  Driver& editor = open(R"({"spindrift": 1, "display": "rock", "nodes": {
    "rock": {"type": "shape.box", "position": [0, 0], "params": {"size": [6, 4, 2]}},
    "cam": {"type": "camera", "position": [400, 0], "params": {"position": [0, 0, 9], "look_at": [0, 0, 0]}}}})");
  Driver::click(editor.node("rock"));
  editor.key("Shift+G");
  ASSERT_TRUE(settle(editor));
  EXPECT_EQ(editor.document().display, "seawind");
  EXPECT_EQ(plantsDrawn(editor), 0);

  Driver::drag(editor.inViewport({-1, 0.5, 1}), editor.inViewport({1, 0.5, 1}));
  const auto strokes = parseStrokes(
      std::get<std::string>(editor.document().at("paint").params.at("strokes").value), true);
  ASSERT_EQ(strokes.size(), 1);
  EXPECT_LT((strokes[0].point(0) - Vec3d(-1, 0.5, 1)).length(), 0.05);
  EXPECT_TRUE(eventually([&] {
    return plantsDrawn(editor) > 500 && !editor.window.viewport().tint().dots().empty();
  }));
  editor.key("Ctrl+Z");
  EXPECT_TRUE(eventually([&] { return plantsDrawn(editor) == 0; }));
}

TEST_F(LookDev, ReloadsAScriptAndKeepsThePictureWhileItIsBroken) {
  scratch.write("post.glsl", kPost);
  Driver& editor = open(kPosts);
  Driver::click(editor.node("posts"));
  ASSERT_TRUE(settle(editor));
  editor.enter(editor.field("tall"), "2");
  EXPECT_EQ(editor.document().at("posts").params.at("tall").value, ParamValue(2.0));

  scratch.write("post.glsl", std::string(kPost) + "float broken() { return missing; }\n");
  const auto& problems = editor.workspace.activity.problems();
  ASSERT_TRUE(eventually([&] { return hasError(problems); }));
  EXPECT_EQ(problems.front().node, "posts");
  EXPECT_THAT(problems.front().cause, testing::HasSubstr("post.glsl:4: `missing' undeclared"));
  EXPECT_EQ(plantsDrawn(editor), 20);

  scratch.write("post.glsl", std::string(kPost) + "uniform float later = 3;\n");
  EXPECT_TRUE(eventually(
      [&] { return problems.empty() && editor.window.findChild<QWidget*>("param:later"); }));
}

TEST_F(LookDev, ImportsGrowOnTheGroundAndJoinAShotThatHasNoSea) {
  scratch.write("post.glsl", kPost);
  Driver& editor = open(kPosts);
  editor.chooseNextFile(scratch.write("sea whip.glsl", kPost));
  editor.key("Ctrl+I");
  EXPECT_EQ(editor.sources("sea_whip", "ground"), Names{"bed"});
  EXPECT_EQ(editor.sources("seawind", "plants"), Names{"sea_whip"});
  editor.chooseNextFile(scratch.write("diver.v2.obj", "v 0 2 0\nv 4 2 0\nv 0 2 -4\nf 1 2 3\n"));
  editor.key("Ctrl+I");
  EXPECT_EQ(editor.sources(editor.document().display, "plants"), (Names{"posts", "seawind"}));
  EXPECT_EQ(editor.sources(editor.document().display, "meshes"), Names{"diver"});
  EXPECT_TRUE(eventually([&] {
    return editor.window.findChild<QLabel*>("facts")->text().simplified().contains("4 × 0 × 4 m");
  }));
}

TEST_F(LookDev, TabPrefersTheNodeThatTakesTheSelection) {
  scratch.write("post.glsl", kPost);
  Driver& editor = open(kPosts);
  Driver::click(editor.node("posts"));
  editor.addNode("hero");
  EXPECT_EQ(editor.document().at("hero").type, "moss.hero");
}

TEST_F(LookDev, ExportOffersAFileThatCanHoldTheNode) {
  Driver& editor = open(R"({"spindrift": 1, "display": "all", "nodes": {
    "bed": {"type": "shape.plane"}, "grass": {"type": "moss.scatter", "inputs": {"ground": "bed"},
                                              "params": {"density": 0.01}},
    "all": {"type": "shot.merge", "inputs": {"plants": ["grass"]}}}})");
  Names offered;
  for (const Names& selection : {Names{}, Names{"grass"}}) {
    editor.workspace.scene.select(selection);
    editor.onNextDialog([&](QWidget& dialog) {
      offered.push_back(dialog.findChild<QLineEdit*>("path")->text().toStdString());
      dialog.close();
    });
    editor.key("Ctrl+E");
  }
  EXPECT_EQ(offered, (Names{"out/shot.usdc", "out/grass.####.ply"}));
}

TEST_F(LookDev, WedgesAParameterWithoutChangingTheScene) {
  scratch.write("post.glsl", kPost);
  Driver& editor = open(kPosts);
  Driver::click(editor.node("posts"));
  const Document before = editor.document();
  editor.onNextDialog([](QWidget& dialog) {
    dynamic_cast<QInputDialog&>(dialog).setTextValue("1:3:3");
    dynamic_cast<QInputDialog&>(dialog).accept();
  });
  editor.chooseFor("tall", "Wedge");
  const auto wedge = [&] {
    const auto drawing = editor.window.viewport().drawing();
    return drawing ? drawing->order.stage->wedge : nullptr;
  };
  ASSERT_TRUE(eventually([&] { return wedge() != nullptr; }));
  EXPECT_EQ(wedge()->at(2).label, "posts.tall = 3");
  EXPECT_TRUE(editor.document() == before);
  editor.key("Shift+Q");
  EXPECT_TRUE(eventually([&] { return wedge() == nullptr; }));
}

}  // namespace
}  // namespace spindrift::test
