#include "engine/pipeline/usd/plants.h"

#include <Imath/half.h>
#include <fmt/core.h>

#include "engine/core/memory.h"
#include "engine/geometry/curves.h"
#include "engine/geometry/mesh_points.h"
#include "engine/io/usd/geometry_write.h"
#include "engine/nodes/kinds.h"
#include "engine/pipeline/exporting/plant_export.h"
#include "engine/pipeline/exporting/tile_export.h"
#include "engine/vegetation/instances.h"

namespace spindrift {
namespace {

/// An instance that is bent by less than this share of its size passes for straight.
constexpr double kMostBend = 0.01;

/// In the mesh as it grows, the arrays for the converter, and OpenUSD's own buffers.
constexpr double kBytesPerPoint = 250;

void requireRoom(const Plants& plants, const Harvest& harvest) {
  const double count = harvest.estimatePlants();
  const double needed = count * static_cast<double>(plants.anatomy.vertices()) * kBytesPerPoint;
  if (needed <= static_cast<double>(availableMemory())) return;
  throw Error(
      fmt::format("about {:.3g} plants would need {} of memory as USD: lower the density, "
                  "add a moss.cull, or use --crop, or --tiles with {} in the name",
                  count, formatBytes(needed), kTileToken));
}

std::string prototypeName(int variant) { return fmt::format("variant{}", variant); }

void writeInstances(const UsdPrim& prim, const Instances& instances, const Element& element,
                    const Vec3d& origin) {
  Box3d box;
  for (const Element::Vertex& vertex : element.vertices) box.extendBy(Vec3d(vertex.position));
  Vec3d far(0);
  for (int axis = 0; axis < 3; ++axis) far[axis] = std::max(-box.min[axis], box.max[axis]);

  Box3d bounds;
  std::vector<Vec3f> positions;
  std::vector<std::array<float, 4>> turns;
  std::vector<std::array<Imath::half, 4>> roughTurns;
  for (size_t i = 0; i < instances.ids.size(); ++i) {
    const Vec3d place = instances.positions[i] - origin;
    const Vec3d reach((far * Vec3d(instances.scales[i])).length());
    bounds.extendBy(Box3d(place - reach, place + reach));
    positions.emplace_back(place);
    const Imath::Quatf& q = instances.orientations[i];
    turns.push_back({q.v.x, q.v.y, q.v.z, q.r});
    roughTurns.push_back({q.v.x, q.v.y, q.v.z, q.r});
  }
  prim.sample("int[] protoIndices", instances.variants)
      .sample("int64[] ids", std::vector<int64_t>(instances.ids.begin(), instances.ids.end()))
      .sample("point3f[] positions", positions)
      .sample("quatf[] orientationsf", turns)
      .sample("quath[] orientations", roughTurns)  // for readers older than OpenUSD 24.03
      .sample("float3[] scales", instances.scales)
      .sample("vector3f[] velocities", instances.velocities)
      .sample("vector3f[] angularVelocities", instances.spins)
      .sample("color3f[] primvars:tint vertex", instances.colors);
  writeExtent(prim, bounds);

  // A viewer multiplies no colours, so each instance also has the mean of its own.
  std::vector<Vec3f> means(element.variants, Vec3f(0)), colors = instances.colors;
  for (size_t i = 0; i < element.vertices.size(); ++i) {
    means[i / element.points()] += element.vertices[i].color / static_cast<float>(element.points());
  }
  for (size_t i = 0; i < colors.size(); ++i) colors[i] *= means[instances.variants[i]];
  prim.sample("color3f[] primvars:displayColor vertex", colors);
}

}  // namespace

void choosePlantForm(UsdPart& part, Evaluator& evaluator, const Request& request) {
  const auto plants = evaluator.evaluate<Plants>(request, part.link);
  request.observer.watch(part.node, [&](const Progress& progress) {
    part.tubes = hasRoundStrands(*plants);
    if (plants->anatomy.kind != ScriptKind::Instance) return;
    constexpr size_t kSample = 10'000;
    const Plants marked = withMarkers(*plants);
    const Harvest harvest(marked, {}, progress);
    Instances some;
    for (size_t tile = 0; tile < harvest.tiles() && some.ids.size() < kSample; ++tile) {
      progress.check();
      addInstances(some, harvest.geometry(tile), *plants->anatomy.element);
    }
    part.instanced = some.bend < kMostBend;
  });
}

void writePlants(const UsdPrim& prim, const UsdPart& part, const UsdFrame& frame) {
  MovingPlants moving = movingPlants(frame.evaluator, frame.request, part.link, frame.options.crop);
  const std::shared_ptr<const Element> element = moving.now.anatomy.element;
  if (part.instanced) {
    moving.now = withMarkers(moving.now);
    if (moving.later) moving.later = std::make_shared<Plants>(withMarkers(*moving.later));
  }
  frame.request.observer.watch(part.node, [&](const Progress& progress) {
    const double share = frame.options.preview ? moving.now.previewShare : 1;
    const Harvest harvest(moving.now, {frame.from, frame.to, share}, progress);
    requireRoom(moving.now, harvest);
    Instances instances;
    Mesh whole = harvest.layout();
    for (size_t tile = 0; tile < harvest.tiles(); ++tile) {
      progress.report(static_cast<double>(tile) / static_cast<double>(harvest.tiles()));
      const Mesh grown = harvest.geometry(tile, moving.later.get(), MovingPlants::kAhead);
      if (part.instanced) {
        addInstances(instances, grown, *element);
        continue;
      }
      const auto base = static_cast<uint32_t>(whole.positions.size());
      for (const auto& [a, b, c] : grown.triangles) {
        whole.triangles.push_back({base + a, base + b, base + c});
      }
      appendPoints(whole, grown);
    }
    if (!part.instanced) {
      writeGeometry(prim, whole, {frame.origin, element != nullptr, part.tubes});
      prim.set("uniform bool doubleSided", true);
      return;
    }
    if (instances.bend > kMostBend) {
      progress.warn("its scripts bend some instances on this frame, which USD shows straight");
    }
    writeInstances(prim, instances, *element, frame.origin);
  });
}

void writePrototypes(const UsdPrim& prim, const Element& element) {
  prim.spec().type = "PointInstancer";
  const UsdPrim shelf = prim.child("prototypes", "Scope");
  std::vector<std::string> paths;
  for (int variant = 0; variant < element.variants; ++variant) {
    Mesh mesh{.triangles = element.triangles()};
    std::vector<Vec3f> normals, colors;
    std::vector<Vec2f> uvs;
    for (const Element::Vertex& vertex :
         std::span(element.vertices).subspan(variant * element.points(), element.points())) {
      mesh.positions.emplace_back(vertex.position);
      normals.push_back(vertex.normal), colors.push_back(vertex.color);
      uvs.emplace_back(vertex.u, vertex.v);
    }
    mesh.attributes.set(kNormal, std::move(normals));
    mesh.attributes.set(kUv, std::move(uvs));
    const UsdPrim prototype = shelf.child(prototypeName(variant), "Mesh");
    writeGeometry(prototype, mesh, {});
    prototype.set("color3f[] primvars:baseColor vertex", colors)
        .set("uniform bool doubleSided", true);
    paths.push_back(prototype.path());
  }
  prim.relate("prototypes", std::move(paths));
}

}  // namespace spindrift
