// What the mask nodes have in common.
#pragma once

#include "engine/graph/declare.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/oceans/sea_params.h"
#include "engine/ocean/masks.h"

namespace spindrift {

struct MaskParams {
  double strength = 1;
  bool invert = false;

  Outputs finish(Mask mask) const {
    for (float& value : mask.values) {
      value = (invert ? 1 - value : value) * static_cast<float>(strength);
    }
    return {makeValue(std::move(mask))};
  }
};

inline ParamOptions lengthOptions(std::string help, double softMax, double least = 0) {
  return {
      .help = std::move(help), .unit = "m", .soft = Range{least, softMax}, .hard = {least, 1e6}};
}

/// The rectangle of a node whose parameters are a Patch too.
template <class Params>
Declare<Params>& withPatch(Declare<Params>& node) {
  ParamOptions size = lengthOptions("Its extent along x and z, before it is turned.", 1000, 0.01);
  size.handle = Handle::Size;
  return node.param("center", &Params::center, placeOptions("Its middle, in (x, z)."))
      .param("size", &Params::size, size)
      .param("rotation", &Params::rotation, directionOptions("Where its own x points."));
}

/// Ends the declaration of a mask node.
template <class Params>
NodeType maskNode(Declare<Params>& node, Outputs (*compute)(const Params&, const Context&)) {
  return node.group("Result")
      .param("invert", &Params::invert, {.help = "Swaps inside and outside."})
      .param("strength", &Params::strength,
             {.help = "Scales the mask. Key it to fade a region in or out.", .hard = {0, 1}})
      .template output<Mask>("mask")
      .compute(compute);
}

}  // namespace spindrift
