// OpenVDB files.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/progress.h"
#include "engine/geometry/volume.h"

namespace spindrift {

struct VdbGrid {
  std::string name;       ///< as in the file, where it may be empty or shared with other grids
  std::string type;       ///< of its values: "float", "vec3s", or "points"
  std::string gridClass;  ///< "level set", "fog volume", "staggered" or "unknown"
  Vec3d voxelSize{0, 0, 0};
  Box3d bounds;  ///< of its active voxels, in the world; empty if there are none
  uint64_t activeVoxels = 0;
};

/// Every grid, in the file's order.
std::vector<VdbGrid> describeVdb(const std::filesystem::path& path);

/// Reads a grid of floats or doubles, and the `vel`, `v` or `velocity` grid beside it if there is
/// one. `density[1]` is the second grid called `density`; no name gives the first level set, or
/// else the first fog volume. Throws an Error that says why a grid cannot be used, at the parameter
/// `grid` if another choice might do. An empty grid is refused unless `mayBeEmpty`, as it is in the
/// first frames of a simulation.
///
/// Every other grid of numbers or vectors becomes an attribute; `density_1` is the second called
/// `density`. A grid that cannot gives a warning.
Volume readVdb(const std::filesystem::path& path, std::string_view grid = "",
               const Progress& progress = {}, bool mayBeEmpty = false);

/// Writes the grids `surface` (or `density`, for fog), `vel`, and one for each attribute. Equal
/// volumes give equal bytes.
void writeVdb(const std::filesystem::path& path, const Volume& volume);

}  // namespace spindrift
