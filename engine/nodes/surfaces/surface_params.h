// Parameters that several of the surface nodes share.
#pragma once

#include "engine/graph/declare.h"
#include "engine/levelset/surface.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/motion_params.h"

namespace spindrift {

/// The value now, and its change in a second, of a parameter with the span kJustAhead.
Vec3d currentOf(const VectorCurve& curve);
Vec3d rateOf(const VectorCurve& curve);
double rateOf(const Curve& curve);

/// For a node that resamples. `byDefault` ends the sentence "0 takes".
ParamOptions voxelSizeOptions(std::string_view byDefault);
ParamOptions bandOptions();

/// A `voxel_size` setting, or `byDefault` if it is 0.
double voxelSizeOr(double setting, double byDefault);

/// Throws an Error at `attribute` if the surface has none of that name.
Steering steeringOf(std::shared_ptr<const Raster<float>> mask, const std::string& attribute,
                    const Surface& surface);

}  // namespace spindrift
