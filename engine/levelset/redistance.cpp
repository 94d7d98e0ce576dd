#include "engine/levelset/redistance.h"

#include "engine/levelset/boxes.h"
#include "engine/levelset/level_set.h"
#include "engine/levelset/skin.h"
#include "engine/levelset/volume_sampling.h"

namespace spindrift {

Volume redistanced(const Surface& surface, double time, double voxelSize, double band,
                   const Progress& progress) {
  band = std::max(band, kBandVoxels * voxelSize);
  const auto field = bindField(surface, time, progress.part(0, 0.05));
  const VoxelLattice lattice = latticeFor(surface, voxelSize);
  const std::vector<AttributeName> attributes = attributesOf(surface);
  requireRoomForBand(roughArea(*field, field->extent().solids, voxelSize, progress), voxelSize,
                     band, 1 + rowLength(attributes));
  const SurfaceSkin skin(*field, lattice, attributes, progress.part(0.05, 0.15));

  const auto side = [&](const Box3d& box) {
    if (skin.nearest(box.center(), box.size().length() / 2 + band + voxelSize)) return Side::Mixed;
    // Every voxel in the box has one sign, even if something too small for them lies between.
    const Block column({{{box.min.x, box.min.z}, cutoffFor(voxelSize)}});
    const Spot corner{.position = box.min, .culling = Culling::Nearby};
    return isInside(field->value(column, corner)) ? Side::Inside : Side::Outside;
  };
  const auto fill = [&](const Vec3i& corner, Block& block, SparseGrid<float>::Leaf& leaf) {
    BlockValues signs;
    const Side whole = field->sample(block, signs);
    for (int i = 0; i < std::ssize(leaf); ++i) {
      const Vec3i voxel = voxelInLeaf(i);
      const bool wet =
          whole == Side::Mixed ? isInside(signs[sampleIndex(voxel)]) : whole == Side::Inside;
      const double distance = skin.distance(lattice.position(corner + voxel), band);
      leaf[i] = static_cast<float>(wet ? -distance : std::max(distance, 1e-4 * voxelSize));
    }
  };
  BandPlan plan = planBand(lattice, band, grownBy(skin.bounds(), band + voxelSize), side, progress);
  return skin.dress(fillBand(std::move(plan), cutoffFor(voxelSize), fill, progress.part(0.15, 0.7)),
                    progress.part(0.7, 1));
}

std::shared_ptr<const LevelSet> resample(const Redistance& redistance, const Surface& operand,
                                         double time, const Progress& progress) {
  return std::make_shared<const LevelSet>(
      redistanced(operand, time, redistance.voxelSize, redistance.band, progress));
}

}  // namespace spindrift
