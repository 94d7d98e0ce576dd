// The part of a document that the picture is made from.
#pragma once

#include <string>
#include <vector>

#include "engine/graph/registry.h"

namespace spindrift {

/// The kind of a node's first output; empty if the node or its type is unknown.
std::string_view firstKind(const Document& document, const Registry& registry,
                           std::string_view node);

/// Whether two documents are sure to give the same picture, through `camera` if it is not empty.
bool showAlike(const Document& a, const Document& b, const Registry& registry,
               const std::string& camera);

/// The oceans that the shown nodes are made from, less those that only feed another ocean.
std::vector<std::string> shownOceans(const Document& document, const Registry& registry);

/// Whether a node is in both, and computes alike with all that feeds it.
bool feedAlike(const Document& a, const Document& b, const std::string& node);

}  // namespace spindrift
