#include "engine/vegetation/hero/spines.h"

#include <numeric>

#include "engine/core/error.h"
#include "engine/gpu/shader_source.h"
#include "engine/vegetation/nursery.h"

namespace spindrift {
namespace {

constexpr size_t kPointsPerBed = size_t{1} << 18;

/// Metres. A script may give an edge no length, and the simulator needs a direction.
constexpr double kShortestSegment = 1e-5;

void addPlant(Spines& spines, const Anatomy& anatomy, const Root& root,
              std::span<const SpinePoint> spine, std::span<const CoatPoint> coat) {
  const auto points = static_cast<size_t>(anatomy.points);
  const auto parentOf = [&](size_t strand) {
    return anatomy.kind == ScriptKind::Hierarchy ? coat[strand * points].parent : -1;
  };
  // A strand comes after the one that it grows from, but may be among those of another root.
  std::vector<size_t> order(anatomy.strands), trunk(order.size());
  for (size_t strand = 0; strand < order.size(); ++strand) {
    trunk[strand] = parentOf(strand) < 0 ? strand : trunk[parentOf(strand) / points];
  }
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](size_t strand) { return trunk[strand]; });

  Skeleton& skeleton = spines.skeleton;
  spines.starts.push_back(skeleton.size());
  spines.points.resize(spines.points.size() + spine.size());
  const std::span numbers = std::span(spines.points).last(spine.size());
  for (const size_t strand : order) {
    const auto curve = static_cast<int32_t>(size_t{root.id} * anatomy.strands + strand);
    int32_t last = parentOf(strand) < 0 ? -1 : numbers[parentOf(strand)];
    for (size_t n = 0, i = strand * points; n < points; ++n, ++i) {
      if (n > 0 || last < 0) {
        Vec3d position = root.site.now + Vec3d(spine[i].position);
        if (last >= 0 && (position - skeleton.positions[last]).length() < kShortestSegment) {
          position = skeleton.positions[last] + kShortestSegment * Vec3d(root.up);
        }
        // A blade ends in a point, but its last segment has a width.
        const size_t before = n > 0 ? i - 1 : i;
        const float width = (std::abs(coat[i].width) + std::abs(coat[before].width)) / 2;
        last = skeleton.add(position, last,
                            width * (anatomy.element ? anatomy.girths[2 * n] : 0.5F), curve);
      }
      numbers[i] = last;
    }
  }
}

}  // namespace

Spines spinesOf(const Plants& plants, const std::vector<Root>& roots) {
  if (plants.anatomy.kind == ScriptKind::Instance) {
    throw Error(
        "its plants are instances, which are rigid: only curves and deformable meshes bend");
  }
  Spines spines;
  const size_t points = plants.anatomy.spinePoints(),
               batch = std::max<size_t>(kPointsPerBed / points, 1);
  for (std::span rest(roots); !rest.empty(); rest = rest.subspan(std::min(batch, rest.size()))) {
    const std::span some = rest.first(std::min(batch, rest.size()));
    const Nursery nursery;
    Bed bed(plants, {some.begin(), some.end()});
    Bed::grow(std::array{&bed}, plants, nursery.scripts);
    const std::vector<SpinePoint> spine = bed.readSpine();
    const std::vector<CoatPoint> coat = bed.readCoat();
    for (size_t i = 0; i < some.size(); ++i) {
      addPlant(spines, plants.anatomy, some[i], std::span(spine).subspan(i * points, points),
               std::span(coat).subspan(i * points, points));
    }
  }
  spines.starts.push_back(spines.skeleton.size());
  return spines;
}

std::span<const Vec3f> PlantOffsets::of(uint32_t id) const {
  const auto found = std::ranges::lower_bound(ids, id);
  if (found == ids.end() || *found != id) return {};
  const size_t points = offsets.size() / ids.size();
  return std::span(offsets).subspan((found - ids.begin()) * points, points);
}

Plants withDisplacement(Plants plants, Displacement displacement) {
  static const auto script = [] {
    constexpr std::string_view kPath = "plants/motions/displace.glsl";
    const auto file = std::ranges::find(embeddedShaders(), kPath, &ShaderFile::path);
    return std::make_shared<const Script>(parseScript(file->text, std::string(kPath)));
  }();
  // A mesh may be strained as far as it takes to follow.
  plants.passes.push_back(
      std::make_shared<const Pass>(Pass{.script = script,
                                        .uniforms = {{"mossStrain", UniformType::Float, {1}}},
                                        .displacement = std::move(displacement)}));
  return plants;
}

Plants withOffsets(Plants plants, PlantOffsets offsets) {
  if (offsets.ids.empty()) return plants;
  const auto shared = std::make_shared<const PlantOffsets>(std::move(offsets));
  const auto fill = [shared](const Root& root, std::span<Vec3f> points) {
    std::ranges::copy(shared->of(root.id), points.begin());
  };
  return withDisplacement(std::move(plants), {fill, shared->offsets.size() * sizeof(Vec3f)});
}

}  // namespace spindrift
