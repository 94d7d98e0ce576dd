// Strands beside Blender's hair, the paper's largest size, and the size of clip libraries.
#include <fmt/core.h>

#include <chrono>
#include <numeric>

#include "engine/core/error.h"
#include "engine/strands/clips/levels.h"
#include "engine/strands/clips/library.h"
#include "engine/strands/trees/growth.h"
#include "engine/strands/trees/skin.h"
#include "engine/strands/wind.h"
#include "tests/bench/harness/blender.h"
#include "tests/bench/harness/measure.h"
#include "tests/strands/stems.h"

namespace spindrift::bench {
namespace {

/// Blades in a gusty wind, a frame at a time.
class Lawn {
 public:
  Lawn(size_t blades, int segments) {
    const auto side = static_cast<size_t>(std::sqrt(blades));
    const size_t points = blades * (segments + 1);
    rest_.positions.reserve(points), rest_.parents.reserve(points);
    rest_.radii.reserve(points), rest_.curves.reserve(points);
    for (size_t i = 0; i < blades; ++i) {
      const size_t row = i / side;
      const Vec3d root(0.1 * static_cast<double>(i % side), 0, 0.1 * static_cast<double>(row));
      test::addStem(rest_, root, root + Vec3d(0.03, 0.5, 0), segments, 0.003F);
    }
    state_ = atRest(rest_);
  }

  void step(StrandModel model) {
    wind_.travel += wind_.speed / 24;
    const WindField field(wind_);
    const auto flow = [&](size_t, std::span<const Vec3d> points, std::span<Vec3f> velocities) {
      field.sample(points, velocities);
    };
    advance(state_, {.model = model, .material = test::kGrass}, {rest_, rest_, flow}, 1.0 / 24);
    ensure(state_.points.back().offset.length() > 0, "the blades move");
  }

 private:
  Skeleton rest_;
  StrandState state_;
  Wind wind_;
};

void hair() {
  heading("10,000 strands of 8 segments in a gusty wind, at the default substeps");
  Lawn jointed(10'000, 8), sprung(10'000, 8);
  const std::vector<double> seconds = timeInTurns(
      31, {[&] { jointed.step(StrandModel::Joints); }, [&] { sprung.step(StrandModel::Springs); }});
  figure("a frame with joints", 1e3 * seconds[0], "ms");
  figure("a frame with springs", 1e3 * seconds[1], "ms");
  if (const std::optional<double> blender = blenderSeconds("strands/blender_hair.py")) {
    figure("Blender's hair", 1e3 * *blender, "ms");
    atLeast("Blender / joints", *blender / seconds[0], 50, "x");
    atLeast("Blender / springs", *blender / seconds[1], 50, "x");
  }
}

void largest() {
  heading("Curves of four points");
  const auto secondsFor = [](size_t curves) {
    Lawn lawn(curves, 3);
    const double seconds = timeInTurns(1, {[&] { lawn.step(StrandModel::Springs); }})[0];
    figure(fmt::format("a frame of {} million", curves / 1'000'000), seconds, "s");
    return seconds;
  };
  const double tenth = secondsFor(2'000'000);
  atMost("ten times the curves, in times the time", secondsFor(20'000'000) / tenth, 12, "x");
  atMost("peak memory", 1e-9 * peakMemory(), 16, "GB");
}

/// Over the height, against a second simulation of the strongest level.
double worstError(const ClipLibrary& library) {
  const Skeleton& tree = *library.plant.rest;
  const std::vector<float> raw = simulateLoops(tree, {}, {}, kWindLevels).front();
  const size_t frames = raw.size() / tree.size() / 3;
  std::vector<int32_t> points(tree.size());
  std::iota(points.begin(), points.end(), 0);
  double worst = 0, height = 0;
  for (size_t frame = 0; frame < frames; ++frame) {
    const auto played = library.offsetsAt(kWindLevels, 0, static_cast<double>(frame) / 24, points);
    for (size_t i = 0; i < tree.size(); ++i) {
      const float* x = &raw[3 * i * frames + frame];
      worst = std::max<double>(worst, (played[i] - Vec3f(x[0], x[frames], x[2 * frames])).length());
      height = std::max(height, tree.positions[i].y);
    }
  }
  return worst / height;
}

void clips() {
  for (const auto& [name, species] : {std::pair("oak", Species::Oak), {"birch", Species::Birch}}) {
    heading(fmt::format("The {}'s library: 15 levels and 4 headings, of 25 s each", name));
    const Growth growth{.species = species};
    const Skeleton bare = grownTree(growth);
    const Strands tree = bound(bare, std::make_shared<const Mesh>(coverOf(bare, coverFor(growth))));
    const auto start = std::chrono::steady_clock::now();
    ClipLibrary library = bakeClips(tree, {}, {});
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    figure(fmt::format("baking {} points", bare.size()), taken.count(), "s");
    figure("the file, with the skin", 1e-6 * static_cast<double>(packClips(library).size()), "MB");
    library.plant.skin = nullptr;
    const size_t raw = library.clips.size() * library.clips[0].frames * bare.size() * sizeof(Vec3f);
    atLeast("raw positions of the curves / the file without it",
            static_cast<double>(raw) / static_cast<double>(packClips(library).size()), 25, "x");
    atMost("worst error at level 15, of the height", 100 * worstError(library), 0.1, "%");
  }
}

}  // namespace
}  // namespace spindrift::bench

/// With an argument, only that part: hair, clips or largest.
int main(int count, char** words) {
  using namespace spindrift::bench;
  const std::string_view only = count > 1 ? words[1] : "";
  if (only.empty() || only == "hair") hair();
  if (only.empty() || only == "clips") clips();
  if (only.empty() || only == "largest") largest();
}
