// Which of a VDB file's grids is meant.
#pragma once

#include <span>

#include "engine/io/vdb.h"

namespace spindrift {

/// The index of the grid of scalars that readVdb() takes for `name`. Throws an Error at the
/// parameter `grid`, without the file's name.
size_t chooseGrid(std::span<const VdbGrid> grids, std::string_view name);

std::optional<size_t> chooseVelocity(std::span<const VdbGrid> grids);

}  // namespace spindrift
