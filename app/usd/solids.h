// USD's cubes, spheres, cylinders, cones, capsules and planes, as faces.
#pragma once

#include <pxr/usd/usd/prim.h>

#include "engine/io/usd/messages.h"

namespace spindrift::usd {

bool isSolid(const pxr::UsdPrim& prim);

void tessellate(const pxr::UsdPrim& prim, double time, Shape& shape);

}  // namespace spindrift::usd
