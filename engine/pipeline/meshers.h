// Reading and varying the water.mesh behind a node. Each function takes the mesher itself, or a
// node that only refines its mesh, such as mesh.smooth.
#pragma once

#include <optional>
#include <string>

#include "engine/graph/evaluator.h"
#include "engine/meshing/mesher.h"

namespace spindrift {

/// What the mesher hands to meshSurface() at the request's frame, with its camera as locked and
/// its own crop, and apart from tiles. Throws an Error if the node has no mesher.
MeshSettings meshSettingsOf(Evaluator& evaluator, const Request& request, const std::string& node);

/// The mesher's own crop, if it has a mesher and that is on.
std::optional<Box3d> cropOf(const Request& request, const Registry& registry,
                            const std::string& node);

/// How many tiles the node's mesher joins; 1 if it makes the mesh in one piece, or just one tile.
int joinedTiles(const Request& request, const Registry& registry, const std::string& node);

// These change the document, and leave it alone where the node has no mesher.

/// With this crop in place of any other, and in one piece.
Document withCrop(Document document, const Registry& registry, const std::string& node,
                  const Box3d& box);

/// With cells four times as wide, and so a sixteenth of the triangles.
Document withLightMesh(Document document, const Registry& registry, const std::string& node);

/// Making only one of `count` tiles, counted from 1.
Document withTile(Document document, const Registry& registry, const std::string& node, int tile,
                  int count);

}  // namespace spindrift
