#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/geometry/raster.h"
#include "engine/graph/declare.h"
#include "engine/meshing/smoothing.h"
#include "engine/nodes/kinds.h"

namespace spindrift {
namespace {

struct Params {
  std::shared_ptr<const Mesh> mesh;
  std::shared_ptr<const Mask> mask;
  int passes = 10;
  double strength = 1;
  std::string attribute;
  Vec2d range{0, 1};
};

const Attribute& attributeNamed(const Mesh& mesh, const std::string& name) {
  const auto found = std::ranges::find(mesh.attributes, name, &Attribute::name);
  if (found != mesh.attributes.end()) return *found;
  std::vector<std::string> names;
  for (const Attribute& attribute : mesh.attributes) names.push_back(attribute.name);
  throw Error(fmt::format("the mesh has no attribute '{}'{}", name,
                          names.empty() ? ", nor any other" : "; " + suggest(name, names)))
      .atParam("attribute");
}

/// From 0 at one end of the range to 1 at the other. With no width it is a step.
float ramp(double value, const Vec2d& range) {
  if (std::isnan(value)) return 0;
  if (range.x == range.y) return value >= range.x ? 1 : 0;
  return static_cast<float>(std::clamp((value - range.x) / (range.y - range.x), 0.0, 1.0));
}

Outputs smooth(const Params& p, const Context& context) {
  const Mesh& mesh = *p.mesh;
  std::vector<float> amounts(mesh.positions.size(), static_cast<float>(p.strength));
  const auto steer = [&]<class T>(const std::vector<T>& values) {
    for (size_t i = 0; i < amounts.size(); ++i) {
      if constexpr (std::is_arithmetic_v<T>) {
        amounts[i] *= ramp(values[i], p.range);
      } else {
        amounts[i] *= ramp(values[i].length(), p.range);
      }
    }
  };
  if (!p.attribute.empty()) std::visit(steer, attributeNamed(mesh, p.attribute).values);
  for (size_t i = 0; p.mask && i < amounts.size(); ++i) {
    amounts[i] *= ramp(p.mask->at({mesh.positions[i].x, mesh.positions[i].z}), {0, 1});
  }
  return {makeValue(smoothed(mesh, p.passes, amounts, context.progress()))};
}

}  // namespace

NodeType meshSmoothNode() {
  return Declare<Params>("mesh.smooth",
                         "Smooths away bumps a few faces wide, and keeps the volume. Open edges "
                         "stay where they are, so crops and tiles still join.")
      .slow()
      .input("mesh", &Params::mesh, {.help = "What to smooth."})
      .input("mask", &Params::mask, {.help = "Where to smooth, seen from above.", .optional = true})
      .param("passes", &Params::passes,
             {.help = "More passes reach wider bumps.", .soft = Range{0, 50}, .hard = {0, 1000}})
      .param("strength", &Params::strength, {.help = "How much each pass does.", .hard = {0, 1}})
      .group("Steering")
      .param("attribute", &Params::attribute,
             {.help = "One that says where to smooth, such as blend_weight. A vector counts by its "
                      "length."})
      .param("range", &Params::range,
             {.help = "The attribute's values for no smoothing and for all of it. The first may "
                      "be the greater.",
              .soft = Range{0, 10},
              .hard = {-1e9, 1e9}})
      .output<Mesh>("mesh")
      .compute(smooth);
}

}  // namespace spindrift
