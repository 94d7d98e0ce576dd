#include "engine/levelset/surface_attributes.h"

#include "engine/core/parallel.h"
#include "engine/core/text.h"
#include "engine/levelset/boxes.h"
#include "engine/levelset/level_set.h"

namespace spindrift {
namespace {

/// One attribute, from the components of every point in turn.
template <class T>
std::vector<T> columnOf(std::span<const float> all, size_t first, size_t stride) {
  std::vector<T> values(all.size() / stride, T(0));
  for (size_t i = 0; i < values.size(); ++i) {
    const float* components = &all[i * stride + first];
    if constexpr (std::is_same_v<T, float>) {
      values[i] = *components;
    } else {
      for (unsigned c = 0; c < T::dimensions(); ++c) values[i][c] = components[c];
    }
  }
  return values;
}

}  // namespace

std::vector<AttributeName> attributesOf(const Surface& surface) {
  std::vector<AttributeName> names;
  forEachOperation(surface, [&](const Surface::Operation& operation) {
    const auto* levelSet = std::get_if<std::shared_ptr<const LevelSet>>(&operation);
    if (!levelSet) return;
    for (const VolumeAttribute& attribute : (*levelSet)->volume().attributes) {
      auto known = std::ranges::find(names, attribute.name, &AttributeName::name);
      if (known == names.end()) known = names.insert(known, {attribute.name});
      known->components = std::max(known->components, attribute.components.size());
    }
  });
  return names;
}

size_t componentCount(std::span<const AttributeName> attributes) {
  size_t count = 0;
  for (const AttributeName& attribute : attributes) count += attribute.components;
  return count;
}

float attributeOf(const ShareTrace& trace, std::string_view name, size_t component) {
  double sum = 0;
  for (const SlotShare& share : trace.shares) {
    if (share.volume)
      sum += share.weight * share.volume->attribute(name, component, share.position);
  }
  return static_cast<float>(sum);
}

void readAttributes(const Field& field, const Block& block, const Spot& spot, int source,
                    std::span<const AttributeName> attributes, std::span<float> components) {
  if (attributes.empty()) return;
  ShareTrace trace{.source = source};
  field.trace(block, spot, 1, trace);
  auto next = components.begin();
  for (const auto& [name, count] : attributes) {
    for (size_t c = 0; c < count; ++c) *next++ = attributeOf(trace, name, c);
  }
}

void carryAttributes(const Surface& surface, const Field& field, Mesh& mesh,
                     const Progress& progress) {
  const std::vector<AttributeName> attributes = attributesOf(surface);
  if (attributes.empty()) return;
  const size_t stride = componentCount(attributes);
  const auto& sources = *mesh.attributes.find<int32_t>(kSource);
  const auto& cutoffs = *mesh.attributes.find<float>(kCutoff);
  const Box3d exact = field.extent().solids;
  const Box3d solids = grownBy(exact, 0.01 * exact.size().length());

  std::vector<float> all(mesh.positions.size() * stride);
  const auto readRun = [&](size_t begin, size_t end) {
    std::vector<size_t> chosen;
    std::vector<WaterQuery> columns;
    for (size_t i = begin; i < end; ++i) {
      const Vec3d& p = mesh.positions[i];
      if (!solids.intersects(p)) continue;
      chosen.push_back(i);
      columns.push_back({{p.x, p.z}, cutoffs[i]});
    }
    if (chosen.empty()) return;
    const Block block(std::move(columns));
    for (int column = 0; column < std::ssize(chosen); ++column) {
      const size_t i = chosen[column];
      const Spot spot{mesh.positions[i], column, column, 0, 0, Culling::Nearby};
      readAttributes(field, block, spot, sources[i], attributes,
                     std::span(all).subspan(i * stride, stride));
    }
  };
  parallelRuns(mesh.positions.size(), kBlockColumns, readRun, progress);

  size_t first = 0;
  for (const auto& [name, count] : attributes) {
    if (count == 1) mesh.attributes.set(name, columnOf<float>(all, first, stride));
    if (count == 2) mesh.attributes.set(name, columnOf<Vec2f>(all, first, stride));
    if (count == 3) mesh.attributes.set(name, columnOf<Vec3f>(all, first, stride));
    first += count;
  }
}

bool isMesherAttribute(std::string_view name) {
  constexpr std::array kNames{kNormal, kVelocity, kSource,   kFold,       kRestOffset,
                              kCutoff, kRunnerUp, kCellSize, kBlendWeight};
  const auto properties = splitWords("x y z nx ny nz vx vy vz rest_offset_x rest_offset_y");
  return std::ranges::count(kNames, name) > 0 || std::ranges::count(properties, name) > 0;
}

}  // namespace spindrift
