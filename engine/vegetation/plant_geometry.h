// Some plants grown on the software context, and read back with their attributes.
#pragma once

#include "engine/vegetation/plants.h"

namespace spindrift {

/// int32_t: the id of the plant that a point is on. A curve's id is plant × strands + strand.
inline constexpr std::string_view kPlant = "plant";
/// int32_t: the curve that a curve of a hierarchy grows from, or -1.
inline constexpr std::string_view kParent = "parent";
/// float: the way from the plant's root, from 0 to 1 at its furthest tip.
inline constexpr std::string_view kAlong = "along";
/// Before the name of each attribute that comes from the ground.
inline constexpr std::string_view kFromGround = "ground_";

/// See Harvest::geometry().
Mesh geometryOf(const Plants& plants, const std::vector<Root>& roots, const Plants* later,
                double seconds);

}  // namespace spindrift
