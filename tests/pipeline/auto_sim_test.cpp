#include "engine/pipeline/autosim/auto_sim.h"

#include "engine/bodies/placement.h"
#include "engine/graph/wiring.h"
#include "engine/nodes/liquids/liquid_kinds.h"
#include "engine/pipeline/staging.h"
#include "tests/nodes/shot.h"
#include "tests/support/errors.h"

namespace spindrift::test {
namespace {

using testing::HasSubstr;
using testing::UnorderedElementsAre;

class AutoSims : public ShotTest {
 protected:
  /// "boat" is a barge that is keyed round a bend, 0.3 m deep in "sea".
  void lay(const std::string& more) {
    open(R"("sea": {"type": "ocean.swell", "params": {"height": 0}},
        "barge": {"type": "shape.box", "params": {"size": [4, 1, 2], "center": [1, 0.2, 0]}},
        "boat": {"type": "transform", "inputs": {"mesh": "barge"}, "params": {
          "translate": {"keys": [[1, [10, 0, 5], "linear"], [25, [11, 0, 7]]]},
          "heading": {"keys": [[1, 50, "linear"], [25, 80]]}}})" +
         more);
    document.frames = {1, 25};
  }

  AutoSim plan(const AutoSimOptions& options = {}) {
    return planAutoSim(evaluator, {document, 1}, options);
  }

  std::vector<std::string> sources(const std::string& node, const std::string& input) const {
    std::vector<std::string> names;
    for (const Link& wire : liveWires(document, builtInNodes(), document.at(node), input))
      names.push_back(wire.text());
    return names;
  }
};

TEST_F(AutoSims, FloatAKeyedBoatOnItsOwnCourseAndWaterline) {
  lay("");
  document = plan().document;
  for (const double frame : {1, 10, 25}) {
    const Mesh keyed = at(frame, "boat"), afloat = at(frame, "boat_afloat");
    for (size_t i = 0; i < keyed.positions.size(); ++i)
      expectNear(afloat.positions[i], keyed.positions[i], 0.06);
  }
  EXPECT_GT(at<Placement>(1, "boat_afloat").velocity.length(), 2);
}

TEST_F(AutoSims, GiveARegionThatKeepsTheHullInItsCoreAndAShotThatDraws) {
  lay("");
  const AutoSim made = plan({.voxelSize = 0.6});
  document = made.document;
  set("cam.resolution=[160,90]");
  for (const double frame : {1, 25}) {
    const Box3d box = at<Liquid>(frame, made.regions.at(0)).box,
                hull = at(frame, "boat_afloat").bounds();
    const Box3d core(box.min + box.size() * Vec3d(0.2, 0.1, 0.2),
                     box.max - box.size() * Vec3d(0.2, 0, 0.2));
    EXPECT_TRUE(core.intersects(hull.min) && core.intersects(hull.max * Vec3d(1, 0, 1))) << frame;
    EXPECT_LT(box.size().x, 5 * hull.size().x);
  }
  const Stage stage = buildStage(evaluator, {document, 25}, Fidelity::Final);
  std::vector<std::string> shown;
  shown.reserve(stage.meshes.size());
  for (const StageMesh& item : stage.meshes) shown.push_back(item.node);
  EXPECT_THAT(shown, UnorderedElementsAre("mesh", "boat_afloat", "boat_whitewater"));
  EXPECT_THAT(stage.oceans, testing::IsEmpty());
  EXPECT_EQ(stage.meshes.front().ocean->wakes.size(), 1U);
  EXPECT_THAT(errorOf([&] { plan(); }), HasSubstr("has a region already"));
}

TEST_F(AutoSims, KeepTheLayoutsMeshAndSceneryAndTellRocksFromBoats) {
  lay(R"(, "near": {"type": "shape.sphere", "params": {"center": [14, 0, 7]}},
      "far": {"type": "shape.sphere", "params": {"center": [90, 0, 7]}},
      "gull": {"type": "shape.sphere", "params": {"center": {"keys": [[1, [0, 9, 0]], [25, [9, 9, 0]]]}}},
      "raft": {"type": "shape.box", "params": {"size": [2, 0.5, 2], "center": [-40, 0, 0]}},
      "adrift": {"type": "body.float", "inputs": {"mesh": "raft", "ocean": "sea"}},
      "eye": {"type": "camera"},
      "water": {"type": "water.mesh", "inputs": {"surface": "sea", "camera": "eye"}},
      "all": {"type": "shot.merge", "inputs": {"meshes": ["water", "boat", "adrift", "near", "far", "gull"]}})");
  const AutoSim made = plan();
  document = made.document;
  EXPECT_THAT(made.regions, UnorderedElementsAre("adrift_region", "boat_region"));
  EXPECT_EQ(made.mesh, "water");
  EXPECT_THAT(sources("water", "surface"), UnorderedElementsAre("blend"));
  EXPECT_THAT(sources("sea_with_wakes", "oceans"),
              UnorderedElementsAre("sea", "adrift_wake:wake", "boat_wake:wake"));
  EXPECT_THAT(sources("boat_region", "colliders"), UnorderedElementsAre("boat_afloat", "near"));
  EXPECT_THAT(sources("all", "meshes"),
              UnorderedElementsAre("water", "boat_afloat", "adrift", "near", "far", "gull",
                                   "boat_whitewater", "adrift_whitewater"));
}

TEST_F(AutoSims, UseAWakeThatIsThereAndLeaveADiveAlone) {
  lay(R"(, "wake": {"type": "ocean.wake", "inputs": {"ocean": "sea", "hull": "boat"}})");
  set(R"(boat.translate={"keys": [[1, [0, 0, 0]], [25, [3, -3, 0]]]})");
  const AutoSim made = plan();
  document = made.document;
  EXPECT_THAT(made.notes.at(0), HasSubstr("keeps its own motion"));
  EXPECT_THAT(sources("blend", "ocean"), UnorderedElementsAre("wake"));
  EXPECT_THAT(sources("boat_region", "ocean"), UnorderedElementsAre("sea"));
  EXPECT_LT(at<Liquid>(1, "boat_region").box.min.y, -3.3);
}

TEST_F(AutoSims, SayWhatALayoutLacks) {
  open(R"("box": {"type": "shape.box"})");
  EXPECT_THAT(errorOf([&] { plan(); }), HasSubstr("no ocean"));
  open(
      R"("sea": {"type": "ocean.swell"}, "box": {"type": "shape.box", "params": {"center": [0, 9, 0]}})");
  EXPECT_THAT(errorOf([&] { plan(); }), HasSubstr("no mesh lies in the water"));
  EXPECT_THAT(errorOf([&] { plan({.boats = {"sea"}}); }), HasSubstr("no boat"));
  set(R"(box.center={"keys": [[1, [0, 9, 0]], [120, [0, 30, 0]]]})");
  EXPECT_THAT(errorOf([&] { plan({.boats = {"box"}}); }), HasSubstr("never comes near the water"));
}

}  // namespace
}  // namespace spindrift::test
