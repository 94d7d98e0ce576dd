// Tiles summed on the card, by an FFT in compute shaders.
#pragma once

#include "engine/render/sea/tile_source.h"

namespace spindrift {

/// The programs, and the memory, that the sources of one context take turns to use.
struct ComputeFft;
std::shared_ptr<ComputeFft> makeComputeFft();

/// It fills only the first level of the detail: mipmaps are left until every layer is done.
std::unique_ptr<TileSource> makeComputeTiles(std::shared_ptr<const Cascade> cascade,
                                             std::shared_ptr<const ComputeFft> fft);

}  // namespace spindrift
