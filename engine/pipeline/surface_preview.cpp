#include "engine/pipeline/surface_preview.h"

#include "engine/levelset/blend.h"

namespace spindrift {
namespace {

/// The sea is diced for an eye over the bounded parts, half their span up, or half of this.
constexpr double kLeastSpan = 10;
/// The eye looks at the sky, so that all the water is out of view. This then gives cells of about
/// a thirtieth of the span among the parts.
constexpr double kCellPixels = 24;
/// The finest cell is between these parts of the span.
constexpr double kFinest = 1.0 / 1024, kCoarsest = 1.0 / 64;

/// A region's patch has at most about this many cells along a side.
constexpr double kPatchCells = 160;

Camera skywardFrom(const Vec3d& eye) {
  return {.position = eye, .lookAt = eye + Vec3d(0, 1, 0.1), .fov = 60};
}

SeaPatch patchOver(const Mesher& mesher, const BlendRegion& region, const Progress& progress) {
  constexpr double kFullHeight = 1e6, kOverlapCells = 2;
  const Vec3d size = region.outer.size(), middle = region.outer.center();
  const double span = std::max(size.x, size.z);
  const double cell =
      std::clamp(std::max(region.voxelSize, std::sqrt(size.x * size.z) / kPatchCells),
                 kLeastVoxelSize, kMostVoxelSize);
  const Vec3d half(size.x / 2, kFullHeight, size.z / 2), overlap(kOverlapCells * cell);
  const Box3d hole(middle - half, middle + half);
  // From this far above, with cells this small on screen, every cell of the patch is the finest.
  MeshSettings settings{
      .camera = skywardFrom(middle + Vec3d(0, span, 0)),
      .cellPixels = std::clamp(5 * kCellPixels * cell / span, kLeastCellPixels, kMostCellPixels),
      .voxelSize = cell,
      .crop = Box3d(hole.min - overlap, hole.max + overlap)};
  settings.camera->far = 4 * span;
  return {hole, mesher.mesh(settings, progress)};
}

}  // namespace

MeshSettings previewSettings(const Surface& surface) {
  const double natural = std::clamp(naturalVoxelSize(surface), kLeastVoxelSize, kMostVoxelSize);
  if (boundsOf(surface)) return {.voxelSize = natural};
  const Box3d parts = splitOceans(surface).solids;
  const double span = std::max({parts.size().x, parts.size().z, kLeastSpan});
  const Vec3d middle = parts.isEmpty() ? Vec3d(0) : parts.center();
  const Camera sky = skywardFrom({middle.x, span / 2, middle.z});
  // Small parts far apart keep their shape, since they ask for finer cells than the sea does.
  const double finest = std::clamp(natural, span * kFinest, span * kCoarsest);
  return {.camera = sky, .cellPixels = kCellPixels, .voxelSize = finest};
}

bool isBlendedOcean(const Surface& surface) {
  if (!std::holds_alternative<Blend>(surface.operation)) return false;
  const Surface& sea = *surface.operands.front();
  return std::holds_alternative<std::shared_ptr<const Ocean>>(sea.operation) || isBlendedOcean(sea);
}

size_t SeaPatches::bytes() const {
  size_t sum = 0;
  for (const SeaPatch& patch : patches) sum += patch.mesh.bytes();
  return sum;
}

SeaPatches regionPatches(const Surface& surface, double time, size_t most,
                         const Progress& progress) {
  std::vector<BlendRegion> regions = blendRegions(surface, time, progress.part(0, 0));
  if (regions.empty()) return {};
  for (; regions.size() > most; regions.pop_back())
    regions[most - 1].outer.extendBy(regions.back().outer);
  const Mesher mesher(surface, time, progress.part(0, 0));
  SeaPatches made;
  const double share = 1.0 / static_cast<double>(regions.size());
  for (const BlendRegion& region : regions) {
    const double done = share * static_cast<double>(made.patches.size());
    made.patches.push_back(patchOver(mesher, region, progress.part(done, done + share)));
  }
  return made;
}

}  // namespace spindrift
