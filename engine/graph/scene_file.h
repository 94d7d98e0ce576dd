// The .spin format, described in docs/scene-files.md.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "engine/core/error.h"
#include "engine/graph/document.h"
#include "engine/graph/registry.h"

namespace spindrift {

/// A scene that could be read, and what is wrong with it. The command line refuses a scene with
/// problems; the editor opens it and shows them, so that it can be mended:
///  - a node of unknown type is kept whole, and fails when it is evaluated;
///  - a value out of range is kept, and fails likewise;
///  - an unknown parameter, a value of the wrong type, and a wire that leads nowhere, has the wrong
///    kind or closes a cycle are left out.
struct LoadedScene {
  Document document;
  std::vector<Error> problems;
};

/// A published scene holds none, so references cannot form a circle.
enum class References { Expanded, Refused };

/// These throw an Error if the text is not a scene at all. `name` is for messages.
LoadedScene parseScene(std::string_view text, const Registry& registry, std::string_view name,
                       const std::filesystem::path& folder = {},
                       References references = References::Expanded);
LoadedScene loadScene(const std::filesystem::path& path, const Registry& registry,
                      References references = References::Expanded);

/// Every value, defaults too, in a stable order.
std::string formatScene(const Document& document, const Registry& registry);

/// Saves atomically, and returns the document as saved: if the folder is another, relative paths
/// are rewritten to reach the same files.
Document saveScene(const Document& document, const Registry& registry,
                   const std::filesystem::path& path);

/// With another folder, and its relative paths rewritten to reach the same files from there.
Document relativeTo(Document document, const Registry& registry,
                    const std::filesystem::path& folder);

/// The absolute folder that the paths in a scene file are relative to.
std::filesystem::path sceneFolder(const std::filesystem::path& scene);

/// Applies `node.param=VALUE`, where the value is JSON or a bare word. A file that is not beside
/// the scene but is in the working folder is taken from there, as a shell would have completed it.
/// `node.preset=NAME` applies a preset.
Document applyAssignment(Document document, const Registry& registry, std::string_view assignment);

}  // namespace spindrift
