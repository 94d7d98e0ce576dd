// The readers behind particle_file.h. Each gives the attributes under the file's own names.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "engine/core/progress.h"
#include "engine/geometry/mesh.h"

namespace spindrift {

/// Houdini's classic binary geometry, as Partio writes it too. Errors lack the file's name.
Mesh parseBgeo(std::string_view bytes);

/// A legacy VTK file of versions 1 to 5.1, as text or binary. Errors lack the file's name.
Mesh parseVtk(std::string_view bytes);

/// Every point grid of a VDB, with the attributes that they share.
Mesh readVdbPoints(const std::filesystem::path& path, const Progress& progress);

/// As readParticleTable(), or with no unit given, in metres.
Mesh readTablePoints(const std::filesystem::path& path, std::optional<double> metresPerUnit,
                     const Progress& progress);

/// Whether a column is a radius or a part of a velocity. `u` and `v` are only if there is a `w`.
bool isRadiusOrVelocity(std::string_view name, bool hasW);

/// Adds an attribute from `width` values for each point in turn. One that is wider than three is
/// split into `name_0`, `name_1` and so on.
void addColumns(Mesh& points, const std::string& name, size_t width, std::span<const double> values,
                bool whole);

/// Gives the attributes the engine's names, and joins those that are the parts of a vector.
void standardiseAttributes(Mesh& points);

/// A table's heading, with any name for a position's axis ("Points:0", "P.x") made x, y or z.
std::string positionHeading(std::string_view heading);

}  // namespace spindrift
