// Surfaces, cameras and checks that the mesher's tests share.
#pragma once

#include <gtest/gtest.h>

#include "engine/geometry/mesh_measures.h"
#include "engine/geometry/volume.h"
#include "engine/meshing/mesher.h"

namespace spindrift::test {

Surface flatWater();

/// A wind sea without its ripples, which are slow to make and finer than any cell here.
Surface windSea(double windSpeed = 10, double choppiness = 1, double smallestWave = 0.5);

Surface swell(double height, double period, double choppiness);
Surface surfaceOf(Volume volume);
std::shared_ptr<const Surface> shared(Surface surface);
Surface composed(Surface::Operation operation, const std::vector<Surface>& surfaces);
Surface joined(const std::vector<Surface>& surfaces);

/// A small picture and a near horizon, for meshes of tens of thousands of triangles.
MeshSettings smallView(const Vec3d& position = {0, 4, 20}, const Vec3d& lookAt = {0, 0, -20});

/// Manifold, wound one way, with no face without area and no open edge nearer than `far` to the
/// camera; with no camera, none at all.
testing::AssertionResult isSound(const Mesh& mesh, const std::optional<Camera>& camera = {});

/// How many faces look down.
size_t overhangs(const Mesh& mesh);

/// How many faces have the mean of their points' normals behind them.
size_t facesAgainstNormals(const Mesh& mesh);

bool sameBits(const Mesh& a, const Mesh& b);

}  // namespace spindrift::test
