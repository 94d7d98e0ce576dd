// A hierarchy of boxes over numbered items, to find those in a box or the nearest to a point.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/core/math.h"

namespace spindrift {

class BoxTree {
 public:
  /// In pre-order, so a node's first child follows it.
  struct Node {
    Box3d box;
    uint32_t begin = 0, end = 0;  ///< its part of the items
    uint32_t second = 0;          ///< its other child, or 0 for a leaf
  };

  struct Nearest {
    uint32_t item;
    double distance;
  };

  BoxTree() = default;

  /// Items with empty boxes are left out.
  explicit BoxTree(std::span<const Box3d> boxes);

  const std::vector<Node>& nodes() const { return nodes_; }
  std::span<const uint32_t> itemsOf(const Node& node) const {
    return std::span(items_).subspan(node.begin, node.end - node.begin);
  }

  /// Walks down from the root. `enter(index)` says whether to go on to a node's children, or for a
  /// leaf to call `visit(item)` on its items.
  template <class Enter, class Visit>
  void walk(const Enter& enter, const Visit& visit) const {
    if (nodes_.empty()) return;
    std::array<uint32_t, kDeepest> open;
    open[0] = 0;
    for (size_t count = 1; count > 0;) {
      const uint32_t i = open[--count];
      if (!enter(i)) continue;
      if (nodes_[i].second == 0) {
        for (const uint32_t item : itemsOf(nodes_[i])) visit(item);
      } else {
        open[count++] = nodes_[i].second;
        open[count++] = i + 1;
      }
    }
  }

  /// The item nearest to `p` by `squaredDistance(item)`, if one is within `limit`.
  template <class Distance>
  std::optional<Nearest> nearest(const Vec3d& p, double limit,
                                 const Distance& squaredDistance) const {
    if (nodes_.empty()) return std::nullopt;
    struct Open {
      uint32_t node;
      double gap;
    };
    const auto opened = [&](uint32_t i) { return Open{i, squaredGap(nodes_[i].box, p)}; };
    std::array<Open, kDeepest> open;
    open[0] = opened(0);
    double least = limit * limit;
    std::optional<uint32_t> found;
    for (size_t count = 1; count > 0;) {
      const auto [i, gap] = open[--count];
      if (gap >= least) continue;
      if (nodes_[i].second != 0) {
        const Open a = opened(i + 1), b = opened(nodes_[i].second);
        open[count++] = a.gap < b.gap ? b : a;
        open[count++] = a.gap < b.gap ? a : b;
        continue;
      }
      for (const uint32_t item : itemsOf(nodes_[i])) {
        if (const double d = squaredDistance(item); d < least) least = d, found = item;
      }
    }
    return found ? std::optional(Nearest{*found, std::sqrt(least)}) : std::nullopt;
  }

 private:
  static constexpr size_t kDeepest = 40;  // Nodes are halved, and items numbered in 32 bits.

  static double squaredGap(const Box3d& box, const Vec3d& p) {
    const auto gap = [](double low, double x, double high) {
      return square(x - std::min(std::max(x, low), high));
    };
    return gap(box.min.x, p.x, box.max.x) + gap(box.min.y, p.y, box.max.y) +
           gap(box.min.z, p.z, box.max.z);
  }

  void build(std::span<const Box3d> boxes, uint32_t begin, uint32_t end);

  std::vector<Node> nodes_;
  std::vector<uint32_t> items_;
};

}  // namespace spindrift
