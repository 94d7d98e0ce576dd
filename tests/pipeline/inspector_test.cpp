#include <fmt/core.h>

#include "engine/graph/edits.h"
#include "engine/pipeline/inspecting/findings.h"
#include "engine/pipeline/inspecting/report.h"
#include "tests/nodes/shot.h"
#include "tests/pipeline/planting.h"

namespace spindrift::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class Inspector : public ShotTest {
 protected:
  std::vector<Finding> warningsIn(const Document& scene, const std::string& node,
                                  bool tryFixes = false) {
    std::vector<Finding> findings = inspectNode(evaluator, {scene, 1}, {node}, {tryFixes});
    std::erase_if(findings, [](const Finding& f) { return f.severity == Severity::Note; });
    return findings;
  }

  static std::string textOf(const std::vector<Finding>& findings) {
    std::string text;
    for (const Finding& f : findings) {
      text += fmt::format("  {} {}.{}: {} {}\n", nameOf(f.kind), f.node, f.param, f.message,
                          fixArguments(f));
    }
    return text;
  }

  Finding onlyWarning(const std::string& node) {
    const std::vector<Finding> findings = warningsIn(document, node, true);
    EXPECT_EQ(findings.size(), 1) << textOf(findings);
    return findings.at(0);
  }
};

/// A cheap camera over `sea`, which the test adds, and its mesh.
const std::string kMeshOfSea = R"(
    "cam": {"type": "camera", "params": {"resolution": [480, 270], "far": 300}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "sea", "camera": "cam"}},)";

TEST_F(Inspector, TracesPlantedFaults) {
  constexpr int kCases = 200;
  writePlantingFiles(folder.path());
  int kinds = 0, nodes = 0, params = 0, fixes = 0;
  std::string misses;
  for (int seed = 0; seed < kCases; ++seed) {
    const Planting planted = plant(seed, folder.path());
    ASSERT_GE(planted.faulty.nodes.size(), 10);
    const std::vector<Finding> findings = warningsIn(planted.faulty, "shot", true);
    const Finding first = findings.empty() ? Finding() : findings.front();
    const bool named = first.node == planted.node, exact = named && first.param == planted.param;
    const bool fixed =
        !first.fix.empty() &&
        std::ranges::count(warningsIn(withFix(planted.faulty, builtInNodes(), first), "shot"),
                           first.kind, &Finding::kind) == 0;
    kinds += named && first.kind == planted.kind, nodes += named, params += exact, fixes += fixed;
    if (exact && fixed && first.kind == planted.kind) continue;
    misses += fmt::format("{}: {}{}\n{}", seed, planted.assignment, fixed ? "" : ", unfixed",
                          textOf(findings));
  }
  fmt::print("{}Of {}: node {}, parameter {}, kind {}, fixed {}\n", misses, kCases, nodes, params,
             kinds, fixes);
  EXPECT_GE(nodes, 0.95 * kCases);
  EXPECT_GE(params, 0.9 * kCases);
  EXPECT_GE(kinds, 0.9 * kCases);
  EXPECT_GE(fixes, 0.9 * kCases);
}

TEST_F(Inspector, FindsNothingBeforeTheyArePlanted) {
  writePlantingFiles(folder.path());
  for (int seed = 0; seed < 40; ++seed) {
    EXPECT_EQ(textOf(warningsIn(plant(seed, folder.path()).clean, "shot")), "") << seed;
  }
}

TEST_F(Inspector, OpenSeasFromCalmToHurricaneAreClean) {
  open(kMeshOfSea + R"("sea": {"type": "ocean.spectrum"})");
  for (const int force : {0, 1, 3, 5, 8, 10, 12}) {
    set(fmt::format("sea.preset=beaufort-{}", force));
    set("sea.choppiness=1");
    EXPECT_EQ(textOf(warningsIn(document, "mesh")), "") << force;
  }
}

TEST_F(Inspector, EachExampleShowsItsOwnKindAndNoOther) {
  for (int kind = 0; kind <= static_cast<int>(FlawKind::Topology); ++kind) {
    const std::string name(nameOf(static_cast<FlawKind>(kind)));
    SCOPED_TRACE(name);
    document = loadScene(sourcePath("assets/examples/artifacts/" + name + ".spin"), builtInNodes())
                   .document;
    set("cam.resolution=[640, 360]");
    const Finding finding = onlyWarning(document.display);
    EXPECT_EQ(nameOf(finding.kind), name);
    EXPECT_EQ(textOf(warningsIn(withFix(document, builtInNodes(), finding), document.display)), "");
  }
}

TEST_F(Inspector, BlameSurvivesARenameAndACacheHitAndTellsTwinsApart) {
  open(R"("a": {"type": "shape.box", "params": {"center": [-2, 0, 0], "size": [1, 1, 1]}},
          "b": {"type": "shape.box", "params": {"center": [2, 0, 0], "size": [1, 0.06, 1]}},
          "water": {"type": "levelset.union", "inputs": {"surfaces": ["a", "b"]}},
          "mesh": {"type": "water.mesh", "inputs": {"surface": "water"}, "params": {"voxel_size": 0.05}})");
  EXPECT_EQ(onlyWarning("mesh").node, "b");
  document = renameNodes(document, {{"a", "b"}, {"b", "a"}});
  ASSERT_TRUE(evaluator.isCached(evaluator.key({document, 1}, "mesh")));
  const Finding finding = onlyWarning("mesh");
  EXPECT_EQ(finding.node, "a");
  EXPECT_EQ(finding.param, "size");
  EXPECT_NEAR(finding.position.x, 2, 0.51);
}

TEST_F(Inspector, AFixKeepsTheShapeOfAKeyedCurve) {
  open(kMeshOfSea + R"("sea": {"type": "ocean.swell",
      "params": {"height": 2, "period": 4, "choppiness": {"keys": [[1, 8], [50, 4]]}}})");
  const Param fixed =
      withFix(document, builtInNodes(), onlyWarning("mesh")).at("sea").params.at("choppiness");
  ASSERT_EQ(fixed.keys.size(), 2);
  const double steepness =
      square(kTwoPi / 4) / kGravity;  // k A, of which 1 / choppiness is a cusp.
  EXPECT_THAT(fixed.keys[0].value[0] * steepness, testing::AllOf(testing::Gt(0.6), testing::Lt(1)));
  EXPECT_NEAR(fixed.keys[1].value[0], fixed.keys[0].value[0] / 2, 0.06);
}

TEST_F(Inspector, FastSmoothMotionIsNoFlickerButAJumpIs) {
  open(R"("ball": {"type": "shape.sphere", "params": {"center": {"keys":
      [[1, [0, 0, 0]], [7, [6, 0, 0], "step"], [9, [9, 0, 0]]]}}})");
  const std::vector<double> frames{1, 2, 3, 4, 5, 6, 7, 8, 9};
  const auto findings = inspectFrames(evaluator, {document}, {"ball"}, frames, {});
  ASSERT_EQ(findings.size(), 1) << textOf(findings);
  EXPECT_EQ(findings[0].kind, FlawKind::Flicker);
  EXPECT_EQ(findings[0].param, "center");
  EXPECT_THAT(findings[0].frames, ElementsAre(8));
  set(R"(ball.center={"keys": [[1, [0, 0, 0]], [6, [4, 0, 0]]]})");
  EXPECT_EQ(textOf(inspectFrames(evaluator, {document}, {"ball"}, frames, {})), "");
}

TEST_F(Inspector, AKeyedSeedIsHeldAtAWholeNumber) {
  open(kMeshOfSea +
       R"("sea": {"type": "ocean.spectrum", "params": {"seed": {"keys": [[-1, 1], [9, 11]]}}})");
  EXPECT_THAT(onlyWarning("mesh").fix, ElementsAre("sea.seed=2"));
}

TEST_F(Inspector, CellsTooWideOnScreenAreToldFromAFloorTooCoarse) {
  open(kMeshOfSea + R"("sea": {"type": "ocean.swell", "params": {"height": 0.6, "period": 2}})");
  set("mesh.cell_pixels=200");
  EXPECT_EQ(onlyWarning("mesh").param, "cell_pixels");
  set("mesh.cell_pixels=8");
  set("mesh.voxel_size=4");
  EXPECT_EQ(onlyWarning("mesh").param, "voxel_size");
  set("mesh.band_threshold=30");
  EXPECT_THAT(warningsIn(document, "mesh"), IsEmpty()) << "they are left out on purpose";
}

TEST_F(Inspector, CoarserCellsNeverLookBetterAndTheirFixLeavesNoNote) {
  open(kMeshOfSea + R"("sea": {"type": "ocean.spectrum"})");
  for (const int cell : {4, 8, 30}) {
    set(fmt::format("mesh.voxel_size={}", cell));
    const Finding finding = onlyWarning("mesh");
    EXPECT_EQ(finding.param, "voxel_size") << cell;
    const Document fixed = withFix(document, builtInNodes(), finding);
    EXPECT_EQ(textOf(inspectNode(evaluator, {fixed, 1}, {"mesh"}, {})), "") << cell;
  }
}

TEST_F(Inspector, AnOrdinaryPropIsNotBlamedForCoarseCellsButATinyOneIs) {
  open(kMeshOfSea + R"("swell": {"type": "ocean.swell"},
      "ball": {"type": "shape.sphere", "params": {"center": [0.3, 2, 0.2], "radius": 1}},
      "sea": {"type": "levelset.union", "inputs": {"surfaces": ["swell", "ball"]}})");
  for (const double cell : {0.5, 1.0, 2.0, 4.0}) {
    set(fmt::format("mesh.voxel_size={}", cell));
    EXPECT_EQ(onlyWarning("mesh").param, "voxel_size") << cell;
  }
  set("mesh.voxel_size=0.1");
  set("ball.radius=0.1");
  const Finding finding = onlyWarning("mesh");
  EXPECT_EQ(finding.param, "radius");
  const Document fixed = withFix(document, builtInNodes(), finding);
  EXPECT_EQ(textOf(inspectNode(evaluator, {fixed, 1}, {"mesh"}, {})), "");
}

TEST_F(Inspector, TwoSeasThatEachFoldAreFixedTogether) {
  open(kMeshOfSea +
       R"("a": {"type": "ocean.spectrum", "params": {"choppiness": 6, "smallest_wave": 1}},
      "b": {"type": "ocean.spectrum", "params": {"choppiness": 6, "smallest_wave": 1}},
      "sea": {"type": "ocean.add", "inputs": {"oceans": ["a", "b"]}})");
  EXPECT_THAT(onlyWarning("mesh").fix,
              testing::UnorderedElementsAre("a.choppiness=1", "b.choppiness=1"));
}

TEST_F(Inspector, ALongWaveThatARegionLacksIsNoFaultOfItsLevel) {
  open(kMeshOfSea + R"("flat": {"type": "ocean.swell", "params": {"height": 0}},
      "swell": {"type": "ocean.swell", "params": {"height": 2, "period": 6}},
      "cut": {"type": "ocean.cut", "inputs": {"ocean": "flat"}, "params": {"size": [16, 6, 16], "voxel_size": 0.2}},
      "lift": {"type": "levelset.transform", "inputs": {"surface": "cut"}},
      "sea": {"type": "water.blend", "inputs": {"ocean": "swell", "regions": ["lift"]}})");
  EXPECT_THAT(onlyWarning("mesh").message, testing::HasSubstr("waves are"));
}

TEST_F(Inspector, ASimulationsStrayDropGoesWithoutFinerVoxels) {
  open(R"("pool": {"type": "shape.box", "params": {"center": [0, -1.25, 0], "size": [4, 1.5, 4]}},
      "drop": {"type": "shape.sphere", "params": {"center": [0, 0.5, 0], "radius": 0.14}},
      "water": {"type": "levelset.union", "inputs": {"surfaces": ["pool", "drop"]}},
      "tank": {"type": "liquid.tank", "inputs": {"water": "water"}, "params": {"voxel_size": 0.125}},
      "mesh": {"type": "water.mesh", "inputs": {"surface": "tank"}, "params": {"voxel_size": 0.06}})");
  const std::vector<Finding> findings = warningsIn(document, "mesh", true);
  const auto debris = std::ranges::find(findings, FlawKind::Debris, &Finding::kind);
  ASSERT_NE(debris, findings.end()) << textOf(findings);
  ASSERT_THAT(debris->fix, ElementsAre(testing::StartsWith("tank.despeckle=")));
  EXPECT_GT(at(1, "mesh").bounds().max.y, 0.5);
  document = withFix(document, builtInNodes(), *debris);
  EXPECT_NEAR(at(1, "mesh").bounds().max.y, -0.5, 0.06);
}

TEST_F(Inspector, AGapAmongParticlesIsFilledAndTheirDropletIsSpared) {
  std::string table = "x,y,z\n0.5,3,0.5\n";
  for (int i = 0; i < 21 * 21 * 21; ++i) {
    const Vec3d at = 0.05 * Vec3d(Vec3i(i % 21, i / 21 % 21, i / 441));
    if (const double off = (at - Vec3d(0.5)).length(); off > 0.12 && off < 0.5)
      table += fmt::format("{},{},{}\n", at.x, at.y, at.z);
  }
  folder.write("p.csv", table);
  open(R"("in": {"type": "file.particles", "params": {"path": "p.csv"}},
      "skin": {"type": "particles.surface", "inputs": {"particles": "in"},
               "params": {"radius": 0.04, "voxel_size": 0.04, "smoothing": 0}},
      "mesh": {"type": "water.mesh", "inputs": {"surface": "skin"}, "params": {"voxel_size": 0.04}})");
  const std::vector<Finding> findings = warningsIn(document, "mesh", true);
  const auto gap = std::ranges::find(findings, "fill_bubbles", &Finding::param);
  ASSERT_NE(gap, findings.end()) << textOf(findings);
  ASSERT_THAT(gap->fix, ElementsAre(testing::StartsWith("skin.fill_bubbles=")));
  set("skin.fill_bubbles=0.3");
  EXPECT_EQ(std::ranges::count(warningsIn(document, "mesh"), "fill_bubbles", &Finding::param), 0);
  EXPECT_GT(at(1, "mesh").bounds().max.y, 3);
}

TEST(Report, AFixIsQuotedForTheShell) {
  EXPECT_EQ(fixArguments({.fix = {"sea.gain=1", "it's $(x).size=[1, 2]"}}),
            R"(--set sea.gain=1 --set 'it'\''s $(x).size=[1, 2]')");
  EXPECT_EQ(framesText(std::vector<double>{1, 2, 3, 7, 8.5}), "1-3, 7, 8.5");
}

}  // namespace
}  // namespace spindrift::test
