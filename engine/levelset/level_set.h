// A volume made ready to be a surface: signed values, and an index of where they cross zero.
#pragma once

#include "engine/core/progress.h"
#include "engine/geometry/volume.h"
#include "engine/levelset/crossing_tree.h"
#include "engine/levelset/side.h"

namespace spindrift {

class LevelSet {
 public:
  /// A fog volume is water where its density reaches `threshold`. Throws an Error if a value is not
  /// finite, or if the background is water, which would leave the volume no outside.
  explicit LevelSet(Volume volume, double threshold = 0.5, const Progress& progress = {});

  /// Round the water, to within a voxel; empty if there is none.
  const Box3d& bounds() const { return bounds_; }

  /// The shortest side of a voxel, in metres.
  double voxelSize() const { return voxelSize_; }

  Side side(const Box3d& box) const;

  /// The widest cell in metres that keeps every droplet and sheet in the box, or infinity.
  double widestCell(const Box3d& box) const;

  size_t bytes() const { return volume_.bytes() + crossings_.bytes(); }

  /// Interpolates at world positions. Each thread needs its own.
  class Reader {
   public:
    explicit Reader(const LevelSet& levelSet) : of_(levelSet), values_(levelSet.volume_.values) {}

    float distance(const Vec3d& p) { return values_.interpolate(of_.indexOf(p)); }
    Vec3f normal(const Vec3d& p);
    Vec3f velocity(const Vec3d& p) const;

   private:
    const LevelSet& of_;
    GridReader<float> values_;
  };

 private:
  Vec3d indexOf(const Vec3d& p) const {
    const Mat4d& m = indexFromWorld_;
    return {p.x * m[0][0] + p.y * m[1][0] + p.z * m[2][0] + m[3][0],
            p.x * m[0][1] + p.y * m[1][1] + p.z * m[2][1] + m[3][1],
            p.x * m[0][2] + p.y * m[1][2] + p.z * m[2][2] + m[3][2]};
  }

  Box3d indicesIn(const Box3d& box) const;

  Volume volume_;
  Mat4d indexFromWorld_, velocityIndexFromWorld_;
  double voxelSize_;
  CrossingTree crossings_;
  Box3d bounds_;
};

}  // namespace spindrift
