// The frame moves at one velocity through each interval, and the water is given the change as an
// impulse. That is exact, however the character's bounding box jerks.
#include "engine/splash/local_simulation.h"

#include "engine/core/random.h"
#include "engine/geometry/particle_attributes.h"
#include "engine/liquid/simulation.h"
#include "engine/liquid/solver.h"
#include "engine/splash/exchange.h"
#include "engine/splash/water_feet.h"

namespace spindrift {
namespace {

using namespace liquid;

constexpr double kLeastReadsPerSecond = 48;
/// Water is lost this many voxels under the sea, so that a splash's surface reaches into it.
constexpr double kDepth = 1.5;
/// Water that would go this many voxels in an interval has been left behind by a cut.
constexpr double kJump = 60;
/// Of a particle, in voxels: a little over half of their spacing.
constexpr double kRadius = 0.3;
/// Even the thick of a splash is this white.
constexpr float kLeastAir = 0.2F;

Vec3d originOf(const SplashMoment& moment) {
  const bool tracks = moment.character && !moment.character->positions.empty();
  return tracks ? moment.character->bounds().center() : Vec3d(0);
}

/// The scene between two moments, as seen from the frame.
class Stabilised {
 public:
  Stabilised(const SplashMoment& from, const SplashMoment& to, double start, double seconds)
      : from_(from),
        to_(to),
        start_(start),
        seconds_(seconds),
        origins_{originOf(from), originOf(to)} {}

  const Vec3d& origin(int end) const { return origins_[end]; }
  Vec3d velocity() const { return (origins_[1] - origins_[0]) / seconds_; }

  LiquidMoment at(double time) const {
    const double t = (time - start_) / seconds_;
    const Vec3d origin = origins_[0] + (origins_[1] - origins_[0]) * t;
    LiquidMoment moment{from_.settings};
    moment.settings.gravity -= velocity() * from_.settings.headwind;
    for (size_t i = 0; i < from_.colliders.size(); ++i) {
      const Mesh &before = *from_.colliders[i], &after = *to_.colliders[i];
      const bool same = before.positions.size() == after.positions.size();
      Mesh mesh{before.positions, before.triangles};
      for (size_t p = 0; p < mesh.positions.size(); ++p) {
        if (same) mesh.positions[p] += (after.positions[p] - before.positions[p]) * t;
        mesh.positions[p] -= origin;
      }
      moment.colliders.push_back(std::make_shared<const Mesh>(std::move(mesh)));
    }
    for (const auto& force : from_.forces) {
      moment.forces.push_back(
          std::make_shared<const LiquidForce>(force->seenFrom(origin, velocity())));
    }
    return moment;
  }

 private:
  const SplashMoment &from_, &to_;
  double start_, seconds_;
  std::array<Vec3d, 2> origins_;
};

State emptyState(const Ledger& ledger) {
  State state{ledger, Tiling(std::vector<Vec3i>())};
  state.phi = Scalars(state.tiling, kBand);
  state.velocity = facesOn(state.tiling);
  return state;
}

Vec3d lagOf(const State& state, const SplashMoment& moment) {
  return moment.settings.gravity * (state.lastStep / 2);
}

void feed(State& state, const SplashMoment& moment, const Stabilised& frame,
          const BirthClock& clock) {
  const double voxel = state.domain.voxelSize;
  std::vector<Birth> births = birthsOf(*moment.emitted, clock, voxel / 2);
  for (Birth& birth : births) {
    birth = {birth.position - frame.origin(1),
             birth.velocity - frame.velocity() - lagOf(state, moment)};
  }
  std::erase_if(births, [&](const Birth& birth) {
    return !(birth.velocity.length() * clock.seconds < kJump * voxel);
  });
  if (!births.empty()) addParticles(state, births);
}

void drainInto(State& state, const SplashMoment& moment, const Vec3d& origin,
               const Progress& progress) {
  if (state.tiling.size() == 0) return;
  const double depth = kDepth * state.domain.voxelSize;
  std::optional<WaterFeet> water;
  if (moment.water) water.emplace(*moment.water, state.time, depth, progress);
  drain(state, [&](std::span<const Vec3d> local) {
    if (!water) return std::vector(local.size(), HUGE_VAL);
    std::vector<Vec3d> points(local.begin(), local.end());
    for (Vec3d& p : points) p += origin;
    std::vector<double> heights = water->heightsOf(points);
    for (double& height : heights) height += depth;
    return heights;
  });
}

}  // namespace

SplashState startSplash(const Domain& domain, double time) {
  return {pack(emptyState({.time = time, .domain = domain}))};
}

SplashState advanceSplash(const SplashState& splash,
                          const std::function<SplashMoment(double)>& scene, double until,
                          bool wholeFrame, const Progress& progress) {
  State state = unpack(splash.water);
  const double began = state.time;
  const int count = static_cast<int>(std::ceil((until - began) * kLeastReadsPerSecond - 1e-6));
  SplashState result{{}, splash.origin, splash.velocity};
  SplashMoment to = scene(began);
  for (int i = 1; i <= count; ++i) {
    const double end = i == count ? until : std::lerp(began, until, 1.0 * i / count);
    const double seconds = end - state.time;
    const Progress part = progress.part((i - 1.0) / count, 1.0 * i / count);
    const SplashMoment from = std::exchange(to, scene(end));
    const Stabilised frame(from, to, state.time, seconds);
    const Vec3d jolt = (result.velocity - frame.velocity()) * from.settings.inertia;
    if (!(jolt.length() * seconds < kJump * state.domain.voxelSize)) state = emptyState(state);
    addVelocity(state, jolt);
    if (state.tiling.size() > 0) {
      advance(state, {.at = [&](double time) { return frame.at(time); }}, end, part);
    }
    state.time = end;
    feed(state, to, frame, {end, seconds, wholeFrame && i == count});
    drainInto(state, to, frame.origin(1), part);
    result.origin = frame.origin(1), result.velocity = frame.velocity();
  }
  result.lag = lagOf(state, to);
  result.water = pack(std::move(state));
  return result;
}

SplashParticles particlesOf(const SplashState& splash) {
  const State state = unpack(splash.water);
  const double voxel = state.domain.voxelSize;
  SplashParticles shown;
  std::vector<Vec3f> velocities, sprayVelocities;
  std::vector<float> aerations;
  for (uint32_t tile = 0; tile < state.tiling.size(); ++tile) {
    const Vec3d corner(state.tiling.corner(tile));
    const Halo<1> phi(state.phi, state.tiling.around(tile));
    for (const Particle& particle : state.particles[tile]) {
      shown.all.positions.push_back(splash.origin +
                                    state.domain.worldOf(corner + Vec3d(particle.position)));
      velocities.emplace_back(splash.velocity + splash.lag + Vec3d(particle.velocity) * voxel);
      const float outside = phi.linear(particle.position - Vec3f(0.5F));
      aerations.push_back(std::lerp(kLeastAir, 1.F, smoothstep(-0.5F, 1.F, outside)));
      if (outside < 1) continue;
      shown.spray.positions.push_back(shown.all.positions.back());
      sprayVelocities.push_back(velocities.back());
    }
  }
  const size_t count = velocities.size(), flying = sprayVelocities.size();
  shown.all.attributes.set(kVelocity, std::move(velocities));
  shown.all.attributes.set(kParticleRadius, std::vector<float>(count, kRadius * voxel));
  shown.all.attributes.set(kAeration, std::move(aerations));
  shown.spray.attributes.set(kVelocity, std::move(sprayVelocities));
  shown.spray.attributes.set(kParticleRadius, std::vector<float>(flying, kRadius * voxel / 2));
  shown.spray.attributes.set(kWhitewaterKind,
                             std::vector(flying, static_cast<int32_t>(WhitewaterKind::Spray)));
  return shown;
}

}  // namespace spindrift
