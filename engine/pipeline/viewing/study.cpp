#include "engine/pipeline/viewing/study.h"

namespace spindrift {

Study::Study(Evaluator& graph, const Request& asked, const Camera& eye, InspectionView wanted)
    : evaluator(graph),
      request(asked),
      camera(eye),
      view(std::move(wanted)),
      shown(meshShown(graph, asked, eye)) {}

bool Study::isSubject(const StageMesh& item) const {
  return item.material == Material::Water || view.kind == ViewKind::Source ||
         view.kind == ViewKind::Attribute ||
         std::ranges::count(shown.meshes, Material::Water, &StageMesh::material) == 0;
}

ColourScale Study::settle(ColourScale scale) {
  if (!view.range) view.range = Vec2d(scale.low, scale.high);
  scale.low = view.range->x;
  scale.high = view.range->y;
  if (!(scale.low < scale.high)) throw Error("a view's range must rise from its first end");
  if (scale.low <= 0) scale.logarithmic = false;
  return scale;
}

std::vector<Coat> Study::coats(PerPoint<Vec3f> values, Ink ink) const {
  std::vector<Coat> made;
  for (size_t i = 0; i < shown.meshes.size(); ++i) {
    Coat& coat = made.emplace_back(Coat{shown.meshes[i].mesh});
    if (i >= values.size() || values[i].empty()) continue;
    coat.ink = ink;
    coat.values = std::make_shared<std::vector<Vec3f>>(std::move(values[i]));
  }
  return made;
}

Diagram Study::scaled(const PerPoint<float>& values, ColourScale scale, std::string note) {
  Diagram diagram{coats(mapped(values, [](float value) { return Vec3f(value, 0, 0); }), Ink::Scale),
                  {.scale = settle(std::move(scale)), .note = std::move(note)}};
  const auto hasFault = [](const std::vector<float>& list) {
    return !std::ranges::all_of(list, [](float value) { return std::isfinite(value); });
  };
  if (std::ranges::any_of(values, hasFault)) {
    diagram.legend.entries.push_back({kNotFiniteColour, "not a finite number"});
  }
  return diagram;
}

}  // namespace spindrift
