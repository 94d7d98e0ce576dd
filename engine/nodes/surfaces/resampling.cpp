#include "engine/geometry/raster.h"
#include "engine/levelset/redistance.h"
#include "engine/levelset/smoothing.h"
#include "engine/nodes/surfaces/surface_params.h"

namespace spindrift {
namespace {

struct Params {
  std::shared_ptr<const Surface> surface;
  std::shared_ptr<const Mask> mask;
  double radius = 0.1, voxelSize = 0, band = 0;
  std::string attribute;

  double voxel() const { return voxelSizeOr(voxelSize, naturalVoxelSize(*surface)); }
};

/// A surface without an ocean is the same at any time, and is resampled here, once.
template <class Operation>
Outputs resampled(Operation operation, const Params& p, const Context& context) {
  if (!boundsOf(*p.surface)) {
    throw Error(
        "an ocean has no end, so it cannot be resampled: put this node before the ocean joins, or "
        "intersect the ocean with a box");
  }
  if (!holdsOcean(*p.surface)) {
    operation.levelSet = resample(operation, *p.surface, 0, context.progress());
  }
  return {makeValue(compose(std::move(operation), {p.surface}))};
}

constexpr std::string_view kOwnVoxels = "a volume's own, or 64 across a shape";

}  // namespace

NodeType levelSetSmoothNode() {
  return Declare<Params>("levelset.smooth",
                         "Blurs a bounded surface with a Gaussian. Bumps and droplets smaller than "
                         "the radius melt away.")
      .input("surface", &Params::surface, {.help = "What to smooth."})
      .input("mask", &Params::mask, {.help = "Scales the radius.", .optional = true})
      .param("radius", &Params::radius,
             {.help = "The Gaussian's standard deviation. A wide one costs little more.",
              .unit = "m",
              .soft = Range{0, 2},
              .hard = {0, 1e3}})
      .param("attribute", &Params::attribute,
             {.help = "An attribute of the surface that scales the radius, from 0 to 1."})
      .param("voxel_size", &Params::voxelSize, voxelSizeOptions(kOwnVoxels))
      .output<Surface>("surface")
      .compute([](const Params& p, const Context& context) {
        return resampled(Smooth{p.radius, p.voxel(), steeringOf(p.mask, p.attribute, *p.surface)},
                         p, context);
      });
}

NodeType levelSetRedistanceNode() {
  return Declare<Params>("levelset.redistance",
                         "Rebuilds a bounded surface as true distances, without moving it. Use it "
                         "to widen a band, or after fog or an uneven scale.")
      .input("surface", &Params::surface, {.help = "What to rebuild."})
      .param("voxel_size", &Params::voxelSize, voxelSizeOptions(kOwnVoxels))
      .param("band", &Params::band, bandOptions())
      .output<Surface>("surface")
      .compute([](const Params& p, const Context& context) {
        return resampled(Redistance{p.voxel(), p.band}, p, context);
      });
}

}  // namespace spindrift
