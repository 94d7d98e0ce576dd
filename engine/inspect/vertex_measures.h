// What the inspection views measure at each point of a mesh.
#pragma once

#include <span>
#include <vector>

#include "engine/core/progress.h"
#include "engine/geometry/mesh.h"

namespace spindrift {

class SurfaceProbe;

/// The mesh's kNormal, or else those of its faces.
std::vector<Vec3f> vertexNormals(const Mesh& mesh);

/// Metres: the mesh's kCellSize, or else the side of a square with the area that a point stands
/// for.
std::vector<float> vertexCellSizes(const Mesh& mesh, const Progress& progress = {});

/// The mean curvature in 1/m that the normals show: 1/r on a sphere, and negative in a trough.
std::vector<float> vertexCurvatures(const Mesh& mesh, const Progress& progress = {});

/// Metres by which the middles of the faces round each point lie outside the probe's surface, on
/// average. Waves under the mesh's kCutoff were left out on purpose, and do not count.
std::vector<float> vertexDistanceErrors(const Mesh& mesh, const SurfaceProbe& probe,
                                        const Progress& progress = {});

/// Metres by which each point, moved by its kVelocity for `seconds`, misses the meshes of that
/// time.
std::vector<float> vertexFlickers(const Mesh& mesh, std::span<const Mesh* const> later,
                                  double seconds, const Progress& progress = {});

}  // namespace spindrift
