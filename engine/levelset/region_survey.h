// What a blend must know of a region, found from its water alone. A simulation's file does not say
// where its box was, and its bounds are those of its furthest droplet.
#pragma once

#include "engine/core/progress.h"
#include "engine/geometry/raster.h"
#include "engine/levelset/surface.h"

namespace spindrift {

class OceanFrame;

/// A region over one point. Heights are in metres.
struct RegionColumn {
  float weight = 0;  ///< 0 at the region's outline, and 1 in its core
  /// The top of its body of water, with overhangs settled onto what is below them. Spray and
  /// bubbles do not count, so it is continuous where the top itself jumps.
  float level = 0;
  float depth = 0;   ///< from this far below the level, all is water, whatever floor the region has
  float height = 0;  ///< from this far above it, all is air

  RegionColumn operator+(const RegionColumn& b) const {
    return {weight + b.weight, level + b.level, depth + b.depth, height + b.height};
  }
  RegionColumn operator*(float s) const { return {weight * s, level * s, depth * s, height * s}; }
  RegionColumn operator-(const RegionColumn& b) const { return *this + b * -1; }
};

struct RegionSurvey {
  Raster<RegionColumn> columns;  ///< with no values if there is too little water to blend
  Box3d outer, core;             ///< as in BlendRegion
  double width = 0;
  double voxelSize = 0;
  Vec3d drift{0, 0, 0};      ///< how fast its outline travels
  double bandThreshold = 0;  ///< the one that it was simulated with, or 0 if that is not known

  size_t bytes() const { return columns.bytes(); }
};

/// `region` is bounded. A `width` of 0 gives nearly a quarter of the region's own.
std::shared_ptr<const RegionSurvey> surveyRegion(const Surface& region, double time, double width,
                                                 const Progress& progress = {});

/// The mean height of an ocean above a region's level, across the blend zone.
double levelGap(const RegionSurvey& survey, const OceanFrame& ocean);

}  // namespace spindrift
