// How colliders cut the cells of one tile.
#pragma once

#include "engine/liquid/solids/collider.h"

namespace spindrift::liquid {

/// Colliders are looked for this many cells from a cell's middle.
inline constexpr float kContactReach = 1.5F;

/// The nearest collider to a cell's middle, as a plane.
struct Contact {
  float distance = kContactReach;  ///< negative inside
  Vec3f normal{0, 0, 0};           ///< out of the collider; zero if none is within reach
  float room = 1;                  ///< the part of the cell that is open; 0 if it is buried
  int32_t collider = -1;

  /// A point in the open that stands for the cell, from its corner.
  Vec3d site() const;
};

/// A face that is at least partly closed.
struct CutFace {
  int16_t index = 0, axis = 0;
  int32_t collider = 0;
  float open = 0;
  Vec3f normal{0, 0, 0};  ///< zero where there is no foot, as across a hull's open top
  Foot foot;
};

struct CutTile {
  std::array<Contact, kTileCells> contacts;
  std::array<std::array<float, kTileCells>, 3> open;  ///< the part of each cell's lower faces
  std::vector<CutFace> faces;                         ///< not those deep in a solid
  bool thin = false;  ///< whether a stencil could reach through a collider here
};

/// Each is null where it is not near the tile.
using NearColliders = std::vector<std::shared_ptr<const Collider>>;

/// Null if they leave it all open. A face is closed by area (Batty et al. 2007), and wholly if the
/// cells on its two sides cannot see each other (Guendelman et al. 2005), so that no wall leaks.
std::shared_ptr<const CutTile> cutTile(const Vec3i& corner, const NearColliders& colliders);

}  // namespace spindrift::liquid
