// Meshing a frame in tiles, which are crops that fill space between them, and joining them again.
#pragma once

#include <map>

#include "engine/meshing/mesher.h"

namespace spindrift {

inline constexpr int kMostTiles = 4096;

/// Boxes that divide the settings' crop, or all space, and hold about as many triangles as one
/// another. They depend on the surface and the settings alone, so machines agree on them.
std::vector<Box3d> planTiles(const Mesher& mesher, const MeshSettings& settings, int count,
                             const Progress& progress = {});

/// Numbers the points of tiles as those of one mesh. It remembers only their open edges' points.
class TileJoiner {
 public:
  /// The points that no earlier tile had, and the tile's triangles by their numbers in the whole.
  /// Throws an Error if there come to be too many points to number.
  Mesh add(const Mesh& tile);

  /// Appends that to the mesh of the earlier tiles.
  void addTo(Mesh& whole, const Mesh& tile);

 private:
  // No two points of a mesh have one position, and every tile finds the same bits for it.
  std::map<std::array<double, 3>, uint32_t> onCuts_;
  size_t points_ = 0;
};

/// The whole mesh, made a tile at a time, which takes about half the memory.
Mesh meshInTiles(const Mesher& mesher, MeshSettings settings, int count,
                 const Progress& progress = {});

}  // namespace spindrift
