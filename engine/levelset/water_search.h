// Searches along vertical lines, for fields whose tops have no formula.
#pragma once

#include <optional>

#include "engine/levelset/field.h"

namespace spindrift {

/// If a spot's column is wet at `low`, where it leaves the water on the way to `high`, which is
/// dry.
std::optional<double> topBetween(const Field& field, const Block& block, Spot spot, double low,
                                 double high);

/// Fills `tops` from the height that `search` finds over a spot at each point, if it finds one.
void searchTops(const Field& field, std::span<const Vec2d> points, std::span<SurfaceTop> tops,
                const std::function<std::optional<double>(const Block&, const Spot&)>& search);

}  // namespace spindrift
