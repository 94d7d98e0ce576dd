#include <fmt/core.h>

#include "engine/graph/edits.h"
#include "engine/pipeline/findings.h"
#include "engine/pipeline/report.h"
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
