// The first state of a tank and of a region.
#include <Imath/ImathBoxAlgo.h>
#include <fmt/core.h>

#include "engine/levelset/boxes.h"
#include "engine/levelset/field.h"
#include "engine/levelset/level_set.h"
#include "engine/levelset/probe.h"
#include "engine/liquid/budget.h"
#include "engine/liquid/markers/markers.h"
#include "engine/liquid/sea/sea_flow.h"
#include "engine/liquid/setting.h"
#include "engine/liquid/simulation.h"
#include "engine/liquid/stages/stages.h"

namespace spindrift::liquid {
namespace {

/// A state with tiles round these cells, and nothing yet in them.
State blankState(const Domain& domain, std::vector<Vec3i> places, const LiquidScene& scene,
                 const LiquidMoment& moment, double time) {
  for (const Box3i& cells : cellsOfSources(moment, domain)) {
    if (cells.isEmpty()) continue;
    addPlaces(domain.cellsWithin(grownBy({Vec3d(cells.min), Vec3d(cells.max)}, kBand)), places);
  }
  State state{{.time = time, .domain = domain}, Tiling(std::move(places))};
  for (const auto& body : scene.bodies) {
    state.bodies.push_back({.time = time, .position = body->hull.center});
  }
  state.phi = Scalars(state.tiling, kBand);
  state.velocity = facesOn(state.tiling);
  state.particles.resize(state.tiling.size());
  return state;
}

void settle(State& state, const Solids& solids, const LiquidMoment& moment) {
  // The lattice rounds a box's edges. Whole cells still count it truly, and the rest is given back.
  constexpr double kMostRounding = 0.1;
  const double whole = sumOverTiles(state.tiling.size(), [&](uint32_t tile) {
    double sum = 0;
    for (int i = 0; i < kTileCells; ++i)
      sum += solids.room[tile][i] * std::clamp(0.5F - state.phi[tile][i], 0.F, 1.F);
    return sum;
  });
  redistance(state, solids, 2 * static_cast<int>(kBand));
  state.volume = measureVolume(state, solids);
  if (!state.domain.open && whole > state.volume && whole < (1 + kMostRounding) * state.volume) {
    state.volume = whole;
    restoreVolume(state, solids);
  }
  applySourcesAndSinks(state, solids, moment);
  if (moment.settings.tracking == Tracking::ParticleLevelSet) return reseedMarkers(state, solids);
  const Box3i everywhere = state.domain.cells();
  reseed(state, solids, {&everywhere, 1});
}

/// Where the water may be, in the world.
Box3d reachOf(const Surface& water, const Field& field, const Domain& domain) {
  if (const std::optional<Box3d> bounds = boundsOf(water))
    return overlapOf(*bounds, domain.worldBox());
  Box3d box = domain.worldBox();
  const Extent extent = field.extent();
  box.max.y = std::min(box.max.y, std::max(extent.waveBound, extent.solids.max.y));
  return box.isEmpty() ? Box3d() : box;
}

/// People make their water flush with walls and colliders. So a cell whose middle is in one reads
/// the shape where the cell is open, and no crack of air is left between them.
void sampleTile(const SurfaceProbe& water, const Solids& solids, uint32_t tile, State& state) {
  const Domain& domain = state.domain;
  const Box3d inner(domain.box.min + Vec3d(0.5), domain.box.max - Vec3d(0.5, -kGhostCells, 0.5));
  const Vec3d corner(state.tiling.corner(tile));
  std::vector<Vec3d> points;
  std::vector<int> cells;
  for (int index = 0; index < kTileCells; ++index) {
    const Vec3d own = corner + Vec3d(cellOf(index)), middle = own + Vec3d(0.5);
    const auto add = [&](const Vec3d& p) {
      points.push_back(domain.worldOf(Imath::clip(p, inner)));
      cells.push_back(index);
    };
    add(middle);
    const Contact& contact = solids.contactAt({tile, index});
    const Vec3d site = own + contact.site();
    if (contact.distance < 0.01F && contact.room > 0)
      add({site.x, std::max(site.y, middle.y), site.z});
  }
  std::vector<double> values(points.size());
  water.values(0, points, values);
  state.phi[tile].fill(kBand);
  for (size_t i = 0; i < points.size(); ++i) {
    float& phi = state.phi[tile][cells[i]];
    phi = std::min(phi, std::max(static_cast<float>(values[i] / domain.voxelSize), -kBand));
  }
}

/// Under a level top, a shape's own distance may be to a side that lies against a wall. That would
/// dent the surface, so there the depth is taken from the air above.
void levelTops(State& state) {
  const Tiling& tiling = state.tiling;
  for (uint32_t tile = 0; tile < tiling.size(); ++tile) {
    for (int index = 0; index < kTileCells; ++index) {
      const CellRef cell{tile, index}, air = tiling.beside(cell, 1, 1);
      if (state.phi[cell] >= 0 || air.tile == tiling.size() || state.phi[air] < 0) continue;
      const float rise = state.phi[tiling.beside(air, 1, 1)] - state.phi[air];
      if (std::abs(rise - 1) < 1e-3F)
        state.phi[cell] = std::min(state.phi[cell], state.phi[air] - 1);
    }
  }
}

void setMoving(const TankStart& start, uint32_t tile, State& state) {
  // A volume from a file has a velocity of its own.
  const auto* volume = std::get_if<std::shared_ptr<const LevelSet>>(&start.water.operation);
  for (int axis = 0; axis < 3; ++axis) {
    for (int index = 0; index < kTileCells; ++index) {
      double speed = start.velocity[axis];
      if (volume) {
        const Vec3d face =
            Vec3d(state.tiling.corner(tile) + cellOf(index)) + Vec3d(faceOffset(axis));
        speed += LevelSet::Reader(**volume).velocity(state.domain.worldOf(face))[axis];
      }
      state.velocity[axis][tile][index] = static_cast<float>(speed / state.domain.voxelSize);
    }
  }
}

}  // namespace

PackedState startTank(const Domain& domain, const TankStart& start, const LiquidScene& scene,
                      double time, const Progress& progress) {
  const double margin = (kBand + 1) * domain.voxelSize;
  const auto field = bindField(start.water, start.shapeTime, progress.part(0, 0));
  const Box3d reach = reachOf(start.water, *field, domain);
  requireRoom(domain.worldBox().size(), reach.size(), domain.voxelSize);
  std::vector<Vec3i> places;
  addPlaces(domain.cellsWithin(domain.latticeOf(grownBy(reach, margin))), places);
  std::erase_if(places, [&](const Vec3i& place) {
    const Box3d tile(domain.worldOf(Vec3d(place * kSide)),
                     domain.worldOf(Vec3d((place + Vec3i(1)) * kSide)));
    return field->side(grownBy(tile, margin)) == Side::Outside;
  });

  Setting setting(scene, progress);
  const LiquidMoment moment = scene.at(time);
  State state = blankState(domain, std::move(places), scene, moment, time);
  const Solids solids = setting.solidsOf(state, moment);
  const SurfaceProbe water(start.water, start.shapeTime, progress.part(0, 0));
  forEachTile(state.tiling.size(), [&](uint32_t tile) {
    progress.check();
    sampleTile(water, solids, tile, state);
    setMoving(start, tile, state);
  });
  levelTops(state);
  settle(state, solids, moment);
  if (state.volume < 1 && moment.sources.empty()) {
    progress.warn(
        "the tank starts empty: its water is outside it, inside a collider, or thinner than a "
        "voxel");
  }
  return pack(std::move(state));
}

PackedState startRegion(const Domain& first, const LiquidScene& scene, double time,
                        const Progress& progress) {
  const LiquidMoment moment = scene.at(time);
  const Domain domain = first.centredOn(moment.center);
  const Box3d box = domain.worldBox();
  const Vec3d size = box.size();
  requireRoom(size, {size.x, std::clamp(-box.min.y, 0.0, size.y), size.z}, domain.voxelSize);
  const SeaSurface surface(moment, domain, time, progress.part(0, 0));
  if (surface.top() > domain.box.max.y - 1 || surface.bottom() < domain.box.min.y + 1) {
    const auto heightOf = [&](float y) { return domain.worldOf({0, y, 0}).y; };
    progress.warn(
        fmt::format("the sea lies from y = {:.3g} to {:.3g} m, which the region, from {:.3g} "
                    "to {:.3g} m, does not hold with a voxel to spare",
                    heightOf(surface.bottom()), heightOf(surface.top()), box.min.y, box.max.y));
  }
  Box3d wet = grownBy(domain.box, kGhostCells);
  wet.max.y = surface.top() + kBand + 1;
  std::vector<Vec3i> places;
  addPlaces(domain.cellsWithin(wet), places);

  Setting setting(scene, progress);
  State state = blankState(domain, std::move(places), scene, moment, time);
  const SeaFlow flow(moment, domain, time, progress.part(0, 0));
  forEachTile(state.tiling.size(), [&](uint32_t tile) {
    progress.check();
    Faces& faces = state.velocity;
    surface.distancesIn(state.tiling.corner(tile), kBand, state.phi[tile]);
    flow.velocitiesIn(state.tiling.corner(tile),
                      {&faces[0][tile], &faces[1][tile], &faces[2][tile]});
  });
  settle(state, setting.solidsOf(state, moment), moment);
  return pack(std::move(state));
}

}  // namespace spindrift::liquid
