// Where a plant may touch something during one step. Each contact is a plane that moves with the
// surface and is found before the two meet, so nothing is passed through, however thin.
#pragma once

#include <span>
#include <vector>

#include "engine/strands/obstacle.h"

namespace spindrift::strands {

struct Contact {
  int point = 0;     ///< at the end of the segment
  double share = 1;  ///< of the way along the segment
  Vec3d normal{0};
  /// Where that place of the strand would be at the step's end, if it touched and did not slide.
  Vec3d anchor{0};
  /// If it is not a point's but the segment's, the place on the surface that the segment must stay
  /// on its side of. The share and the normal then follow as it slides and turns.
  std::optional<Vec3d> peg;

  // The solver's.
  int lane = 0;
  bool active = false;
  double heldShare = 1;  ///< the anchor's
  double stiffness = 0, gap = 0, force = 0;
};

/// One plant as it is at the start of a step.
struct PlantShape {
  std::span<const int32_t> parents;  ///< counted from `first`
  size_t first = 0;
  std::span<const float> radii;
  std::span<const Vec3d> positions;
  std::span<const double> travels;  ///< how far each point is likely to move in the step
};

/// For a step from one part of the frame to another, over which a surface moves at most `travel`.
void addContacts(std::vector<Contact>& contacts, const Obstacle& obstacle, const PlantShape& plant,
                 double from, double to, double travel);

/// The ground near a point, for a whole frame.
struct GroundPlane {
  int point;
  Vec3d origin, normal, travel;  ///< the origin is lifted by what clearance the point keeps
};

/// `rest` is the rest pose at the frame's start, and `restTo` at its end.
std::vector<GroundPlane> groundPlanes(const Obstacle& ground, const PlantShape& plant,
                                      std::span<const Vec3d> rest, std::span<const Vec3d> restTo,
                                      double reach);

void addContacts(std::vector<Contact>& contacts, std::span<const GroundPlane> planes,
                 const PlantShape& plant, double from, double to, double margin);

}  // namespace spindrift::strands
