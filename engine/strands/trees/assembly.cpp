#include "engine/strands/trees/assembly.h"

#include <map>
#include <numeric>

#include "engine/strands/trees/segment_finder.h"

namespace spindrift {
namespace {

/// Metres. A point that is no further from its parent is the same point.
constexpr double kSamePlace = 1e-6;

int32_t rootOf(std::vector<int32_t>& roots, int32_t point) {
  while (roots[point] != point) point = roots[point] = roots[roots[point]];
  return point;
}

/// Gives each root that lies on another line that line's nearest point for a parent.
void graft(Sticks& sticks, const Progress& progress) {
  std::vector<Sticks::Point>& points = sticks.points;
  if (std::ranges::none_of(points, &Sticks::Point::mayBranch)) return;
  Skeleton lines;
  std::vector<int32_t> roots;
  for (const Sticks::Point& point : points) {
    const int32_t number =
        lines.add(point.position, point.parent, static_cast<float>(point.radius), 0);
    roots.push_back(point.parent < 0 ? number : point.parent);
  }
  const SegmentFinder finder(lines);
  // A branch often starts with a copy of the point that it grows from, which leaves no doubt.
  const auto placeOf = [&](int32_t i) {
    return std::array{points[i].position.x, points[i].position.y, points[i].position.z};
  };
  std::map<std::array<double, 3>, int32_t> joints;
  for (int32_t i = 0; i < std::ssize(points); ++i) {
    if (points[i].parent >= 0) joints.try_emplace(placeOf(i), i);
  }
  for (int32_t i = 0; i < std::ssize(points); ++i) {
    Sticks::Point& root = points[i];
    if (!root.mayBranch) continue;
    progress.check();
    if (const auto joint = joints.find(placeOf(i));
        joint != joints.end() && rootOf(roots, joint->second) != i) {
      roots[i] = root.parent = joint->second;
      continue;
    }
    const auto found = finder.nearest(root.position, [&](int32_t segment) {
      return rootOf(roots, segment) != i && (root.host < 0 || points[segment].curve == root.host);
    });
    if (found.segment < 0) continue;
    const int32_t start = lines.parents[found.segment];
    const double metres = (lines.positions[found.segment] - lines.positions[start]).length();
    // Blades that stand side by side touch at their feet, and are no branches.
    const bool atFoot = points[start].parent < 0 && found.share < 0.1;
    if (root.host < 0 && (atFoot || found.clearance > root.radius + 0.1 * metres)) continue;
    root.parent = found.share < 0.5 && points[start].parent >= 0 ? start : found.segment;
    roots[i] = root.parent;
  }
}

struct Family {
  std::vector<std::vector<int32_t>> children;
  std::vector<int32_t> roots;
  std::vector<double> wood, tips;  ///< metres of it, and how many, from each point on
};

Family familyOf(const Sticks& sticks) {
  const std::vector<Sticks::Point>& points = sticks.points;
  Family family{std::vector<std::vector<int32_t>>(points.size()),
                {},
                std::vector(points.size(), 0.0),
                std::vector(points.size(), 0.0)};
  for (int32_t i = 0; i < std::ssize(points); ++i) {
    (points[i].parent < 0 ? family.roots : family.children[points[i].parent]).push_back(i);
  }
  std::vector<int32_t> order = family.roots;
  for (size_t i = 0; i < order.size(); ++i)
    std::ranges::copy(family.children[order[i]], std::back_inserter(order));
  for (size_t n = order.size(); n-- > 0;) {
    const int32_t i = order[n], parent = points[i].parent;
    family.tips[i] = std::max(family.tips[i], 1.0);
    if (parent < 0) continue;
    family.wood[parent] += family.wood[i] +=
        (points[i].position - points[parent].position).length();
    family.tips[parent] += family.tips[i];
  }
  std::erase_if(family.roots, [&](int32_t root) { return family.wood[root] < kSamePlace; });
  return family;
}

}  // namespace

Skeleton assembled(Sticks sticks, double tipRadius, const Progress& progress) {
  graft(sticks, progress);
  const Family family = familyOf(sticks);
  Skeleton skeleton;
  int32_t curves = 0;
  size_t merged = 0;
  for (const int32_t root : family.roots) {
    // Each curve's first point, and the point of the skeleton that it grows from.
    for (std::vector<std::pair<int32_t, int32_t>> open{{root, -1}}; !open.empty();) {
      auto [at, last] = open.back();
      open.pop_back();
      const int32_t curve = sticks.points[at].curve >= 0 ? sticks.points[at].curve : curves++;
      while (at >= 0) {
        const Sticks::Point& point = sticks.points[at];
        const double radius =
            point.radius > 0 ? point.radius : tipRadius * std::sqrt(family.tips[at]);
        if (last < 0 || (point.position - skeleton.positions[last]).length() > kSamePlace) {
          last = skeleton.add(point.position, last, static_cast<float>(radius), curve);
        } else if (!point.mayBranch) {
          ++merged;
        }
        int32_t next = -1;
        for (const int32_t child : family.children[at]) {
          const bool continues =
              sticks.points[child].curve == point.curve && !sticks.points[child].mayBranch;
          if (continues && (next < 0 || family.wood[child] > family.wood[next])) next = child;
        }
        for (const int32_t child : family.children[at]) {
          if (child != next) open.emplace_back(child, last);
        }
        at = next;
      }
    }
  }
  if (merged > 0)
    progress.warn(std::to_string(merged) + " segments have no length, and are left out");
  return skeleton;
}

}  // namespace spindrift
