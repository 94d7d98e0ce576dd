#include "engine/graph/declare.h"
#include "engine/nodes/kinds.h"
#include "engine/ocean/ocean.h"

namespace spindrift {
namespace {

struct Params {
  std::vector<std::shared_ptr<const Ocean>> oceans;
};

Outputs compute(const Params& p, const Context&) { return {makeValue(addOceans(p.oceans))}; }

}  // namespace

NodeType oceanAddNode() {
  return Declare<Params>("ocean.add",
                         "Several oceans as one. Their energies add, as in nature, so two equal "
                         "seas are √2 times as high.")
      .input("oceans", &Params::oceans, {.help = "Seas and swells."})
      .output<Ocean>("ocean")
      .compute(compute);
}

}  // namespace spindrift
