#include "engine/liquid/whitewater/emission.h"

#include <unordered_set>

#include "engine/core/parallel.h"
#include "engine/levelset/level_set.h"

namespace spindrift {
namespace {

/// Particles each second from one cell, with one cause at its height.
constexpr double kFullRate = 260;

/// Neighbours are this many cells away, so that the grid's own noise is no cause.
constexpr double kReach = 1.5;

/// In multiples of the least speed: where speed, and where water closing on itself, count in full.
constexpr double kFullSpeed = 4, kLeastClosing = 0.15, kFullClosing = 1.2;

/// Fast water stretches by this part of its speed between neighbours, and stays clear.
constexpr double kSmoothStrain = 0.04;

/// Where curvature starts to count, and counts in full, in radians to a cell.
constexpr double kLeastBend = 0.25, kFullBend = 0.9;

double ramp(double value, double from, double to) {
  return std::clamp((value - from) / (to - from), 0.0, 1.0);
}

/// The cells that hold the liquid's particles, which lie under its free surface and not along its
/// solids. A region's own sides are cuts, and not crests.
std::vector<Vec3i> livelyCells(const Liquid& liquid) {
  const Vec3d inset = Vec3d(3, 0, 3) * (liquid.bandThreshold > 0 ? liquid.voxelSize : 0);
  const Box3d within(liquid.box.min + inset, liquid.box.max - inset);
  const Vec3d origin = liquid.surface->volume().values.worldFromIndex.translation();
  std::unordered_set<Vec3i, VoxelHash> seen;
  std::vector<Vec3i> cells;
  for (const Vec3d& p : liquid.particles->positions) {
    const Vec3d at = (p - origin) / liquid.voxelSize;
    const Vec3i cell(Vec3d(std::round(at.x), std::round(at.y), std::round(at.z)));
    if (within.intersects(p) && seen.insert(cell).second) cells.push_back(cell);
  }
  return cells;
}

/// Speeds count from this, so that a current makes no whitewater. A tank's walls are at rest.
Vec3f meanVelocity(const Liquid& liquid) {
  const std::vector<Vec3f>* velocities = liquid.particles->attributes.find<Vec3f>(kVelocity);
  if (liquid.bandThreshold == 0 || !velocities || velocities->empty()) return Vec3f(0);
  Vec3d sum(0);
  for (const Vec3f& velocity : *velocities) sum += Vec3d(velocity);
  return sum / static_cast<double>(velocities->size());
}

class Causes {
 public:
  Causes(const Liquid& liquid, const WhitewaterSettings& settings, const Vec3f& mean)
      : liquid_(liquid), settings_(settings), mean_(mean), surface_(*liquid.surface) {}

  /// Particles each second from the cell at `p`, whose water has that velocity.
  double rateAt(const Vec3d& p, const Vec3f& velocity) {
    const double least = settings_.leastSpeed;
    const Vec3f through = velocity - mean_;
    const double energy = ramp(through.length2(), square(least), square(kFullSpeed * least));
    if (energy == 0) return 0;

    const double cell = liquid_.voxelSize;
    std::array<Vec3d, 6> round;
    std::array<Vec3f, 6> velocities;
    for (int i = 0; i < 6; ++i) {
      round[i] = p;
      round[i][i / 2] += (i % 2 == 0 ? kReach : -kReach) * cell;
    }
    liquid_.velocitiesAt(round, velocities);
    const double depth = -surface_.distance(p);
    double closing = 0, bend = 0;
    Vec3d outward(0);
    for (int i = 0; i < 6; ++i) {
      const double sign = i % 2 == 0 ? 1 : -1, there = surface_.distance(round[i]);
      bend += (there + depth) / (square(kReach) * cell);
      outward[i / 2] += sign * there;
      // Shear counts once, a head-on meeting twice, and a parting not at all.
      const Vec3f difference = velocities[i] - velocity;
      if (there < cell) closing += (difference.length() - sign * difference[i / 2]) / 6;
    }
    closing -= kSmoothStrain * through.length();
    const bool breaksOut =
        depth < cell && outward.normalized().dot(Vec3d(through.normalized())) > 0.6;
    return kFullRate * settings_.amount * energy *
           (settings_.trappedAir * ramp(closing, kLeastClosing * least, kFullClosing * least) +
            (breaksOut ? settings_.crests * ramp(bend, kLeastBend, kFullBend) : 0));
  }

 private:
  const Liquid& liquid_;
  const WhitewaterSettings& settings_;
  Vec3f mean_;
  LevelSet::Reader surface_;
};

Vec3d jitter(uint64_t bits, int salt) {
  return Vec3d(randomUnit(bits, salt, 0), randomUnit(bits, salt, 1), randomUnit(bits, salt, 2)) -
         Vec3d(0.5);
}

}  // namespace

std::vector<WhitewaterBirth> birthsOf(const WhitewaterScene& scene, double seconds,
                                      const WhitewaterSettings& settings,
                                      const Progress& progress) {
  constexpr size_t kGrain = 2048;
  const Liquid& liquid = scene.liquid;
  const std::vector<Vec3i> cells = livelyCells(liquid);
  const Vec3d origin = liquid.surface->volume().values.worldFromIndex.translation();
  const Vec3f mean = meanVelocity(liquid);
  const int64_t moment = std::llround(scene.time * 1e6);

  std::vector<std::vector<WhitewaterBirth>> runs(cells.size() / kGrain + 1);
  const auto emit = [&](size_t begin, size_t end) {
    std::vector<Vec3d> places;
    for (size_t i = begin; i < end; ++i)
      places.push_back(origin + Vec3d(cells[i]) * liquid.voxelSize);
    std::vector<Vec3f> velocities(places.size());
    liquid.velocitiesAt(places, velocities);
    Causes causes(liquid, settings, mean);
    for (size_t i = 0; i < places.size(); ++i) {
      const double rate = causes.rateAt(places[i], velocities[i]);
      const Vec3i& cell = cells[begin + i];
      const uint64_t seed = randomBits(settings.seed, moment, cell.x, cell.y, cell.z);
      const double phase = randomUnit(seed);
      for (int n = 0; n + phase < rate * seconds; ++n) {
        const uint64_t bits = randomBits(seed, n);
        const Vec3d scatter = jitter(bits, 1) * (0.35 * (velocities[i] - mean).length());
        runs[begin / kGrain].push_back({places[i] + jitter(bits, 0) * (1.3 * liquid.voxelSize),
                                        velocities[i] + Vec3f(scatter), (n + phase) / rate,
                                        static_cast<uint32_t>(bits >> 33)});
      }
    }
  };
  parallelRuns(cells.size(), kGrain, emit, progress);
  std::vector<WhitewaterBirth> births;
  for (const std::vector<WhitewaterBirth>& run : runs)
    births.insert(births.end(), run.begin(), run.end());
  return births;
}

}  // namespace spindrift
