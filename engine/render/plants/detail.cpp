#include "engine/render/plants/detail.h"

#include "engine/vegetation/bed.h"

namespace spindrift {
namespace {

constexpr double kPixelsPerSegment = 9, kDraftPixelsPerSegment = 15, kPixelsPerTriangle = 5;
constexpr int kMostSubdivision = 3, kTubeColumns = 7;
/// A round strand that is wider than this many pixels is a tube, if its type asks for that.
constexpr double kLeastTubePixels = 1.5;
constexpr size_t kVerticesPerDraw = 32768;

PlantFaces::Pattern patternOf(const std::vector<Triangle>& faces, size_t vertices) {
  PlantFaces::Pattern pattern{.vertices = static_cast<int>(vertices),
                              .triangles = static_cast<int>(faces.size()),
                              .copies = std::max<size_t>(kVerticesPerDraw / vertices, 1)};
  std::vector<Triangle> all;
  all.reserve(pattern.copies * faces.size());
  for (uint32_t base = 0; base < pattern.copies * vertices; base += vertices) {
    for (const auto& [a, b, c] : faces) all.push_back({base + a, base + b, base + c});
  }
  pattern.indices = Buffer::of(all);
  pattern.layout.indices(pattern.indices);
  return pattern;
}

}  // namespace

PlantDetail detailAt(const Plants& plants, double pixels, bool draft) {
  const Anatomy& anatomy = plants.anatomy;
  const Stature& stature = plants.stature;
  pixels *= plants.scatter->size;
  if (anatomy.element) {
    const std::vector<Element::Level>& levels = anatomy.element->levels;
    const double wanted = square(pixels) * stature.length * stature.width / kPixelsPerTriangle;
    size_t level = 0;
    while (level + 1 < levels.size() &&
           static_cast<double>(levels[level].triangles.size()) > wanted)
      ++level;
    return {.level = static_cast<int>(level), .triangles = levels[level].triangles.size()};
  }
  const int edges = anatomy.points - 1;
  const double wanted = pixels * std::sqrt(stature.length * stature.strandLength) /
                        (draft ? kDraftPixelsPerSegment : kPixelsPerSegment);
  int segments = static_cast<int>(std::clamp<double>(std::ceil(wanted), std::min(2, edges), edges));
  if (!draft && wanted > 2 * edges)
    segments *= static_cast<int>(std::min<double>(wanted / edges, kMostSubdivision));
  const bool tube =
      plants.passes.front()->script->tube && pixels * stature.width > kLeastTubePixels;
  // A tube's form is in its widths, so it keeps every point.
  if (tube) segments = std::max(segments, edges);
  const int columns = tube ? (draft ? kTubeColumns - 2 : kTubeColumns) : 2;
  return {segments + 1, columns, 0, size_t{2} * segments * (columns - 1) * anatomy.strands};
}

const PlantFaces::Pattern& PlantFaces::of(const Anatomy& anatomy, const PlantDetail& detail) {
  if (anatomy.element) {
    std::map<int, Pattern>& levels = elements_[anatomy.element].levels;
    if (const auto found = levels.find(detail.level); found != levels.end()) return found->second;
    const Element::Level& level = anatomy.element->levels[detail.level];
    Pattern pattern = patternOf(level.triangles, level.points.size());
    pattern.points = Table(GL_R32I, Buffer::of(level.points));
    return levels.emplace(detail.level, std::move(pattern)).first->second;
  }
  const std::pair key(detail.rows, detail.columns);
  if (const auto found = strands_.find(key); found != strands_.end()) return found->second;
  const size_t vertices = static_cast<size_t>(detail.rows) * detail.columns;
  return strands_.emplace(key, patternOf(gridFaces({detail.columns, detail.rows}), vertices))
      .first->second;
}

const Table& PlantFaces::verticesOf(const std::shared_ptr<const Element>& element) {
  Table& vertices = elements_[element].vertices;
  if (vertices.id() == 0) vertices = uploaded(*element);
  return vertices;
}

void PlantFaces::prune() {
  constexpr size_t kMostElements = 16, kMostStrandPatterns = 128;
  if (elements_.size() > kMostElements) elements_.clear();
  if (strands_.size() > kMostStrandPatterns) strands_.clear();
}

}  // namespace spindrift
