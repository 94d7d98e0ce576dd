#include "engine/levelset/crossing_tree.h"

#include <limits>

namespace spindrift {

CrossingTree::CrossingTree(std::vector<Crossing> crossings) {
  nodes_.reserve(2 * crossings.size());
  if (!crossings.empty()) build(crossings);
}

void CrossingTree::build(std::span<Crossing> crossings) {
  Node node{crossings.front(), static_cast<uint32_t>(2 * crossings.size() - 1)};
  for (const Crossing& crossing : crossings) {
    node.cells.extendBy(crossing.cells);
    node.widestCell = std::min(node.widestCell, crossing.widestCell);
  }
  nodes_.push_back(node);
  if (crossings.size() == 1) return;

  const auto axis = static_cast<int>(Box3d(node.cells.min, node.cells.max).majorAxis());
  const size_t half = crossings.size() / 2;
  std::ranges::nth_element(crossings, crossings.begin() + half, {},
                           [axis](const Crossing& crossing) { return crossing.cells.min[axis]; });
  build(crossings.first(half));
  build(crossings.subspan(half));
}

bool CrossingTree::touches(const Box3i& cells) const {
  for (size_t i = 0; i < nodes_.size();) {
    const bool overlaps = nodes_[i].cells.intersects(cells);
    if (overlaps && nodes_[i].size == 1) return true;
    i += overlaps ? 1 : nodes_[i].size;
  }
  return false;
}

float CrossingTree::widestCell(const Box3i& cells) const {
  float least = std::numeric_limits<float>::infinity();
  for (size_t i = 0; i < nodes_.size();) {
    const Node& node = nodes_[i];
    const bool matters = node.widestCell < least && node.cells.intersects(cells);
    if (matters && node.size == 1) least = node.widestCell;
    i += matters ? 1 : node.size;
  }
  return least;
}

}  // namespace spindrift
