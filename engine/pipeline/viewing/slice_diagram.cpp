// A plane through a node's field.
#include <fmt/core.h>

#include "engine/core/parallel.h"
#include "engine/levelset/probe.h"
#include "engine/nodes/kinds.h"
#include "engine/pipeline/viewing/diagrams.h"

namespace spindrift {
namespace {

constexpr double kSamples = 90'000;
constexpr int kLinesEachSide = 8;

Link slicedSurface(const Study& study) {
  const Document& document = study.request.document;
  const Registry& registry = study.evaluator.registry();
  if (!study.view.subject.empty()) {
    const std::string node = document.link(study.view.subject).node;
    document.at(node);
    if (const auto surface = surfaceBehind(document, registry, node)) return *surface;
    throw Error("it has no field to slice: choose a surface, an ocean or a node that meshes one")
        .atNode(node);
  }
  for (const StageMesh& item : study.shown.meshes) {
    if (const auto surface = surfaceBehind(document, registry, item.node)) return *surface;
  }
  throw Error("nothing that is shown has a field to slice");
}

/// Round a surface's bounded parts, or if it has none, round the water that a camera looks at.
Box3d boxToSlice(const Surface& surface, const Camera& camera) {
  const Box3d solids = boundsOf(surface).value_or(splitOceans(surface).solids);
  if (!solids.isEmpty()) {
    const Vec3d margin(0.15 * solids.size()[solids.majorAxis()]);
    return {solids.min - margin, solids.max + margin};
  }
  const double reach =
      0.4 * (camera.lookAt - camera.position).length() * camera.resolution.x / camera.focalPixels();
  const Vec3d centre(camera.lookAt.x, 0, camera.lookAt.z), half(reach, 0.22 * reach, reach);
  return {centre - half, centre + half};
}

/// A flat box, as a grid of squarish cells.
Mesh gridOver(const Box3d& box, int axis) {
  const int u = (axis + 1) % 3, v = (axis + 2) % 3;
  const Vec3d size = box.size();
  const double cell = std::sqrt(size[u] * size[v] / kSamples);
  const auto cellsAlong = [&](int side) {
    return static_cast<uint32_t>(std::clamp(size[side] / cell, 2.0, kSamples / 2));
  };
  const uint32_t columns = cellsAlong(u), rows = cellsAlong(v);
  Mesh grid;
  for (uint32_t row = 0; row <= rows; ++row) {
    for (uint32_t column = 0; column <= columns; ++column) {
      Vec3d& point = grid.positions.emplace_back(box.min);
      point[u] += size[u] * column / columns;
      point[v] += size[v] * row / rows;
      if (row == 0 || column == 0) continue;
      const uint32_t last = grid.positions.size() - 1, above = last - columns - 1;
      grid.triangles.insert(grid.triangles.end(),
                            {{above - 1, above, last}, {above - 1, last, last - 1}});
    }
  }
  return grid;
}

}  // namespace

Diagram sliceDiagram(Study& study) {
  const Link link = slicedSurface(study);
  const auto surface = study.evaluator.evaluate<Surface>(study.request, link);
  Box3d box = boxToSlice(*surface, study.camera);
  auto& [axis, position] = study.view.slice;
  if (!position) position = axis == 1 && holdsOcean(*surface) ? 0 : box.center()[axis];
  box.min[axis] = box.max[axis] = *position;
  const auto grid = std::make_shared<const Mesh>(gridOver(box, axis));

  std::vector<double> values(grid->positions.size());
  study.request.observer.watch(link.node, [&](const Progress& progress) {
    constexpr size_t kBatch = 1024;
    const SurfaceProbe probe(*surface, study.request.time(), progress.part(0, 0.3));
    const auto sample = [&](size_t begin, size_t end) {
      probe.values(0, std::span(grid->positions).subspan(begin, end - begin),
                   std::span(values).subspan(begin, end - begin));
    };
    parallelRuns(values.size(), kBatch, sample, progress.part(0.3, 1));
  });

  const StageMesh sheet{.mesh = grid, .node = link.node};
  const PerPoint<float> field{{values.begin(), values.end()}};
  // The shallower side sets the range, since the detail is near the surface.
  const Spread spread({&sheet, 1}, field, study.camera);
  const double inside = -spread.quantile(0.05), outside = spread.quantile(0.95);
  const double depth = inside > 0 && outside > 0
                           ? std::max(std::min(inside, outside), 0.3 * std::max(inside, outside))
                           : std::max(inside, outside);
  const double reach = depth > 0 && depth < 1e9 ? roundLimit(depth) : 1;
  const ColourScale scale = study.settle({ColourMap::Signed, -reach, reach, "m"});

  Diagram diagram{.coats = study.coats({}, Ink::Clay),
                  .section = Diagram::Section{axis, box},
                  .contourStep = (scale.high - scale.low) / (2 * kLinesEachSide)};
  auto marked = mapped(field, [](float value) { return Vec3f(value, 1, 0); });
  diagram.coats.push_back(
      {grid, Ink::Contours, std::make_shared<std::vector<Vec3f>>(std::move(marked.front()))});
  diagram.legend = {
      .title = "Slice of " + link.node,
      .scale = scale,
      .note = fmt::format("At {} = {:.4g} m. Blue is water, the bold line is the surface, and the "
                          "others are {:.3g} m apart.",
                          "xyz"[axis], *position, diagram.contourStep)};
  study.shown.meshes.push_back(sheet);
  return diagram;
}

}  // namespace spindrift
