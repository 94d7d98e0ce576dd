// The strand simulator. docs/strands.md describes the method.
#pragma once

#include <functional>
#include <span>

#include "engine/core/progress.h"
#include "engine/strands/skeleton.h"

namespace spindrift {

class Obstacle;

inline constexpr double kAirDensity = 1.2, kSeaDensity = 1025;  ///< kg/m³

/// A plant is solved on one thread, with a kilobyte for each of its points.
inline constexpr size_t kMostPointsInAPlant = 4'000'000;

enum class StrandModel {
  Joints,   ///< rigid segments and angular springs, for wood
  Springs,  ///< particles with edge, bending, altitude and kinematic angle springs
};

/// A cross-section is an ellipse, and bends every way as easily as it does on its flat side.
struct StrandMaterial {
  double youngsModulus = 8e9;  ///< Pa
  double density = 800;        ///< kg/m³
  double thickness = 1;        ///< over the width: 1 is round, and a blade has a few hundredths
  double damping = 0.05;       ///< the damping ratio of a sway at 1 Hz; it grows with the frequency
  double drag = 1.2;           ///< the coefficient, across a strand
  double skinFriction = 0.01;  ///< and along it
  double leafDrag = 0.2;       ///< the coefficient on a leaf's area in light air; they furl in more
  double leafMass = 0.15;      ///< kg/m²
  double stretch = 1;          ///< springs stretch so many times more than the modulus says
};

struct StrandSettings {
  StrandModel model = StrandModel::Joints;
  StrandMaterial material;
  int substeps = 2;  ///< the least; a plant that something nears takes more
  double fluidDensity = kAirDensity;
  double gravity = kGravity;
  /// The rest pose is how the plant hangs, and not how it would be with no weight.
  bool sagFree = true;
  double friction = 0.3;

  /// The rest pose is an animation that has its own physics, and only departures from it are
  /// simulated. So a plant that nothing touches follows it exactly.
  bool followsRest = false;
  double pull = 0;  ///< Hz, of a critically damped spring toward the rest pose

  /// A joint that bends by more than this many radians stays bent, and straightens with the time
  /// constant `recovery`, in seconds. With 0 it is elastic.
  double yield = 0, recovery = 0;
};

struct StrandState {
  /// The integrator looks two steps back.
  struct Point {
    Vec3f offset{0}, earlierOffset{0};
    Vec3f velocity{0}, earlierVelocity{0};
    Imath::Quatf rotation;
  };

  std::vector<Point> points;
  std::vector<Vec3f> sets;       ///< the bend that each joint has taken; empty while none yields
  std::vector<float> lastSteps;  ///< seconds, for each plant; 0 before the first

  size_t bytes() const;
  auto fields() { return std::tie(points, sets, lastSteps); }
};

/// What acts on the plants over one frame.
struct StrandScene {
  /// The rest pose at its start and at its end, with the same points. Roots stay on it.
  const Skeleton &from, &to;
  /// Gives the fluid's velocity at one plant's points, on any thread. If it is empty, all is still.
  std::function<void(size_t plant, std::span<const Vec3d>, std::span<Vec3f>)> flow;
  const Obstacle* colliders = nullptr;
  /// It keeps a point from going deeper than it is at rest.
  const Obstacle* ground = nullptr;
  std::span<const Vec3f> loads;  ///< newtons on each point, or empty
};

/// Throws an Error if a plant has too many points.
StrandState atRest(const Skeleton& skeleton);

/// The result does not depend on the number of threads.
void advance(StrandState& state, const StrandSettings& settings, const StrandScene& scene,
             double seconds, const Progress& progress = {});

Strands poseOf(const StrandState& state, std::shared_ptr<const Skeleton> rest);

}  // namespace spindrift
