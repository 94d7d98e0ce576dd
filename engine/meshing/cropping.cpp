#include "engine/meshing/cropping.h"

#include <map>
#include <set>
#include <unordered_set>
#include <utility>

#include "engine/geometry/mesh_points.h"

namespace spindrift {
namespace {

/// The upper sides are left out, so that boxes which share one share no triangle.
bool holdsCentroid(const Box3d& box, const Mesh& mesh, const Triangle& t) {
  const Vec3d c = (mesh.positions[t[0]] + mesh.positions[t[1]] + mesh.positions[t[2]]) / 3.0;
  return c.x >= box.min.x && c.y >= box.min.y && c.z >= box.min.z && c.x < box.max.x &&
         c.y < box.max.y && c.z < box.max.z;
}

/// The children of the brick `step` away from `brick` that touch it.
void addTouchingChildren(const BrickId& brick, const Vec3i& step, std::vector<BrickId>& found) {
  const BrickId next{brick.level, brick.at + LatticePoint(step)};
  for (int i = 0; i < 8; ++i) {
    const Vec3i side = Vec3i(i & 1, i >> 1 & 1, i >> 2) * 2 - Vec3i(1);
    if (side.x != step.x && side.y != step.y && side.z != step.z) found.push_back(next.child(i));
  }
}

/// One triangle's corner at a point.
struct Corner {
  uint32_t* point;
  uint32_t next, previous;
};

/// Gives every fan but the first a new point, and lists the point that each new one copies.
void separateFans(std::span<Corner> corners, std::vector<uint32_t>& originals) {
  const uint32_t shared = *corners.front().point;
  bool first = true;
  for (const Corner& start : corners) {
    if (std::ranges::count(corners, start.next, &Corner::previous) > 0) continue;
    if (std::exchange(first, false)) continue;
    for (const Corner* corner = &start; corner != corners.data() + corners.size();) {
      *corner->point = static_cast<uint32_t>(originals.size());
      corner = std::to_address(std::ranges::find(corners, corner->previous, &Corner::next));
    }
    originals.push_back(originals[shared]);
  }
}

}  // namespace

std::vector<Stack> haloOf(const Octree& octree, std::span<const Brick> bricks,
                          std::span<const Stack> sampled) {
  std::unordered_set<BrickId, BrickId::Hash> known;
  for (const Stack& stack : sampled) {
    for (const int64_t y : stack.ys) known.insert(stack.brick(y));
  }
  std::map<std::tuple<int, int64_t, int64_t>, std::set<int64_t>> columns;
  std::vector<BrickId> owners;
  for (const Brick& brick : bricks) {
    owners.clear();
    for (int i = 0; i < 27; ++i) {
      const Vec3i step = directionOf(i);
      if (step.length2() == 3 || !outranks(brick.neighbours, i)) continue;
      if (brick.neighbours[i] == Neighbour::Finer) {
        addTouchingChildren(brick.id, step, owners);
      } else {
        owners.push_back({brick.id.level, brick.id.at + LatticePoint(step)});
      }
    }
    for (const BrickId& owner : owners) {
      if (known.insert(owner).second && octree.mayHoldSurface(owner)) {
        columns[{owner.level, owner.at.x, owner.at.z}].insert(owner.at.y);
      }
    }
  }
  std::vector<Stack> halo;
  for (const auto& [column, ys] : columns) {
    const auto [level, x, z] = column;
    halo.push_back({level, x, z, {ys.begin(), ys.end()}});
  }
  return halo;
}

bool normalsAreSettled(const Mesh& mesh, std::span<const Triangle> turned, const Crop& crop) {
  const std::vector<float>& cells = *mesh.attributes.find<float>(kCellSize);
  // No brick at a point is finer than the point's cell, so all its faces are there if this holds.
  const auto isWithin = [&](uint32_t point, double margin) {
    return Crop{crop.box, margin}.reaches(Box3d(mesh.positions[point]), cells[point]);
  };
  constexpr double kKeptReach = 2.1;  // The coarsest cell at a point is twice the finest.
  std::unordered_set<uint32_t> linked;
  for (size_t known = 1; known != linked.size();) {
    known = linked.size();
    for (const Triangle& t : turned) {
      const auto matters = [&](uint32_t p) {
        return linked.contains(p) || isWithin(p, kKeptReach);
      };
      if (std::ranges::any_of(t, matters)) linked.insert(t.begin(), t.end());
    }
  }
  return std::ranges::all_of(linked, [&](uint32_t p) { return isWithin(p, crop.margin - 0.1); });
}

Mesh cutToBox(const Mesh& mesh, const Box3d& box, const Progress& progress) {
  enum Use : uint8_t { kInside = 1, kOutside = 2, kOnCut = 3 };
  std::vector<uint8_t> uses(mesh.positions.size());
  std::vector<Triangle> kept;
  kept.reserve(mesh.triangles.size());
  for (const Triangle& t : mesh.triangles) {
    const bool inside = holdsCentroid(box, mesh, t);
    for (const uint32_t point : t) uses[point] |= inside ? kInside : kOutside;
    if (inside) kept.push_back(t);
  }
  progress.check();

  std::vector<uint32_t> originals, numbers(uses.size());
  for (uint32_t point = 0; point < uses.size(); ++point) {
    numbers[point] = static_cast<uint32_t>(originals.size());
    if ((uses[point] & kInside) != 0) originals.push_back(point);
  }
  std::map<uint32_t, std::vector<Corner>> cornersOnCut;
  for (Triangle& t : kept) {
    const Triangle old = t;
    for (int i = 0; i < 3; ++i) {
      t[i] = numbers[old[i]];
      if (uses[old[i]] != kOnCut) continue;
      cornersOnCut[old[i]].push_back({&t[i], old[(i + 1) % 3], old[(i + 2) % 3]});
    }
  }
  for (auto& [point, corners] : cornersOnCut) separateFans(corners, originals);
  progress.check();

  Mesh part = chosenPoints(mesh, originals);
  part.triangles = std::move(kept);
  return part;
}

}  // namespace spindrift
