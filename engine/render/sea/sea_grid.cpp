#include "engine/render/sea/sea_grid.h"

#include <vector>

namespace spindrift {
namespace {

constexpr int kPatchCells = 8;

/// Cells are between this and twice this many pixels wide. Waves too short for them are well under
/// a pixel high, and shading alone shows those.
constexpr double kCellPixels = 8;

/// Any less, and a patch could border one that is two levels finer.
constexpr double kLeastReach = 40;

/// Waves lower than this many pixels are drawn on a plane.
constexpr double kFlatPixels = 0.5;

using Excursion = GpuOcean::Excursion;

struct Quadtree {
  const Viewpoint& view;
  Excursion margin;
  double altitude;             ///< distances are measured from this height over the camera
  double flatDistance;         ///< where the displacement has faded out
  double reach;                ///< a cell serves out to this many times its width
  std::vector<Vec3f> patches;  ///< local x and z of the corner, and the cell's width

  void visit(const Vec2d& corner, double cell) {
    const Vec2d far = corner + Vec2d(kPatchCells * cell);
    const Vec3d pad(margin.shift, margin.height, margin.shift);
    if (!view.sees({Vec3d(corner.x, 0, corner.y) - pad, Vec3d(far.x, 0, far.y) + pad})) return;

    const Vec3d& eye = view.eye();
    const double distance = std::hypot(std::clamp(eye.x, corner.x, far.x) - eye.x, altitude,
                                       std::clamp(eye.z, corner.y, far.y) - eye.z);
    if (distance > flatDistance) return;
    if (distance >= reach * cell / 2) {
      const Vec2d local = corner - view.anchor();
      patches.emplace_back(local.x, local.y, cell);
      return;
    }
    visitQuarters(corner, cell / 2);
  }

  /// The quarter nearest the camera comes first, to hide what it can of the others.
  void visitQuarters(const Vec2d& corner, double cell) {
    const double side = kPatchCells * cell;
    const int nearest =
        (view.eye().x > corner.x + side ? 1 : 0) + (view.eye().z > corner.y + side ? 2 : 0);
    for (int i = 0; i < 4; ++i) {
      const int quarter = i ^ nearest;
      visit(corner + Vec2d(Vec2i(quarter % 2, quarter / 2)) * side, cell);
    }
  }

  void build() {
    patches.clear();
    const double side = std::exp2(std::ceil(std::log2(2 * flatDistance)));
    const Vec2d middle(std::round(view.eye().x / side), std::round(view.eye().z / side));
    visitQuarters((middle - Vec2d(1)) * side, side / kPatchCells);
  }
};

Quadtree quadtreeFor(const GpuOcean& ocean, const Viewpoint& view) {
  const Excursion usual = ocean.excursion(2);
  Quadtree tree{.view = view,
                .margin = ocean.excursion(5),
                .altitude = std::max(std::abs(view.eye().y), usual.height),
                .flatDistance = usual.height * std::max(view.focalPixels(), 200.0) / kFlatPixels,
                .reach = std::max(view.focalPixels() / kCellPixels, kLeastReach)};
  if (tree.flatDistance <= tree.altitude) return tree;

  // A long lens sees wave behind wave for kilometres, so its cells are widened to fit a budget.
  // Starting from an ordinary lens keeps every attempt small.
  const size_t budget = 500 + static_cast<size_t>(view.size().x) * view.size().y / 500;
  const double wanted = tree.reach;
  tree.reach = std::clamp(view.size().x / kCellPixels, kLeastReach, wanted);
  tree.build();
  while (tree.reach < wanted && 2 * tree.patches.size() < budget) {
    tree.reach = std::min(tree.reach * std::numbers::sqrt2, wanted);
    tree.build();
  }
  return tree;
}

std::vector<Vec2f> patchCorners() {
  std::vector<Vec2f> corners;
  for (int j = 0; j <= kPatchCells; ++j) {
    for (int i = 0; i <= kPatchCells; ++i) corners.emplace_back(Vec2i(i, j));
  }
  return corners;
}

std::vector<uint16_t> patchIndices() {
  constexpr int kRow = kPatchCells + 1;
  std::vector<uint16_t> indices;
  for (int j = 0; j < kPatchCells; ++j) {
    for (int i = 0; i < kPatchCells; ++i) {
      for (const int step : {0, kRow, kRow + 1, 0, kRow + 1, 1}) {
        indices.push_back(static_cast<uint16_t>(j * kRow + i + step));
      }
    }
  }
  return indices;
}

}  // namespace

SeaGrid::SeaGrid() : corners_(Buffer::of(patchCorners())), indices_(Buffer::of(patchIndices())) {
  layout_.attribute(0, corners_, 2, 0, sizeof(Vec2f));
  layout_.indices(indices_);
}

void SeaGrid::draw(const GpuOcean& ocean, const Viewpoint& view, const BandGain& band,
                   std::span<const Box3d> holes) {
  const Quadtree tree = quadtreeFor(ocean, view);
  const std::string holed = holes.empty() ? "" : " HOLE";
  std::vector<float> corners;
  for (const Box3d& hole : holes) {
    for (const Vec3f& corner : {view.local(hole.min), view.local(hole.max)})
      corners.insert(corners.end(), {corner.x, corner.y, corner.z});
  }
  const Program& patches =
      programs_.get({"surface/sea_patch.vert", "surface/sea.frag"}, holed + ocean.features());
  const Program& plane = programs_.get({"surface/sea_plane.vert", "surface/sea_plane.frag"}, holed);
  for (const Program* program : std::array<const Program*, 2>{&patches, &plane}) {
    view.apply(*program);
    if (!holes.empty()) {
      program->set("holeCount", static_cast<int>(holes.size()));
      program->set("holeCorners", corners);
    }
    program->set("altitude", static_cast<float>(tree.altitude));
    program->set("flatDistance", static_cast<float>(tree.patches.empty() ? 0 : tree.flatDistance));
  }
  if (!tree.patches.empty()) {
    const Buffer instances = Buffer::of(tree.patches);
    layout_.attribute(1, instances, 3, 0, sizeof(Vec3f), true);
    layout_.bind();
    ocean.apply(patches);
    band.apply(patches);
    patches.set("reach", static_cast<float>(tree.reach));
    patches.use();
    glDrawElementsInstanced(GL_TRIANGLES, 6 * kPatchCells * kPatchCells, GL_UNSIGNED_SHORT, nullptr,
                            static_cast<GLsizei>(tree.patches.size()));
  }
  plane.cover();
}

}  // namespace spindrift
