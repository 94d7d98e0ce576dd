// The views of how far a mesh is from something else: its surface, the next frame, another setting.
#include <fmt/core.h>

#include "engine/inspect/closest_points.h"
#include "engine/inspect/vertex_measures.h"
#include "engine/levelset/probe.h"
#include "engine/nodes/kinds.h"
#include "engine/pipeline/viewing/diagrams.h"

namespace spindrift {
namespace {

/// Ranges are never narrower, so that water with nothing wrong looks quiet.
constexpr double kLeastErrorPercent = 10, kLeastFlickerCells = 1;
/// Metres. Less than this is rounding.
constexpr double kNoDifference = 1e-6;

std::vector<float> inCells(std::vector<float> metres, const Mesh& mesh, float cell) {
  const std::vector<float> cells = vertexCellSizes(mesh);
  for (size_t i = 0; i < metres.size(); ++i) metres[i] *= cells[i] > 0 ? cell / cells[i] : 0;
  return metres;
}

std::vector<const Mesh*> subjectsOf(const Study& study) {
  std::vector<const Mesh*> meshes;
  for (const StageMesh& item : study.shown.meshes) {
    if (study.isSubject(item)) meshes.push_back(item.mesh.get());
  }
  return meshes;
}

Diagram flickerToward(Study& study, int step) {
  const Request& now = study.request;
  const Request then{now.document, now.frame + step, now.observer};
  const Study other(study.evaluator, then, study.camera, study.view);
  const std::vector<const Mesh*> later = subjectsOf(other);
  const auto misses = study.measure([&](const StageMesh& item, const Progress& progress) {
    const double seconds = then.time() - now.time();
    return inCells(vertexFlickers(*item.mesh, later, seconds, progress), *item.mesh, 1);
  });
  const double high =
      roundLimit(std::max(study.spreadOf(misses).quantile(0.995), kLeastFlickerCells));
  return study.scaled(
      misses, {ColourMap::Fault, 0, high, "cells"},
      fmt::format("How far a point, moved by its velocity, misses frame {:g}.", then.frame));
}

}  // namespace

Diagram distanceErrorDiagram(Study& study) {
  const Request& request = study.request;
  PerPoint<float> errors(study.shown.meshes.size());
  bool measured = false;
  for (size_t i = 0; i < errors.size(); ++i) {
    const StageMesh& item = study.shown.meshes[i];
    if (item.material != Material::Water) continue;
    const auto surface = study.evaluator.evaluate<Surface>(
        request, *surfaceBehind(request.document, study.evaluator.registry(), item.node));
    request.observer.watch(item.node, [&](const Progress& progress) {
      const SurfaceProbe probe(*surface, request.time(), progress.part(0, 0.05));
      errors[i] =
          inCells(vertexDistanceErrors(*item.mesh, probe, progress.part(0.05, 1)), *item.mesh, 100);
    });
    measured = true;
  }
  const double reach =
      roundLimit(std::max(study.spreadOf(errors).sizes().quantile(0.995), kLeastErrorPercent));
  return study.scaled(errors, {ColourMap::Signed, -reach, reach, "% of a cell"},
                      measured ? "Red faces lie outside the surface that was meshed, and blue ones "
                                 "inside it."
                               : "Nothing that is shown was meshed from a surface.");
}

Diagram flickerDiagram(Study& study) {
  // A sequence of files ends with the scene.
  const auto [first, last] = study.request.document.frames;
  const double frame = study.request.frame;
  return flickerToward(study, frame + 1 > last && frame - 1 >= first ? -1 : 1);
}

Diagram differenceDiagram(Study& study) {
  if (!study.view.against) throw Error("a difference needs an earlier setting to compare with");
  const Request earlier{*study.view.against, study.request.frame, study.request.observer};
  const Study other(study.evaluator, earlier, study.camera, study.view);
  const std::vector<const Mesh*> before = subjectsOf(other);
  const auto moves = study.measure([&](const StageMesh& item, const Progress& progress) {
    const bool same = std::ranges::find(before, item.mesh.get()) != before.end();
    return same ? std::vector<float>(item.mesh->positions.size())
                : signedDistances(item.mesh->positions, before, progress);
  });
  const double usual = study.spreadOf(moves).sizes(kNoDifference).quantile(0.97);
  const double reach = usual > 0 ? roundLimit(usual) : 0.01;
  const bool unsettled = usual == 0 && !study.view.range;
  Diagram diagram = study.scaled(
      moves, {ColourMap::Signed, -reach, reach, "m"},
      fmt::format("{} A is {}.",
                  usual > 0 ? "Red has risen or grown since A, and blue has sunk."
                            : "Nothing in sight differs from A.",
                  study.view.againstLabel.empty() ? "the earlier scene" : study.view.againstLabel));
  if (unsettled) study.view.range.reset();
  return diagram;
}

}  // namespace spindrift
