// Where plants stand, how large they are and which way they face. Nothing is stored: any tile's
// roots are made when they are asked for, and are the same whatever else is asked for.
#pragma once

#include <vector>

#include "engine/vegetation/ground_mask.h"

namespace spindrift {

struct ScatterSettings {
  double density = 100;  ///< plants for each m² of the rest pose
  uint64_t seed = 0;
  double size = 1, sizeVariation = 0.25;
  double clumping = 0;     ///< 0 to 1: how far roots are drawn toward the middles of clumps
  double clumpSize = 0.6;  ///< metres between clumps
  double upright = 0.7;    ///< 0 grows along the ground's normal, and 1 straight up
  double direction = 0;    ///< degrees
  double alignment = 0;    ///< 0 faces anywhere, and 1 faces the direction
  double lean = 0;         ///< degrees toward the direction
  bool flip = false;       ///< grows from the backs of faces
  Vec2d slope{0, 180};     ///< the degrees from level within which plants grow
  Vec2d depth{-1e4, 1e4};  ///< the metres under y = 0 within which they do

  /// Any may be null. Each scales its control; the last two close the limits toward the first end.
  SharedGroundMask densityMask, sizeMask, clumpMask, orientationMask, slopeMask, depthMask;
};

struct Root {
  uint32_t id = 0;
  Site site;
  Vec3f normal{0, 1, 0}, up{0, 1, 0}, forward{1, 0, 0};  ///< unit vectors, as the ground is now
  float size = 1;
  float cover = 1;  ///< the density mask's value
};

struct Scatter : ScatterSettings {
  Ground ground;

  /// How many plants there would be with no masks or limits. Their ids count up to it.
  double candidates() const { return std::round(density * ground.area()); }

  /// Whether a mask or a limit may leave any of them out.
  bool leavesAnyOut() const;

  /// Round a tile's roots, as the ground is now.
  Box3d boundsOf(const GroundTile& tile) const;

  /// No greater share of a tile's candidates grows.
  double coverOf(const GroundTile& tile) const;

  /// The candidates that grow, in the same order.
  std::vector<Root> grown(std::span<const uint32_t> ids) const;

  /// All of them, to follow plants to a time at which some may not grow.
  std::vector<Root> placed(std::span<const uint32_t> ids) const;
};

std::vector<Site> sitesOf(std::span<const Root> roots);

}  // namespace spindrift
