// Where a union, an intersection or a difference can have surface, from where its operands can.
#pragma once

#include "engine/levelset/operations.h"

namespace spindrift {

Extent combinedExtent(const Combination& how, std::span<const Extent> parts);

/// A box, perhaps vast, beyond which no operand's surface shows. What is sunk below every trough
/// or cut from thin air asks for no cells.
Box3d exposedSpace(const Combination& how, std::span<const Extent> parts);

}  // namespace spindrift
