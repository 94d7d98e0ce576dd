// Following wires: through bypassed nodes, and to the output that suits.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "engine/graph/document.h"
#include "engine/graph/registry.h"

namespace spindrift {

/// The first wire of a node's first input: what it passes on when it is bypassed or deleted.
std::optional<Link> firstWire(const Registry& registry, const Node& node);

/// Where a wire's value really comes from, or nothing if that is a bypassed node with no input.
std::optional<Link> pastBypasses(const Document& document, const Registry& registry, Link link);

/// The wires that bring an input its values, each taken past any bypassed nodes.
std::vector<Link> liveWires(const Document& document, const Registry& registry, const Node& node,
                            std::string_view input);

/// The index of the output that a wire takes as `kind`. Throws an Error if none suits.
size_t requireOutput(const Document& document, const Registry& registry, const Link& link,
                     std::string_view kind);

}  // namespace spindrift
