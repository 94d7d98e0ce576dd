#include "engine/nodes/surfaces/surface_params.h"

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/levelset/surface_attributes.h"
#include "engine/meshing/mesher.h"

namespace spindrift {

Vec3d currentOf(const VectorCurve& curve) { return curve.at(curve.curve.now()); }

Vec3d rateOf(const VectorCurve& curve) {
  return (curve.at(curve.curve.now() + kJustAhead.after) - currentOf(curve)) / kJustAhead.after;
}

double rateOf(const Curve& curve) {
  return (curve.at(curve.now() + kJustAhead.after) - curve.current()) / kJustAhead.after;
}

ParamOptions voxelSizeOptions(std::string_view byDefault) {
  return {.help = fmt::format("The size of the result's voxels. 0 takes {}.", byDefault),
          .unit = "m",
          .soft = Range{0, 0.5},
          .hard = {0, kMostVoxelSize}};
}

ParamOptions bandOptions() {
  return {.help =
              "How far on each side of the surface distances are kept. An offset or a fillet "
              "needs more than its own size. It is never less than three voxels.",
          .unit = "m",
          .soft = Range{0, 2},
          .hard = {0, 1e4}};
}

double voxelSizeOr(double setting, double byDefault) {
  return std::max(setting > 0 ? setting : byDefault, kLeastVoxelSize);
}

Steering steeringOf(std::shared_ptr<const Raster<float>> mask, const std::string& attribute,
                    const Surface& surface) {
  std::vector<std::string> names;
  for (const AttributeName& known : attributesOf(surface)) names.push_back(known.name);
  if (!attribute.empty() && std::ranges::count(names, attribute) == 0) {
    throw Error(fmt::format("the surface has no attribute called '{}'; {}", attribute,
                            names.empty() ? "it has none at all" : suggest(attribute, names)))
        .atParam("attribute");
  }
  return {std::move(mask), attribute};
}

}  // namespace spindrift
