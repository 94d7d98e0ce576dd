// Edits take a document and return another, or throw an Error and change nothing.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/graph/document.h"
#include "engine/graph/registry.h"

namespace spindrift {

/// Throws unless `name` is free for a node or a subnetwork: not empty, and with no ':'. Up to any
/// last '/' it must be the path of a subnetwork.
void requireFreeName(const Document& document, std::string_view name);

/// `wanted` if it is free, or else with a number: "swell2".
std::string freeName(const Document& document, std::string_view wanted);

Document addNode(Document document, const std::string& name, Node node);

/// Whatever the node fed is wired to its first input instead, where the kinds suit.
Document removeNode(Document document, const Registry& registry, std::string_view name);

/// Renames many nodes at once, with no check of the new names.
using Renaming = std::map<std::string, std::string, std::less<>>;
Document renameNodes(Document document, const Renaming& names);

/// Wires, links, promotions and the display flag follow. A new path moves it to another level.
Document renameNode(Document document, std::string_view name, const std::string& newName);

/// For what needs no checking: position, note, bypass.
Document changeNode(Document document, std::string_view name,
                    const std::function<void(Node&)>& change);

/// Parameters that are linked to it follow. A value typed over a link breaks the link.
Document setParam(Document document, const Registry& registry, std::string_view node,
                  std::string_view param, Param setting);

/// Throws an Error that lists the type's presets if it has none of that name.
Document applyPreset(Document document, const Registry& registry, std::string_view node,
                     std::string_view preset);

/// Adds a wire to a list input, or replaces any other input's. Refuses a wrong kind and a cycle.
Document connect(Document document, const Registry& registry, const Link& from,
                 std::string_view node, std::string_view input);

/// Removes the wire at `index` of the input.
Document disconnect(Document document, std::string_view node, std::string_view input, size_t index);

}  // namespace spindrift
