// Masks made from other things: mask.distance, mask.depth and mask.combine.
#include "engine/nodes/masks/mask_params.h"

namespace spindrift {
namespace {

struct Params : MaskParams {
  std::shared_ptr<const Mesh> mesh;
  double near = 5, far = 40;
  bool underwater = false;
  double shallow = 2, deep = 10;
  std::vector<std::shared_ptr<const Mask>> masks;
  MaskOperation operation = MaskOperation::Union;
  double soften = 0;
};

Outputs distance(const Params& p, const Context& context) {
  const bool submerged = p.mesh->bounds().max.y < 0;
  if (submerged && !p.underwater) {
    context.progress().warn("the mesh is all under water, so all of it counts");
  }
  const double above = p.underwater || submerged ? std::numeric_limits<float>::lowest() : 0;
  return p.finish(distanceMask(*p.mesh, p.near, p.far, above));
}

Outputs depth(const Params& p, const Context&) {
  return p.finish(depthMask(*p.mesh, p.shallow, p.deep));
}

Outputs combine(const Params& p, const Context& context) {
  constexpr double kFewestSamples = 8;
  const Mask combined = combineMasks(p.masks, p.operation);
  const auto blurred = [&](const auto& mask) {
    const double extent = mask->frame.bounds().size().length();
    return mask->frame.count() > 4 && extent < kFewestSamples * combined.frame.cell.x;
  };
  if (std::ranges::any_of(p.masks, blurred)) {
    context.progress().warn(
        "the masks span too much for the smallest to show; give it an "
        "ocean.calm or ocean.mix of its own");
  }
  return p.finish(softenMask(combined, p.soften));
}

}  // namespace

NodeType maskDistanceNode() {
  Declare<Params> node("mask.distance",
                       "The water near a mesh, seen from above: a shore, or a boat.");
  node.input("mesh", &Params::mesh, {.help = "The geometry, still or moving."})
      .param("near", &Params::near, lengthOptions("The mask is 1 within this distance.", 200))
      .param("far", &Params::far, lengthOptions("The mask is 0 from this distance.", 400))
      .param("underwater", &Params::underwater,
             {.help = "Counts the parts below the still water too."});
  return maskNode(node, distance);
}

NodeType maskDepthNode() {
  Declare<Params> node("mask.depth", "The shallows over a seabed.");
  node.input("seabed", &Params::mesh, {.help = "The ground. Beyond it the mask is 0."})
      .param("shallow", &Params::shallow, lengthOptions("The mask is 1 down to this depth.", 30))
      .param("deep", &Params::deep, lengthOptions("The mask is 0 from this depth.", 60));
  return maskNode(node, depth);
}

NodeType maskCombineNode() {
  Declare<Params> node("mask.combine", "Several masks as one.");
  node.input("masks", &Params::masks, {.help = "The masks, in order."})
      .choice("operation", &Params::operation, {"union", "intersect", "subtract", "add", "average"},
              {.help = "How they join. Subtracting takes the others from the first."})
      .param("soften", &Params::soften, lengthOptions("Blurs the result over this distance.", 100));
  return maskNode(node, combine);
}

}  // namespace spindrift
