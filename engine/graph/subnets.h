// Subnetworks: edits to them, and tools, which are subnetworks saved as scenes of their own.
// Wires join nodes directly whatever their levels, so none of these changes a result or a key.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/graph/document.h"
#include "engine/graph/registry.h"

namespace spindrift {

/// Of "layout/reef/sea": "layout/reef" and "sea". The top level is "".
std::string_view levelOf(std::string_view path);
std::string_view shortName(std::string_view path);
std::string pathIn(std::string_view level, std::string_view name);

/// Whether `path` is inside `level`, at any depth.
bool isWithin(std::string_view path, std::string_view level);

/// The reference that a node or a subnetwork lies in, or "".
std::string_view referenceHolding(const Document& document, std::string_view path);

/// What stands for a node or a subnetwork when `level` is shown: itself, the subnetwork that holds
/// it, or "" if it is not within the level. A '/' that follows no subnetwork is part of a name.
std::string standIn(const Document& document, std::string_view path, std::string_view level);

/// Moves nodes and subnetworks, all of one level, into a new subnetwork at `path` on that level.
/// Its output is the member that feeds a node outside, or else one that feeds nothing.
Document collapse(Document document, std::span<const std::string> members, const std::string& path);

/// Moves the members up a level, under free names.
Document dissolve(Document document, const std::string& path);

Document renameSubnet(Document document, const std::string& path, const std::string& newPath);

/// Removes it and all within it, healing the wires as removeNode() does.
Document removeSubnet(Document document, const Registry& registry, const std::string& path);

/// An empty name takes the parameter's own, with a number if that is taken.
Document promote(Document document, const Registry& registry, const std::string& path,
                 Promotion promotion);
Document demote(Document document, const std::string& path, std::string_view name);

/// What `owner.name` means: a subnetwork's promoted parameter, or else just that node and
/// parameter. Throws an Error if a subnetwork has no such parameter.
Promotion promotedParam(const Document& document, std::string_view owner, std::string_view name);

/// Nodes and subnetworks of one level as a scene of their own, at its top level, without the wires
/// and links that lead outside. Saved with saveScene(), a subnetwork makes a tool.
Document extract(const Document& document, std::span<const std::string> members);

struct Insertion {
  Document document;
  std::vector<std::string> members;  ///< the paths of the part's top level, as added
};

/// Adds all of another scene to a level, under free names. Its paths are made to reach their files.
Insertion insert(Document document, const Registry& registry, const Document& part,
                 std::string_view level);

/// Without outputs and promotions whose nodes have left their subnetwork.
Document withoutStrays(Document document);

}  // namespace spindrift
