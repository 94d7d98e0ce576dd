// Trees as laser scans and modelling tools save them. docs/trees.md describes the formats.
#pragma once

#include <filesystem>
#include <optional>

#include "engine/core/progress.h"
#include "engine/geometry/mesh.h"
#include "engine/geometry/sticks.h"

namespace spindrift {

/// In metres, by `metresPerUnit` or else the headings, and in the file's own axes. What can be
/// mended is, with a warning that names the row; anything else throws an Error that does.
Sticks readCylinderTable(const std::filesystem::path& path, const Progress& progress = {},
                         std::optional<double> metresPerUnit = {});
/// Whether a table has the columns of cylinders, and not only of points.
bool isCylinderTable(const std::filesystem::path& path);

Sticks readObjLines(const std::filesystem::path& path, const Progress& progress = {});

/// The curves of a PLY, as ours are exported. Any other file of meshes is an Error.
Sticks readModelCurves(const std::filesystem::path& path);

/// From curves as in geometry/curves.h.
Sticks sticksOf(const Mesh& curves);

}  // namespace spindrift
