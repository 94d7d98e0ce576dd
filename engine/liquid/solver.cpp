// A step is a kick and then a drift. Velocities lie halfway between positions in time, as in any
// leapfrog, so waves neither grow nor fade and results hardly depend on the length of a step.
#include "engine/liquid/solver.h"

#include "engine/liquid/clock.h"
#include "engine/liquid/guiding/guidance.h"
#include "engine/liquid/markers/markers.h"
#include "engine/liquid/sea/matching.h"
#include "engine/liquid/sea/open_sides.h"
#include "engine/liquid/setting.h"
#include "engine/liquid/snapshot.h"
#include "engine/liquid/stages/floating.h"

namespace spindrift::liquid {
namespace {

struct Step {
  LiquidMoment from, to;
  double seconds = 0;
  Pace pace;
  std::vector<Sweep> sweeps;
  std::vector<Guidance> guides;

  // For a region.
  Domain domain;                  ///< where it is at the step's end
  std::optional<SeaSurface> sea;  ///< likewise
  std::optional<SeaFlow> flow;    ///< at the step's middle
  std::optional<SeaMatch> match;
};

void readSea(Step& step, const State& state, const Solids& solids, const Progress& progress) {
  step.domain = state.domain;
  if (!state.domain.open) return;
  const SeaSurface before =
      step.sea ? std::move(*step.sea) : SeaSurface(step.from, state.domain, state.time, progress);
  if (step.seconds > 0) step.domain = state.domain.centredOn(step.to.center);
  step.sea = step.seconds > 0
                 ? SeaSurface(step.to, step.domain, state.time + step.seconds, progress)
                 : before;
  step.flow.emplace(step.from, state.domain, state.time + step.seconds / 2, progress);
  // Over a beach, waves are meant to part from the ocean's, and to break.
  const bool shoals = std::ranges::any_of(solids.colliders, &Collider::isGround);
  step.match.emplace(state.domain, before, *step.flow, *step.sea, step.seconds,
                     shoals ? 0 : step.from.settings.matching);
}

Scalars copyOf(const Tiling& tiling, const Scalars& values) {
  Scalars copy(tiling);
  forEachTile(
      tiling.size() + 1, [&](uint32_t tile) { copy[tile] = values[tile]; }, Work::Light);
  return copy;
}

Faces copyOf(const Tiling& tiling, const Faces* faces) {
  Faces copy = facesOn(tiling);
  forEachTile(
      tiling.size(),
      [&](uint32_t tile) {
        for (int axis = 0; axis < 3; ++axis) {
          copy[axis][tile] = faces ? (*faces)[axis][tile] : copy[axis][tiling.size()];
        }
      },
      Work::Light);
  return copy;
}

/// Changes the velocities, which then hold for the middle of the step. Gives the water's top speed.
double kick(State& state, Solids& solids, const Step& step, const Setting& setting) {
  const LiquidSettings& settings = step.from.settings;
  const double seconds = (state.lastStep + step.seconds) / 2;
  const Faces before = copyOf(state.tiling, &state.velocity);
  const Zone zone(state.domain, settings, step.pace.drift, seconds);
  Faces boundary =
      step.flow ? seaVelocities(state, *step.flow, zone) : copyOf(state.tiling, nullptr);

  steer(state, solids, step.guides, settings.gravity, seconds, setting.progress);
  addForces(state, step.from, seconds);
  attractParticles(state, settings, seconds);
  closeCeiling(solids, state, before);
  if (step.match) step.match->push(state, seconds);
  auto bodies = weighBodies(state, setting.scene.bodies, solids, settings.gravity, seconds);
  addColliderVelocities(boundary, state, solids, step.sweeps);
  addBodyVelocities(boundary, state, solids);
  dragOnBed(state, solids, boundary, settings.friction, seconds);
  addPressureJump(state, settings.surfaceTension, seconds);
  const Pins pins(state, step.guides, solids, boundary);
  const Projection projection =
      project(state, solids, boundary, std::move(bodies), setting.progress, {.pinned = pins.any()});
  pins.release(state, solids, boundary);
  pushBodies(state, projection.bodies);
  addBodyVelocities(boundary, state, solids);
  if (step.flow) relaxVelocity(state, solids, boundary, zone);
  extendVelocity(state, static_cast<int>(std::ceil(settings.cellsPerStep)) + 2);
  slideAlongSolids(state, solids, boundary);
  const double speed = requireStable(state, step.from, step.pace);
  const double keep = settings.splash > 0 ? std::exp(-seconds / settings.splash) : 0;
  transferToParticles(state, before, static_cast<float>(keep));

  int32_t& iterations = state.statistics.pressureIterations;
  iterations = std::max(iterations, projection.iterations);
  return speed;
}

/// Moves the floating bodies, and adds their sweeps to the step's.
std::vector<BodyMotion> driftBodies(const State& state, const Solids& solids, Step& step,
                                    const Setting& setting) {
  const Bodies bodies = setting.scene.bodies;
  std::vector<BodyMotion> moved = moveBodies(state, bodies, step.sweeps, step.seconds);
  std::vector<std::shared_ptr<const Mesh>> meshes;
  meshes.reserve(moved.size());
  for (size_t i = 0; i < moved.size(); ++i) meshes.push_back(posedMesh(*bodies[i], moved[i]));
  std::ranges::move(
      setting.sweepsTo(solids, meshes, step.sweeps.size(), state.domain, step.seconds),
      std::back_inserter(step.sweeps));
  return moved;
}

/// Draws a region's surface toward the sea's.
void meetSea(State& state, const Step& step) {
  step.match->lift(state);
  relaxSurface(state, *step.sea, {state.domain, step.from.settings, step.pace.drift, step.seconds});
}

/// Ends a step of FLIP.
void trackByParticles(State& state, const Solids& solids, const Step& step, const Scalars& fullness,
                      std::span<const Box3i> poured) {
  keepThinWater(state, solids, fullness);
  if (step.sea) meetSea(state, step);
  const LiquidSettings& settings = step.from.settings;
  const bool shaped = !step.guides.empty() || settings.surfaceTension > 0 || settings.cohesion > 0;
  redistance(state, solids, 3, shaped ? Curves::Spare : Curves::Wear);
  if (!step.sea && settings.keepVolume) restoreVolume(state, solids);
  applySourcesAndSinks(state, solids, step.to);
  reseed(state, solids, poured);
}

/// Ends a step of the particle level set, whose only particles are its `spray`.
void trackByMarkers(State& state, const Solids& solids, const Step& step, Particles spray) {
  state.particles = std::move(spray);
  correctSurface(state);
  redistance(state, solids, 3, Curves::Spare);
  correctSurface(state);
  const Scalars flowed = copyOf(state.tiling, state.phi);
  if (step.sea) meetSea(state, step);
  returnSpray(state);
  if (!step.sea && step.from.settings.keepVolume) restoreVolume(state, solids);
  applySourcesAndSinks(state, solids, step.to);
  removeEscaped(state, solids, flowed);
  reseedMarkers(state, solids);
}

/// Moves everything to the end of the step, and onto new tiles.
void drift(State& state, Solids& solids, Step& step, double speed, Setting& setting) {
  const LiquidSettings& settings = step.from.settings;
  State next{Ledger(state)};
  next.time += step.seconds;
  next.lastStep = step.seconds;
  next.domain = step.domain;
  next.bodies = driftBodies(state, solids, step, setting);
  moveParticles(state, step.sweeps, settings.friction, step.seconds);
  const bool marked = settings.tracking == Tracking::ParticleLevelSet;
  if (marked) moveMarkers(state, settings.gravity, step.seconds);

  const std::optional<SeaSurface>& sea = step.sea;
  const std::vector<Box3i> poured = cellsOfSources(step.to, next.domain);
  std::vector<Box3i> wanted = poured;
  if (sea) {
    wanted.push_back(next.domain.cells());
    wanted.back().max.y =
        static_cast<int>(std::clamp<double>(sea->bottom(), 0, next.domain.box.max.y));
  }
  // Room for this step's travel, and for the next one's velocities.
  const double reach =
      std::min<double>(speed * step.seconds, kMostTravel) + settings.cellsPerStep + 1;
  next.tiling = tilesRound(state, solids, next.domain, static_cast<int>(std::ceil(reach)), wanted);
  next.particles = rebin(std::move(state.particles), state.tiling, next.tiling);
  if (marked) next.markers = rebin(std::move(state.markers), state.tiling, next.tiling);
  next.shed = std::move(state.shed);
  Solids nextSolids = setting.solidsOf(next, step.to);
  setting.progress.check();

  const Passage passage{state, solids, nextSolids, step.sweeps, step.seconds};
  advectSurface(passage, next);
  // Removed particles give the grid nothing until they land.
  Particles spray;
  if (marked) spray = std::exchange(next.particles, Particles(next.tiling.size()));
  const Scalars fullness = transferToGrid(passage, next);
  state = std::move(next);
  solids = std::move(nextSolids);
  setting.progress.check();

  if (marked) {
    trackByMarkers(state, solids, step, std::move(spray));
  } else {
    trackByParticles(state, solids, step, fullness, poured);
  }
}

}  // namespace

void advance(State& state, const LiquidScene& scene, double until, const Progress& progress) {
  if (until <= state.time) return;
  Setting setting(scene, progress);
  const double began = state.time;
  const LiquidMoment last = scene.at(until);
  Step step{.to = scene.at(began)};
  step.pace = paceBetween(step.to, last, until - began, state.domain);
  Solids solids = setting.solidsOf(state, step.to);
  GuideFields fields;
  step.pace.guides = std::max(fields.topSpeed(step.to, state.domain, began, progress),
                              fields.topSpeed(last, state.domain, until, progress));
  state.statistics = {};
  state.shed.clear();
  for (bool arrived = false; !arrived; ++state.statistics.substeps) {
    progress.report((state.time - began) / (until - began));
    step.from = std::move(step.to);
    step.seconds = chooseStep(state, scene, step.from, step.pace, until);
    arrived = step.seconds == until - state.time;
    step.to = arrived ? last : scene.at(state.time + step.seconds);
    step.sweeps = setting.sweepsTo(solids, step.to.colliders, 0, state.domain, step.seconds);
    step.guides =
        fields.between(step.from, step.to, state.domain, state.time, step.seconds, progress);
    readSea(step, state, solids, progress);
    drift(state, solids, step, kick(state, solids, step, setting), setting);
  }
  state.time = until;
  if (!last.settings.keepVolume) state.volume = measureVolume(state, solids);
}

Liquid finish(State& state, const LiquidScene& scene, const Progress& progress) {
  Setting setting(scene, progress);
  Step step{scene.at(state.time), scene.at(state.time + kLiquidLookAhead)};
  step.pace = paceBetween(step.from, step.to, kLiquidLookAhead, state.domain);
  Solids solids = setting.solidsOf(state, step.from);
  const LiquidStatistics statistics = state.statistics;
  if (state.lastStep > 0) {
    step.sweeps = setting.sweepsTo(solids, step.to.colliders, 0, state.domain, kLiquidLookAhead);
    step.guides = GuideFields().between(step.from, step.to, state.domain, state.time, 0, progress);
    readSea(step, state, solids, progress);
    kick(state, solids, step, setting);
  }
  state.statistics = statistics;
  const double threshold =
      state.domain.open ? bandThresholdOf(step.from.settings, state.domain.voxelSize) : 0;
  return snapshotOf(state, solids, threshold, step.pace.drift * state.domain.voxelSize, progress);
}

}  // namespace spindrift::liquid
