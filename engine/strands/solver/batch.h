// Plants with the same parents, one to a lane, copied out of a state to be stepped and put back.
#pragma once

#include <array>
#include <vector>

#include "engine/strands/simulator.h"
#include "engine/strands/solver/rod.h"

namespace spindrift::strands {

/// A sag-free plant is given as much of its weight as leaves it this far from buckling.
inline constexpr double kBucklingMargin = 1.3;

/// Plants that follow one another, and each have `points` points.
struct PlantRun {
  size_t firstPlant = 0, firstPoint = 0, points = 0;
  int plants = 0;

  /// Spare lanes repeat the last plant.
  size_t startOf(int lane) const { return firstPoint + std::min(lane, plants - 1) * points; }
};

template <class R>
struct alignas(kLaneBytes) Batch {
  R lastStep{};
  std::vector<Rod<R>> rods;
  std::array<Vec3d, kWidthOf<R>> origins;
  std::vector<Vec3d> positions;  ///< scratch, for one plant
  std::vector<Vec3f> flows;

  void load(const PlantRun& run, const StrandState& state, const StrandSettings& settings,
            const StrandScene& scene, double seconds) {
    rods.resize(run.points);
    for (int lane = 0; lane < kWidthOf<R>; ++lane) loadPlant(run, lane, state, scene, seconds);
    for (Rod<R>& rod : rods) {
      // A root is a rod that never turns, and its span is anything that can be divided by.
      const Rod<R>& parent = rods[std::max(rod.parent, 0)];
      rod.span = rod.restSpan =
          rod.parent < 0 ? Vec<R>{R{}, R{} + 1, R{}} : rod.restFrom - parent.restFrom;
      const bool stretches = settings.model == StrandModel::Springs && rod.parent >= 0;
      rod.stretch = stretches
                        ? length(rod.restSpan + rod.offset - parent.offset) / length(rod.restSpan)
                        : R{} + 1;
      if (rod.parent >= 0) giveMaterial(rod, parent, settings);
    }
    if (settings.sagFree && settings.gravity != 0 && !settings.followsRest) bearWeight();
  }

  void store(const PlantRun& run, StrandState& state) const {
    for (int lane = 0; lane < run.plants; ++lane) {
      state.lastSteps[run.firstPlant + lane] = static_cast<float>(laneOf(lastStep, lane));
      for (size_t i = 0, at = run.startOf(lane); i < rods.size(); ++i, ++at) {
        const Rod<R>& rod = rods[i];
        const auto plain = [lane](const Vec<R>& v) { return v.template lane<Vec3f>(lane); };
        state.points[at] = {
            plain(rod.offset),
            plain(rod.earlierOffset),
            plain(rod.velocity),
            plain(rod.earlierVelocity),
            {static_cast<float>(laneOf(rod.rotation.w, lane)), plain(rod.rotation.v)}};
        if (!state.sets.empty()) state.sets[at] = plain(rod.set);
      }
    }
  }

 private:
  void loadPlant(const PlantRun& run, int lane, const StrandState& state, const StrandScene& scene,
                 double seconds) {
    const size_t start = run.startOf(lane), plant = run.firstPlant + std::min(lane, run.plants - 1);
    const Skeleton &from = scene.from, &to = scene.to;
    origins[lane] = from.positions[start];
    setLane(lastStep, lane, state.lastSteps[plant]);
    positions.resize(run.points);
    flows.assign(run.points, Vec3f(0));
    for (size_t i = 0; i < run.points; ++i) {
      positions[i] = to.positions[start + i] + Vec3d(state.points[start + i].offset);
    }
    if (scene.flow) scene.flow(plant, positions, flows);
    for (size_t i = 0, at = start; i < run.points; ++i, ++at) {
      Rod<R>& rod = rods[i];
      const StrandState::Point& point = state.points[at];
      rod.parent = i == 0 ? -1 : static_cast<int>(from.parents[at] - start);
      rod.restFrom.set(lane, from.positions[at] - origins[lane]);
      rod.restVelocity.set(lane, (to.positions[at] - from.positions[at]) * (1 / seconds));
      rod.flow.set(lane, flows[i]);
      rod.load.set(lane, scene.loads.empty() ? Vec3f(0) : scene.loads[at]);
      rod.offset.set(lane, point.offset);
      rod.earlierOffset.set(lane, point.earlierOffset);
      rod.velocity.set(lane, point.velocity);
      rod.earlierVelocity.set(lane, point.earlierVelocity);
      rod.set.set(lane, state.sets.empty() ? Vec3f(0) : state.sets[at]);
      rod.rotation.v.set(lane, point.rotation.v);
      setLane(rod.rotation.w, lane, point.rotation.r);
      setLane(rod.radius, lane, from.radii[at]);
      setLane(rod.leafDrag, lane, from.leafAreas.empty() ? 0 : from.leafAreas[at]);
    }
    rods[0].flexure = R{};
  }

  /// Until now, `leafDrag` has held the leaves' area.
  static void giveMaterial(Rod<R>& rod, const Rod<R>& parent, const StrandSettings& settings) {
    const StrandMaterial& material = settings.material;
    const double fluid = settings.fluidDensity;
    const R metres = atLeast(length(rod.restSpan), 1e-7), radius = atLeast(rod.radius, 1e-5);
    const R disc = kPi * radius * radius, area = disc * material.thickness, leaves = rod.leafDrag;
    rod.mass = material.density * area * metres + material.leafMass * leaves;
    rod.addedMass = fluid * disc * metres;
    rod.weight =
        rod.mass * (settings.followsRest ? 0 : settings.gravity * (1 - fluid / material.density));
    rod.carried = R{};
    const R moment = area * radius * radius * (square(material.thickness) / 4);
    rod.flexure = metres / (2 * material.youngsModulus * moment);
    rod.bending = 1 / (rod.flexure + parent.flexure);
    rod.axial = material.youngsModulus / material.stretch * area / metres;
    rod.crossDrag = fluid * material.drag * radius * metres;
    rod.skinDrag = fluid * material.skinFriction * 2 * radius * metres;
    rod.leafDrag = fluid * material.leafDrag / 2 * leaves;
  }

  /// Finds the weight that each rod holds up at rest. That alone would not keep a slender plant
  /// standing, since the least push would topple it; such a one is given less weight.
  void bearWeight() {
    rods[0].carried = R{};
    for (size_t i = rods.size(); i-- > 1;) {
      rods[rods[i].parent].carried += rods[i].carried + rods[i].weight;
      rods[i].carried += rods[i].weight / 2;
    }
    R share = R{} + 1;
    for (bool again = true; again;) {
      const R buckles = bucklesUnder(share * kBucklingMargin);
      share = buckles > 0 ? share / 2 : share;
      again = false;
      for (int lane = 0; lane < kWidthOf<R>; ++lane) {
        again |= laneOf(buckles, lane) > 0 && laneOf(share, lane) > 1e-9;
      }
    }
    for (Rod<R>& rod : rods) rod.weight *= share, rod.carried *= share;
  }

  /// 1 where the plant's stiffness to a lean is not positive, and elsewhere 0.
  R bucklesUnder(R share) {
    R buckles{};
    for (Rod<R>& rod : rods) rod.tension.y = -share * rod.carried * rod.restSpan.y;
    for (size_t i = rods.size(); i-- > 1;) {
      const R beyond = rods[i].tension.y, whole = rods[i].bending + beyond;
      buckles = whole > 0 ? buckles : R{} + 1;
      rods[rods[i].parent].tension.y += whole > 0 ? rods[i].bending * beyond / whole : R{};
    }
    return buckles;
  }
};

}  // namespace spindrift::strands
