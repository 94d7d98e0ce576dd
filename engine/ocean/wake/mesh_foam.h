// Wakes' foam on a mesh of the water, for other renderers.
#pragma once

#include <span>

#include "engine/geometry/mesh.h"
#include "engine/ocean/ocean.h"

namespace spindrift {

/// float: the share of the water that a wake's foam covers, from 0 to 1.
inline constexpr std::string_view kFoam = "foam";

/// Gives the mesh kFoam, if any of the oceans has a wake.
void addWakeFoam(Mesh& mesh, std::span<const std::shared_ptr<const Ocean>> oceans, double time);

}  // namespace spindrift
