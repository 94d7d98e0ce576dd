// What a liquid meets. Metres, seconds and the world's axes.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "engine/bodies/hull.h"
#include "engine/liquid/forces.h"

namespace spindrift {

struct LiquidGuide;
struct Ocean;
struct Surface;

/// Which parts of space a collider's mesh keeps the water from.
enum class Interior {
  Closed,  ///< what it wholly encloses
  Hulls,   ///< also within a single skin that is open on one side
  Bowls,   ///< also within any hollow that opens only upward, such as a dugout's
};

/// How the surface is followed.
enum class Tracking {
  Flip,              ///< particles carry the motion near it
  ParticleLevelSet,  ///< the grid does, and markers on both sides correct it; see markers/markers.h
};

/// The solver's halos reach no further.
inline constexpr double kMostCellsPerStep = 3.5;

struct LiquidSettings {
  Vec3d gravity{0, -kGravity, 0};
  double splash = 0.1;      ///< seconds for which particles keep motion finer than the grid
  double friction = 0.005;  ///< the bed's drag coefficient
  double cellsPerStep = 2;
  bool keepVolume = true;
  Interior interior = Interior::Hulls;
  Tracking tracking = Tracking::Flip;
  double surfaceTension = 0;  ///< N/m, as a jump in the pressure
  double cohesion = 0;        ///< N/m, as attraction between particles

  // For a region.
  Vec2d zone{0.2, 0.2};      ///< the share of its length, and of its width, relaxed at each side
  double bandThreshold = 0;  ///< 0 goes by the voxels
  double matching = 1;       ///< see sea/matching.h
};

/// Keeps a shape full of water that moves at a given velocity.
struct LiquidSource {
  std::shared_ptr<const Surface> shape;  ///< null while it is off
  Vec3d velocity{0, 0, 0};
};

/// A rigid body that the liquid moves, and that moves the liquid.
struct LiquidBody {
  std::shared_ptr<const Mesh> mesh;
  Hull hull;
  double density = 500;  ///< kg/m³

  size_t bytes() const { return hull.bytes(); }
};

struct LiquidMoment {
  LiquidSettings settings;
  std::vector<std::shared_ptr<const Mesh>> colliders;
  std::vector<std::shared_ptr<const LiquidSource>> sources;
  std::vector<std::shared_ptr<const Surface>> sinks;
  std::vector<std::shared_ptr<const LiquidForce>> forces;
  std::shared_ptr<const Ocean> ocean;  ///< for a region
  Vec3d center{0, 0, 0};               ///< likewise
  std::vector<std::shared_ptr<const LiquidGuide>> guides;
};

/// The scene is read up to this many seconds past the liquid's time, for its colliders' velocities.
inline constexpr double kLiquidLookAhead = 1e-3;

namespace liquid {
class SharedMemo;
}

struct LiquidScene {
  std::function<LiquidMoment(double time)> at;
  std::vector<std::shared_ptr<const LiquidBody>> bodies;
  /// If set, it saves work between calls for one simulation. It changes no result.
  std::shared_ptr<liquid::SharedMemo> memo;
};

}  // namespace spindrift
