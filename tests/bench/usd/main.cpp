// What a USD export costs, and how other renderers draw it. Words choose parts: speed, memory,
// pictures. With $SPINDRIFT_KEEP set, the files are left for a look.
#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include "engine/core/atomic_file.h"
#include "engine/core/resources.h"
#include "engine/graph/edits.h"
#include "engine/graph/scene_file.h"
#include "engine/io/usd/converter.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/node_list.h"
#include "engine/pipeline/export.h"
#include "engine/pipeline/keeping.h"
#include "tests/bench/harness/measure.h"
#include "tests/bench/usd/bench.h"

namespace spindrift::bench {
namespace {

namespace fs = std::filesystem;

/// Of this process and its finished children.
double processorSeconds() {
  double sum = 0;
  for (const int who : {RUSAGE_SELF, RUSAGE_CHILDREN}) {
    rusage usage{};
    getrusage(who, &usage);
    for (const timeval& time : {usage.ru_utime, usage.ru_stime}) {
      sum += static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
    }
  }
  return sum;
}

void aMillionVertices(const fs::path& folder) {
  heading("One frame of open_sea.spin, already meshed");
  Document document = loadScene(assetFolder() / "examples/open_sea.spin", builtInNodes()).document;
  document = applyAssignment(document, builtInNodes(), "cam.resolution=[1390, 782]");
  Evaluator evaluator(builtInNodes());
  const size_t points = evaluator.evaluate<Mesh>({document}, {"mesh"})->positions.size();
  atLeast("vertices", 1e-6 * static_cast<double>(points), 1, "M");
  const auto job = [&](const char* name, bool maps) {
    return [&, name, maps] {
      exportNode(evaluator, {document}, {"mesh"}, folder / name, {.maps = maps});
    };
  };
  const std::vector<std::function<void()>> jobs{job("a.usdc", true), job("b.usdc", false),
                                                job("c.ply", false)};
  const std::vector<double> seconds = timeInTurns(5, jobs);
  atMost("as .usdc, with its proxy and maps", seconds[0], 1, "s");
  figure("  with no maps", seconds[1], "s");
  figure("as PLY", seconds[2], "s");
  const double before = processorSeconds();
  jobs[0]();
  figure("processor time of the first", processorSeconds() - before, "s");
  figure("its size", 1e-6 * static_cast<double>(file_size(folder / "a.usdc")), "MB");
}

void manyFrames(const fs::path& folder) {
  heading("Peak memory over a sequence of water");
  writeFileAtomically(folder / "long.spin", R"({"spindrift": 1, "nodes": {
    "sea": {"type": "ocean.spectrum", "params": {"smallest_wave": 1}},
    "cam": {"type": "camera", "params": {"resolution": [160, 90], "far": 1000}},
    "mesh": {"type": "water.mesh", "inputs": {"surface": "sea", "camera": "cam"}}}})");
  const auto peakOver = [&](const char* frames) {
    return 1e-6 * runExport(folder, {folder / "long.spin", "mesh", "--frames", frames, "-o",
                                     folder / "long.usdc"})
                      .peakBytes;
  };
  const double few = peakOver("501-550");
  figure("50 frames", few, "MB");
  const double many = peakOver("1-500");
  figure("500 frames", many, "MB");
  atMost("the second over the first", many / few, 1.1, "x");
  figure("their top layer", 1e-3 * static_cast<double>(file_size(folder / "long.usdc")), "kB");
}

}  // namespace
}  // namespace spindrift::bench

int main(int count, char** words) try {
  using namespace spindrift;
  const std::vector<std::string_view> parts(words + 1, words + count);
  const auto wants = [&](std::string_view part) {
    return parts.empty() || std::ranges::count(parts, part) > 0;
  };
  const auto folder =
      std::filesystem::temp_directory_path() / fmt::format("spindrift-bench-{}", getpid());
  if (!findUsdConverter()) {
    fmt::print("USD is not set up, so there is nothing to measure: see docs/usd.md.\n");
    return 0;
  }
  // A child's peak starts from its parent's, so memory is measured while this is still small.
  if (wants("memory")) bench::manyFrames(folder);
  if (wants("speed")) bench::aMillionVertices(folder);
  if (wants("pictures")) bench::otherRenderers(folder);
  if (!std::getenv("SPINDRIFT_KEEP")) remove_all(folder);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
