#include "engine/graph/declare.h"
#include "engine/levelset/surface.h"
#include "engine/nodes/kinds.h"

namespace spindrift {
namespace {

struct Params {
  std::vector<std::shared_ptr<const Surface>> surfaces;
};

}  // namespace

NodeType levelSetUnionNode() {
  return Declare<Params>("levelset.union",
                         "Joins surfaces into one, with water wherever any of them has it.")
      .input("surfaces", &Params::surfaces, {.help = "Oceans, volumes, shapes and other unions."})
      .output<Surface>("surface")
      .compute(
          [](const Params& p, const Context&) { return Outputs{makeValue(unionOf(p.surfaces))}; });
}

}  // namespace spindrift
