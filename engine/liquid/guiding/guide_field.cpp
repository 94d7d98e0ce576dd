#include "engine/liquid/guiding/guide_field.h"

#include "engine/levelset/boxes.h"
#include "engine/levelset/field.h"
#include "engine/liquid/budget.h"
#include "engine/liquid/grid/fast_sweeping.h"
#include "engine/liquid/solids/collider.h"

namespace spindrift::liquid {
namespace {

constexpr double kDefaultReach = 6;  ///< cells

/// What a cell beside a target's surface learns of it, in the lattice's units.
struct Reading {
  float distance;  ///< without its sign
  Vec3f velocity;
};

Vec3d middleOf(const Vec3i& corner, int index) {
  return Vec3d(corner + cellOf(index)) + Vec3d(0.5);
}

class MeshTarget {
 public:
  MeshTarget(const std::shared_ptr<const Mesh>& mesh, const Domain& domain)
      : solid_(mesh, domain, Interior::Hulls),
        velocities_(mesh->attributes.find<Vec3f>(kVelocity)),
        voxelSize_(static_cast<float>(domain.voxelSize)) {}

  Box3d bounds() const { return solid_.bounds(); }

  Side side(const Box3d& box) const {
    if (solid_.mayTouch(box)) return Side::Mixed;
    return solid_.isInside(box.center() + kAskew) ? Side::Inside : Side::Outside;
  }

  void signsIn(const Vec3i& corner, TileValues& signs) const {
    const std::vector<uint8_t> inside = solid_.insideBlock(middleOf(corner, 0) + kAskew, kSide);
    for (int i = 0; i < kTileCells; ++i) signs[i] = inside[i] ? -1 : 1;
  }

  std::vector<Reading> read(std::span<const Vec3d> points) const {
    std::vector<Reading> readings(points.size(), {0.5F, Vec3f(0)});
    for (size_t i = 0; i < points.size(); ++i) {
      const std::optional<Foot> foot = solid_.nearest(points[i], std::numeric_limits<float>::max());
      if (!foot) continue;
      const auto distance = static_cast<float>((solid_.positionOf(*foot) - points[i]).length());
      // Across a hole there is no face within a cell, and the rim's velocity serves.
      if (distance <= 1) readings[i].distance = distance;
      for (int k = 0; k < 3 && velocities_; ++k) {
        const uint32_t point = solid_.mesh().triangles[foot->triangle][k];
        readings[i].velocity += (*velocities_)[point] * (foot->weights[k] / voxelSize_);
      }
    }
    return readings;
  }

 private:
  /// So that no line through the cells runs along an edge.
  static constexpr Vec3d kAskew{1.3e-4, 2.9e-4, 4.7e-4};

  Collider solid_;
  const std::vector<Vec3f>* velocities_;
  float voxelSize_;
};

class SurfaceTarget {
 public:
  SurfaceTarget(const Surface& surface, const Domain& domain, double time, const Progress& progress)
      : field_(bindField(surface, time, progress.part(0, 0))),
        domain_(domain),
        bounds_(domain.latticeOf(boundsOf(surface).value_or(domain.worldBox()))) {}

  Box3d bounds() const { return bounds_; }

  Side side(const Box3d& box) const {
    return field_->side({domain_.worldOf(box.min), domain_.worldOf(box.max)});
  }

  void signsIn(const Vec3i& corner, TileValues& signs) const {
    std::vector<Vec3d> points(kTileCells);
    for (int i = 0; i < kTileCells; ++i) points[i] = middleOf(corner, i);
    visit(points, [&](size_t i, const Block& block, const Spot& spot) {
      signs[i] = field_->value(block, spot) < 0 ? -1 : 1;
    });
  }

  std::vector<Reading> read(std::span<const Vec3d> points) const {
    const auto voxel = static_cast<float>(domain_.voxelSize);
    std::vector<Reading> readings(points.size());
    visit(points, [&](size_t i, const Block& block, const Spot& spot) {
      const SurfacePoint point = field_->describe(block, spot);
      const auto value = static_cast<float>(std::abs(field_->value(block, spot)));
      readings[i] = {std::min(value / (std::max(point.slope, 1e-3F) * voxel), 1.F),
                     point.velocity / voxel};
    });
    return readings;
  }

 private:
  void visit(std::span<const Vec3d> points,
             const std::function<void(size_t, const Block&, const Spot&)>& body) const {
    std::vector<Vec3d> world(points.begin(), points.end());
    for (Vec3d& p : world) p = domain_.worldOf(p);
    forEachSpot(world, static_cast<float>(2 * domain_.voxelSize), Culling::None, body);
  }

  std::unique_ptr<const Field> field_;
  Domain domain_;
  Box3d bounds_;
};

Side sideOfTile(const auto& target, const Vec3i& place) {
  const Vec3d corner(place * kSide);
  return target.side(grownBy({corner, corner + Vec3d(kSide)}, 1));
}

/// The tiles in the target, and those of the box within `reach` cells of it.
Tiling tilesOf(const auto& target, const Domain& domain, double reach) {
  const Box3i cells = domain.cellsWithin(grownBy(target.bounds(), reach));
  if (cells.isEmpty()) return {};
  // A field takes an eighth of the memory that water does.
  const Vec3d span(placeOf(cells.max) - placeOf(cells.min) + Vec3i(1));
  requireRoomToGoOn(static_cast<size_t>(std::min(span.x * span.y * span.z / 8, 1e15)), 0,
                    domain.voxelSize);
  std::vector<Vec3i> all;
  addPlaces(cells, all);
  if (reach > 2 * kSide) return Tiling(std::move(all));

  std::vector<Side> sides(all.size());
  forEachTile(all.size(), [&](uint32_t i) { sides[i] = sideOfTile(target, all[i]); });
  std::vector<Vec3i> places;
  for (size_t i = 0; i < all.size(); ++i) {
    if (sides[i] == Side::Inside) places.push_back(all[i]);
    if (sides[i] != Side::Mixed) continue;
    const Vec3d corner(all[i] * kSide);
    const Box3d near = grownBy({corner, corner + Vec3d(kSide - 1)}, reach);
    addPlaces(domain.cellsWithin(overlapOf(near, {Vec3d(cells.min), Vec3d(cells.max)})), places);
  }
  return Tiling(std::move(places));
}

GuideField fieldOf(const auto& target, const Domain& domain, double reach) {
  GuideField field{tilesOf(target, domain, reach)};
  const Tiling& tiling = field.tiling;
  field.distance = Scalars(tiling, kUnknown);
  field.velocity = facesOn(tiling);
  forEachTile(tiling.size(), [&](uint32_t tile) {
    for (Scalars& component : field.velocity) component[tile].fill(0);
    const Side side = sideOfTile(target, tiling.places()[tile]);
    if (side == Side::Mixed) return target.signsIn(tiling.corner(tile), field.distance[tile]);
    field.distance[tile].fill(side == Side::Inside ? -1 : 1);
  });

  const CellLists frozen = cellsAtSurface(tiling, field.distance);
  std::vector<float> speeds(tiling.size(), 0);
  forEachTile(tiling.size(), [&](uint32_t tile) {
    std::vector<Vec3d> points;
    for (const int index : frozen[tile]) points.push_back(middleOf(tiling.corner(tile), index));
    const std::vector<Reading> readings = target.read(points);
    for (size_t i = 0; i < readings.size(); ++i) {
      const CellRef cell{tile, frozen[tile][i]};
      const auto& [distance, velocity] = readings[i];
      field.distance[cell] *= distance;
      if (!std::isfinite(velocity.length2())) continue;
      for (int axis = 0; axis < 3; ++axis) field.velocity[axis][cell] = velocity[axis];
      speeds[tile] = std::max(speeds[tile], velocity.length());
    }
  });
  if (!speeds.empty()) field.topSpeed = std::ranges::max(speeds);
  sweepDistances(tiling, frozen, field.distance, field.topSpeed > 0 ? &field.velocity : nullptr);
  return field;
}

}  // namespace

float reachOf(const LiquidGuide& guide, const Domain& domain) {
  return static_cast<float>(guide.reach > 0 ? std::max(guide.reach / domain.voxelSize, 2.0)
                                            : kDefaultReach);
}

GuideField sampleGuide(const LiquidGuide& guide, const Domain& domain, double time,
                       const Progress& progress) {
  const double reach = reachOf(guide, domain) + kPastReach;
  if (guide.mesh) return fieldOf(MeshTarget(guide.mesh, domain), domain, reach);
  return fieldOf(SurfaceTarget(*guide.surface, domain, time, progress), domain, reach);
}

Faces meanVelocity(const GuideField& from, const GuideField& to) {
  Faces mean = facesOn(from.tiling);
  forEachTile(
      from.tiling.size(),
      [&](uint32_t tile) {
        const uint32_t later = to.tiling.find(from.tiling.places()[tile]);
        for (int axis = 0; axis < 3; ++axis) {
          const TileValues& a = from.velocity[axis][tile];
          const TileValues& b = later < to.tiling.size() ? to.velocity[axis][later] : a;
          for (int i = 0; i < kTileCells; ++i) mean[axis][tile][i] = (a[i] + b[i]) / 2;
        }
      },
      Work::Light);
  return mean;
}

}  // namespace spindrift::liquid
