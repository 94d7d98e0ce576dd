#include "tests/validation/trial.h"

#include <fstream>
#include <iterator>
#include <sstream>

#include "engine/core/resources.h"
#include "engine/geometry/mesh_measures.h"
#include "engine/graph/scene_file.h"
#include "engine/levelset/surface_top.h"
#include "engine/meshing/mesher.h"
#include "engine/nodes/node_list.h"

namespace spindrift::validation {

Trial::Trial(const std::string& scene, const Variation& variation)
    : evaluator(builtInNodes(), size_t{1} << 29) {
  const LoadedScene loaded =
      loadScene(assetFolder() / "validation" / (scene + ".spin"), builtInNodes());
  if (!loaded.problems.empty()) throw Error(loaded.problems.front());
  document = loaded.document;
  for (const std::string& assignment : variation.assignments) {
    document = applyAssignment(document, builtInNodes(), assignment);
  }
  document.frames[1] = std::round(document.frames[1] * variation.share);
}

void Trial::eachFrame(int step, const std::function<void(double, double)>& visit) const {
  for (int frame = 0; frame <= document.frames[1]; frame += step)
    visit(frame, frame / document.fps);
}

std::shared_ptr<const Liquid> Trial::liquid(double frame, const std::string& node) {
  return evaluator.evaluate<Liquid>({document, frame}, {node});
}

std::vector<double> Trial::heights(double frame, const std::vector<Vec2d>& gauges,
                                   const std::string& node) {
  std::vector<double> heights;
  const auto surface = evaluator.evaluate<Surface>({document, frame}, {node});
  for (const SurfaceTop& top : topOf(*surface, frame / document.fps, gauges))
    heights.push_back(top.height);
  return heights;
}

double Trial::meshedVolume(double frame) {
  const auto water = liquid(frame);
  return enclosedVolume(meshSurface({water->surface}, 0, {.voxelSize = water->voxelSize / 2}));
}

double Trial::bodyHeight(double frame) {
  return evaluator.evaluate<Mesh>({document, frame}, {"tank", "bodies"})->bounds().center().y;
}

std::vector<std::vector<double>> referenceRows(const std::string& name) {
  std::ifstream file(canonical(assetFolder()) / "../../shared/reference/liquid" / name);
  std::vector<std::vector<double>> rows;
  for (std::string line; std::getline(file, line);) {
    std::ranges::replace(line, ',', ' ');
    std::istringstream words(line);
    const std::vector<double> row(std::istream_iterator<double>(words), {});
    if (!row.empty()) rows.push_back(row);
  }
  return rows;
}

bool hasReferenceData() { return !referenceRows("spheric2_kleefsman_heights.csv").empty(); }

double valueAt(const std::vector<Vec2d>& curve, double x) {
  size_t i = 1;
  while (i + 1 < curve.size() && curve[i].x < x) ++i;
  return std::lerp(curve[i - 1].y, curve[i].y,
                   (x - curve[i - 1].x) / (curve[i].x - curve[i - 1].x));
}

std::vector<Vec2d> peaksOf(const std::vector<Vec2d>& curve) {
  std::vector<Vec2d> peaks;
  size_t top = 0;
  for (size_t i = 1; i < curve.size(); ++i) {
    if (curve[i].y > 0 && (curve[i - 1].y <= 0 || curve[i].y > curve[top].y)) top = i;
    if (curve[i].y > 0 || curve[i - 1].y <= 0 || top == 0) continue;
    const double a = curve[top - 1].y, b = curve[top].y, c = curve[top + 1].y;
    const double past = (a - c) / (2 * (a - 2 * b + c));
    peaks.emplace_back(curve[top].x + past * (curve[1].x - curve[0].x), b - (a - c) * past / 4);
  }
  return peaks;
}

double worse(double a, double b) { return std::isnan(a) || std::abs(a) > std::abs(b) ? a : b; }

}  // namespace spindrift::validation
