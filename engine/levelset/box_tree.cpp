#include "engine/levelset/box_tree.h"

namespace spindrift {

BoxTree::BoxTree(std::span<const Box3d> boxes) {
  for (uint32_t i = 0; i < boxes.size(); ++i) {
    if (!boxes[i].isEmpty()) items_.push_back(i);
  }
  if (!items_.empty()) build(boxes, 0, static_cast<uint32_t>(items_.size()));
}

void BoxTree::build(std::span<const Box3d> boxes, uint32_t begin, uint32_t end) {
  constexpr uint32_t kItemsPerLeaf = 8;
  const size_t index = nodes_.size();
  Node node{{}, begin, end};
  for (const uint32_t item : itemsOf(node)) node.box.extendBy(boxes[item]);
  nodes_.push_back(node);
  if (end - begin <= kItemsPerLeaf) return;

  const auto axis = static_cast<int>(node.box.majorAxis());
  const uint32_t middle = begin + (end - begin) / 2;
  std::ranges::nth_element(items_.begin() + begin, items_.begin() + middle, items_.begin() + end,
                           {}, [&](uint32_t i) { return boxes[i].min[axis] + boxes[i].max[axis]; });
  build(boxes, begin, middle);
  nodes_[index].second = static_cast<uint32_t>(nodes_.size());
  build(boxes, middle, end);
}

}  // namespace spindrift
