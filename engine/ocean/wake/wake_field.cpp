#include "engine/ocean/wake/wake_field.h"

#include <numeric>

#include "engine/core/error.h"
#include "engine/core/parallel.h"
#include "engine/geometry/level.h"
#include "engine/ocean/wave_sampler.h"

namespace spindrift {
namespace {

constexpr size_t kMostMarkers = 256;

/// The sea under a hull is sampled this many times each way, without waves much shorter than this
/// part of the hull, which only lap it.
constexpr int kSoundings = 12;
constexpr double kLappingWaves = 0.25;

/// Each grid is towed by the one before, on a rope of this part of that one's side. So it lies
/// astern, where the waves are, whatever the course; and it holds all of the finer one.
constexpr double kRope = 0.27;

/// Outside these Froude numbers a hull has no wake to start with: it lies still, or it leaps.
constexpr double kSlowest = 0.02, kFastest = 30;

Vec2d towed(const Vec2d& from, const Vec2d& tug, double rope) {
  const double distance = (from - tug).length();
  return distance <= rope ? from : tug + (from - tug) * (rope / distance);
}

double ropeOf(const WakeLattices& lattices, size_t band) {
  if (band > 0) return kRope * lattices.bands[band - 1].side();
  return std::max(kWakeCore * lattices.bands[0].side() - 0.6 * lattices.hullLength, 0.0);
}

Vec3d markOf(const WakeField& field, const Mesh& hull) {
  if (hull.positions.size() != field.pointCount) {
    return hull.positions.empty() ? Vec3d(0) : hull.bounds().center();
  }
  Vec3d sum(0);
  for (const uint32_t i : field.markers) sum += hull.positions[i];
  return sum / static_cast<double>(field.markers.size());
}

/// How the waves have carried the water that is under a hull: its shift in x and z, and its height.
Raster<Vec3f> seaUnder(const Afloat& now, const Box3d& bounds, double hullLength) {
  const Vec2d extent = level(bounds.size()) + Vec2d(1e-3 * hullLength);
  Raster<Vec3f> moved{{.origin = level(bounds.min),
                       .cell = extent / (kSoundings - 1.0),
                       .size = {kSoundings, kSoundings}}};
  const auto cutoff = static_cast<float>(kLappingWaves * hullLength);
  auto sea = std::make_shared<Ocean>(now.sea);
  std::erase_if(sea->cascades, [&](const WeightedCascade& cascade) {
    return octaveWeight(2 * static_cast<float>(shortestWave(cascade->rung)), cutoff) == 0;
  });
  std::vector<WaterQuery> queries;
  for (int j = 0; j < kSoundings; ++j) {
    for (int i = 0; i < kSoundings; ++i)
      queries.push_back({moved.frame.worldFromGrid(Vec2d(i, j)), cutoff});
  }
  std::vector<WaterPoint> points(queries.size());
  OceanFrame(sea, now.time).top(queries, points);
  for (const WaterPoint& p : points) moved.values.emplace_back(p.shift.x, p.height, p.shift.y);
  return moved;
}

/// Puts the hull in the field, as the water sees it: one that only rides the waves is at rest.
/// Returns the place of its middle.
Vec2d placeHull(WakeField& field, const WakeLattices& lattices, const Afloat& now) {
  const Box3d bounds = now.hull.bounds();
  if (bounds.isEmpty()) {
    field.hull = {};
    return level(field.mark);
  }
  if (!std::isfinite(bounds.size().length()))
    throw Error("the hull has points that are not finite");
  const Raster<Vec3f> sea = seaUnder(now, bounds, lattices.hullLength);
  const Vec3d drift(field.drift.x, 0, field.drift.y);
  const auto inWater = [&](const Vec3d& p) { return p - Vec3d(sea.at(level(p))) - drift; };
  std::vector<Vec3d> points(now.hull.positions.size());
  std::ranges::transform(now.hull.positions, points.begin(), inWater);
  field.mark = inWater(markOf(field, now.hull));
  const WakeLattice& finest = lattices.bands.front();
  field.hull =
      immerse(points, now.hull.triangles, level(field.mark), finest.cell / 2, 0.45 * finest.side());
  return level(inWater(bounds.center()));
}

}  // namespace

WakeLattices::WakeLattices(double length, const WakeOptions& options) : hullLength(length) {
  // The last band starts at two hull lengths: the wake's own wave at a Froude number of 0.56.
  const auto count = static_cast<int>(std::lround(std::log2(options.detail)));
  for (int i = 0; i < count; ++i) {
    bands.emplace_back(std::ldexp(length / options.detail, i), options.size, options.depth,
                       i == count - 1);
  }
}

double WakeLattices::longestStep() const {
  // A radian of the shortest waves, unless that would take for ever.
  return std::clamp(1 / std::sqrt(kGravity * kTwoPi / bands.front().shortestWave()), 1.0 / 240,
                    1.0 / 20);
}

size_t WakeLattices::bytes() const {
  return bands.size() * bands.front().omega.values.size() * 2 * sizeof(float);
}

size_t WakeField::bytes() const {
  size_t total = hull.bytes() + foam.puffs.size() * sizeof(WakeFoam::Puff);
  for (const WakeBand& band : bands) total += band.waves.values.size() * sizeof(Complex);
  return total;
}

WakeField measureHull(const Afloat& now, double foamLife) {
  const std::vector<Vec3d>& points = now.hull.positions;
  if (now.hull.triangles.empty()) throw Error("the hull has no faces");
  const Vec2d middle = level(now.hull.bounds().center());
  double length = 0;
  for (const Vec3d& p : points) length = std::max(length, 2 * (level(p) - middle).length());
  if (!(length >= 1e-3 && length <= 1e5)) {
    throw Error("the hull must be from a millimetre to 100 km long; is it not in metres?");
  }
  WakeField field{.time = now.time, .pointCount = points.size(), .foam = {length, foamLife}};
  std::vector<uint32_t> lowest(points.size());
  std::iota(lowest.begin(), lowest.end(), 0);
  std::ranges::stable_sort(lowest, {}, [&](uint32_t i) { return points[i].y; });
  const size_t half = (points.size() + 1) / 2;
  for (size_t i = 0; i < half; i += half / kMostMarkers + 1) field.markers.push_back(lowest[i]);
  return field;
}

Vec2d wayOf(const WakeField& measured, const Afloat& now, const Afloat& soon) {
  const Vec3d travel = markOf(measured, soon.hull) - markOf(measured, now.hull);
  const Vec2d velocity = level(travel) / (soon.time - now.time) - now.sea.current;
  const double froude = velocity.length() / std::sqrt(kGravity * measured.foam.hullLength);
  return froude > kSlowest && froude < kFastest ? velocity : Vec2d(0, 0);
}

WakeField startWake(WakeField measured, const WakeLattices& lattices, const Afloat& now,
                    const Vec2d& velocity, const Progress& progress) {
  WakeField field = std::move(measured);
  std::vector<Vec2d> centres(lattices.bands.size());
  Vec2d centre = placeHull(field, lattices, now);
  for (size_t i = 0; i < lattices.bands.size(); ++i) {
    centres[i] = centre -= velocity.normalized() * ropeOf(lattices, i);
  }
  field.bands.resize(centres.size());
  const auto settle = [&](size_t i) {
    field.bands[i] = steadyBand(lattices.bands[i], field.hull, velocity, centres[i]);
  };
  parallelFor(centres.size(), settle, progress);
  field.foam.churn(field.hull, {velocity.x, 0, velocity.y}, now.time - field.foam.span(), now.time);
  return field;
}

void advanceWake(WakeField& field, const WakeLattices& lattices, const Afloat& now) {
  const double seconds = now.time - field.time;
  const Immersion before = std::move(field.hull);
  const Vec3d from = field.mark;
  field.drift += now.sea.current * seconds;
  Vec2d tug = placeHull(field, lattices, now);
  const Vec3d travel = field.mark - from;

  // A hull that leaps, as at a cut, has not passed through the water between.
  constexpr double kLeap = 2;
  const bool leaps = level(travel).length() > kLeap * lattices.hullLength;
  const Passage passage{leaps ? field.hull : before, field.hull, level(travel), seconds};
  std::vector<Vec2d> centres(lattices.bands.size());
  for (size_t i = 0; i < field.bands.size(); ++i) {
    centres[i] = tug = towed(field.bands[i].centre, tug, ropeOf(lattices, i));
  }
  parallelFor(centres.size(), [&](size_t i) {
    advanceBand(field.bands[i], lattices.bands[i], passage, centres[i]);
  });
  field.foam.churn(field.hull, leaps ? Vec3d(0) : travel / seconds, field.time, now.time);
  field.time = now.time;
}

Wake wakeOf(std::shared_ptr<const WakeLattices> lattices, WakeField field, float height,
            float foam) {
  const size_t count = field.bands.size();
  const Vec2d origin = field.drift;
  const double time = field.time;
  return {.lattices = std::move(lattices),
          .field = std::make_shared<WakeField>(std::move(field)),
          .bandGains = std::vector(count, height),
          .foam = foam,
          .time = time,
          .origin = origin};
}

}  // namespace spindrift
