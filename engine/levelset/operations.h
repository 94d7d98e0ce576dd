// The field of each operation. Use bindField(), which numbers the slots.
#pragma once

#include "engine/levelset/field.h"

namespace spindrift {

using Fields = std::vector<std::unique_ptr<const Field>>;

std::unique_ptr<const Field> oceanField(int slot, OceanFrame frame);
std::unique_ptr<const Field> shapeField(int slot, const Sphere& sphere);
std::unique_ptr<const Field> shapeField(int slot, const Cuboid& cuboid);
std::unique_ptr<const Field> volumeField(int slot, std::shared_ptr<const LevelSet> levelSet);
std::unique_ptr<const Field> unionField(int slot, Fields operands);

}  // namespace spindrift
