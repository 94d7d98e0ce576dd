#include "engine/levelset/smoothing.h"

#include "engine/geometry/raster.h"
#include "engine/levelset/boxes.h"
#include "engine/levelset/gaussian_pyramid.h"
#include "engine/levelset/level_set.h"
#include "engine/levelset/skin.h"
#include "engine/levelset/volume_sampling.h"

namespace spindrift {

std::shared_ptr<const LevelSet> resample(const Smooth& smooth, const Surface& operand, double time,
                                         const Progress& progress) {
  const VoxelLattice lattice = latticeFor(operand, smooth.voxelSize);
  const double band = kBandVoxels * smooth.voxelSize;
  const auto field = bindField(operand, time, progress.part(0, 0.05));
  const VolumeSampling whole{
      .box = grownBy(field->extent().solids, 3 * band), .lattice = lattice, .withPayload = false};
  const GaussianPyramid pyramid(sampleVolume(operand, time, whole, progress.part(0.05, 0.2)).values,
                                lattice, smooth.radius, progress.part(0.2, 0.5));
  const std::vector<AttributeName> attributes = attributesOf(operand);
  const SurfaceSkin skin(*field, lattice, attributes, progress.part(0.5, 0.6));

  const Steering& steering = smooth.steering;
  const auto steered = std::ranges::find(attributes, steering.attribute, &AttributeName::name);
  const size_t column = rowLength({attributes.begin(), steered});
  const auto strengthAt = [&](const Vec3d& p) {
    double strength = steering.mask ? steering.mask->at({p.x, p.z}) : 1;
    if (!steering.attribute.empty() && strength > 0) {
      const auto point = steered == attributes.end() ? std::nullopt : skin.nearest(p);
      strength *= point ? skin.row(point->item)[column] : 0;
    }
    return std::clamp(strength, 0.0, 1.0);
  };
  const auto fill = [&](const Vec3i& corner, Block&, SparseGrid<float>::Leaf& leaf) {
    GaussianPyramid::Reader reader(pyramid);
    for (int i = 0; i < std::ssize(leaf); ++i) {
      const Vec3i voxel = corner + voxelInLeaf(i);
      leaf[i] = reader.at(voxel, strengthAt(lattice.position(voxel)));
    }
  };
  const auto side = [&](const Box3d& box) { return pyramid.side(box, steering.varies()); };
  SparseGrid<float> values = fillBand(planBand(lattice, band, pyramid.bounds(), side, progress), 0,
                                      fill, progress.part(0.6, 0.8));
  return std::make_shared<const LevelSet>(skin.dress(std::move(values), progress.part(0.8, 1)));
}

}  // namespace spindrift
