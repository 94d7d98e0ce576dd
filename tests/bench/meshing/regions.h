// What simulations blended into a sea add to the cost of its mesh.
#pragma once

namespace spindrift::bench {

void withFourRegions();

}  // namespace spindrift::bench
