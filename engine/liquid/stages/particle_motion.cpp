// Moves particles through the flow or the air, and keeps them out of solids.
#include "engine/core/simd.h"
#include "engine/levelset/boxes.h"
#include "engine/liquid/stages/stages.h"

namespace spindrift::liquid {
namespace {

/// Particles stop this far from a solid, which is more than a cache's rounding can move them.
constexpr float kGap = 0.02F;
/// Spray goes no further than the next tile.
constexpr float kLongestFlight = kSide - 1;
/// Spray that slides on a bed is a film of about this depth, in cells.
constexpr float kFilm = 0.25F;

class Mover {
 public:
  Mover(const State& state, uint32_t tile, std::span<const Sweep> sweeps, double friction,
        double seconds)
      : corner_(state.tiling.corner(tile)),
        box_(state.domain.boxFrom(state.tiling.corner(tile))),
        open_(state.domain.open),
        sweeps_(sweeps),
        near_(sweepsNear(sweeps, grownBy({corner_, corner_ + Vec3d(kSide)}, kLongestFlight))),
        drag_(static_cast<float>(friction * seconds) / kFilm) {
    box_ = {box_.min + Vec3f(kGap), box_.max - Vec3f(kGap)};
  }

  /// Returns whether the particle is kept. Losing one loses no water, which is the level set's.
  bool move(Particle& particle, const Vec3f& way) const {
    Vec3f to = particle.position + way;
    if (!box_.intersects(to)) {
      if (open_) return false;
      to = stoppedByWalls(particle, to);
    }
    if (!near_.empty() && !slidePastColliders(particle, to)) return false;
    const Vec3f gone = to - particle.position;
    particle.position = to;
    return std::max({std::abs(gone.x), std::abs(gone.y), std::abs(gone.z)}) < kSide;
  }

 private:
  Vec3f stoppedByWalls(Particle& particle, const Vec3f& to) const {
    const Vec3f inside = clampedTo(box_, to);
    for (int axis = 0; axis < 3; ++axis) {
      if (inside[axis] != to[axis]) particle.velocity[axis] = 0;
    }
    if (particle.spray && inside.y > to.y)
      particle.velocity /= 1 + drag_ * particle.velocity.length();
    return inside;
  }

  /// Returns false if it is caught between faces.
  bool slidePastColliders(Particle& particle, Vec3f& to) const {
    constexpr int kMostFaces = 4;
    const Vec3d from = corner_ + Vec3d(particle.position);
    for (int tries = 0; tries < kMostFaces; ++tries) {
      std::optional<Hit> first;
      const Sweep* struck = nullptr;
      for (const uint32_t i : near_) {
        const std::optional<Hit> hit = sweeps_[i].firstHit(from, corner_ + Vec3d(to), kGap / 2);
        if (hit && (!first || hit->when < first->when)) first = hit, struck = &sweeps_[i];
      }
      if (!first) return true;
      const Vec3f normal(first->normal), solid = struck->velocityAt(first->foot);
      to = clampedTo(box_, to + normal * static_cast<float>(first->depth + kGap));
      Vec3f slip = particle.velocity - solid;
      slip -= normal * std::min(normal.dot(slip), 0.F);
      particle.velocity = solid + (particle.spray ? slip / (1 + drag_ * slip.length()) : slip);
    }
    return false;
  }

  Vec3d corner_;
  Imath::Box3f box_;
  bool open_;
  std::span<const Sweep> sweeps_;
  std::vector<uint32_t> near_;
  float drag_;
};

/// By the midpoint rule, with each particle's own velocity for the first half.
SPINDRIFT_VECTORISED void findWays(const State& state, uint32_t tile, float seconds,
                                   std::vector<Vec3f>& ways) {
  constexpr float kHalfway = kMostTravel / 2.F;
  const FaceHalo<kMostTravel / 2 + 1> flow(state.velocity, state.tiling.around(tile));
  const auto within = [](float reach, const Vec3f& way) {
    return clampedTo({Vec3f(-reach), Vec3f(reach)}, way);
  };
  Vec3f* way = ways.data();
  for (const Particle& particle : state.particles[tile]) {
    const Vec3f middle =
        particle.position + within(kHalfway - kGap, particle.velocity * (seconds / 2));
    *way++ = within(kLongestFlight,
                    (particle.spray ? particle.velocity : flow.linear(middle)) * seconds);
  }
}

}  // namespace

void moveParticles(State& state, std::span<const Sweep> sweeps, double friction, double seconds) {
  forEachTile(state.tiling.size(), [&](uint32_t tile) {
    std::vector<Particle>& particles = state.particles[tile];
    if (particles.empty()) return;
    std::vector<Vec3f> ways(particles.size());
    findWays(state, tile, static_cast<float>(seconds), ways);
    const Mover mover(state, tile, sweeps, friction, seconds);
    size_t kept = 0;
    for (size_t i = 0; i < particles.size(); ++i) {
      if (!mover.move(particles[i], ways[i])) continue;
      if (kept != i) particles[kept] = particles[i];
      ++kept;
    }
    particles.resize(kept);
  });
}

}  // namespace spindrift::liquid
