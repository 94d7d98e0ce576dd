// Spray, foam and bubbles that ride on a finished simulation, after Ihmsen et al. (2012).
#pragma once

#include <span>
#include <tuple>

#include "engine/core/progress.h"
#include "engine/geometry/particle_attributes.h"
#include "engine/liquid/liquid.h"

namespace spindrift {

struct Ocean;

struct WhitewaterSettings {
  double amount = 1;
  double trappedAir = 1, crests = 1;  ///< the weights of the two causes
  double leastSpeed = 0.6;  ///< m/s through the rest of the water, below which there is none
  double life = 2.5;        ///< of foam on average, in seconds
  double riseSpeed = 0.25;  ///< of bubbles, m/s
  int seed = 0;
};

struct Whitewater {
  struct Particle {
    Vec3f place;  ///< from the origin
    Vec3f velocity;
    float age;   ///< seconds
    float wear;  ///< it is gone at 1
    uint32_t id;
    WhitewaterKind kind;
  };

  Vec3d origin{0, 0, 0};
  std::vector<Particle> particles;

  size_t bytes() const { return particles.size() * sizeof(Particle); }
  auto fields() { return std::tie(origin, particles); }
};

/// The water at one time.
struct WhitewaterScene {
  double time;
  const Liquid& liquid;
  std::shared_ptr<const Ocean> ocean;  ///< what lies round a region; null for flat water
  std::span<const std::shared_ptr<const Mesh>> colliders;
};

/// One step. It reads the liquid only at the two ends, so it asks for no frame between.
void advance(Whitewater& whitewater, const WhitewaterScene& from, const WhitewaterScene& to,
             const WhitewaterSettings& settings, const Progress& progress = {});

/// Points with kVelocity and the attributes of particle_attributes.h, and `age` and `id`. `size`
/// scales their radii. Foam is lifted onto the ocean's short waves, which a region lacks.
Mesh whitewaterMesh(const Whitewater& whitewater, const WhitewaterScene& scene, double size);

}  // namespace spindrift
