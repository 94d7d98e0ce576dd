#include "tests/validation/directed.h"

#include "engine/bodies/dynamics.h"
#include "engine/levelset/surface.h"
#include "engine/liquid/markers/markers.h"
#include "engine/liquid/setting.h"
#include "engine/liquid/simulation.h"
#include "engine/liquid/solver.h"

namespace spindrift::validation {

using namespace liquid;

namespace {

/// Calls `visit(cell, its middle in the world, how full it is)` for the cells with any water.
void forEachWetCell(const State& state, const auto& visit) {
  for (uint32_t tile = 0; tile < state.tiling.size(); ++tile) {
    const float* phi = state.phi[tile].data();
    for (int i = 0; i < kTileCells; ++i) {
      if (phi[i] >= 0.5F) continue;
      const Vec3d middle = Vec3d(state.tiling.corner(tile) + cellOf(i)) + Vec3d(0.5);
      visit(CellRef{tile, i}, state.domain.worldOf(middle), std::min(0.5 - phi[i], 1.0));
    }
  }
}

double fullnessAt(double distance) { return std::clamp(0.5 - distance, 0.0, 1.0); }

State started(const Surface& water, const LiquidScene& scene, const Vec3d& size, double voxel) {
  return unpack(startTank(makeDomain({0, 0, 0}, size, voxel, false), {water}, scene, 0));
}

constexpr double kDropVoxel = 1e-3, kWaterTension = 0.073;

LiquidScene weightless(double LiquidSettings::*tension) {
  LiquidMoment moment{{.gravity = {0, 0, 0}}};
  moment.settings.*tension = kWaterTension;
  return {[moment](double) { return moment; }};
}

/// One step of a level set through a fixed flow.
void turn(State& state, const Solids& solids, bool withMarkers) {
  State next{Ledger(state), state.tiling};
  ++next.time;
  if (withMarkers) moveMarkers(state, {0, 0, 0}, 1);
  advectSurface({state, solids, solids, {}, 1}, next);
  state.phi = std::move(next.phi);
  state.time = next.time, state.lastStep = 1;
  if (!withMarkers) return redistance(state, solids, 3, Curves::Spare);
  state.markers = rebin(std::move(state.markers), state.tiling, state.tiling);
  correctSurface(state);
  redistance(state, solids, 3, Curves::Spare);
  correctSurface(state);
  removeEscaped(state, solids, state.phi);
  reseedMarkers(state, solids);
}

}  // namespace

GuidedSphere guidedSphere(LiquidGuide::Core core, int steps, Tracking tracking) {
  constexpr double kVoxel = 0.05, kRadius = 8 * kVoxel, kOrbit = 20 * kVoxel, kStep = 1.0 / 48;
  constexpr double kSpeed = 2 * kVoxel / kStep;
  const auto targetAt = [](double time) {
    const double angle = kSpeed / kOrbit * time;
    return Sphere{Vec3d(std::cos(angle), std::sin(angle), 0) * kOrbit, kRadius,
                  Vec3d(-std::sin(angle), std::cos(angle), 0) * kSpeed};
  };
  const LiquidScene scene{[&](double time) {
    const LiquidGuide guide{.surface = std::make_shared<Surface>(Surface{targetAt(time)}),
                            .core = core};
    return LiquidMoment{.settings = {.cellsPerStep = kMostCellsPerStep, .tracking = tracking},
                        .guides = {std::make_shared<LiquidGuide>(guide)}};
  }};
  State state = started({targetAt(0)}, scene, {4, 4, 2}, kVoxel);
  GuidedSphere result;
  double first = 0;
  forEachWetCell(state, [&](const CellRef&, const Vec3d&, double full) { first += full; });
  int substeps = 0;
  for (int step = 1; step <= steps; ++step) {
    advance(state, scene, step * kStep, {});
    substeps += state.statistics.substeps;
    const Vec3d center = targetAt(state.time).center;
    double volume = 0, shared = 0;
    forEachWetCell(state, [&](const CellRef&, const Vec3d& p, double full) {
      volume += full;
      shared += std::min(full, fullnessAt(((p - center).length() - kRadius) / kVoxel));
    });
    result.overlap = std::min(result.overlap, shared / (volume + first - shared));
    result.volumeError = std::max(result.volumeError, std::abs(volume / first - 1));
  }
  result.cellsPerStep = 2.0 * steps / substeps;

  finish(state, scene, {});
  const Sphere target = targetAt(state.time);
  forEachWetCell(state, [&](const CellRef& cell, const Vec3d& p, double) {
    if (state.phi[cell] > -1.1 || (p - target.center).length() > kRadius - 2 * kVoxel) return;
    for (int axis = 0; axis < 3; ++axis) {
      const double off = state.velocity[axis][cell] * kVoxel - target.velocity[axis];
      result.coreError = std::max(result.coreError, std::abs(off) / kSpeed);
    }
  });
  return result;
}

double laplaceError(double radius, const Vec3d& offset) {
  constexpr double kSeconds = 1e-3;
  const LiquidScene scene = weightless(&LiquidSettings::surfaceTension);
  State state = started({Sphere{offset * kDropVoxel, radius * kDropVoxel}}, scene,
                        Vec3d(4 * radius * kDropVoxel), kDropVoxel);
  const Solids solids = Setting(scene, {}).solidsOf(state, scene.at(0));
  Faces still = facesOn(state.tiling);
  for (Scalars& component : still) {
    for (uint32_t tile = 0; tile < state.tiling.size(); ++tile) component[tile].fill(0);
  }
  addPressureJump(state, kWaterTension, kSeconds);
  const Projection projection = project(state, solids, still, {}, {});
  const Vec3i middle = floorOf(state.domain.box.center());
  const double impulse =
      projection.pressure[CellRef{projection.tiling.find(placeOf(middle)), indexOf(middle)}];
  const double pascals = impulse * kSeaDensity * square(kDropVoxel) / kSeconds;
  return pascals / (2 * kWaterTension / (radius * kDropVoxel)) - 1;
}

double rayleighError(double radius, double stretched, int halfSwings,
                     double LiquidSettings::*tension) {
  constexpr double kFramesPerPeriod = 48;
  const double metres = radius * kDropVoxel;
  const double period = kTwoPi / std::sqrt(8 * kWaterTension / (kSeaDensity * std::pow(metres, 3)));
  const LiquidScene scene = weightless(tension);
  const Vec3d scale(stretched, 1 / std::sqrt(stretched), 1 / std::sqrt(stretched));
  const Surface drop = compose(Transform{Mat4d().setScale(scale)},
                               {std::make_shared<Surface>(Surface{Sphere{{0, 0, 0}, metres}})});
  State state = started(drop, scene, Vec3d(4 * metres), kDropVoxel);
  std::vector<double> rounds;  // The times at which it is round.
  double before = 1;
  for (int frame = 1; std::ssize(rounds) <= halfSwings; ++frame) {
    if (frame > kFramesPerPeriod * (halfSwings + 1)) return std::nan("");
    advance(state, scene, period * frame / kFramesPerPeriod, {});
    // Frames are rounded, as they are in a shot.
    state = unpack(pack(std::move(state)));
    double stretch = 0;
    forEachWetCell(state, [&](const CellRef&, const Vec3d& p, double full) {
      stretch += full * (2 * p.x * p.x - p.y * p.y - p.z * p.z);
    });
    if ((stretch < 0) != (before < 0)) rounds.push_back(frame - stretch / (stretch - before));
    before = stretch;
  }
  return 2 * (rounds.back() - rounds.front()) / (halfSwings * kFramesPerPeriod) - 1;
}

ZalesakTurn zalesakTurn(bool withMarkers, int steps) {
  const auto shared = [](const Surface& surface) { return std::make_shared<Surface>(surface); };
  const Surface slotted = compose(Difference{}, {shared({Sphere{{0, 25, 0}, 15}}),
                                                 shared({Cuboid{{0, 12.5, 0}, {5, 20, 40}}})});
  const LiquidScene scene{[](double) { return LiquidMoment{}; }};
  const Vec3d size(92, 92, 44);
  const State start = started(slotted, scene, size, 1);

  // The same water, on tiles that fill the box.
  std::vector<Vec3i> places;
  addPlaces(start.domain.cells(), places);
  State state{Ledger(start), Tiling(places)};
  state.phi = Scalars(state.tiling, kBand);
  state.velocity = facesOn(state.tiling);
  state.particles.resize(state.tiling.size());
  const auto startOf = [&](uint32_t tile) -> const TileValues& {
    return start.phi[start.tiling.find(state.tiling.places()[tile])];
  };
  for (uint32_t tile = 0; tile < state.tiling.size(); ++tile) {
    state.phi[tile] = startOf(tile);
    for (int i = 0; i < kTileCells; ++i) {
      const Vec3d middle = Vec3d(state.tiling.corner(tile) + cellOf(i)) + Vec3d(0.5);
      const Vec3f p(state.domain.worldOf(middle) * (kTwoPi / steps));
      state.velocity[0][tile][i] = -p.y, state.velocity[1][tile][i] = p.x;
      state.velocity[2][tile][i] = 0;
    }
  }
  const Solids solids = Setting(scene, {}).solidsOf(state, scene.at(0));
  const double first = measureVolume(state, solids);
  if (withMarkers) reseedMarkers(state, solids);
  for (int step = 0; step < steps; ++step) turn(state, solids, withMarkers);

  double wrong = 0;
  for (uint32_t tile = 0; tile < state.tiling.size(); ++tile) {
    const TileValues& was = startOf(tile);
    for (int i = 0; i < kTileCells; ++i) {
      wrong += std::abs(fullnessAt(state.phi[tile][i]) - fullnessAt(was[i]));
    }
  }
  return {measureVolume(state, solids) / first - 1, wrong / first};
}

SweptSphere::SweptSphere(int tiles, double sphereRadius)
    : center(Vec3d(tiles * kSide / 2.0) + Vec3d(0.3, 0.1, -0.2)), radius(sphereRadius) {
  std::vector<Vec3i> places;
  addPlaces({Vec3i(0), Vec3i(tiles * kSide - 1)}, places);
  tiling = Tiling(places);
  distances = Scalars(tiling, kUnknown);
  for (uint32_t tile = 0; tile < tiling.size(); ++tile) {
    for (int i = 0; i < kTileCells; ++i) {
      const double distance = offsetOf({tile, i}).length() - radius;
      distances[tile][i] = static_cast<float>(std::clamp(distance, -1.0, 1.0));
    }
  }
  frozen = cellsAtSurface(tiling, distances);
}

Vec3d SweptSphere::offsetOf(const CellRef& cell) const {
  return Vec3d(tiling.corner(cell.tile) + cellOf(cell.index)) + Vec3d(0.5) - center;
}

double SweptSphere::worstError(double reach) const {
  double worst = 0;
  for (uint32_t tile = 0; tile < tiling.size(); ++tile) {
    for (int i = 0; i < kTileCells; ++i) {
      const double exact = offsetOf({tile, i}).length() - radius;
      if (std::abs(exact) <= reach) worst = std::max(worst, std::abs(distances[tile][i] - exact));
    }
  }
  return worst;
}

}  // namespace spindrift::validation
