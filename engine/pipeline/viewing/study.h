// What every inspection view is made from, and the steps that they share.
#pragma once

#include "engine/pipeline/shown_water.h"
#include "engine/pipeline/viewing/sight.h"
#include "engine/pipeline/views.h"
#include "engine/render/diagram/diagram.h"

namespace spindrift {

struct Study {
  /// Meshes what is shown.
  Study(Evaluator& graph, const Request& asked, const Camera& eye, InspectionView wanted);

  /// Whether a view is about this mesh. The rest are there to show where things are.
  bool isSubject(const StageMesh& item) const;

  /// Calls `valuesOf(item, progress)` for each subject, as work on its node.
  template <class ValuesOf>
  auto measure(const ValuesOf& valuesOf) const {
    std::vector<std::invoke_result_t<ValuesOf, StageMesh, Progress>> values(shown.meshes.size());
    for (size_t i = 0; i < values.size(); ++i) {
      const StageMesh& item = shown.meshes[i];
      if (!isSubject(item)) continue;
      request.observer.watch(
          item.node, [&](const Progress& progress) { values[i] = valuesOf(item, progress); });
    }
    return values;
  }

  Spread spreadOf(const PerPoint<float>& values) const { return {shown.meshes, values, camera}; }

  /// With the range that was asked for in place of its own, if one was. That is noted in `view`.
  ColourScale settle(ColourScale scale);

  /// Meshes with no values are clay.
  std::vector<Coat> coats(PerPoint<Vec3f> values, Ink ink) const;

  /// Numbers on a scale, which is settled.
  Diagram scaled(const PerPoint<float>& values, ColourScale scale, std::string note);

  Evaluator& evaluator;
  const Request& request;
  const Camera& camera;
  InspectionView view;
  ShownMeshes shown;
};

/// Applies a function to every value.
template <class T, class Function>
auto mapped(const PerPoint<T>& values, const Function& function) {
  PerPoint<std::invoke_result_t<Function, T>> results(values.size());
  for (size_t i = 0; i < values.size(); ++i) {
    results[i].reserve(values[i].size());
    for (const T& value : values[i]) results[i].push_back(function(value));
  }
  return results;
}

}  // namespace spindrift
