// Turns a surface into one crack-free triangle mesh.
#pragma once

#include <memory>
#include <optional>

#include "engine/core/progress.h"
#include "engine/geometry/camera.h"
#include "engine/geometry/mesh.h"
#include "engine/levelset/surface.h"

namespace spindrift {

class Field;

/// The hard ranges of the settings below.
inline constexpr double kLeastCellPixels = 0.01, kMostCellPixels = 1000;
inline constexpr double kLeastVoxelSize = 1e-5, kMostVoxelSize = 1000;

struct MeshSettings {
  /// The dicing camera. An unbounded surface needs one, and is meshed to its `far` all round.
  /// Without one, every cell is `voxelSize`.
  std::optional<Camera> camera;
  double cellPixels = 8;     ///< no cell in view is wider on screen, unless it is the finest
  double voxelSize = 0.025;  ///< the finest cell, in metres
  /// Metres. An ocean's shorter waves are left out, however fine the cells.
  double bandThreshold = 0;
  /// Keeps the triangles of the whole mesh whose centroid is in the box, bit for bit, at a cost
  /// that follows their number. The box's upper sides are not in it.
  std::optional<Box3d> crop;
};

/// A surface at one time, from which any number of crops or tiles can be meshed.
class Mesher {
 public:
  /// Runs each ocean's transforms. The surface must outlive the mesher.
  Mesher(const Surface& surface, double time, const Progress& progress = {});

  const Field& field() const { return *field_; }

  /// As meshSurface().
  Mesh mesh(const MeshSettings& settings, const Progress& progress = {}) const;

 private:
  const Surface& surface_;
  std::shared_ptr<const Field> field_;
};

/// The mesh at `time` seconds, with kNormal, kVelocity, kSource, kFold, kRestOffset, kCutoff and
/// kCellSize, and with kRunnerUp and kBlendWeight if the surface has more than one slot. It is
/// manifold, open only at its outer rim or its crop, and the same to the bit at any thread count.
///
/// Throws an Error before the work starts if the mesh would not fit in availableMemory(), naming
/// `cell_pixels` or `voxel_size` and a value that would.
Mesh meshSurface(const Surface& surface, double time, const MeshSettings& settings,
                 const Progress& progress = {});

/// The volume in m³ inside a surface, or nothing if it is unbounded. It is exact for a lone shape,
/// and otherwise measured on a mesh at the natural voxel size.
std::optional<double> enclosedVolume(const Surface& surface, double time,
                                     const Progress& progress = {});

}  // namespace spindrift
