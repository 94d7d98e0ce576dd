#include "engine/vegetation/hero/hero.h"

#include <fmt/core.h>

#include "engine/core/error.h"
#include "engine/vegetation/harvest.h"

namespace spindrift {
namespace {

/// A plant leaves when no point departs by more than this share of its length, or would in a
/// second.
constexpr double kQuiet = 2e-4;

/// A plant joins when a collider's sweep comes within this share of its length.
constexpr double kWatch = 0.1;

constexpr double kMostPoints = 2e7;

Box3d grown(const Box3d& box, double metres) {
  return box.isEmpty() ? box : Box3d(box.min - Vec3d(metres), box.max + Vec3d(metres));
}

void appendPlant(Skeleton& skeleton, const Spines& spines, size_t plant) {
  const Skeleton& all = spines.skeleton;
  const auto shift =
      static_cast<int32_t>(skeleton.size()) - static_cast<int32_t>(spines.starts[plant]);
  for (size_t i = spines.starts[plant]; i < spines.starts[plant + 1]; ++i) {
    skeleton.add(all.positions[i], all.parents[i] < 0 ? -1 : all.parents[i] + shift, all.radii[i],
                 all.curves[i]);
  }
}

/// Those that a collider could reach, and those in hand, by rising id.
std::vector<Root> candidatesOf(const HeroState& state, const HeroScene& scene,
                               const Progress& progress) {
  const Box3d box = scene.wind ? scene.to.scatter->boundsOf({}) : scene.colliders.bounds();
  std::vector<Root> roots =
      rootsWithin(scene.to, grown(box, scene.to.reach()), scene.candidates, progress);
  std::vector<uint32_t> ids;
  for (const HeroState::Plant& plant : state.plants) {
    if (plant.id < scene.to.scatter->candidates()) ids.push_back(plant.id);
  }
  std::ranges::copy(scene.to.scatter->placed(ids), std::back_inserter(roots));
  std::ranges::stable_sort(roots, {}, &Root::id);
  roots.erase(std::ranges::unique(roots, {}, &Root::id).begin(), roots.end());
  const auto points = static_cast<double>(roots.size() * scene.to.anatomy.spinePoints());
  if (points > kMostPoints) {
    throw Error(
        fmt::format("{} plants are within reach, which is more than it can simulate: use "
                    "moss.guides, or space them wider",
                    roots.size()));
  }
  return roots;
}

bool isNear(const HeroScene& scene, const Spines& from, const Spines& to, size_t plant) {
  Box3d box;
  for (size_t i = to.starts[plant]; i < to.starts[plant + 1]; ++i) {
    box.extendBy(from.skeleton.positions[i]);
    box.extendBy(to.skeleton.positions[i]);
  }
  return scene.wind || scene.colliders.travelThrough(grown(box, kWatch * scene.to.reach()));
}

bool isQuiet(const StrandState& state, double metres) {
  return std::ranges::all_of(state.points, [&](const StrandState::Point& point) {
    return std::max(point.offset.length(), point.velocity.length()) < metres;
  });
}

/// Steps the plants' states as one.
void advanceAll(std::vector<HeroState::Plant>& plants, const StrandSettings& settings,
                const StrandScene& scene, double seconds, const Progress& progress) {
  StrandState all;
  for (HeroState::Plant& plant : plants) {
    plant.state.sets.resize(plant.state.points.size(), Vec3f(0));
    std::ranges::copy(plant.state.points, std::back_inserter(all.points));
    std::ranges::copy(plant.state.sets, std::back_inserter(all.sets));
    std::ranges::copy(plant.state.lastSteps, std::back_inserter(all.lastSteps));
  }
  advance(all, settings, scene, seconds, progress);
  ptrdiff_t point = 0, root = 0;
  for (HeroState::Plant& plant : plants) {
    StrandState& own = plant.state;
    std::copy_n(all.points.begin() + point, own.points.size(), own.points.begin());
    std::copy_n(all.sets.begin() + point, own.points.size(), own.sets.begin());
    std::copy_n(all.lastSteps.begin() + root, own.lastSteps.size(), own.lastSteps.begin());
    point += std::ssize(own.points);
    root += std::ssize(own.lastSteps);
  }
}

}  // namespace

size_t HeroState::bytes() const {
  size_t sum = 0;
  for (const Plant& plant : plants)
    sum += sizeof plant + plant.state.bytes() + 4 * plant.points.size();
  return sum;
}

std::vector<Root> rootsWithin(const Plants& plants, const Box3d& box, double candidates,
                              const Progress& progress) {
  if (box.isEmpty()) return {};
  Plants some = plants;
  some.addLimit([box](const Box3d& roots) { return box.intersects(roots); });
  const double share = std::min(1.0, candidates / std::max(plants.scatter->candidates(), 1.0));
  std::vector<Root> roots = Harvest(some, {.share = share}, progress).roots(progress);
  std::erase_if(roots, [&](const Root& root) { return root.id >= candidates; });
  return roots;
}

HeroState advance(HeroState state, StrandSettings settings, const HeroScene& scene, double seconds,
                  const Progress& progress) {
  const std::vector<Root> roots = candidatesOf(state, scene, progress);
  const Spines to = spinesOf(scene.to, roots);
  const bool moves = &scene.from != &scene.to && scene.from.anatomy == scene.to.anatomy;
  Spines from = moves ? spinesOf(scene.from, rootsAt(scene.from, scene.to, roots)) : to;
  if (from.skeleton.parents != to.skeleton.parents) from = to;

  HeroState next;
  Skeleton restFrom, restTo;
  std::vector<bool> watched;
  const size_t points = scene.to.anatomy.spinePoints();
  for (size_t i = 0; i < roots.size(); ++i) {
    HeroState::Plant plant{roots[i].id};
    for (const int32_t point : std::span(to.points).subspan(i * points, points)) {
      plant.points.push_back(point - static_cast<int32_t>(to.starts[i]));
    }
    const auto known = std::ranges::lower_bound(state.plants, plant.id, {}, &HeroState::Plant::id);
    const bool inHand =
        known != state.plants.end() && known->id == plant.id && known->points == plant.points;
    const bool near = isNear(scene, from, to, i);
    if (!inHand && !near) continue;
    if (inHand) {
      plant.state = std::move(known->state);
    } else {
      Skeleton own;
      appendPlant(own, to, i);
      plant.state = atRest(own);
    }
    appendPlant(restFrom, from, i);
    appendPlant(restTo, to, i);
    next.plants.push_back(std::move(plant));
    watched.push_back(near);
  }

  StrandScene whole{
      .from = restFrom, .to = restTo, .colliders = &scene.colliders, .ground = scene.ground};
  if (scene.wind) {
    whole.flow = [field = WindField(*scene.wind)](size_t, auto places, auto velocities) {
      field.sample(places, velocities);
    };
  }
  settings.followsRest = true;
  advanceAll(next.plants, settings, whole, seconds, progress);
  state.plants.clear();
  for (size_t i = 0; i < next.plants.size(); ++i) {
    if (watched[i] || !isQuiet(next.plants[i].state, kQuiet * scene.to.reach()))
      state.plants.push_back(std::move(next.plants[i]));
  }
  return state;
}

PlantOffsets offsetsOf(const HeroState& state, const Anatomy& anatomy, double seconds,
                       double share) {
  PlantOffsets all;
  for (const HeroState::Plant& plant : state.plants) {
    if (plant.points.size() != anatomy.spinePoints()) continue;
    all.ids.push_back(plant.id);
    for (const int32_t i : plant.points) {
      const StrandState::Point& point = plant.state.points[i];
      all.offsets.push_back((point.offset + point.velocity * static_cast<float>(seconds)) *
                            static_cast<float>(share));
    }
  }
  return all;
}

}  // namespace spindrift
