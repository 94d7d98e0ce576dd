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

/// The same, but throws an Error where there is nothing.
Link sourceOf(const Document& document, const Registry& registry, const Link& link);

/// The kind of the output that a link names, or of its node's first.
std::string_view kindOf(const Document& document, const Registry& registry, const Link& link);

/// Whether a link can be taken as a value of `kind`.
bool gives(const Document& document, const Registry& registry, const Link& link,
           std::string_view kind);

/// The wires that bring an input its values, each taken past any bypassed nodes. A shared input
/// with none has the scene's first node of its kind. A locked simulation has no wires.
std::vector<Link> liveWires(const Document& document, const Registry& registry, const Node& node,
                            std::string_view input);

/// The index of the output that a wire takes as `kind`. Throws an Error if none suits.
size_t requireOutput(const Document& document, const Registry& registry, const Link& link,
                     std::string_view kind);

}  // namespace spindrift
