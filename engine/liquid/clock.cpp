#include "engine/liquid/clock.h"

#include <Imath/ImathBoxAlgo.h>
#include <fmt/core.h>

#include "engine/core/error.h"
#include "engine/liquid/guiding/guide.h"
#include "engine/liquid/stages/stages.h"

namespace spindrift::liquid {
namespace {

/// In units of √(voxel / g). The shortest surface waves grow without bound past 0.7.
constexpr double kLongestStep = 0.5;
/// A speed of this many times √(g voxel) would take a fall of 80,000 voxels.
constexpr double kMostFroude = 400;
/// In cells a step. Spray feels no grid, so it may go further than the water.
constexpr double kSprayTravel = 6;
/// Likewise for a region, whose new cells must have been its ghosts.
constexpr double kRegionTravel = kGhostCells - 0.5;

double speedLimit(const Domain& domain) {
  return kMostFroude * std::sqrt(kGravity / domain.voxelSize);
}

/// In m/s².
double strongestForces(const LiquidMoment& moment) {
  double sum = 0;
  for (const auto& force : moment.forces) sum += force->strongest();
  for (const auto& guide : moment.guides) {
    if (guide->acts())
      sum += guide->pull() + std::max(guide->borne() - 1, 0.0) * moment.settings.gravity.length();
  }
  return sum;
}

Error instability(const std::string& symptom, const LiquidMoment& moment, const Pace& pace,
                  const Domain& domain) {
  double poured = 0;
  for (const auto& source : moment.sources) poured = std::max(poured, source->velocity.length());
  std::string cause = "a body or a collider is crushing water that has nowhere to go";
  if (moment.settings.gravity.length() + strongestForces(moment) > 10 * kGravity) {
    cause = "gravity or a force is too strong";
  } else if (poured > speedLimit(domain) * domain.voxelSize / 10) {
    cause = fmt::format("a source pours at {:.3g} m/s", poured);
  } else if (pace.guides > pace.colliders) {
    cause = fmt::format("a guide's target moves at {:.3g} m/s: check its keys and units",
                        pace.guides * domain.voxelSize);
  } else if (pace.colliders > 0) {
    cause = fmt::format(
        "collider {} moves at {:.3g} m/s: check its keys and units, and that it crushes no water "
        "against a wall",
        pace.fastest + 1, pace.colliders * domain.voxelSize);
  }
  return Error(fmt::format("the simulation is unstable: {}. Most likely, {}", symptom, cause));
}

/// Steps a second that the shortest capillary wave needs (Brackbill et al. 1992).
double capillaryRate(const LiquidSettings& settings, const Domain& domain) {
  const double rate =
      std::sqrt(kTwoPi * tensionInCells(settings.surfaceTension + settings.cohesion, domain));
  if (rate <= speedLimit(domain)) return rate;
  throw Error(fmt::format("so much tension would take {:.2g} steps a second in voxels of {:g} m; "
                          "water's own is 0.073 N/m",
                          rate, domain.voxelSize))
      .atParam(settings.cohesion > settings.surfaceTension ? "cohesion" : "surface_tension");
}

double fastestSpray(const State& state) {
  return std::sqrt(greatestOverTiles(state.tiling.size(), [&](uint32_t tile) {
    float fastest = 0;
    for (const Particle& particle : state.particles[tile]) {
      fastest = std::max(fastest, particle.velocity.length2());
    }
    return fastest;
  }));
}

}  // namespace

Pace paceBetween(const LiquidMoment& from, const LiquidMoment& to, double seconds,
                 const Domain& domain) {
  Pace pace;
  if (domain.open) pace.drift = (to.center - from.center) / (seconds * domain.voxelSize);
  pace.drift.y = 0;
  for (size_t i = 0; i < from.colliders.size(); ++i) {
    const Mesh &before = *from.colliders[i], &after = *to.colliders[i];
    const double speed =
        longestOf(shiftsBetween(before, after, seconds, domain.voxelSize)) / seconds;
    if (speed <= pace.colliders) continue;
    Box3d swept = before.bounds();
    swept.extendBy(after.bounds());
    if (swept.intersects(domain.worldBox())) pace.colliders = speed, pace.fastest = i;
  }
  return pace;
}

double requireStable(const State& state, const LiquidMoment& moment, const Pace& pace) {
  const Domain& domain = state.domain;
  const double speed = topSpeed(state), limit = speedLimit(domain);
  if (speed <= limit) return speed;
  throw instability(std::isfinite(speed)
                        ? fmt::format("the water has reached {:.3g} m/s", speed * domain.voxelSize)
                        : "the water's velocity is no longer a number",
                    moment, pace, domain);
}

double chooseStep(const State& state, const LiquidScene& scene, const LiquidMoment& moment,
                  const Pace& pace, double until) {
  const Domain& domain = state.domain;
  if (pace.colliders > speedLimit(domain)) {
    throw instability("no step is short enough to follow the colliders", moment, pace, domain);
  }
  if (pace.guides > speedLimit(domain)) {
    throw instability("no step is short enough to follow the guides", moment, pace, domain);
  }
  if (pace.drift.length() > speedLimit(domain)) {
    throw Error(fmt::format("the region travels at {:.3g} m/s, which no step can follow",
                            pace.drift.length() * domain.voxelSize))
        .atParam("center");
  }
  double speed = std::max({requireStable(state, moment, pace), pace.colliders, pace.guides});
  for (size_t i = 0; i < state.bodies.size(); ++i) {
    const BodyMotion& body = state.bodies[i];
    const double reach = scene.bodies[i]->hull.radius;
    const double own = (body.velocity.length() + body.spin.length() * reach) / domain.voxelSize;
    if (!(own < speedLimit(domain))) {
      throw instability(fmt::format("body {} has been flung off", i + 1), moment, pace, domain);
    }
    const double outside = (Imath::clip(body.position, domain.worldBox()) - body.position).length();
    if (outside < reach) speed = std::max(speed, own);
  }

  const double travel = moment.settings.cellsPerStep;
  const double fall =
      (moment.settings.gravity.length() + strongestForces(moment)) / domain.voxelSize;
  // Each of these is steps a second. The first solves (speed + fall × step) × step = travel.
  const double rate =
      std::max({(speed + std::sqrt(square(speed) + 4 * fall * travel)) / (2 * travel),
                std::sqrt(fall) / kLongestStep, fastestSpray(state) / kSprayTravel,
                pace.drift.length() / kRegionTravel, capillaryRate(moment.settings, domain)});
  const double left = until - state.time;
  return left / std::max(std::ceil(left * rate - 1e-6), 1.0);
}

}  // namespace spindrift::liquid
