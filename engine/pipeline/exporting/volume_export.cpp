#include "engine/pipeline/exporting/volume_export.h"

#include <fmt/core.h>

#include "engine/io/vdb.h"
#include "engine/levelset/surface.h"
#include "engine/meshing/mesher.h"
#include "engine/meshing/voxelize.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/provenance.h"
#include "engine/ocean/ocean.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

/// A block of ocean is at least this many metres across, and by default has this many voxels.
constexpr double kBlockSide = 32, kBlockVoxels = 256;

/// A block of the oceans that holds every crest and trough, and whatever lies in them.
Box3d blockOf(const SurfaceParts& parts) {
  Box3d box = parts.solids;
  const Vec3d centre = box.isEmpty() ? Vec3d(0, 0, 0) : box.center();
  const double half = std::max({kBlockSide / 2, box.size().x * 0.75, box.size().z * 0.75});
  double height = 1;
  for (const auto& ocean : parts.oceans) height += 1.5 * significantHeight(*ocean);
  box.extendBy(Box3d({centre.x - half, -height, centre.z - half},
                     {centre.x + half, height, centre.z + half}));
  return {box.min - Vec3d(0, 1, 0), box.max + Vec3d(0, 1, 0)};
}

}  // namespace

void exportVdb(Evaluator& evaluator, const Request& request, const Link& link, const fs::path& path,
               const ExportOptions& options) {
  const Registry& registry = evaluator.registry();
  const Link source = meshedSurface(request.document, registry, link.node).value_or(link);
  const auto surface = evaluator.evaluate<Surface>(request, source);
  Volume volume;
  request.observer.watch(link.node, [&](const Progress& progress) {
    const std::optional<Box3d> bounds = boundsOf(*surface);
    const SurfaceParts parts = splitOceans(*surface);
    Box3d box = options.box ? *options.box : bounds ? *bounds : blockOf(parts);
    double voxelSize = std::max(box.size().x, box.size().z) / kBlockVoxels;
    if (bounds) voxelSize = naturalVoxelSize(*surface);
    // A meshing node's own voxel size says how fine its bounded surface should be.
    if (const Node& node = request.document.at(link.node); bounds && source != link) {
      const Param setting = registry.at(node.type).setting(node, "voxel_size");
      voxelSize = std::get<double>(setting.at(request.frame));
    }
    voxelSize = options.voxelSize.value_or(voxelSize);
    if (!bounds && !options.box) {
      progress.warn(
          fmt::format("an ocean has no end, so the volume holds a block {:.0f} m across; "
                      "--box and --voxel-size choose another",
                      box.size().x));
    }
    volume = voxelize(*surface, request.time(), box, voxelSize, progress);
  });
  writeVdb(path, volume);
}

}  // namespace spindrift
