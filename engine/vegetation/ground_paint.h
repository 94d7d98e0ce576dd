// Paint on a ground of any shape. The brush is a ball that is dragged over the rest pose, so it
// needs no UVs, has no resolution, and changes nothing beyond its radius.
#pragma once

#include "engine/ocean/paint.h"
#include "engine/vegetation/ground_mask.h"

namespace spindrift {

/// The strokes in order, over `base`, or over 0 if there is none. Their heights count.
GroundMask paintedMask(const std::vector<Stroke>& strokes, const SharedGroundMask& base);

/// Lays the strokes over `values`, at sites of which only the rest positions count.
void paintSites(const std::vector<Stroke>& strokes, std::span<const Site> sites,
                std::span<float> values);

}  // namespace spindrift
