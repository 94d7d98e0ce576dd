#include "engine/pipeline/surface_preview.h"

namespace spindrift {
namespace {

/// The sea is diced for an eye over the bounded parts, half their span up, or half of this.
constexpr double kLeastSpan = 10;
/// The eye looks at the sky, so that all the water is out of view. This then gives cells of about
/// a thirtieth of the span among the parts.
constexpr double kCellPixels = 24;
/// The finest cell is between these parts of the span.
constexpr double kFinest = 1.0 / 1024, kCoarsest = 1.0 / 64;

}  // namespace

MeshSettings previewSettings(const Surface& surface) {
  const double natural = std::clamp(naturalVoxelSize(surface), kLeastVoxelSize, kMostVoxelSize);
  if (boundsOf(surface)) return {.voxelSize = natural};
  const Box3d parts = splitOceans(surface).solids;
  const double span = std::max({parts.size().x, parts.size().z, kLeastSpan});
  const Vec3d middle = parts.isEmpty() ? Vec3d(0) : parts.center();
  const Vec3d eye(middle.x, span / 2, middle.z);
  const Camera sky{.position = eye, .lookAt = eye + Vec3d(0, 1, 0.1), .fov = 60};
  // Small parts far apart keep their shape, since they ask for finer cells than the sea does.
  const double finest = std::clamp(natural, span * kFinest, span * kCoarsest);
  return {.camera = sky, .cellPixels = kCellPixels, .voxelSize = finest};
}

}  // namespace spindrift
