// Turns particles into a level set, at a cost that follows its surface and not its bounds.
#pragma once

#include <span>

#include "engine/core/progress.h"
#include "engine/geometry/mesh.h"
#include "engine/geometry/volume.h"

namespace spindrift {

enum class ParticleKernel {
  Smooth,  ///< the distance from the mean of the particles nearby (Zhu and Bridson 2005)
  Blobby,  ///< a contour of their density (Blinn 1982)
};

struct Surfacing {
  /// Metres, for particles with no kParticleRadius. With 0 it is measured from their spacing.
  double radius = 0;
  bool ownRadii = true;    ///< whether their kParticleRadius counts
  double radiusScale = 1;  ///< multiplies either
  double voxelSize = 0;    ///< metres; with 0 it is two thirds of their radius
  ParticleKernel kernel = ParticleKernel::Smooth;
  int smoothing = 6;  ///< passes
};

/// A lone particle is a sphere of its radius, or of a voxel if that is more. Each voxel near the
/// surface has the velocity and the attributes of the nearest particle. The voxels lie on the
/// mesher's lattice, and are the same to the bit at any thread count.
///
/// Throws an Error if a particle is not finite, or at `voxel_size` if it would not fit in memory.
Volume surfaceParticles(const Mesh& particles, const Surfacing& settings,
                        const Progress& progress = {});

/// The side of the cube that each has to itself where they are close, or 0 if they are too few.
double spacingOf(std::span<const Vec3d> positions);

}  // namespace spindrift
