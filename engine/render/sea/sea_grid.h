// The triangles on which an unbounded ocean is drawn.
#pragma once

#include <span>

#include "engine/render/sea/band_gain.h"
#include "engine/render/sea/gpu_ocean.h"
#include "engine/render/viewpoint.h"

namespace spindrift {

/// A quadtree of square patches whose cells all look about the same size, after Strugar's CDLOD.
/// Its vertices are fixed in the world, so waves do not swim as the camera moves. From where the
/// waves are under a pixel high, one plane takes over and runs to the horizon.
class SeaGrid {
 public:
  SeaGrid();

  /// Records the ocean's surface, as shaders/surface/seen.glsl reads it.
  void draw(const GpuOcean& ocean, const Viewpoint& view, const BandGain& band,
            std::span<const Box3d> holes = {});

 private:
  Programs programs_;
  Buffer corners_, indices_;
  VertexArray layout_;
};

}  // namespace spindrift
