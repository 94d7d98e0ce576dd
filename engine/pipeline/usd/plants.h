// Plants in USD: curves, a mesh, or a point instancer.
#pragma once

#include "engine/pipeline/usd/frame.h"

namespace spindrift {

struct Element;

/// Sets the part's `instanced` and `tubes`. Instances that their scripts bend are left a mesh.
void choosePlantForm(UsdPart& part, Evaluator& evaluator, const Request& request);

void writePlants(const UsdPrim& prim, const UsdPart& part, const UsdFrame& frame);

/// The meshes that an instancer repeats, which are the same on every frame.
void writePrototypes(const UsdPrim& prim, const Element& element);

}  // namespace spindrift
