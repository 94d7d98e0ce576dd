// Benchmarks of crops and of the mesh cache, through the graph as the editor uses them.
#pragma once

namespace spindrift::bench {

void aCrop();
void theCache();

}  // namespace spindrift::bench
