#include "engine/geometry/raster.h"
#include "engine/nodes/surfaces/surface_params.h"

namespace spindrift {
namespace {

struct Params {
  std::shared_ptr<const Surface> surface;
  std::shared_ptr<const Mask> mask;
  Curve distance{0.05};
  std::string attribute;
};

Outputs grow(const Params& p, const Context&) {
  const Offset offset{p.distance.current(), rateOf(p.distance),
                      steeringOf(p.mask, p.attribute, *p.surface)};
  return {makeValue(compose(offset, {p.surface}))};
}

}  // namespace

NodeType levelSetOffsetNode() {
  return Declare<Params>("levelset.offset",
                         "Grows or shrinks a surface. An ocean rises or sinks, and a volume goes "
                         "no further than its band.")
      .input("surface", &Params::surface, {.help = "What to grow."})
      .input("mask", &Params::mask, {.help = "Scales the distance.", .optional = true})
      .param("distance", &Params::distance,
             {.help = "How far the surface moves toward the air. A negative one shrinks it.",
              .unit = "m",
              .soft = Range{-1, 1},
              .hard = {-1e4, 1e4},
              .span = kJustAhead})
      .param("attribute", &Params::attribute,
             {.help = "An attribute of the surface that scales the distance, from 0 to 1."})
      .output<Surface>("surface")
      .compute(grow);
}

}  // namespace spindrift
