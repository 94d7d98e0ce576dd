// Makes solids of meshes as people really model them: open, flipped, in pieces.
#pragma once

#include <vector>

#include "engine/core/progress.h"
#include "engine/geometry/mesh.h"

namespace spindrift {

/// The mesh's connected parts, each with its holes capped and its faces turned outward. A part that
/// is modelled as a hollow within another faces inward, and so has a negative volume.
std::vector<Mesh> solidParts(const Mesh& mesh, const Progress& progress = {});

/// Spans each hole with a fan from the middle of its rim.
void capHoles(Mesh& mesh);

}  // namespace spindrift
