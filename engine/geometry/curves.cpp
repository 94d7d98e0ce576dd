#include "engine/geometry/curves.h"

namespace spindrift {

std::vector<size_t> curveStarts(const Mesh& mesh) {
  std::vector<size_t> starts;
  const auto* ids = mesh.attributes.find<int32_t>(kCurve);
  if (!ids || !mesh.triangles.empty()) return starts;
  for (size_t i = 0; i < ids->size(); ++i) {
    if (i == 0 || (*ids)[i] != (*ids)[i - 1]) starts.push_back(i);
  }
  starts.push_back(ids->size());
  return starts;
}

}  // namespace spindrift
