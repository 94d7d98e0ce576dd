// A scene of plants, and what they export, for tests.
#pragma once

#include <map>

#include "engine/geometry/curves.h"
#include "engine/graph/edits.h"
#include "engine/io/ply.h"
#include "engine/pipeline/export.h"
#include "engine/vegetation/harvest.h"
#include "engine/vegetation/plant_geometry.h"
#include "tests/nodes/shot.h"
#include "tests/support/errors.h"

namespace spindrift::test {

/// Each curve's points, or each mesh plant's, by id.
using Strands = std::map<int, std::vector<Vec3d>>;

inline Strands strandsOf(const Mesh& mesh) {
  const auto& ids = *mesh.attributes.find<int32_t>(mesh.triangles.empty() ? kCurve : kPlant);
  Strands strands;
  for (size_t i = 0; i < ids.size(); ++i) strands[ids[i]].push_back(mesh.positions[i]);
  return strands;
}

inline double correlation(const std::vector<Vec3d>& a, const std::vector<Vec3d>& b,
                          size_t lag = 0) {
  double ab = 0, aa = 0, bb = 0;
  for (size_t i = 0; i + lag < a.size(); ++i) {
    ab += a[i].dot(b[i + lag]), aa += a[i].length2(), bb += b[i + lag].length2();
  }
  return ab / std::sqrt(aa * bb);
}

class Garden : public ShotTest {
 protected:
  /// "bed" is 4 m by 5 m and 3 m down; "grass" stands on it, and "sway" moves that.
  Garden() { plant(""); }

  /// With more members of "nodes", which take the place of any of those that they name.
  void plant(const std::string& more) {
    std::string nodes = more;
    for (
        const auto& [name, text] : std::map<std::string, std::string>{
            {"bed", R"({"type": "shape.plane", "params": {"center": [0, -3, 0], "size": [4, 5]}})"},
            {"grass",
             R"({"type": "moss.scatter", "params": {"density": 20}, "inputs": {"ground": "bed"}})"},
            {"sway", R"({"type": "moss.seawind", "inputs": {"plants": "grass"}})"}}) {
      if (more.find('"' + name + "\": {") != std::string::npos) continue;
      nodes.append(nodes.empty() ? "\"" : ", \"").append(name).append("\": ").append(text);
    }
    open(nodes);
  }

  void wire(const std::string& from, const std::string& to, const std::string& input) {
    document = connect(document, builtInNodes(), {from}, to, input);
  }

  Mesh grown(const std::string& node, double frame = 1) {
    return wholeHarvest(at<Plants>(frame, node));
  }
  Strands strands(const std::string& node, double frame = 1) {
    return strandsOf(grown(node, frame));
  }

  Mesh exported(const std::string& node, double frame = 1, const ExportOptions& options = {}) {
    exportNode(evaluator, {document, frame}, {node}, folder / "out.ply", options);
    return readPly(folder / "out.ply");
  }

  /// For each plant, how far one of its points is from rest on each of some frames.
  std::map<int, std::vector<Vec3d>> offsets(size_t point, int frames, double step) {
    const Strands rest = strands("grass");
    std::map<int, std::vector<Vec3d>> series;
    for (int n = 0; n < frames; ++n) {
      for (const auto& [id, points] : strands("sway", n * step)) {
        series[id].push_back((points[point] - rest.at(id)[point]) * Vec3d(1, 0, 1));
      }
    }
    return series;
  }

  std::string failure(const std::string& node) {
    return errorOf([&] { grown(node); });
  }
};

}  // namespace spindrift::test
