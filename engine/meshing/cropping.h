// Meshing one box of a surface, with the very triangles that the whole mesh has there.
//
// The leaves that come within a margin of the box are given faces, their neighbours are sampled for
// the vertices that they own, and the triangles outside the box are then cut away.
#pragma once

#include "engine/meshing/brick.h"
#include "engine/meshing/mesher.h"

namespace spindrift {

/// The leaves that may own a vertex of `bricks`, less those `sampled` already.
std::vector<Stack> haloOf(const Octree& octree, std::span<const Brick> bricks,
                          std::span<const Stack> sampled);

/// Whether the normals inside the box are the whole mesh's. Turning one looks at the points round
/// it (see facing.h), so a chain of turned normals might lead out of the margin.
bool normalsAreSettled(const Mesh& mesh, std::span<const Triangle> turned, const Crop& crop);

/// The triangles whose centroid is in the box. Where the cut leaves two fans of them that meet
/// only at a point, each has a copy of the point.
Mesh cutToBox(const Mesh& mesh, const Box3d& box, const Progress& progress);

}  // namespace spindrift
