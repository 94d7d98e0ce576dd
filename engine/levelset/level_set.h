// A volume made ready to be a surface: signed values, and an index of where they cross zero.
#pragma once

#include <optional>

#include "engine/core/progress.h"
#include "engine/geometry/volume.h"
#include "engine/levelset/crossing_tree.h"
#include "engine/levelset/value_pyramid.h"

namespace spindrift {

/// Values that were not finite, and were filled in from their neighbours.
struct Repairs {
  size_t count = 0;
  Vec3d position{0, 0, 0};  ///< of one of them, in the world
};

class LevelSet {
 public:
  /// A fog volume is water where its density reaches `threshold`. Throws an Error if the background
  /// is water, which would leave the volume no outside, or unless `repair` if a value or a velocity
  /// is not finite. Attributes are always repaired, with a warning.
  explicit LevelSet(Volume volume, double threshold = 0.5, const Progress& progress = {},
                    bool repair = false);

  /// Always of the kind LevelSet, with finite values.
  const Volume& volume() const { return volume_; }

  /// Whether it was made from fog, whose values are not distances.
  bool wasFog() const { return wasFog_; }

  const Repairs& repairs() const { return repairs_; }
  void setRepairs(const Repairs& repairs) { repairs_ = repairs; }

  /// How far values go from zero in the air, and in the water. An operation that looks further is
  /// clipped there.
  double band() const { return volume_.values.background; }
  double innerBand() const { return std::max(band(), -double{pyramid_.least()}); }

  /// Round the water, to within a voxel; empty if there is none.
  const Box3d& bounds() const { return bounds_; }

  /// Likewise round the water and the values up to `level`, or to the edge of the band.
  Box3d boundsBelow(double level) const;

  /// The shortest side of a voxel, in metres.
  double voxelSize() const { return voxelSize_; }

  Side side(const Box3d& box, const ValueWindow& window = {}) const;

  /// The widest cell in metres that keeps every droplet and sheet in the box, or infinity.
  double widestCell(const Box3d& box) const;

  /// A component of an attribute at a world position, or 0 if the volume has no such thing.
  float attribute(std::string_view name, size_t component, const Vec3d& p) const;

  size_t bytes() const { return volume_.bytes() + crossings_.bytes() + pyramid_.bytes(); }

  /// Interpolates at world positions. Each thread needs its own.
  class Reader {
   public:
    explicit Reader(const LevelSet& levelSet) : of_(levelSet), values_(levelSet.volume_.values) {}

    float distance(const Vec3d& p) { return values_.interpolate(of_.indexOf(p)); }
    /// The voxel whose middle is at a position, if there is one.
    std::optional<Vec3i> voxelAt(const Vec3d& p) const;
    float valueOf(const Vec3i& voxel) { return values_.at(voxel); }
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

  void makeFinite(bool repair, const Progress& progress);
  Box3d indicesIn(const Box3d& box) const;

  Volume volume_;
  Mat4d indexFromWorld_, velocityIndexFromWorld_;
  std::vector<Mat4d> attributeIndexFromWorld_;
  double voxelSize_;
  bool wasFog_;
  Repairs repairs_;
  CrossingTree crossings_;
  ValuePyramid pyramid_;
  Box3d bounds_;
};

}  // namespace spindrift
