// Control forces and shape constraints.
//
// Both draw the water toward one control velocity: the target's own, and at the water's surface
// whatever closes the gap to the target's. The projection would take most of that away again. So it
// is first made free of divergence with its flow through the surface held, as Shi and Yu do. A
// target that grows then draws water along itself from the sea, and one that holds more or less
// than there is shares the difference evenly.
#include "engine/liquid/grid/spreading.h"
#include "engine/liquid/guiding/grip.h"
#include "engine/liquid/stages/stages.h"

namespace spindrift::liquid {
namespace {

/// The skins of that projection; see ProjectionOptions. A guided tube leaks little over 60 cells,
/// and the sea gives up water from some 30 cells round.
constexpr float kGuidedSkin = 1500, kFreeSkin = 30;
/// The solver's own projection follows, and takes out what divergence is left.
constexpr double kControlTolerance = 3e-3;

/// A guide's gains over one kick, in cells and seconds.
struct Gains {
  float feedback, blend;  ///< the shares of the way to the control velocity
  float closing;          ///< speed, for each cell of gap
  float pull;             ///< speed, down the potential

  Gains(const LiquidGuide& guide, double voxelSize, double seconds)
      : feedback(static_cast<float>(-std::expm1(-guide.feedbackRate() * seconds))),
        blend(static_cast<float>(-std::expm1(-guide.blendRate() * seconds))),
        closing(static_cast<float>(-std::expm1(-guide.closingRate() * seconds) / seconds)),
        pull(static_cast<float>(guide.pull() * seconds / voxelSize)) {}
};

Vec3f normalAt(const float* own) {
  const auto rise = [&](int axis) {
    return own[Halo<1>::kStep[axis]] - own[-Halo<1>::kStep[axis]];
  };
  const Vec3f slope(rise(0), rise(1), rise(2));
  return isKnown(slope.length2()) ? slope.normalized() : Vec3f(0);
}

class Steering {
 public:
  Steering(State& state, const Solids& solids, const Guidance& guidance, const Gains& gains)
      : state_(state), guidance_(guidance), gains_(gains), grip_(state, solids, guidance) {}

  /// Fills a tile of the control velocity less the water's, and of the skin. Gives whether the
  /// guide holds any water there.
  bool findChange(uint32_t tile, Faces& change, TileValues& skin) const {
    for (Scalars& component : change) component[tile].fill(0);
    skin.fill(kFreeSkin);
    const Neighbourhood* guided = guidedRound(tile);
    if (!guided) return false;
    const Halo<1> phi(state_.phi, state_.tiling.around(tile));
    const Halo<1> distance(guidance_.field->distance, *guided);
    const FaceHalo<1> target(guidance_.velocity, *guided);
    bool holds = false;
    for (int index = 0; index < kTileCells; ++index) {
      const Vec3i cell = cellOf(index);
      const int layer = state_.tiling.corner(tile).y + cell.y;
      const float *water = phi.at(cell), *gap = distance.at(cell);
      if (*gap > grip_.reach() + 1) continue;
      skin[index] += kGuidedSkin * square(grip_.at(*gap, layer));
      for (int axis = 0; axis < 3; ++axis) {
        const int back = -Halo<1>::kStep[axis];
        const float grip = grip_.at((gap[0] + gap[back]) / 2, layer);
        if (grip == 0 || std::min(water[0], water[back]) >= 0) continue;
        const float* own = target.along[axis].at(cell);
        const float control = (own[0] + own[back]) / 2 + closingSpeed(water, gap, back);
        change[axis][tile][index] = grip * (control - state_.velocity[axis][tile][index]);
        holds = true;
      }
    }
    return holds;
  }

  /// The feedback acts wherever `change` has spread to, and the rest within the guide's reach.
  void apply(uint32_t tile, const Faces& change) const {
    const Neighbourhood* guided = guidedRound(tile);
    std::optional<Halo<1>> distance;
    if (guided) distance.emplace(guidance_.field->distance, *guided);
    const float depth = guidance_.coreDepth(state_.domain);
    for (int axis = 0; axis < 3; ++axis) {
      for (int index = 0; index < kTileCells; ++index) {
        const float difference = change[axis][tile][index];
        if (!isKnown(difference)) continue;
        float& velocity = state_.velocity[axis][tile][index];
        velocity += gains_.feedback * difference;
        if (!distance) continue;
        const float* gap = distance->at(cellOf(index));
        const float upper = gap[0], lower = gap[-Halo<1>::kStep[axis]], mean = (upper + lower) / 2;
        if (mean > grip_.reach()) continue;
        const int layer = state_.tiling.corner(tile).y + cellOf(index).y;
        const float core = std::clamp(0.5F - mean - depth, 0.F, 1.F);
        velocity += core * gains_.blend * (1 - gains_.feedback) * difference;
        // The projection leaves of the potential only its differences over the water's surface.
        const auto inside = [&](float d) { return std::clamp(d, -grip_.reach(), 0.F); };
        const float outside = std::max(upper, 0.F) - std::max(lower, 0.F);
        velocity -= gains_.pull * (inside(upper) - inside(lower) + grip_.at(mean, layer) * outside);
      }
    }
  }

  /// Spray feels no pressure, so each particle takes the control forces as they are.
  void steerSpray(uint32_t tile) const {
    const Neighbourhood* guided = guidedRound(tile);
    if (!guided || state_.particles[tile].empty()) return;
    const Halo<1> phi(state_.phi, state_.tiling.around(tile));
    const Halo<1> distance(guidance_.field->distance, *guided);
    const FaceHalo<1> target(guidance_.velocity, *guided);
    for (Particle& particle : state_.particles[tile]) {
      const auto spot = Halo<1>::spotOf(particle.position - Vec3f(0.5F));
      if (phi.linear(spot) <= kSprayHeight) continue;
      Vec3f away;
      const float gap = distance.linear(spot, away);
      // At the edge of the tiles, the slope is that of an unknown distance.
      if (gap > grip_.reach() || !(away.length2() < 4)) continue;
      const int layer = state_.tiling.corner(tile).y + static_cast<int>(particle.position.y);
      const Vec3f own(target.along[0].linear(spot), target.along[1].linear(spot),
                      target.along[2].linear(spot));
      const Vec3f control = own - away * (gains_.closing * std::max(gap, 0.F));
      particle.velocity += (control - particle.velocity) * (gains_.feedback * grip_.at(gap, layer));
    }
  }

  /// Raises each cell's share of its weight that is borne, so that guides which overlap bear it
  /// once.
  void bear(uint32_t tile, TileValues& borne) const {
    const Neighbourhood* guided = guidedRound(tile);
    if (!guided) return;
    const TileValues& distance = guidance_.field->distance[(*guided)[kOwnTile]];
    const auto most = static_cast<float>(guidance_.guide->borne());
    for (int i = 0; i < kTileCells; ++i) {
      const int layer = state_.tiling.corner(tile).y + cellOf(i).y;
      borne[i] = std::max(borne[i], most * grip_.unborne(distance[i], layer));
    }
  }

 private:
  const Neighbourhood* guidedRound(uint32_t tile) const {
    const Tiling& guided = guidance_.field->tiling;
    const uint32_t own = guided.find(state_.tiling.places()[tile]);
    return own < guided.size() ? &guided.around(own) : nullptr;
  }

  /// The shape feedback through a face at the water's surface. Outside the target it is toward the
  /// target, and inside it is out of the water.
  float closingSpeed(const float* water, const float* gap, int back) const {
    if ((water[0] < 0) == (water[back] < 0)) return 0;
    const float reach = grip_.reach(), along = water[back] / (water[back] - water[0]);
    const float off = std::max(gap[back] + (gap[0] - gap[back]) * along, -reach);
    const float facing = off > 0 ? normalAt(water).dot(normalAt(gap)) : 1;
    return -gains_.closing * off * facing * std::clamp(water[0] - water[back], -1.F, 1.F);
  }

  State& state_;
  const Guidance& guidance_;
  Gains gains_;
  Grip grip_;
};

void control(State& state, const Solids& solids, const Steering& steering,
             const Progress& progress) {
  const size_t tiles = state.tiling.size();
  forEachTile(tiles, [&](uint32_t tile) { steering.steerSpray(tile); });

  Faces change = facesOn(state.tiling), still = facesOn(state.tiling);
  Scalars skin(state.tiling);
  const double held = sumOverTiles(tiles, [&](uint32_t tile) {
    for (Scalars& component : still) component[tile].fill(0);
    return steering.findChange(tile, change, skin[tile]);
  });
  if (held == 0) return;
  std::swap(state.velocity, change);
  project(state, solids, still, {}, progress, {.skin = &skin, .tolerance = kControlTolerance});
  std::swap(state.velocity, change);
  forEachTile(tiles, [&](uint32_t tile) { steering.apply(tile, change); });
}

/// `lift` is the change in velocity where all the weight is borne.
void addLift(State& state, uint32_t tile, const Scalars& borne, const Vec3f& lift) {
  const Neighbourhood& tiles = state.tiling.around(tile);
  const Halo<1> share(borne, tiles), phi(state.phi, tiles);
  for (int axis = 0; axis < 3; ++axis) {
    float* velocity = state.velocity[axis][tile].data();
    forEachCellOfHalo<1>([&](int index, int own) {
      velocity[index] +=
          lift[axis] * (share.values[own] + share.values[own - Halo<1>::kStep[axis]]) / 2;
    });
  }
  for (Particle& particle : state.particles[tile]) {
    const auto spot = Halo<1>::spotOf(particle.position - Vec3f(0.5F));
    if (phi.linear(spot) > kSprayHeight) particle.velocity += lift * share.linear(spot);
  }
}

}  // namespace

void steer(State& state, const Solids& solids, std::span<const Guidance> guides,
           const Vec3d& gravity, double seconds, const Progress& progress) {
  if (guides.empty() || seconds <= 0) return;
  const size_t tiles = state.tiling.size();
  const double voxel = state.domain.voxelSize;
  Scalars borne(state.tiling);
  forEachTile(
      tiles, [&](uint32_t tile) { borne[tile].fill(0); }, Work::Light);
  for (const Guidance& guidance : guides) {
    const Steering steering(state, solids, guidance, {*guidance.guide, voxel, seconds});
    control(state, solids, steering, progress);
    forEachTile(tiles, [&](uint32_t tile) { steering.bear(tile, borne[tile]); });
  }
  const Vec3f lift(gravity * (-seconds / voxel));
  forEachTile(tiles, [&](uint32_t tile) { addLift(state, tile, borne, lift); });
}

}  // namespace spindrift::liquid
