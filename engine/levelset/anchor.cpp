#include "engine/levelset/anchor.h"

#include <Imath/ImathBoxAlgo.h>

#include "engine/levelset/boxes.h"
#include "engine/levelset/level_set.h"

namespace spindrift {
namespace {

constexpr double kVoxelsAlongShape = 128;

struct Candidate : Anchor {
  bool isVolume = false;

  auto rank() const {
    return std::pair(isVolume && !bounds.isEmpty(), bounds.size().x * bounds.size().z);
  }
};

Candidate ofShape(const auto& shape) {
  const Box3d box = *shapeBounds(shape);
  return {{box, shape.center, box.size()[box.majorAxis()] / kVoxelsAlongShape, shape.velocity}};
}

Candidate candidateIn(const Surface& surface) {
  const Surface::Operation& operation = surface.operation;
  if (const auto* sphere = std::get_if<Sphere>(&operation)) return ofShape(*sphere);
  if (const auto* cuboid = std::get_if<Cuboid>(&operation)) return ofShape(*cuboid);
  Candidate best;
  for (const auto& operand : surface.operands) {
    if (const Candidate own = candidateIn(*operand); own.rank() > best.rank()) best = own;
    if (std::holds_alternative<Difference>(operation)) break;
  }
  if (const LevelSet* levelSet = levelSetIn(operation)) {
    // A resampled volume travels as its operand does.
    const Volume& volume = levelSet->volume();
    return {{levelSet->bounds(), volume.values.worldFromIndex.translation(), levelSet->voxelSize(),
             volume.drift + best.velocity},
            true};
  }
  const auto* transform = std::get_if<Transform>(&operation);
  if (!transform || best.bounds.isEmpty()) return best;
  const Mat4d& matrix = transform->worldFromOperand;
  Vec3d own(0, 0, 0), added(0, 0, 0);
  matrix.multDirMatrix(best.velocity, own);
  transform->rate.multDirMatrix(best.bounds.center(), added);
  return {{Imath::affineTransform(best.bounds, matrix), best.origin * matrix,
           best.voxelSize * leastScale(matrix), own + added + transform->rate.translation()},
          best.isVolume};
}

}  // namespace

Anchor anchorOf(const Surface& surface) {
  const Candidate best = candidateIn(surface);
  return {best.bounds, best.origin, best.voxelSize, best.velocity};
}

}  // namespace spindrift
