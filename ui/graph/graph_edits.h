// The graph pane's compound edits. Like the engine's, each returns a document or throws an Error.
#pragma once

#include <span>

#include "ui/graph/graph_shapes.h"

namespace spindrift {

struct NodeType;

/// A document, and the nodes that an edit added to it.
struct Addition {
  Document document;
  std::vector<std::string> nodes;
};

QPointF positionOf(const Node& node);

Document moveNodes(Document document, std::span<const std::string> nodes, QPointF offset);

/// Wires `from` to the first input of `node` that suits it, preferring one that has room.
Document connectToNode(Document document, const Registry& registry, const Link& from,
                       const std::string& node);

Document removeWires(Document document, std::vector<Wire> wires);

/// Makes the wire pass through `node`. It keeps its place in a list.
Document insertOnWire(Document document, const Registry& registry, const Wire& wire,
                      const std::string& node);

/// A node named after its type, centred at `position` or at the nearest free place beside it.
Addition addNodeAt(Document document, const NodeType& type, QPointF position);

/// A node that is wired under those of `sources` that suit it, or else lies at `position`. Under
/// a single source it joins the chain, and takes over the display flag.
Addition addNodeUnder(const Document& document, const Registry& registry, const NodeType& type,
                      std::span<const std::string> sources, QPointF position);

/// A node of the type whose file parameter lists this kind of file.
Addition addReader(const Document& document, const Registry& registry,
                   const std::filesystem::path& file, QPointF position);

/// A path as a scene should hold it: relative if the file is near, so that a project can move.
std::string pathInScene(const Document& document, const std::filesystem::path& file);

}  // namespace spindrift
