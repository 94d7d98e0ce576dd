#include "engine/liquid/snapshot.h"

#include "engine/levelset/band_plan.h"
#include "engine/levelset/level_set.h"
#include "engine/liquid/stages/stages.h"

namespace spindrift::liquid {
namespace {

constexpr auto kShownBand = static_cast<float>(kBandVoxels);

/// The water less the solids and what is outside the box, in cells.
class ShownWater {
 public:
  ShownWater(const State& state, const Solids& solids)
      : state_(state),
        solids_(solids),
        clearances_(state.tiling, kShownBand),
        clipped_(state.tiling, kShownBand) {
    forEachTile(state.tiling.size(), [&](uint32_t tile) { clip(tile); });
  }

  /// Beside a solid, the dry cell's value is the one that puts the surface on the solid's face.
  /// Its true distance would shave a film, whose own values are small, to nearly nothing.
  float at(const CellRef& cell) const {
    const float own = clipped_[cell], clearance = clearances_[cell];
    if (const std::optional<float> soaked = underWater(cell)) return *soaked;
    if (own <= kLeastDry || clearance >= 1 || clearance < -1) return own;
    float matched = 0;
    for (int face = 0; face < 6; ++face) {
      const CellRef other = state_.tiling.beside(cell, face / 2, face % 2 == 0 ? -1 : 1);
      const bool walled = clearance < 0 || !(solids_.links[cell] & linkBit(face / 2, face % 2));
      if (!walled || clipped_[other] >= 0) continue;
      matched = std::max(matched, -clipped_[other] * std::abs(clearance) / clearances_[other]);
    }
    return matched > 0 ? std::clamp(matched, kLeastDry, clearance < 0 ? kShownBand : own) : own;
  }

 private:
  static constexpr float kLeastDry = 1e-3F, kSteepest = 4, kShallowsClearance = 1 / kSteepest;

  /// In a region, water is shown reaching two cells down into the ground. A coarser mesh would
  /// otherwise lift its edge off the sand, and show its underside.
  std::optional<float> underWater(const CellRef& cell) const {
    const int layer = state_.tiling.corner(cell.tile).y + cellOf(cell.index).y;
    if (!state_.domain.open || clearances_[cell] > 1 || layer < state_.domain.box.min.y)
      return std::nullopt;
    CellRef above = cell;
    for (int depth = 0; depth <= 2 && above.tile < state_.tiling.size(); ++depth) {
      const Contact& contact = solids_.contactAt(above);
      if (contact.collider < 0 || !solids_.colliders[contact.collider]->isGround()) break;
      if (clearances_[above] > 0) {
        // A lesser clearance than the ground's is to a side of the box.
        if (clipped_[above] >= 0 || clearances_[above] < contact.distance) break;
        return std::max(state_.phi[above] - static_cast<float>(depth), -kShownBand);
      }
      above = state_.tiling.beside(above, 1, 1);
    }
    return std::nullopt;
  }

  /// Water that lies on a bed above its cell's middle. Left out, it would end a gentle beach's
  /// water in a step, so it is shown reaching a little way into the bed.
  bool isShallows(const CellRef& cell, const Contact& contact) const {
    return solids_.room[cell] > 0 && contact.normal.y > 0.7F &&
           state_.phi[cell] < contact.distance && state_.phi[state_.tiling.beside(cell, 1, 1)] >= 0;
  }

  void clip(uint32_t tile) {
    const Imath::Box3f box = state_.domain.boxFrom(state_.tiling.corner(tile));
    for (int index = 0; index < kTileCells; ++index) {
      const CellRef cell{tile, index};
      const Vec3f p = Vec3f(cellOf(index)) + Vec3f(0.5F), low = p - box.min, high = box.max - p;
      float clearance = std::min({low.x, low.y, low.z, high.x, high.y, high.z, kShownBand});
      const Contact& contact = solids_.contactAt(cell);
      if (contact.collider >= 0) clearance = std::min(clearance, contact.distance);
      if (contact.distance <= -kContactReach) clearance = -kShownBand;
      if (solids_.links[cell] == 0) clearance = std::min(clearance, -kLeastDry);
      // Cells at the free surface keep their values as far as they can, or it would sag at a wall.
      const float phi = state_.phi[cell];
      const bool atSurface = phi < 0 && phi > -1;
      if (atSurface && clearance <= 0 && isShallows(cell, contact)) clearance = kShallowsClearance;
      clearances_[cell] = clearance;
      clipped_[cell] = std::min(
          std::max(phi, -clearance * (atSurface && clearance > 0 ? kSteepest : 1)), kShownBand);
    }
  }

  const State& state_;
  const Solids& solids_;
  Scalars clearances_, clipped_;
};

Volume volumeOf(const State& state, const Solids& solids) {
  const auto voxel = static_cast<float>(state.domain.voxelSize);
  const float band = kShownBand * voxel;
  const ShownWater water(state, solids);
  const Mat4d worldFromIndex =
      VoxelLattice{state.domain.voxelSize, state.domain.worldOf(Vec3d(0.5))}.worldFromIndex();
  Volume volume{.values = {worldFromIndex, band}, .velocity = SparseGrid<Vec3f>{worldFromIndex}};
  // They are added in order afterwards, so that even the hash tables are the same on every run.
  struct Leaves {
    SparseGrid<float>::Leaf distances;
    SparseGrid<Vec3f>::Leaf velocities;
    bool deep;
  };
  std::vector<std::unique_ptr<Leaves>> leaves(state.tiling.size());
  forEachTile(state.tiling.size(), [&](uint32_t tile) {
    SparseGrid<float>::Leaf distances;
    for (int i = 0; i < kTileCells; ++i) {
      distances[offsetInLeaf(cellOf(i))] = water.at({tile, i}) * voxel;
    }
    const auto [least, most] = std::ranges::minmax(distances);
    if (least >= band) return;
    const FaceHalo<1> flow(state.velocity, state.tiling.around(tile));
    Leaves& own = *(leaves[tile] = std::make_unique_for_overwrite<Leaves>());
    own.distances = distances;
    own.deep = most <= -band;
    for (int i = 0; i < kTileCells; ++i) {
      own.velocities[offsetInLeaf(cellOf(i))] = flow.inMiddleOf(cellOf(i)) * voxel;
    }
  });
  for (uint32_t tile = 0; tile < leaves.size(); ++tile) {
    const std::unique_ptr<Leaves> own = std::move(leaves[tile]);
    if (!own) continue;
    const Vec3i corner = state.tiling.corner(tile);
    volume.velocity->leaves.emplace(corner, own->velocities);
    if (own->deep) {
      volume.values.tiles[0].emplace(corner, -band);
    } else {
      volume.values.leaves.emplace(corner, own->distances);
    }
  }
  return volume;
}

/// A particle level set has no particles in its water, so its markers there stand for them.
void addMarkers(const State& state, Mesh& points, std::vector<Vec3f>& velocities) {
  for (uint32_t tile = 0; tile < state.markers.size(); ++tile) {
    if (state.markers[tile].empty()) continue;
    const FaceHalo<1> flow(state.velocity, state.tiling.around(tile));
    const Vec3d corner(state.tiling.corner(tile));
    for (const Marker& marker : state.markers[tile]) {
      if (marker.kind != Marker::Kind::Water) continue;
      points.positions.push_back(state.domain.worldOf(corner + Vec3d(marker.position)));
      velocities.push_back(flow.linear(marker.position) *
                           static_cast<float>(state.domain.voxelSize));
    }
  }
}

Mesh particlesOf(const State& state) {
  std::vector<size_t> starts{0};
  for (const std::vector<Particle>& some : state.particles)
    starts.push_back(starts.back() + some.size());
  Mesh points{std::vector<Vec3d>(starts.back())};
  std::vector<Vec3f> velocities(starts.back());
  forEachTile(state.tiling.size(), [&](uint32_t tile) {
    const Vec3d corner(state.tiling.corner(tile));
    size_t i = starts[tile];
    for (const Particle& particle : state.particles[tile]) {
      points.positions[i] = state.domain.worldOf(corner + Vec3d(particle.position));
      velocities[i++] = particle.velocity * static_cast<float>(state.domain.voxelSize);
    }
  });
  addMarkers(state, points, velocities);
  points.attributes.set(kVelocity, std::move(velocities));
  return points;
}

}  // namespace

Liquid snapshotOf(const State& state, const Solids& solids, double bandThreshold,
                  const Vec3d& drift, const Progress& progress) {
  const double voxel = state.domain.voxelSize;
  Volume volume = volumeOf(state, solids);
  volume.drift = drift;
  if (state.domain.open) volume.region = {state.domain.worldBox(), bandThreshold};
  LiquidStatistics statistics = state.statistics;
  statistics.volume = measureVolume(state, solids) * voxel * voxel * voxel;
  statistics.topSpeed = topSpeed(state) * voxel;
  statistics.tiles = std::ssize(state.tiling.places());
  return {std::make_shared<const LevelSet>(std::move(volume), 0.5, progress),
          std::make_shared<const Mesh>(particlesOf(state)),
          state.domain.worldBox(),
          voxel,
          bandThreshold,
          statistics};
}

}  // namespace spindrift::liquid
