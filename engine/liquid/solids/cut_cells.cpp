#include "engine/liquid/solids/cut_cells.h"

#include "engine/liquid/solids/sweep.h"

namespace spindrift::liquid {
namespace {

/// A tile's cells, and those below its lower faces.
constexpr int kBlock = kSide + 1;
/// Less of a cell or a face than this is closed: the velocity through a sliver is noise.
constexpr float kSliver = 0.04F;
/// A site is this far clear of the collider, so that it sees its neighbours round a curve.
constexpr float kSiteClearance = 0.25F;
/// A solid this thick hides one side from the other's cubic stencil.
constexpr double kThickWall = 3.5;

/// Modellers put faces and edges at round numbers, and this is at none.
Vec3d middleOfCell() { return {0.5 + 1.093e-3, 0.5 + 0.671e-3, 0.5 + 1.427e-3}; }

/// The part of a unit square that is outside a plane, from the distance at its middle and how much
/// that changes along its two sides.
float openPart(float distance, float across, float down) {
  const float a = std::max(std::abs(across), std::abs(down));
  const float b = std::min(std::abs(across), std::abs(down));
  const float t = distance + (a + b) / 2;
  if (t <= 0 || t >= a + b) return t > 0 ? 1 : 0;
  if (t < b) return t * t / (2 * a * b);
  return t <= a ? (t - b / 2) / a : 1 - square(a + b - t) / (2 * a * b);
}

float withoutSlivers(float part) { return part < kSliver ? 0 : part > 0.995F ? 1 : part; }

class Cutter {
 public:
  Cutter(const Vec3i& corner, const NearColliders& colliders)
      : first_(corner - Vec3i(1)), cells_(kBlock * kBlock * kBlock) {
    for (int i = 0; i < std::ssize(colliders); ++i) {
      if (!colliders[i]) continue;
      near_.emplace_back(i, Sweep(colliders[i]));
      measure(i, *colliders[i]);
    }
  }

  std::shared_ptr<const CutTile> cut() {
    if (std::ranges::all_of(cells_, [](const Cell& cell) { return cell.collider < 0; })) return {};
    auto tile = std::make_shared<CutTile>();
    for (int i = 0; i < std::ssize(cells_); ++i) {
      cells_[i].room = roomOf(i);
      // A wall that matters is wide enough to be found from every third cell.
      const Vec3i at = stepOf(i);
      if (!tile->thin && (at.x + at.y + at.z) % 3 == 0) tile->thin = facesThinWall(i);
    }
    for (int index = 0; index < kTileCells; ++index) {
      const Vec3i at = cellOf(index) + Vec3i(1);
      const int own = at.x + kBlock * (at.y + kBlock * at.z);
      tile->contacts[index] = cells_[own];
      for (int axis = 0; axis < 3; ++axis) {
        const int lower = own - std::array{1, kBlock, kBlock * kBlock}[axis];
        CutFace face = faceBetween(lower, own, axis);
        face.index = index, face.axis = axis;
        tile->open[axis][index] = face.open;
        const bool isDeep = face.normal == Vec3f(0) && cells_[own].room + cells_[lower].room == 0;
        if (face.open < 1 && !isDeep) tile->faces.push_back(face);
      }
    }
    return tile;
  }

 private:
  struct Cell : Contact {
    Foot foot;
  };

  static Vec3i stepOf(int i) { return {i % kBlock, i / kBlock % kBlock, i / (kBlock * kBlock)}; }
  Vec3d cornerOf(int i) const { return Vec3d(first_ + stepOf(i)); }
  Vec3d siteOf(int i) const { return cornerOf(i) + cells_[i].site(); }

  void measure(int number, const Collider& collider) {
    const std::vector<uint8_t> inside = collider.insideBlock(cornerOf(0) + middleOfCell(), kBlock);
    for (int i = 0; i < std::ssize(cells_); ++i) {
      const Vec3d p = cornerOf(i) + middleOfCell();
      const double side = inside[i] ? -1 : 1;
      Cell cell{{.distance = static_cast<float>(side) * kContactReach, .collider = number}};
      if (const std::optional<Foot> foot = collider.nearest(p, kContactReach)) {
        const Vec3d away = (p - collider.positionOf(*foot)) * side;
        cell.distance = static_cast<float>(side * away.length());
        cell.normal = Vec3f(away.normalized());
        cell.foot = *foot;
      }
      if (cell.distance < cells_[i].distance) cells_[i] = cell;
    }
  }

  bool isInside(const Vec3d& p) const {
    return std::ranges::any_of(near_, [&](auto& one) { return one.second.collider().isInside(p); });
  }

  std::optional<std::pair<int, Hit>> hitBetween(const Vec3d& from, const Vec3d& to) const {
    for (const auto& [number, still] : near_) {
      if (const std::optional<Hit> hit = still.firstHit(from, to)) return std::pair(number, *hit);
    }
    return std::nullopt;
  }

  float roomOf(int i) const {
    const Cell& cell = cells_[i];
    const Vec3f& n = cell.normal;
    const float most = std::max({std::abs(n.x), std::abs(n.y), std::abs(n.z)});
    const float room =
        withoutSlivers(openPart(cell.distance, most, std::sqrt(std::max(1 - most * most, 0.F))));
    // Where parts overlap, the nearest face of a point inside may have no water behind it.
    return room > 0 && cell.distance < 0 && isInside(siteOf(i)) ? 0 : room;
  }

  bool facesThinWall(int i) const {
    const Cell& cell = cells_[i];
    if (cell.distance <= 0 || cell.distance > 1) return false;
    const auto within = [&](double depth) {
      return cornerOf(i) + middleOfCell() - Vec3d(cell.normal) * (cell.distance + depth);
    };
    return !isInside(within(0.02)) ||
           (hitBetween(within(0.02), within(kThickWall)) && !isInside(within(kThickWall)));
  }

  CutFace faceBetween(int lower, int upper, int axis) const {
    const Cell &a = cells_[lower], &b = cells_[upper];
    const Cell& nearer = a.distance < b.distance ? a : b;
    CutFace face{.collider = nearer.collider, .normal = nearer.normal, .foot = nearer.foot};
    if (a.room == 0 || b.room == 0) return face;
    const int u = (axis + 1) % 3, v = (axis + 2) % 3;
    const auto partBy = [&](const Cell& cell, float way) {
      return openPart(cell.distance + way * cell.normal[axis], cell.normal[u], cell.normal[v]);
    };
    const float below = partBy(a, 0.5F), above = partBy(b, -0.5F);
    const bool onePlane = a.normal.dot(b.normal) > 0.7F;
    face.open = withoutSlivers(onePlane ? (below + above) / 2 : std::min(below, above));
    if (face.open == 0 || (nearer.distance > 0 && a.distance + b.distance > 1.01F)) return face;
    if (const auto hit = hitBetween(siteOf(lower), siteOf(upper))) {
      return {
          .collider = hit->first, .normal = Vec3f(hit->second.normal), .foot = hit->second.foot};
    }
    return face;
  }

  Vec3i first_;
  std::vector<Cell> cells_;
  std::vector<std::pair<int, Sweep>> near_;
};

}  // namespace

Vec3d Contact::site() const {
  return middleOfCell() + Vec3d(normal * std::max(kSiteClearance - distance, 0.F));
}

std::shared_ptr<const CutTile> cutTile(const Vec3i& corner, const NearColliders& colliders) {
  return Cutter(corner, colliders).cut();
}

}  // namespace spindrift::liquid
