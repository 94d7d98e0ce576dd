// A scene's nodes as its file holds them: each reference as one node, and its overrides.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "engine/graph/registry.h"

namespace spindrift {

struct FoldedScene {
  struct Entry {
    Node node;
    const NodeType* type = nullptr;  ///< null if it is not known
    bool isOverride = false;         ///< `node` then holds only what differs from the publish
    bool wasBypassed = false;        ///< in the publish
  };

  /// Nothing stands for a published node that the scene deletes.
  std::map<std::string, std::optional<Entry>> nodes;
  std::map<std::string, Subnet> subnets;
  std::string display;
};

FoldedScene foldScene(const Document& document, const Registry& registry);

}  // namespace spindrift
