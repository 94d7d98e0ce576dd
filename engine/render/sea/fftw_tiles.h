// Tiles summed by FFTW and uploaded, which on software OpenGL is far faster than a compute shader.
#pragma once

#include "engine/render/sea/tile_source.h"

namespace spindrift {

/// Memory that the sources of one thread take turns to use.
struct FftwScratch;
std::shared_ptr<FftwScratch> makeFftwScratch();

std::unique_ptr<TileSource> makeFftwTiles(std::shared_ptr<const Cascade> cascade,
                                          std::shared_ptr<FftwScratch> scratch);

}  // namespace spindrift
