// Makes a mesh's normals agree with its faces.
#pragma once

#include <span>

#include "engine/core/progress.h"
#include "engine/geometry/mesh.h"

namespace spindrift {

/// At a crease or a fold, a field's normals at three points of a small face can all lean away from
/// it, and a renderer would shade it from behind. This turns them until their mean is in front of
/// it. Such faces are about one in a million, and no other normal changes. Returns the faces
/// round the points that it may have turned, which are all that the outcome depends on.
std::vector<Triangle> turnNormalsToFaces(const Mesh& mesh, std::span<Vec3f> normals,
                                         const Progress& progress);

}  // namespace spindrift
