// Which of a VDB file's grids is meant.
#pragma once

#include <span>

#include "engine/io/vdb.h"

namespace spindrift {

/// The index of the grid of scalars that readVdb() takes for `name`. Throws an Error at the
/// parameter `grid`, without the file's name.
size_t chooseGrid(std::span<const VdbGrid> grids, std::string_view name, bool mayBeEmpty);

std::optional<size_t> chooseVelocity(std::span<const VdbGrid> grids);

/// The name of a grid as an attribute, which no other grid of the file has.
std::string attributeName(std::span<const VdbGrid> grids, size_t i);

}  // namespace spindrift
