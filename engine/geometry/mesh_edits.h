// Operations that make one mesh from another.
#pragma once

#include <span>
#include <vector>

#include "engine/geometry/mesh.h"

namespace spindrift {

/// Moves the points, and turns normals and velocities with them. Under a mirroring matrix the faces
/// are wound the other way, so that they still face outward.
Mesh transformed(Mesh mesh, const Mat4d& matrix);

/// Turns by degrees about X, then Y, then Z.
Mat4d rotationMatrix(const Vec3d& angles);

/// Joins points that have the same position, and the same tag if there are tags, and drops the
/// faces that then collapse. Points keep their order, and a joined one has the attributes of the
/// first. Returns, for each remaining point, the index that it had.
std::vector<uint32_t> weld(Mesh& mesh, std::span<const uint64_t> tags = {});

/// Unit normals at the points: those of the faces round each, weighted by area.
std::vector<Vec3f> smoothNormals(const Mesh& mesh);

/// Whether so few edges are creases that smooth normals suit the mesh better than flat faces.
bool looksSmooth(const Mesh& mesh);

/// Adds triangles that cover a polygon of the mesh's points, which may be concave.
void addPolygon(Mesh& mesh, std::span<const uint32_t> corners);

}  // namespace spindrift
