// A VDB's grids as OpenVDB holds them. Only this folder's VDB readers include it.
#pragma once

#include <openvdb/openvdb.h>

#include <filesystem>
#include <functional>

#include "engine/core/progress.h"

namespace spindrift {

/// Calls `use` with a file's grids. Every failure in either becomes an Error that names the file.
void useVdbGrids(const std::filesystem::path& path, const Progress& progress,
                 const std::function<void(const openvdb::GridPtrVec&)>& use);

}  // namespace spindrift
