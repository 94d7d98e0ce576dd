// One prim's own geometry at one time.
#pragma once

#include <pxr/usd/usd/attribute.h>
#include <pxr/usd/usd/prim.h>

#include <optional>

#include "engine/io/usd/messages.h"

namespace spindrift::usd {

/// Nothing for a prim that is not read. Cubes, spheres and the like count as meshes.
std::optional<Kind> kindOf(const pxr::UsdPrim& prim);

/// The time code, kept between the attribute's first and last samples. Beyond them, OpenUSD would
/// carry points along their velocities for ever.
double withinSamples(const pxr::UsdAttribute& attribute, double time);

/// Neither skinned nor placed. See AskShapes::motionOnly.
Shape shapeOf(const pxr::UsdPrim& prim, double time, bool motionOnly);

}  // namespace spindrift::usd
