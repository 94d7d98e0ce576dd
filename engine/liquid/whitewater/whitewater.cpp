#include "engine/liquid/whitewater/whitewater.h"

#include <fmt/core.h>

#include <list>

#include "engine/core/error.h"
#include "engine/core/memory.h"
#include "engine/core/parallel.h"
#include "engine/levelset/level_set.h"
#include "engine/levelset/mesh_queries.h"
#include "engine/liquid/whitewater/emission.h"
#include "engine/liquid/whitewater/surrounding_sea.h"

namespace spindrift {
namespace {

using Particle = Whitewater::Particle;
using enum WhitewaterKind;

/// Per second. It gives the 6.5 m/s at which drops of 2 mm fall.
constexpr float kAirDrag = 1.5F;

/// Spray and bubbles wear out too, but this much more slowly than foam.
constexpr double kSheltered = 0.3;

/// In cells from the surface: foam is thrown off above the first, and dragged under below the
/// second.
constexpr double kThrownOff = 0.8, kDraggedUnder = -1.2;

/// The liquid's boundary is a free surface only if its normal is at least this upright. Elsewhere
/// it is taken for a wall or a floor.
constexpr float kUpright = 0.2F;

/// Takes particles from one scene to the next. Each thread needs its own.
class Mover {
 public:
  Mover(const WhitewaterScene& to, const WhitewaterSettings& settings, const SurroundingSea& sea,
        const std::list<MeshQueries>& solids)
      : liquid_(to.liquid),
        settings_(settings),
        sea_(sea),
        solids_(solids),
        surface_(*to.liquid.surface) {}

  /// `seconds` is how long each has to go, which is less for the newly born.
  void move(std::span<Particle> particles, std::span<const float> seconds, const Vec3d& origin) {
    std::vector<Vec3d> places(particles.size()), beyond;
    for (size_t i = 0; i < places.size(); ++i) {
      places[i] = origin + Vec3d(particles[i].place + particles[i].velocity * seconds[i]);
      if (sea_.holds(places[i])) beyond.push_back(places[i]);
    }
    std::vector<Vec3f> flows(places.size());
    liquid_.velocitiesAt(places, flows);
    const std::vector<WaterPoint> tops = sea_.over(beyond, 2 * liquid_.voxelSize);
    auto top = tops.begin();
    for (size_t i = 0; i < places.size(); ++i) {
      Particle& particle = particles[i];
      const WaterPoint* open = sea_.holds(places[i]) ? &*top++ : nullptr;
      const Vec3f& flow = open ? open->velocity : flows[i];
      Vec3d place = origin + Vec3d(particle.place);
      particle.kind == Spray ? fly(particle, place, seconds[i])
                             : drift(particle, place, flow, seconds[i]);
      if (open) {
        settle(particle, place, place.y - open->height, {0, 1, 0}, flow);
      } else {
        keepInTank(particle, place);
        const double height = surface_.distance(place);
        const bool near = std::abs(height) < 2 * liquid_.voxelSize;
        settle(particle, place, height, near ? surface_.normal(place) : Vec3f(0, 1, 0), flow);
        keepInTank(particle, place);
      }
      const double life = settings_.life * (0.3 + 1.4 * randomUnit(particle.id, 1));
      particle.wear +=
          static_cast<float>(seconds[i] / life * (particle.kind == Foam ? 1 : kSheltered));
      particle.age += seconds[i];
      particle.place = place - origin;
    }
  }

 private:
  /// Exact under gravity and linear drag.
  void fly(Particle& particle, Vec3d& place, float seconds) const {
    const Vec3f terminal(0, static_cast<float>(-kGravity) / kAirDrag, 0);
    const float lost = -std::expm1(-kAirDrag * seconds);
    const Vec3d way(terminal * seconds + (particle.velocity - terminal) * (lost / kAirDrag));
    const auto strikes = [&](const MeshQueries& solid) {
      return solid.nearest(place + way / 2, way.length() / 2).has_value();
    };
    if (std::ranges::any_of(solids_, strikes)) particle.wear = 1;
    place += way;
    particle.velocity += (terminal - particle.velocity) * lost;
  }

  /// Heun's method: `flow` is the water's velocity where the particle's own would have taken it.
  void drift(Particle& particle, Vec3d& place, Vec3f flow, float seconds) const {
    if (particle.kind == Bubble)
      flow.y += static_cast<float>(settings_.riseSpeed * (0.5 + randomUnit(particle.id, 2)));
    place += Vec3d((particle.velocity + flow) * (seconds / 2));
    particle.velocity = flow;
  }

  void keepInTank(Particle& particle, Vec3d& place) const {
    if (place.y < liquid_.box.min.y - liquid_.voxelSize && particle.kind == Spray)
      particle.wear = 1;
    if (liquid_.bandThreshold > 0) return;
    const double margin = 0.3 * liquid_.voxelSize;
    for (const int axis : {0, 1, 2}) {
      const double held =
          std::clamp(place[axis], liquid_.box.min[axis] + margin, liquid_.box.max[axis] - margin);
      if (held == place[axis]) continue;
      particle.velocity[axis] = 0;
      place[axis] = held;
    }
  }

  /// Decides what the particle now is, from its height over the surface.
  void settle(Particle& particle, Vec3d& place, double height, const Vec3f& normal,
              const Vec3f& flow) const {
    const double cells = height / liquid_.voxelSize;
    const bool free = normal.y > kUpright;
    if (cells > (particle.kind == Spray ? 0 : kThrownOff)) {
      particle.kind = Spray;
      return;
    }
    if (particle.kind == Spray) particle.velocity = flow;
    const bool afloat = free && cells > (particle.kind == Bubble ? -0.3 : kDraggedUnder);
    particle.kind = afloat ? Foam : Bubble;
    if (afloat || cells > 0) place -= Vec3d(normal) * height;
  }

  const Liquid& liquid_;
  const WhitewaterSettings& settings_;
  const SurroundingSea& sea_;
  const std::list<MeshQueries>& solids_;
  LevelSet::Reader surface_;
};

void requireRoom(size_t count) {
  // A frame's mesh, the state before it and their copies come to about this much.
  constexpr double kBytesEach = 250;
  const double needed = kBytesEach * static_cast<double>(count);
  if (needed < 1e8 || needed < static_cast<double>(availableMemory())) return;
  throw Error(fmt::format("{} particles would need {} of memory; lower the amount or the life",
                          count, formatBytes(needed)))
      .atParam("amount");
}

}  // namespace

void advance(Whitewater& whitewater, const WhitewaterScene& from, const WhitewaterScene& to,
             const WhitewaterSettings& settings, const Progress& progress) {
  const double step = to.time - from.time;
  std::vector<Particle>& particles = whitewater.particles;
  const std::vector<WhitewaterBirth> births = birthsOf(from, step, settings, progress.part(0, 0.4));
  requireRoom(particles.size() + births.size());
  std::vector<float> seconds(particles.size(), static_cast<float>(step));
  LevelSet::Reader surface(*from.liquid.surface);
  for (const WhitewaterBirth& birth : births) {
    // It is born within the step, from water that has moved on by then.
    const Vec3d place = birth.place + Vec3d(birth.velocity) * birth.delay - whitewater.origin;
    const WhitewaterKind kind = surface.distance(birth.place) > 0 ? Spray : Bubble;
    particles.push_back({place, birth.velocity, 0, 0, birth.id, kind});
    seconds.push_back(static_cast<float>(step - birth.delay));
  }
  if (particles.empty()) return;

  const SurroundingSea sea(to);
  std::list<MeshQueries> solids;
  for (const auto& mesh : to.colliders) {
    if (!mesh->triangles.empty()) solids.emplace_back(*mesh);
  }
  const auto move = [&](size_t begin, size_t end) {
    Mover(to, settings, sea, solids)
        .move(std::span(particles).subspan(begin, end - begin),
              std::span(seconds).subspan(begin, end - begin), whitewater.origin);
  };
  parallelRuns(particles.size(), 4096, move, progress.part(0.4, 1));
  std::erase_if(particles, [](const Particle& particle) { return !(particle.wear < 1); });
}

}  // namespace spindrift
