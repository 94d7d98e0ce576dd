// A level set blurred by ever wider Gaussians, on ever coarser voxels. Each level costs a quarter
// of the one before, so a wide blur costs little more than a narrow one.
//
// What is blurred is the band as it stands, flat beyond its edges. Its zero moves as that of a
// whole distance field would, by the mean curvature times the variance.
#pragma once

#include "engine/levelset/band_plan.h"
#include "engine/levelset/value_pyramid.h"

namespace spindrift {

class GaussianPyramid {
 public:
  /// Levels double in deviation, from under a voxel up to `radius` metres.
  GaussianPyramid(SparseGrid<float> values, const VoxelLattice& lattice, double radius,
                  const Progress& progress);

  /// Round every value that is within the band at any level.
  Box3d bounds() const { return bounds_; }

  /// Whether all of a box is beyond the band at the last level, or at every one.
  Side side(const Box3d& box, bool everyLevel) const;

  /// Each thread needs its own.
  class Reader {
   public:
    explicit Reader(const GaussianPyramid& pyramid);

    /// The value at a voxel of the finest lattice, blurred by `strength` times the radius. It is
    /// near a distance close to the surface.
    float at(const Vec3i& voxel, double strength);

   private:
    float atLevel(size_t level, const Vec3i& voxel);

    const GaussianPyramid& of_;
    std::vector<GridReader<float>> grids_;
  };

 private:
  struct Level {
    SparseGrid<float> grid;
    ValuePyramid ranges;
    int step = 1;          // Finest voxels to one of its own.
    double variance = 0;   // In finest voxels squared, once it has been read through the spline.
    double stored = 0;     // The part of that which the grid has had.
    double steepness = 1;  // Of the blurred band, at the surface.
  };

  Level blurred(const Level& from, double deviation, const Progress& progress) const;
  Side sideAt(const Level& level, const Box3d& box, int margin, double threshold) const;

  VoxelLattice lattice_;
  std::vector<Level> levels_;
  Box3d bounds_;
};

}  // namespace spindrift
