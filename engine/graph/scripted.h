// Nodes that run a script, which declares further parameters of theirs.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/graph/document.h"
#include "engine/graph/registry.h"

namespace spindrift {

/// The node's type, with the parameters and defaults that its script declares, if it has one. While
/// the script is missing or broken they are those that it last had. The result lives as long as the
/// registry, and is the same object for as long as the declarations stay the same.
const NodeType& typeOf(const Document& document, const Registry& registry, const Node& node);

/// The file that a node's script parameter means. It may be missing.
std::optional<std::filesystem::path> scriptOf(const Document& document, const NodeType& type,
                                              const Node& node);

/// Whether the script of a node of a scripted type can be read now.
bool hasSoundScript(const Document& document, const NodeType& type, const Node& node);

/// The names that a file parameter takes in place of a path, in order.
std::vector<std::string> builtInNames(const ParamSpec& spec);

/// The program's own file, if `text` is one of those names.
std::optional<std::filesystem::path> builtInFile(const ParamSpec& spec, std::string_view text);

/// A node that has been given another script. Of the old script's parameters, those that were
/// changed stay if the new one takes them, and the rest go.
Node withSettingsCarriedOver(const Document& document, const Registry& registry, const Node& before,
                             Node after);

}  // namespace spindrift
