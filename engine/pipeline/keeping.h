// The mesh cache as commands and the editor use it: meshes are kept on disk as they are made, each
// with a light preview beside it.
#pragma once

#include <string>

#include "engine/geometry/mesh.h"
#include "engine/graph/evaluator.h"

namespace spindrift {

/// The same request, with the results of slow nodes going to the disk cache.
inline Request keeping(const Request& request, Keep keep = Keep::Results) {
  return {request.document, request.frame, request.observer, keep};
}

/// With fewer than this a preview has lost the shape, and the mesh itself is light enough.
inline constexpr size_t kLeastPreviewTriangles = 500;

/// For a node that has a mesher: itself if it is slow, and otherwise the nearest slow one before
/// it.
std::string keptNode(const Document& document, const Registry& registry, const std::string& node);

/// A stand-in for the mesh of a node that has a mesher, with about a sixteenth of the triangles. It
/// is a mesh in its own right, with the waves that its cells cannot carry left out. It is kept.
std::shared_ptr<const Mesh> previewMesh(Evaluator& evaluator, const Request& request,
                                        const std::string& node);

/// For the nodes that have a mesher: keeps each preview, and waits until all is on disk. Without a
/// disk cache it does nothing. Trouble with the disk gives a warning.
void keepPreviews(Evaluator& evaluator, const Request& request, std::span<const std::string> nodes);

/// As Evaluator::bake(), for the node's result and its preview if it has one.
bool bakeWithPreview(Evaluator& evaluator, const Request& request, const std::string& node);

}  // namespace spindrift
