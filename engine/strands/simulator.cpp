#include "engine/strands/simulator.h"

#include <fmt/core.h>

#include "engine/core/error.h"
#include "engine/core/parallel.h"
#include "engine/core/simd.h"
#include "engine/strands/solver/stepper.h"

namespace spindrift {
namespace {

using namespace strands;

/// Larger plants are solved one at a time, so that each has a thread and its scratch stays small.
constexpr size_t kLargestInLanes = 20'000;
constexpr size_t kPointsPerTask = 2048;

/// A collider moves by at most this share of a segment in a step, up to a limit on the steps.
constexpr double kColliderStride = 0.4;
constexpr int kMostSubsteps = 64;

std::vector<PlantRun> runsOf(const Skeleton& skeleton) {
  const std::vector<size_t> starts = skeleton.plantStarts();
  const auto isTwin = [&](const PlantRun& run, size_t plant) {
    if (starts[plant + 1] - starts[plant] != run.points) return false;
    const auto shift = static_cast<int32_t>(starts[plant] - run.firstPoint);
    for (size_t i = 1; i < run.points; ++i) {
      if (skeleton.parents[starts[plant] + i] != skeleton.parents[run.firstPoint + i] + shift)
        return false;
    }
    return true;
  };
  std::vector<PlantRun> runs;
  for (size_t plant = 0; plant + 1 < starts.size(); ++plant) {
    if (runs.empty() || runs.back().plants == kWidthOf<Four> ||
        runs.back().points > kLargestInLanes || !isTwin(runs.back(), plant)) {
      runs.push_back({plant, starts[plant], starts[plant + 1] - starts[plant]});
    }
    ++runs.back().plants;
  }
  return runs;
}

// The kernels are compiled once for each model and each kind of lane.

template <class R>
void stepWith(Batch<R>& batch, const StrandSettings& settings, std::span<Contact> contacts,
              double seconds, double end) {
  if (settings.model == StrandModel::Joints) {
    Stepper<Joints, R>(batch, settings, contacts).step(seconds, end);
  } else {
    Stepper<Springs, R>(batch, settings, contacts).step(seconds, end);
  }
}

SPINDRIFT_VECTORISED void stepBatch(Batch<Four>& batch, const StrandSettings& settings,
                                    std::span<Contact> contacts, double seconds, double end) {
  stepWith(batch, settings, contacts, seconds, end);
}

[[gnu::flatten]] void stepBatch(Batch<double>& batch, const StrandSettings& settings,
                                std::span<Contact> contacts, double seconds, double end) {
  stepWith(batch, settings, contacts, seconds, end);
}

/// Takes runs of plants through a frame. Its memory is used again for each.
template <class R>
class Worker {
 public:
  Worker(StrandState& state, const StrandSettings& settings, const StrandScene& scene,
         double seconds)
      : state_(state), settings_(settings), scene_(scene), seconds_(seconds) {}

  void advance(const PlantRun& run) {
    batch_.load(run, state_, settings_, scene_, seconds_);
    int substeps = settings_.substeps;
    for (int lane = 0; lane < run.plants; ++lane) substeps = std::max(substeps, survey(run, lane));
    for (int i = 0; i < substeps; ++i) {
      contacts_.clear();
      for (int lane = 0; lane < run.plants; ++lane) findContacts(run, lane, i, substeps);
      std::ranges::stable_sort(contacts_, {}, &Contact::point);
      stepBatch(batch_, settings_, contacts_, seconds_ / substeps, seconds_ * (i + 1) / substeps);
    }
    batch_.store(run, state_);
  }

 private:
  struct Surroundings {
    std::optional<double> colliderTravel;  ///< over the frame, if one is near
    std::vector<GroundPlane> ground;
    double segment = 0;  ///< the mean length
  };

  /// At a part of the frame, with how far its points will go in `ahead` seconds.
  PlantShape shapeOf(const PlantRun& run, int lane, double when, double ahead) {
    positions_.resize(run.points);
    travels_.resize(run.points);
    for (size_t i = 0; i < run.points; ++i) {
      const Rod<R>& rod = batch_.rods[i];
      const auto plain = [lane](const Vec<R>& v) { return v.template lane<Vec3d>(lane); };
      const Vec3d carried = plain(rod.restVelocity);
      positions_[i] = batch_.origins[lane] + plain(rod.restFrom) + carried * (when * seconds_) +
                      plain(rod.offset);
      travels_[i] =
          ahead * (plain(rod.velocity).length() + (settings_.followsRest ? carried.length() : 0));
    }
    const size_t start = run.startOf(lane);
    return {std::span(scene_.from.parents).subspan(start, run.points), start,
            std::span(scene_.from.radii).subspan(start, run.points), positions_, travels_};
  }

  /// Finds what is near the plant, and returns how many substeps that needs.
  int survey(const PlantRun& run, int lane) {
    Surroundings& near = near_[lane] = {};
    if (run.points < 2 || (!scene_.colliders && !scene_.ground)) return 0;
    const PlantShape shape = shapeOf(run, lane, 0, seconds_);
    Box3d box;
    double quickest = 0;
    for (size_t i = 0; i < run.points; ++i) {
      box.extendBy(positions_[i]);
      quickest = std::max(quickest, travels_[i]);
      if (i > 0) near.segment += (positions_[i] - positions_[batch_.rods[i].parent]).length();
    }
    near.segment /= static_cast<double>(run.points - 1);
    const double reach = 2 * quickest + near.segment + *std::ranges::max_element(shape.radii);
    if (scene_.colliders) {
      near.colliderTravel =
          scene_.colliders->travelThrough({box.min - Vec3d(reach), box.max + Vec3d(reach)});
    }
    const double travel = near.colliderTravel.value_or(0);
    if (scene_.ground) {
      const auto restOf = [&](const Skeleton& rest) {
        return std::span(rest.positions).subspan(shape.first, run.points);
      };
      near.ground = groundPlanes(*scene_.ground, shape, restOf(scene_.from), restOf(scene_.to),
                                 reach + 2 * travel);
    }
    if (!near.colliderTravel) return 0;
    const double strides = std::max(travel, quickest / 2) / (kColliderStride * near.segment + 1e-9);
    return static_cast<int>(std::min<double>(std::ceil(strides), kMostSubsteps));
  }

  void findContacts(const PlantRun& run, int lane, int step, int steps) {
    const Surroundings& near = near_[lane];
    if (!near.colliderTravel && near.ground.empty()) return;
    const double from = 1.0 * step / steps, to = (step + 1.0) / steps;
    const double travel = near.colliderTravel.value_or(0) / steps;
    const PlantShape shape = shapeOf(run, lane, from, seconds_ / steps);
    const size_t known = contacts_.size();
    if (near.colliderTravel) addContacts(contacts_, *scene_.colliders, shape, from, to, travel);
    addContacts(contacts_, near.ground, shape, from, to, near.segment / 2 + 2 * travel);
    for (Contact& contact : std::span(contacts_).subspan(known)) {
      contact.lane = lane;
      contact.heldShare = contact.share;
      contact.anchor -= batch_.origins[lane];
      if (contact.peg) *contact.peg -= batch_.origins[lane];
    }
  }

  StrandState& state_;
  const StrandSettings& settings_;
  const StrandScene& scene_;
  double seconds_;
  Batch<R> batch_;
  std::array<Surroundings, kWidthOf<R>> near_;
  std::vector<Contact> contacts_;
  std::vector<Vec3d> positions_;
  std::vector<double> travels_;
};

}  // namespace

size_t StrandState::bytes() const {
  return points.size() * sizeof(Point) + sets.size() * sizeof(Vec3f) +
         lastSteps.size() * sizeof(float);
}

StrandState atRest(const Skeleton& skeleton) {
  const std::vector<size_t> starts = skeleton.plantStarts();
  for (size_t plant = 0; plant + 1 < starts.size(); ++plant) {
    if (starts[plant + 1] - starts[plant] <= kMostPointsInAPlant) continue;
    throw Error(fmt::format("a plant has {} points, and the simulator takes {} in one",
                            starts[plant + 1] - starts[plant], kMostPointsInAPlant));
  }
  return {
      std::vector<StrandState::Point>(skeleton.size()), {}, std::vector<float>(starts.size() - 1)};
}

void advance(StrandState& state, const StrandSettings& settings, const StrandScene& scene,
             double seconds, const Progress& progress) {
  ensure(scene.from.size() == state.points.size() && scene.to.size() == state.points.size(),
         "a skeleton keeps its points");
  if (seconds <= 0) return;
  if (settings.yield > 0) state.sets.resize(state.points.size(), Vec3f(0));
  const std::vector<PlantRun> runs = runsOf(scene.from);
  // Where something may be hit, a few plants have most of the work.
  const size_t least = scene.colliders ? kPointsPerTask / 16 : kPointsPerTask;
  std::vector<size_t> tasks;
  for (size_t i = 0; i < runs.size(); ++i) {
    if (i == 0 || runs[i].firstPoint - runs[tasks.back()].firstPoint >= least) tasks.push_back(i);
  }
  tasks.push_back(runs.size());
  parallelFor(
      tasks.size() - 1,
      [&](size_t task) {
        Worker<Four> several(state, settings, scene, seconds);
        Worker<double> one(state, settings, scene, seconds);
        for (size_t i = tasks[task]; i < tasks[task + 1]; ++i) {
          runs[i].plants > 1 ? several.advance(runs[i]) : one.advance(runs[i]);
        }
      },
      progress);
}

Strands poseOf(const StrandState& state, std::shared_ptr<const Skeleton> rest) {
  Strands strands{std::move(rest)};
  strands.offsets.reserve(state.points.size());
  strands.rotations.reserve(state.points.size());
  strands.velocities.reserve(state.points.size());
  for (const StrandState::Point& point : state.points) {
    strands.offsets.push_back(point.offset);
    strands.rotations.push_back(point.rotation);
    strands.velocities.push_back(point.velocity);
  }
  return strands;
}

}  // namespace spindrift
