// The graph pane's compound edits. Like the engine's, each returns a document or throws an Error.
// Where they take a node that is already there, a subnetwork will do too.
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

QPointF positionOf(const Document& document, const std::string& node);

/// Gives it another name on its own level. The addition's node is its new path.
Addition renameMember(const Document& document, const std::string& node, std::string_view name);

Document moveNodes(Document document, std::span<const std::string> nodes, QPointF offset);

/// Wires `from` to the first input of `node` that suits it, preferring one that has room.
Document connectToNode(Document document, const Registry& registry, const Link& from,
                       const std::string& node);

Document removeWires(Document document, std::vector<Wire> wires);

/// Makes the wire pass through `node`. It keeps its place in a list.
Document insertOnWire(Document document, const Registry& registry, const Wire& wire,
                      const std::string& node);

/// A node named after its type, centred at `position` or at the nearest free place beside it.
Addition addNodeAt(Document document, const NodeType& type, QPointF position,
                   const std::string& level);

/// Wires a new node under those of `sources` that suit it, and moves it there if any does. Under
/// a single source it joins the chain, and takes over the display flag.
Addition wireUnder(Addition addition, const Registry& registry,
                   std::span<const std::string> sources);

/// A node of the type whose file parameter lists this kind of file.
Addition addReader(const Document& document, const Registry& registry,
                   const std::filesystem::path& file, QPointF position, const std::string& level);

/// A path as a scene should hold it: relative if the file is near, so that a project can move.
std::string pathInScene(const Document& document, const std::filesystem::path& file);

}  // namespace spindrift
