// Where plants are: masks on a ground of any shape, and moss.cull.
#include "engine/geometry/camera.h"
#include "engine/nodes/masks/mask_params.h"
#include "engine/nodes/plants/script_params.h"
#include "engine/vegetation/ground_paint.h"

namespace spindrift {
namespace {

struct Params {
  SharedGroundMask base;
  bool invert = false;
  std::string strokes, attribute = "color";
  std::vector<std::shared_ptr<const Mesh>> meshes;
  double near = 0.1, far = 1;
  Vec2d range{0, 1};
};

NodeType limitedMask(Declare<Params>& node, Outputs (*compute)(const Params&, const Context&)) {
  return node.input("within", &Params::base, optionalInput("The result is multiplied by this."))
      .param("invert", &Params::invert, {.help = "Swaps 0 and 1."})
      .output<GroundMask>("mask")
      .compute(compute);
}

Outputs paint(const Params& p, const Context&) try {
  return {makeValue(
      finishedMask(paintedMask(parseStrokes(p.strokes, true), p.base), p.invert, nullptr))};
} catch (const Error& error) {
  throw error.atParam("strokes");
}

struct CullParams {
  std::shared_ptr<const Plants> plants;
  std::shared_ptr<const Camera> camera;
  double margin = 0.5, far = 1e4;
};

Outputs cull(const CullParams& p, const Context&) {
  const Camera& camera = *p.camera;
  const auto [right, up, forward] = camera.axes();
  const Vec2d half = Vec2d(camera.resolution) / (2 * camera.focalPixels());
  const std::array inward{forward * half.x + right, forward * half.x - right, forward * half.y + up,
                          forward * half.y - up};
  Plants plants = *p.plants;
  plants.addLimit([inward, eye = camera.position, far = std::min(p.far, camera.far),
                   reach = plants.reach() + p.margin](const Box3d& roots) {
    const Vec3d centre = roots.center() - eye;
    const double radius = roots.size().length() / 2;
    return centre.length() - radius <= far && std::ranges::all_of(inward, [&](const Vec3d& side) {
             return centre.dot(side.normalized()) + radius + reach >= 0;
           });
  });
  return {makeValue(std::move(plants))};
}

}  // namespace

NodeType mossPaintNode() {
  return Declare<Params>("moss.paint",
                         "A mask painted on the ground in the viewport, walls and overhangs too. "
                         "It needs no UVs, "
                         "and stays on a ground that moves.")
      .input("base", &Params::base, optionalInput("What is painted over. By default it is 0."))
      .param(
          "strokes", &Params::strokes,
          {.help =
               "The brush's strokes, each `paint` (or `erase`, or `smooth`) then `RADIUS SOFTNESS "
               "STRENGTH X,Y,Z X,Y,Z...`, with semicolons between.",
           .handle = Handle::PaintGround})
      .param("invert", &Params::invert,
             {.help = "Swaps 0 and 1, so that the brush takes plants away."})
      .output<GroundMask>("mask")
      .compute(paint);
}

NodeType mossDistanceNode() {
  Declare<Params> node(
      "moss.distance",
      "The ground near walls, rocks or hulls, to still the plants there or to keep them off.");
  node.input("meshes", &Params::meshes, {.help = "The walls, still or moving."})
      .param("near", &Params::near,
             lengthOptions("The mask is 1 within this distance, and inside them.", 5))
      .param("far", &Params::far, lengthOptions("The mask is 0 from this distance.", 10));
  return limitedMask(node, [](const Params& p, const Context&) {
    return Outputs{
        makeValue(finishedMask(nearnessMask(p.meshes, p.near, p.far), p.invert, p.base))};
  });
}

NodeType mossAttributeNode() {
  Declare<Params> node(
      "moss.attribute",
      "A mask from the ground's own data, such as colours that were painted in another program.");
  node.param("attribute", &Params::attribute,
             {.help = "Any of the ground's, or `uv`, `height` or `slope`. End it in `.x`, `.y` or "
                      "`.z` for a part of a vector."})
      .param(
          "range", &Params::range,
          {.help = "The values that become 0 and 1.", .soft = Range{-1, 1}, .hard = {-1e9, 1e9}});
  return limitedMask(node, [](const Params& p, const Context&) {
    return Outputs{makeValue(
        finishedMask(attributeMask(p.attribute, p.range.x, p.range.y), p.invert, p.base))};
  });
}

NodeType mossCullNode() {
  return Declare<CullParams>("moss.cull",
                             "Keeps the plants that a camera may see, so that an export holds no "
                             "others. Pictures cull without it.")
      .input("plants", &CullParams::plants, {.help = "What to cull."})
      .input("camera", &CullParams::camera, {.help = "Whose view counts."})
      .param("margin", &CullParams::margin,
             lengthOptions("Keeps those this far outside the view too, for their shadows.", 10))
      .param("far", &CullParams::far,
             lengthOptions("Drops those whose roots are further than this.", 500))
      .output<Plants>("plants")
      .compute(cull);
}

}  // namespace spindrift
