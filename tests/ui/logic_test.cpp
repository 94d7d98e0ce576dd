// The parts of the editor that need no window.
#include <gtest/gtest.h>

#include <random>

#include "engine/core/read_file.h"
#include "engine/nodes/node_list.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"
#include "ui/actions/action_table.h"
#include "ui/graph/graph_view.h"
#include "ui/graph/picker.h"
#include "ui/graph/spacing.h"
#include "ui/parameters/arithmetic.h"
#include "ui/state/auto_layout.h"
#include "ui/viewport/free_camera.h"
#include "ui/viewport/scale_governor.h"
#include "ui/window/scene_files.h"

namespace spindrift::test {
namespace {

TEST(Manual, ListsEveryCommandAsTheTableHasIt) {
  EXPECT_NE(readText(sourcePath("docs/editor.md")).find(actionManual()), std::string::npos)
      << "docs/editor.md should hold:\n"
      << actionManual();
}

TEST(Arithmetic, FollowsTheUsualOrder) {
  EXPECT_EQ(calculate("2 + 3 * 4"), 14);
  EXPECT_EQ(calculate("-2^2"), -4);
  EXPECT_EQ(calculate("2^3^2"), 512);
  EXPECT_EQ(calculate("8 / 4 / 2 - 1 - 1"), -1);
  EXPECT_EQ(calculate(" sqrt(9) * 1,5e1 "), 45);
  EXPECT_EQ(calculate("*= 1 + 1", -3), -6);
}

TEST(Arithmetic, SaysWhatIsWrong) {
  EXPECT_EQ(errorOf([] { calculate("3 m"); }), "expected an operator at 'm'");
  EXPECT_EQ(errorOf([] { calculate("(1 + 2"); }), "')' is missing at the end");
  EXPECT_EQ(errorOf([] { calculate(""); }), "a number is missing at the end");
  EXPECT_EQ(errorOf([] { calculate("1/0"); }), "'1/0' is not a finite number");
  EXPECT_EQ(errorOf([] { calculate(std::string(100'000, '(')); }),
            "that is too long to be a number");
}

TEST(FuzzySearch, PrefersRunsAndTheStartsOfWords) {
  EXPECT_GT(fuzzyScore("sw", "ocean.swell"), fuzzyScore("sw", "moss.seawind"));
  EXPECT_GT(fuzzyScore("wm", "water.mesh"), fuzzyScore("wm", "swarm"));
  EXPECT_FALSE(fuzzyScore("ws", "ocean.swell"));
}

TEST(AutomaticLayout, WiresRunDownAndNoNodesOverlapInRandomGraphs) {
  std::mt19937 random(3);
  for (int round = 0; round < 40; ++round) {
    Document document;
    document.nodes["fixed"] = std::make_shared<Node>(Node{.position = {5, 7}, .placed = true});
    for (unsigned i = 0; i < 25; ++i) {
      Node node;
      for (unsigned wires = i == 0 ? 0 : random() % 3; wires > 0; --wires) {
        node.inputs["in"].push_back({std::to_string(random() % i)});
      }
      document.nodes[std::to_string(i)] = std::make_shared<Node>(node);
    }
    document = placeUnplacedNodes(document);
    EXPECT_EQ(document.at("fixed").position, (std::array{5.0, 7.0}));
    for (const auto& [name, node] : document.nodes) {
      for (const auto& [otherName, other] : document.nodes) {
        if (name == otherName) continue;
        const double down = node->position[1] - other->position[1];
        ASSERT_TRUE(std::abs(node->position[0] - other->position[0]) > kNodeSize.width() ||
                    std::abs(down) > kNodeSize.height());
        ASSERT_TRUE(down > 0 || !dependsOn(document, name, otherName));
      }
    }
  }
}

// Lengths are logical pixels, so this holds at any scale of the display.
TEST(GraphShapes, APortIsHitFromEightPixelsAwayAtAnyZoom) {
  GraphView view;
  view.shapes.nodes.push_back({.body = {{-46, -35}, kNodeSize}, .outputs = {{}}});
  for (const double zoom : {0.1, 0.5, 1.0, 2.0}) {
    view.zoom = zoom;
    EXPECT_EQ(view.hit({8, 0}).part, Hit::Part::Output) << zoom;
    EXPECT_EQ(view.hit({0, 40}).part, Hit::Part::Nothing) << zoom;
  }
}

TEST(NextVersion, KeepsThePaddingAndSkipsWhatExists) {
  const ScratchFolder folder;
  EXPECT_EQ(nextVersion(folder / "shot.spin"), folder / "shot_v002.spin");
  EXPECT_EQ(nextVersion(folder / "nov12.spin"), folder / "nov12_v002.spin");
  EXPECT_EQ(nextVersion(folder / "s010.v9_final.spin"), folder / "s010.v10_final.spin");
  folder.write("shot_v008.spin", "");
  EXPECT_EQ(nextVersion(folder / "shot_v007.spin"), folder / "shot_v009.spin");
}

TEST(FreeCamera, TrackingKeepsThePivotUnderThePointer) {
  const Camera camera;
  const Vec3d seen = tracked(camera, {70, -30}).project(camera.lookAt);
  EXPECT_NEAR(seen.x, 960 + 70, 1e-6);
  EXPECT_NEAR(seen.y, 540 - 30, 1e-6);
}

TEST(FreeCamera, AnOverviewIsFromAboveAndFromTheSameSide) {
  const Camera below{.position = {10, -8, 0}, .lookAt = {0, 0, 0}};
  const Camera view = overview(below, Box3d(Vec3d(-5, 0, -5), Vec3d(5, 0, 5)));
  EXPECT_GT(view.position.y, 1);
  EXPECT_GT(view.position.x, 5);
  EXPECT_NEAR(view.position.z, 0, 1e-9);
}

TEST(AutomaticLayout, NewNodesGoBesideTheirOwnLevelWhateverLiesInASubnetwork) {
  Document document;
  document.subnets["box"].position = {100, 0};
  document.nodes["box/far"] =
      std::make_shared<const Node>(Node{.type = "camera", .position = {5000, 0}, .placed = true});
  document.nodes["new"] = std::make_shared<const Node>(Node{.type = "camera"});
  EXPECT_EQ(placeUnplacedNodes(document).at("new").position[0], 100 + kColumnSpacing);
}

TEST(AutomaticLayout, AWideNodeIsMovedClearOfALongNameAndNothingElseMoves) {
  Document before;
  before.nodes["a_boat_with_a_long_name"] = std::make_shared<const Node>(Node{.type = "camera"});
  Document after = before;
  after.nodes["region"] =
      std::make_shared<const Node>(Node{.type = "liquid.region", .position = {kColumnSpacing, 0}});
  const GraphShapes shapes(spacedOut(after, before, builtInNodes()), builtInNodes());
  const NodeShape &boat = shapes.nodes.at(0), &region = shapes.nodes.at(1);
  EXPECT_EQ(boat.body.center(), QPointF(0, 0));
  EXPECT_GT(region.body.left(), boat.label().right());
  EXPECT_EQ(region.body.center().y(), 0);
}

TEST(FreeCamera, AGateFitsAWiderViewportByItsHeight) {
  const Camera camera;
  const Vec3d corner = camera.position + camera.rayThrough({0, 0});
  const Vec3d seen = fitted(camera, {2000, 540}).project(corner);
  EXPECT_NEAR(seen.x, 1000 - 480, 1e-6);
  EXPECT_NEAR(seen.y, 0, 1e-6);
}

TEST(ScaleGovernor, SettlesAtTwelvePicturesASecondAndUsesAllOfAFastCard) {
  for (const double fullSeconds : {0.003, 0.15, 0.6}) {
    ScaleGovernor governor;
    const auto seconds = [&] { return 0.002 + fullSeconds * square(governor.scale()); };
    double total = 0;
    for (int i = 0; i < 50; ++i) {
      if (i >= 20) total += seconds();
      governor.record(seconds(), 1280);
    }
    EXPECT_LT(total / 30, 1.0 / 12);
    EXPECT_TRUE(governor.scale() == 1 || total / 30 > 1.0 / 20) << fullSeconds;
  }
}

}  // namespace
}  // namespace spindrift::test
