// The choice between the two ways of filling tiles.
#pragma once

#include "engine/render/sea/compute_tiles.h"
#include "engine/render/sea/fftw_tiles.h"

namespace spindrift {

enum class FftMethod { Compute, Fftw };

/// Compute on a card and FFTW on software OpenGL, unless $SPINDRIFT_FFT is `compute` or `fftw`.
FftMethod preferredFftMethod();

/// A cheap handle: copies share their programs and memory.
class TileFactory {
 public:
  explicit TileFactory(FftMethod method = preferredFftMethod());

  std::unique_ptr<TileSource> sourceFor(const std::shared_ptr<const Cascade>& cascade) const;

  /// Makes textures ready to draw with, once their layers are filled.
  void finish(const TileTextures& textures) const;

 private:
  std::shared_ptr<ComputeFft> compute_;
  std::shared_ptr<FftwScratch> scratch_;
};

}  // namespace spindrift
