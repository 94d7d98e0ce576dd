// A prim's primvars, inherited and indexed ones included, and the attributes that act like them.
#pragma once

#include <pxr/usd/usd/prim.h>

#include "engine/io/usd/messages.h"

namespace spindrift::usd {

/// Those of one to three numbers. With no displayColor, its material's colour stands for one.
std::vector<Primvar> primvarsOf(const pxr::UsdPrim& prim, double time);

}  // namespace spindrift::usd
