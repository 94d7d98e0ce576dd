#include "engine/strands/clips/library.h"

#include <fmt/core.h>

#include <numeric>

#include "engine/core/error.h"
#include "engine/core/memory.h"
#include "engine/core/parallel.h"
#include "engine/strands/trees/skin.h"

namespace spindrift {
namespace {

/// Seconds. The wind repeats exactly, so after a lead-in the plant nearly does. What flutters never
/// closes, and the loop's start is faded in from what follows its end.
constexpr double kLeadIn = 6, kFade = 1.5;

/// The wind rises over this long, or a storm would start with a blow.
constexpr double kRise = 1.5;

int framesOf(const ClipOptions& options) {
  return std::max(4, static_cast<int>(std::lround(options.seconds * options.fps)));
}

}  // namespace

size_t ClipLibrary::bytes() const {
  size_t sum = plant.bytes();
  for (const MotionClip& clip : clips) sum += clip.bytes();
  return sum;
}

std::vector<Vec3f> ClipLibrary::offsetsAt(double level, double direction, double time,
                                          std::span<const int32_t> points) const {
  std::vector<Vec3f> offsets(points.size(), Vec3f(0));
  const double clamped = std::clamp(level - 1, 0.0, kWindLevels - 1.0);
  const double place =
      std::abs(clamped - std::round(clamped)) < 1e-6 ? std::round(clamped) : clamped;
  const double round = fraction(direction / 360) * headings, sector = kTwoPi / headings;
  for (int i = 0; i < 4; ++i) {
    const int above = i / 2, next = i % 2;
    // These weights add two headings to a unit vector between them.
    const double across =
        std::sin(sector * (next == 1 ? fraction(round) : 1 - fraction(round))) / std::sin(sector);
    const double share = (above == 1 ? fraction(place) : 1 - fraction(place)) * across;
    if (share < 1e-9) continue;
    clips[(static_cast<int>(place) + above) * headings +
          (static_cast<int>(round) + next) % headings]
        .addOffsets(time * fps, static_cast<float>(share), points, offsets);
  }
  return offsets;
}

Strands ClipLibrary::poseAt(double level, double direction, double time) const {
  const Skeleton& rest = *plant.rest;
  std::vector<int32_t> all(rest.size());
  std::iota(all.begin(), all.end(), 0);
  const std::vector<Vec3f> wanted = offsetsAt(level, direction, time, all);
  Strands pose = plant;
  pose.offsets.assign(all.size(), Vec3f(0));
  pose.rotations.assign(all.size(), {});
  for (size_t i = 0; i < all.size(); ++i) {
    const int32_t parent = rest.parents[i];
    if (parent < 0) continue;
    const Vec3f span(rest.positions[i] - rest.positions[parent]),
        carried = pose.rotations[parent].rotateVector(span);
    const Vec3f toward = (span + wanted[i] - wanted[parent]).normalized() * span.length();
    const Imath::Quatf turn(span.length2() * (1 + 1e-6F) + carried.dot(toward),
                            carried.cross(toward));
    pose.rotations[i] = (turn * pose.rotations[parent]).normalized();
    pose.offsets[i] = pose.offsets[parent] + toward - span;
  }
  return pose;
}

std::vector<std::vector<float>> simulateLoops(const Skeleton& plant, const StrandSettings& settings,
                                              const ClipOptions& options, int level,
                                              const Progress& progress) {
  // A copy for each heading, which the solver takes side by side.
  Skeleton copies;
  const auto points = static_cast<int32_t>(plant.size());
  for (int32_t copy = 0; copy < options.headings; ++copy) {
    for (int32_t i = 0; i < points; ++i) {
      copies.add(plant.positions[i] - plant.positions[0],
                 plant.parents[i] < 0 ? -1 : plant.parents[i] + copy * points, plant.radii[i], 0);
    }
    std::ranges::copy(plant.leafAreas, std::back_inserter(copies.leafAreas));
  }
  const size_t roots = plant.plantStarts().size() - 1;
  const int frames = framesOf(options), lead = static_cast<int>(std::lround(kLeadIn * options.fps));
  const int fade = std::min(static_cast<int>(std::lround(kFade * options.fps)), frames / 2);
  std::vector loops(options.headings, std::vector<float>(3 * plant.size() * frames));
  StrandState state = atRest(copies);
  Wind wind = options.gusts;
  wind.speed = speedOfLevel(level);
  wind.loop = wind.speed * frames / options.fps;
  for (int frame = -lead; frame < frames + fade; ++frame) {
    progress.check();
    wind.travel = wind.speed * frame / options.fps;
    std::vector<WindField> fields;
    for (int heading = 0; heading < options.headings; ++heading) {
      wind.direction = 360.0 * heading / options.headings;
      fields.emplace_back(wind);
    }
    const auto risen = static_cast<float>(smoothstep(0.0, kRise, (frame + lead) / options.fps));
    const auto flow = [&](size_t root, std::span<const Vec3d> places, std::span<Vec3f> velocities) {
      fields[root / roots].sample(places, velocities);
      for (Vec3f& velocity : velocities) velocity *= risen;
    };
    advance(state, settings, {copies, copies, flow}, 1 / options.fps);
    const float kept = frame < frames ? 0
                                      : smoothstep(-1.F, static_cast<float>(fade),
                                                   static_cast<float>(frame - frames));
    for (size_t i = 0; i < copies.size() && frame >= 0; ++i) {
      for (int axis = 0; axis < 3; ++axis) {
        float& value = loops[i / points][(3 * (i % points) + axis) * frames + frame % frames];
        value = kept * value + (1 - kept) * state.points[i].offset[axis];
      }
    }
  }
  return loops;
}

ClipLibrary stillClips(const Strands& plant, const ClipOptions& options) {
  if (plant.rest->size() == 0) throw Error("there are no curves to bake");
  if (!plant.offsets.empty()) throw Error("its curves are posed: wire the plant as it rests");
  return {plant, options.fps, options.headings,
          std::vector(static_cast<size_t>(kWindLevels) * options.headings,
                      MotionClip{framesOf(options)})};
}

ClipLibrary bakeClips(const Strands& plant, const StrandSettings& settings,
                      const ClipOptions& options, const Progress& progress) {
  ClipLibrary library = stillClips(plant, options);
  const double bytes = 12.0 * static_cast<double>(plant.rest->size()) * framesOf(options) *
                       options.headings * std::min(threadCount(), kWindLevels);
  if (bytes > 0.5 * static_cast<double>(availableMemory())) {
    throw Error(fmt::format(
        "baking would take {} of memory: use fewer points, headings, seconds or threads",
        formatBytes(bytes)));
  }
  Box3d box;
  for (const Vec3d& position : plant.rest->positions) box.extendBy(position);
  const double tolerance =
      options.tolerance * std::max(box.size().y, 0.2 * box.size().length() + 1e-9);
  parallelFor(
      kWindLevels,
      [&](size_t level) {
        auto loops =
            simulateLoops(*plant.rest, settings, options, static_cast<int>(level) + 1, progress);
        for (size_t heading = 0; heading < loops.size(); ++heading) {
          progress.check();
          library.clips[level * loops.size() + heading] =
              compressed(std::move(loops[heading]), framesOf(options), tolerance);
        }
      },
      progress);
  return library;
}

}  // namespace spindrift
