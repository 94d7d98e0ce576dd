// Water in USD: an Xform that holds the mesh, its preview as the proxy, and a material.
#pragma once

#include "engine/pipeline/usd/frame.h"

namespace spindrift {

struct Look;

/// The meshes, and the maps of the waves that they leave out, which are written to files at once.
void writeWater(const UsdPrim& prim, const UsdPart& part, const UsdFrame& frame);

/// The material's preview surface, and its controls for lighting.
void writeWaterLook(const UsdPrim& prim, const Look& look, double bandThreshold);

}  // namespace spindrift
