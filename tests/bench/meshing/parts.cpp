#include "tests/bench/meshing/parts.h"

#include <fmt/core.h>
#include <unistd.h>

#include "engine/core/archive.h"
#include "engine/graph/disk_cache.h"
#include "engine/graph/scene_file.h"
#include "engine/io/ply.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/node_list.h"
#include "engine/pipeline/crop_staging.h"
#include "engine/pipeline/export.h"
#include "engine/pipeline/keeping.h"
#include "tests/bench/harness/measure.h"

namespace spindrift::bench {
namespace {

namespace fs = std::filesystem;

Document openSea() {
  return parseScene(R"({"spindrift": 1, "display": "mesh", "nodes": {
      "sea": {"type": "ocean.spectrum"},
      "cam": {"type": "camera"},
      "mesh": {"type": "water.mesh", "inputs": {"surface": "sea", "camera": "cam"}}}})",
                    builtInNodes(), "")
      .document;
}

}  // namespace

void aCrop() {
  heading("A crop of that sea, from the request to a stage");
  const Document document = openSea();
  Evaluator evaluator(builtInNodes());
  const Stage preview = buildStage(evaluator, {document}, Fidelity::Preview);
  size_t triangles = 0;
  double nudge = 0;  // So that no crop is in the cache.
  const auto crop = [&](CropQuality quality) {
    const Box3d box = cropOver({{-9 + (nudge += 1e-3), -12}, {9, 10}});
    const Stage stage = withMeshedCrop(preview, evaluator, {document}, box, quality);
    triangles = stage.meshes.back().mesh->triangles.size();
  };
  const std::vector<double> seconds =
      timeInTurns(9, {[&] { crop(CropQuality::Coarse); }, [&] { crop(CropQuality::Final); }});
  atLeast("triangles", 1e-3 * static_cast<double>(triangles), 200, "k");
  atMost("coarse", 1000 * seconds[0], 100, "ms");
  atMost("coarse, then final", 1000 * (seconds[0] + seconds[1]), 500, "ms");
}

void theCache() {
  heading("The whole frame in the disk cache");
  const fs::path folder = fs::temp_directory_path() / fmt::format("spindrift-bench-{}", getpid());
  const CacheOptions options{folder / "cache", uint64_t{1} << 32};
  const Document document = openSea();
  // With no room in memory, every request is meshed or loaded.
  Evaluator cold(builtInNodes(), 20'000'000), warm(builtInNodes(), 20'000'000);
  warm.useDisk(options);
  bakeWithPreview(warm, {document}, "mesh");
  const auto meshOf = [&](Evaluator& evaluator) {
    return evaluator.evaluate<Mesh>({document}, {"mesh"});
  };
  atLeast("lossless", toBytes(*meshOf(cold)) == toBytes(*meshOf(warm)) ? 1 : 0, 1, "");
  const std::vector<double> seconds =
      timeInTurns(7, {[&] { meshOf(cold); }, [&] { meshOf(warm); }});
  figure("meshing", seconds[0], "s");
  figure("loading, from the system's file cache", seconds[1], "s");
  atLeast("speed over meshing", seconds[0] / seconds[1], 5, "x");

  writePly(folder / "a.ply", *meshOf(warm));
  double bytes = 0;
  for (const DiskCache::Entry& entry : DiskCache(options).entries()) bytes += entry.bytes;
  figure("size, with its preview", 1e-6 * bytes, "MB");
  atMost("of its binary PLY", 100 * bytes / file_size(folder / "a.ply"), 60, "%");

  const auto exportWith = [&](Evaluator& evaluator) {
    DiskCache(options).prune(0);
    exportNode(evaluator, {document}, {"mesh"}, folder / "a.ply");
  };
  const std::vector<double> exports =
      timeInTurns(5, {[&] { exportWith(cold); }, [&] { exportWith(warm); }});
  figure("a first export, with no cache", exports[0], "s");
  figure("  and filling the cache as it goes", exports[1], "s");
  remove_all(folder);
}

}  // namespace spindrift::bench
