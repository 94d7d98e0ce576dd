#include "engine/levelset/volume_sampling.h"

#include "engine/levelset/boxes.h"
#include "engine/levelset/operations.h"
#include "engine/levelset/payload.h"

namespace spindrift {
namespace {

/// A height above a wave is divided by the slope to make a distance, but by no more than this: the
/// face of a folding wave would otherwise reach down for ever.
constexpr float kSteepest = 4;

/// The water within a box.
class CroppedWater {
 public:
  CroppedWater(const Field& water, const Box3d& box, double band)
      : water_(water),
        crop_(shapeField(0, ValueWindow().moved(-band, band), Cuboid{box.center(), box.size()})) {}

  BandPlan plan(const VoxelLattice& lattice, double band, const Progress& progress) const {
    const auto side = [&](const Box3d& box) {
      const Side cropSide = crop_->side(box);
      const Side waterSide = cropSide == Side::Outside ? cropSide : water_.side(box);
      return waterSide == Side::Inside ? cropSide : waterSide;
    };
    return planBand(lattice, band, crop_->extent().solids, side, progress);
  }

  const Field& crop() const { return *crop_; }

 private:
  const Field& water_;
  FieldPointer crop_;
};

/// Samples a field, and puts `beyond` or its negative where it has no surface near.
Side sampleOrFill(const Field& field, Block& block, BlockValues& values, float beyond) {
  const Side side = field.sample(block, values);
  if (side != Side::Mixed) values.fill(side == Side::Inside ? -beyond : beyond);
  return side;
}

}  // namespace

double roughArea(const Field& water, const Box3d& box, double voxelSize, const Progress& progress) {
  constexpr double kTellingLeaves = 2000, kHarmlessLeaves = 1000;
  if (box.isEmpty()) return 0;
  const CroppedWater cropped(water, box, 0);
  double area = 0;
  for (int halvings = 4;; ++halvings) {
    const double trial = std::ldexp(box.size().length(), -halvings);
    if (!(trial > voxelSize)) break;
    const VoxelLattice lattice{trial, box.center()};
    double leaves = 0;
    for (const BandPlan::Stack& stack : cropped.plan(lattice, 0, progress).stacks) {
      Block block = lattice.blockAt(stack.front(), cutoffFor(trial));
      for (const Vec3i& corner : stack) {
        progress.check();
        lattice.moveBlock(block, corner);
        BlockValues values;
        const Side side = water.sample(block, values);
        leaves += side == Side::Mixed ||
                  (side == Side::Inside && cropped.crop().side(block.reach()) == Side::Mixed);
      }
    }
    area = leaves * square(kLeafSide * trial);
    if (leaves > kTellingLeaves || leaves * square(trial / voxelSize) < kHarmlessLeaves) break;
  }
  return area;
}

Volume sampleVolume(const Surface& surface, double time, const VolumeSampling& sampling,
                    const Progress& progress) {
  const VoxelLattice& lattice = sampling.lattice;
  const auto band = static_cast<float>(kBandVoxels * lattice.voxelSize);
  const std::vector<AttributeName> attributes = attributesOf(surface);
  PayloadGrids payload(lattice, attributes);
  if (sampling.box.isEmpty()) return std::move(payload).around({lattice.worldFromIndex(), band});

  const FieldPointer water = bindField(surface, time, progress.part(0, 0.05), band);
  requireRoomForBand(roughArea(*water, sampling.box, lattice.voxelSize, progress),
                     lattice.voxelSize, band, 1 + rowLength(attributes));
  const CroppedWater cropped(*water, sampling.box, band);
  const float reach = holdsOcean(surface) ? kSteepest * band : band;

  const auto fill = [&](const Vec3i& corner, Block& block, SparseGrid<float>::Leaf& leaf) {
    BlockValues own, crop;
    if (sampleOrFill(*water, block, own, reach) == Side::Outside) return leaf.fill(band);
    sampleOrFill(cropped.crop(), block, crop, band);
    std::array<std::optional<Vec3f>, std::tuple_size_v<SparseGrid<float>::Leaf>> velocities;
    bool inBand = false;
    for (int i = 0; i < std::ssize(leaf); ++i) {
      const int sample = sampleIndex(voxelInLeaf(i));
      float distance = own[sample];
      if (std::abs(distance) < reach && crop[sample] < band) {
        const SurfacePoint point = water->describe(block, block.spotAt(voxelInLeaf(i)));
        distance /= std::clamp(point.slope, 1.0F, kSteepest);
        if (std::abs(distance) < band) velocities[i] = point.velocity;
      }
      leaf[i] = std::max(distance, crop[sample]);
      inBand |= std::abs(leaf[i]) < band;
    }
    if (!inBand || !sampling.withPayload) return;
    payload.addLeaf(corner, [&](int i, std::span<float> row) {
      if (!velocities[i]) return;
      std::copy_n(velocities[i]->getValue(), 3, row.begin());
      readAttributes(*water, block, block.spotAt(voxelInLeaf(i)), -1, attributes, row.subspan(3));
    });
  };
  SparseGrid<float> values = fillBand(cropped.plan(lattice, band, progress),
                                      std::max(sampling.cutoff, cutoffFor(lattice.voxelSize)), fill,
                                      progress.part(0.05, 1));
  if (!sampling.withPayload) return {.values = std::move(values)};
  return std::move(payload).around(std::move(values));
}

}  // namespace spindrift
