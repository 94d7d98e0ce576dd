// What can be measured on any triangle mesh.
#pragma once

#include <optional>
#include <vector>

#include "engine/geometry/mesh.h"

namespace spindrift {

/// Faults in how faces join. Points are told apart by index, never by position.
struct Topology {
  std::vector<std::array<uint32_t, 2>> openEdges;  ///< with one face
  size_t nonManifoldEdges = 0;                     ///< with more than two faces
  size_t nonManifoldPoints = 0;                    ///< where separate fans of faces meet
  size_t flippedEdges = 0;                         ///< whose two faces wind against each other
  size_t zeroAreaFaces = 0;
  size_t unusedPoints = 0;
  std::optional<uint32_t> faultyPoint;  ///< of something non-manifold, flipped or without area

  /// Whether the faces bound a volume.
  bool closed() const { return openEdges.empty() && nonManifoldEdges == 0 && flippedEdges == 0; }
};

Topology topologyOf(const Mesh& mesh);

/// Along a face's normal, and twice as long as its area.
inline Vec3d areaNormal(const Mesh& mesh, const Triangle& triangle) {
  const Vec3d& a = mesh.positions[triangle[0]];
  return (mesh.positions[triangle[1]] - a).cross(mesh.positions[triangle[2]] - a);
}

/// Of all its faces, in m².
double surfaceArea(const Mesh& mesh);

/// Whether the positions can be rounded to floats without collapsing a face or turning it far.
bool survivesAsFloats(const Mesh& mesh);

/// The volume in m³ inside a closed mesh; negative if its faces wind inward.
double enclosedVolume(const Mesh& mesh);

/// The volume inside any mesh that has faces and is closed once points at one position are joined,
/// as files split them along creases and seams. It is never negative.
std::optional<double> volumeIfClosed(const Mesh& mesh);

}  // namespace spindrift
