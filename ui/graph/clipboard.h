// Parts of a graph as scene text, which can be pasted into a scene, a message or a text editor.
#pragma once

#include "engine/core/error.h"
#include "ui/graph/graph_edits.h"

namespace spindrift {

/// A scene of these nodes and the wires among them. Its file paths are whole, so that it can be
/// pasted into a scene in another folder.
std::string copyNodes(const Document& document, const Registry& registry,
                      std::span<const std::string> nodes);

/// Adds all of another scene to a level under free names, centred on `centre`.
Addition insertAt(const Document& document, const Registry& registry, const Document& part,
                  QPointF centre, const std::string& level);

/// Adds the text's nodes under free names, centred on `centre`. Throws an Error if it is not a
/// scene. What had to be left out, such as a wire that closes a cycle, is added to `problems`.
Addition pasteNodes(const Document& document, const Registry& registry, std::string_view text,
                    QPointF centre, const std::string& level, std::vector<Error>& problems);

/// Copies that keep their wires from outside too.
Addition duplicateNodes(const Document& document, const Registry& registry,
                        std::vector<std::string> nodes);

}  // namespace spindrift
