// The liquid solver, fed by particles, in a frame that travels with a character (Cegielski 2006).
// It holds only the water that is in the air: whatever falls back into the sea is lost.
#pragma once

#include "engine/liquid/packing.h"
#include "engine/liquid/scene.h"

namespace spindrift {

struct SplashSettings : LiquidSettings {
  SplashSettings() { splash = 1, keepVolume = false, interior = Interior::Closed; }

  /// How much of a change in the frame's velocity the water feels. At 1 it flies as in the world.
  double inertia = 1;
  double headwind = 0;  ///< per second: the acceleration against the frame's velocity, over that
};

/// The scene at one time, in the world.
struct SplashMoment {
  SplashSettings settings;
  std::shared_ptr<const Mesh> emitted;    ///< see births.h
  std::shared_ptr<const Surface> water;   ///< or null
  std::shared_ptr<const Mesh> character;  ///< or null, for a frame that stays at the origin
  std::vector<std::shared_ptr<const Mesh>> colliders;
  std::vector<std::shared_ptr<const LiquidForce>> forces;
};

struct SplashState {
  liquid::PackedState water;
  Vec3d origin{0, 0, 0}, velocity{0, 0, 0};  ///< of the frame, in the world
  Vec3d lag{0, 0, 0};  ///< m/s that the solver's velocities lack, being half a step behind

  size_t bytes() const { return water.bytes(); }
  auto fields() { return std::tie(water, origin, velocity, lag); }
};

/// With no water. The domain is in the frame.
SplashState startSplash(const liquid::Domain& domain, double time);

/// The scene is read 48 times a second or more, whatever the frame rate. Points with no flow are
/// born at `until`, if `wholeFrame`.
SplashState advanceSplash(const SplashState& splash,
                          const std::function<SplashMoment(double)>& scene, double until,
                          bool wholeFrame, const Progress& progress = {});

struct SplashParticles {
  Mesh all;    ///< with kVelocity, kParticleRadius and kAeration
  Mesh spray;  ///< those that fly alone, as whitewater
};

/// In the world.
SplashParticles particlesOf(const SplashState& splash);

}  // namespace spindrift
