#include "engine/splash/emission.h"

#include <fmt/core.h>

#include "engine/core/error.h"
#include "engine/geometry/particle_attributes.h"
#include "engine/geometry/sparse_grid.h"
#include "engine/splash/water_feet.h"

namespace spindrift {
namespace {

/// In the order of SplashControl.
constexpr std::array<double SplashEmission::*, kSplashControls.size()> kMembers{
    &SplashEmission::amount,    &SplashEmission::reach,       &SplashEmission::leastSpeed,
    &SplashEmission::facing,    &SplashEmission::entering,    &SplashEmission::leaving,
    &SplashEmission::snap,      &SplashEmission::offset,      &SplashEmission::motion,
    &SplashEmission::normal,    &SplashEmission::waterNormal, &SplashEmission::reflection,
    &SplashEmission::up,        &SplashEmission::speed,       &SplashEmission::mostSpeed,
    &SplashEmission::variation, &SplashEmission::scatter};

/// Emission fades in from the least speed to this many times it, so that it never pops.
constexpr double kFullSpeed = 1.5;
/// The cosine within which two directions count as one.
constexpr double kOpposed = 0.7;
/// The patches of faster and slower water last about this many seconds.
constexpr double kPatchLife = 0.15;

class Paint {
 public:
  Paint(const Mesh& points, const SplashEmission& controls) : controls_(controls) {
    for (size_t c = 0; c < layers_.size(); ++c) {
      layers_[c] = points.attributes.find<float>(paintAttribute(static_cast<SplashControl>(c)));
    }
  }

  SplashEmission at(size_t point) const {
    SplashEmission own = controls_;
    for (size_t c = 0; c < layers_.size(); ++c) {
      if (layers_[c]) own.*kMembers[c] *= (*layers_[c])[point];
    }
    return own;
  }

  double greatestReach() const {
    const auto* layer = layers_[static_cast<size_t>(SplashControl::Reach)];
    return controls_.reach * (layer && !layer->empty() ? std::ranges::max(*layer) : 1);
  }

 private:
  const SplashEmission& controls_;
  std::array<const std::vector<float>*, kSplashControls.size()> layers_{};
};

/// From -1 to 1, smooth in space and in time.
double noiseAt(const Vec3d& p, double time, int seed) {
  double sum = 0;
  for (int corner = 0; corner < 16; ++corner) {
    std::array<int64_t, 4> cell{};
    double weight = 1;
    for (int axis = 0; axis < 4; ++axis) {
      const double x = axis < 3 ? p[axis] : time, t = smoothstep(0.0, 1.0, fraction(x));
      const int upper = corner >> axis & 1;
      cell[axis] = std::llround(std::floor(x)) + upper;
      weight *= upper != 0 ? t : 1 - t;
    }
    sum += weight * (2 * randomUnit(seed, cell[0], cell[1], cell[2], cell[3]) - 1);
  }
  // Blending sixteen numbers leaves them about half of their range.
  return std::clamp(2 * sum, -1.0, 1.0);
}

struct Point {
  Vec3d position, normal, velocity;
  WaterFoot foot;

  Vec3d throughWater() const { return velocity - foot.velocity; }
};

/// The m³/s for each m² of the character; 0 if the point is culled.
double flowOf(const Point& point, const SplashEmission& own) {
  // Simulated water is hollow round a limb that is in it, and those walls are not its top.
  if (point.foot.normal.dot(point.normal) < -kOpposed && point.foot.normal.y < kOpposed) return 0;
  const Vec3d way = point.throughWater();
  // Neither waves that wash past a still character nor a current that carries it make a splash.
  const double speed = std::min(way.length(), point.velocity.length());
  const double height = std::abs(point.foot.height);
  const double angle =
      degrees(std::acos(std::clamp(point.normal.dot(way.normalized()), -1.0, 1.0)));
  if (!(speed > std::max(own.leastSpeed, 0.0)) || height >= own.reach || angle >= own.facing)
    return 0;
  const double rising = way.normalized().dot(point.foot.normal);
  return own.amount * speed * std::cos(kPi / 2 * angle / own.facing) *
         (1 - square(height / own.reach)) *
         smoothstep(own.leastSpeed, kFullSpeed * own.leastSpeed + 1e-6, speed) *
         std::lerp(own.entering, own.leaving, smoothstep(-0.25, 0.25, rising));
}

/// Relative to the water.
Vec3d launchOf(const Point& point, const SplashEmission& own) {
  const Vec3d way = point.throughWater(), &up = point.foot.normal;
  const double into = std::min(way.dot(up), 0.0);
  // Whatever points into the water would only be lost in it, so these two lie along it instead.
  const Vec3d motion = way - up * into;
  const Vec3d outward = point.normal - up * std::min(point.normal.dot(up), 0.0);
  const Vec3d sum =
      motion * own.motion + (way - up * (2 * into)) * own.reflection +
      (outward * own.normal + up * own.waterNormal + Vec3d(0, own.up, 0)) * way.length();
  const double most = std::max(own.mostSpeed, 1e-9);
  return sum.normalized() * (most * std::tanh(sum.length() * own.speed / most));
}

template <class T>
const std::vector<T>& required(const Mesh& points, std::string_view name) {
  const auto* values = points.attributes.find<T>(name);
  if (!values) {
    throw Error(
        fmt::format("its points have no '{}': wire the character through a splash.points", name));
  }
  return *values;
}

}  // namespace

Mesh emitSplash(const Mesh& points, const Surface& water, double time,
                const SplashEmission& controls, const Progress& progress) {
  const auto& areas = required<float>(points, kPointArea);
  const auto& normals = required<Vec3f>(points, kNormal);
  const auto& velocities = required<Vec3f>(points, kVelocity);
  const auto& rests = required<Vec3f>(points, kRestPosition);
  const auto& ids = required<int32_t>(points, kPointId);
  const Paint paint(points, controls);
  const auto feet = WaterFeet(water, time, paint.greatestReach(), progress).of(points.positions);

  Mesh emitted;
  std::vector<Vec3f> launches, sources;
  std::vector<float> flows, radii;
  std::vector<int32_t> kept;
  for (size_t i = 0; i < feet.size(); ++i) {
    const std::optional<WaterFoot>& foot = feet[i];
    if (!foot) continue;
    const Point point{points.positions[i], normals[i], velocities[i], *foot};
    const SplashEmission own = paint.at(i);
    const double flow = flowOf(point, own) * areas[i];
    if (!(flow > 0)) continue;
    const double patch = noiseAt(Vec3d(rests[i]) / own.patchSize, time / kPatchLife, own.seed);
    const Vec3d launch = launchOf(point, own) * (1 + own.variation * patch);
    const auto stray = [&](int axis) { return 2 * randomUnit(own.seed, ids[i], axis) - 1; };
    launches.emplace_back(foot->velocity + launch +
                          Vec3d(stray(0), stray(1), stray(2)) * (own.scatter * launch.length()));
    const Vec3d start = point.position + point.normal * own.offset;
    const double above = (start - foot->position).dot(foot->normal);
    emitted.positions.push_back(start - foot->normal * (own.snap * above));
    const double closing = point.throughWater().dot(foot->normal);
    sources.emplace_back(point.velocity - foot->normal * (own.snap * closing));
    flows.push_back(static_cast<float>(flow));
    radii.push_back(0.35F * std::sqrt(areas[i]));
    kept.push_back(ids[i]);
  }
  emitted.attributes.set(kVelocity, std::move(launches));
  emitted.attributes.set(kFlow, std::move(flows));
  emitted.attributes.set(kSourceVelocity, std::move(sources));
  emitted.attributes.set(kPointId, std::move(kept));
  emitted.attributes.set(kParticleRadius, std::move(radii));
  return emitted;
}

Mesh flightPaths(const Mesh& emitted) {
  constexpr int kDots = 16;
  constexpr size_t kMostArcs = 1500;
  const auto& launches = required<Vec3f>(emitted, kVelocity);
  const auto& sizes = required<float>(emitted, kParticleRadius);
  Mesh dots;
  std::vector<Vec3f> velocities;
  std::vector<float> radii;
  for (size_t i = 0; i < launches.size(); i += launches.size() / kMostArcs + 1) {
    const Vec3d launch(launches[i]), fall(0, -kGravity, 0);
    for (int dot = 0; dot < kDots; ++dot) {
      const double t = 2 * std::max(launch.y, 0.0) / kGravity * dot / kDots;
      dots.positions.push_back(emitted.positions[i] + (launch + fall * (t / 2)) * t);
      velocities.emplace_back(launch + fall * t);
      radii.push_back(sizes[i] * (dot == 0 ? 1 : 0.5F));
    }
  }
  dots.attributes.set(kVelocity, std::move(velocities));
  dots.attributes.set(kParticleRadius, std::move(radii));
  return dots;
}

}  // namespace spindrift
