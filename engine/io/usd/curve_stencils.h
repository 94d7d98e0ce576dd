// USD's curves as polylines: linear, Bézier, B-spline, Catmull-Rom and NURBS.
#pragma once

#include "engine/io/usd/stencils.h"

namespace spindrift {

/// Linear curves keep their points, and a closed one ends on its first again. Others get eight
/// edges for each span. Throws an Error if a curve has too few points for its basis.
ShapeLayout curveLayout(const usd::Shape& shape);

}  // namespace spindrift
