#include "engine/levelset/skin.h"

#include "engine/core/parallel.h"
#include "engine/levelset/boxes.h"
#include "engine/levelset/crossed_band.h"

namespace spindrift {
namespace {

/// In voxels. Discs this wide leave no gaps between points.
constexpr double kDiscRadius = 0.75;

/// Where the surface crosses the edge from a sample one step up an axis, by false position.
Spot crossingOn(const Field& field, const Block& block, const Vec3i& sample, int axis,
                double lowValue, double highValue) {
  constexpr int kSteps = 4;
  Spot spot = block.spotAt(sample);
  spot.nextColumn += columnIndex(axis == 0, axis == 2);
  const double start = spot.position[axis], tolerance = 1e-3 * std::abs(highValue - lowValue);
  double low = 0, high = 1;
  for (int step = 0; step < kSteps; ++step) {
    const double t = std::clamp(low + (high - low) * lowValue / (lowValue - highValue), low, high);
    spot.position[axis] = start + t * spot.cell;
    spot.along = static_cast<float>(t);
    const double value = field.value(block, spot);
    if (std::abs(value) <= tolerance) break;
    if (isInside(value) == isInside(lowValue)) {
      low = t, lowValue = value;
    } else {
      high = t, highValue = value;
    }
  }
  return spot;
}

}  // namespace

SurfaceSkin::SurfaceSkin(const Field& field, const VoxelLattice& lattice,
                         std::vector<AttributeName> attributes, const Progress& progress)
    : lattice_(lattice), attributes_(std::move(attributes)), rowLength_(rowLength(attributes_)) {
  const BandPlan plan = planCrossedBand(field, lattice, progress);
  std::vector<SurfaceSkin> parts(plan.stacks.size(), SurfaceSkin());
  const auto searchStack = [&](size_t i) {
    Block block = lattice.blockAt(plan.stacks[i].front(), cutoffFor(lattice.voxelSize));
    for (const Vec3i& corner : plan.stacks[i]) {
      lattice.moveBlock(block, corner);
      addCrossings(field, block, parts[i]);
    }
  };
  parallelFor(parts.size(), searchStack, progress);
  for (const SurfaceSkin& part : parts) {
    points_.insert(points_.end(), part.points_.begin(), part.points_.end());
    normals_.insert(normals_.end(), part.normals_.begin(), part.normals_.end());
    rows_.insert(rows_.end(), part.rows_.begin(), part.rows_.end());
  }
  index();
}

void SurfaceSkin::addCrossings(const Field& field, Block& block, SurfaceSkin& part) const {
  BlockValues values;
  if (field.sample(block, values) != Side::Mixed) return;
  for (int edge = 0; edge < 3 * kLeafSide * kLeafSide * kLeafSide; ++edge) {
    const int axis = edge % 3;
    const Vec3i sample = voxelInLeaf(edge / 3);
    Vec3i next = sample;
    ++next[axis];
    const float low = values[sampleIndex(sample)], high = values[sampleIndex(next)];
    if (isInside(low) == isInside(high)) continue;
    const Spot spot = crossingOn(field, block, sample, axis, low, high);
    const SurfacePoint point = field.describe(block, spot);
    part.points_.push_back(spot.position);
    part.normals_.push_back(point.normal);
    part.rows_.resize(part.rows_.size() + rowLength_);
    const std::span<float> own = std::span(part.rows_).last(rowLength_);
    std::copy_n(point.velocity.getValue(), 3, own.begin());
    readAttributes(field, block, spot, -1, attributes_, own.subspan(3));
  }
}

void SurfaceSkin::index() { tree_ = BoxTree(std::vector<Box3d>(points_.begin(), points_.end())); }

void SurfaceSkin::move(double seconds) {
  for (uint32_t i = 0; i < points_.size(); ++i) points_[i] += velocity(i) * seconds;
  index();
}

double SurfaceSkin::distance(const Vec3d& p, double limit) const {
  const double radius = kDiscRadius * lattice_.voxelSize;
  const auto found = nearest(p, limit + radius);
  if (!found) return limit;
  const double above = std::abs((p - points_[found->item]).dot(normals_[found->item]));
  const double aside = std::sqrt(std::max(0.0, square(found->distance) - square(above)));
  return std::min(limit, std::hypot(above, std::max(0.0, aside - radius)));
}

Volume SurfaceSkin::dress(SparseGrid<float> values, const Progress& progress) const {
  if (attributes_.empty() && std::ranges::count(rows_, 0) == std::ssize(rows_)) {
    return {.values = std::move(values)};
  }
  const auto read = [&](const Vec3d& p, std::span<float> to) {
    if (const auto found = nearest(p)) std::ranges::copy(row(found->item), to.begin());
  };
  return withPayload(std::move(values), lattice_, attributes_, read, progress);
}

}  // namespace spindrift
