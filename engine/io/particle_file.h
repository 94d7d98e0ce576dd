// Particles from PLY, classic bgeo, legacy VTK, VDB, CSV and USD files.
#pragma once

#include <filesystem>

#include "engine/core/progress.h"
#include "engine/geometry/mesh.h"

namespace spindrift {

/// Points alone, in the file's own units. Whatever the file calls them, velocities are kVelocity,
/// radii are kParticleRadius and colours are kColor. The extension chooses the format, and any but
/// a VDB or USD may be gzipped. USD is as at time 0: usd/stage.h reads the rest.
///
/// Throws an Error that names the file if it is malformed or cut short, or if a position, velocity
/// or radius is not finite. Such a value in another attribute becomes 0, with a warning.
Mesh readParticles(const std::filesystem::path& path, const Progress& progress = {});

/// readParticles() brings a table to metres by its headings. This leaves its positions as they are,
/// in a unit that the caller knows better, and brings radii and velocities to that.
bool isParticleTable(const std::filesystem::path& path);
Mesh readParticleTable(const std::filesystem::path& path, double metresPerUnit,
                       const Progress& progress = {});

}  // namespace spindrift
