// A hierarchy of boxes over a volume's surface, for culling. Empty space costs nothing, however
// far a stray droplet lies from the rest.
#pragma once

#include <span>
#include <vector>

#include "engine/levelset/crossings.h"

namespace spindrift {

class CrossingTree {
 public:
  CrossingTree() = default;
  explicit CrossingTree(std::vector<Crossing> crossings);

  Box3i bounds() const { return nodes_.empty() ? Box3i() : nodes_.front().cells; }

  bool touches(const Box3i& cells) const;

  /// The least widestCell of the crossings that touch `cells`, or infinity.
  float widestCell(const Box3i& cells) const;

  size_t bytes() const { return nodes_.size() * sizeof(Node); }

 private:
  /// Nodes are in pre-order, so a search either steps to the next or skips a subtree.
  struct Node : Crossing {
    uint32_t size;  // Of its subtree; 1 for a leaf.
  };

  void build(std::span<Crossing> crossings);

  std::vector<Node> nodes_;
};

}  // namespace spindrift
