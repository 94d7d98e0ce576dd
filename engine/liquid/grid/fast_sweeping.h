// Distances to a surface over a whole tiling, and a vector carried out from it, by fast sweeping
// (Zhao 2005). Tiles on one diagonal plane share no face, so they are swept in parallel (Detrixhe
// et al. 2013), and the result is the same on any number of threads.
#pragma once

#include "engine/liquid/grid/spreading.h"

namespace spindrift::liquid {

/// Some cells of each tile, by their indices.
using CellLists = std::vector<std::vector<int16_t>>;

/// The cells that have a neighbour of the other sign. The background of `values` is kUnknown.
CellLists cellsAtSurface(const Tiling& tiling, const Scalars& values);

/// The `frozen` cells keep their distances, and the rest only their signs. One that no path of
/// tiles joins to a frozen cell becomes ±kUnknown.
///
/// `carried` is null, or a vector in each cell's middle, which spreads from the frozen cells along
/// the normals.
void sweepDistances(const Tiling& tiling, const CellLists& frozen, Scalars& distances,
                    Faces* carried = nullptr);

}  // namespace spindrift::liquid
