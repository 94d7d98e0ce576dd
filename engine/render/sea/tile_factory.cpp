#include "engine/render/sea/tile_factory.h"

#include <fmt/core.h>

#include <cstdlib>

#include "engine/core/error.h"
#include "engine/gpu/headless_context.h"

namespace spindrift {

FftMethod preferredFftMethod() {
  const char* value = std::getenv("SPINDRIFT_FFT");
  const std::string_view choice = value ? value : "";
  if (choice.empty()) return isSoftwareGl() ? FftMethod::Fftw : FftMethod::Compute;
  if (choice == "compute") return FftMethod::Compute;
  if (choice == "fftw") return FftMethod::Fftw;
  throw Error(fmt::format("SPINDRIFT_FFT is '{}', and must be 'compute' or 'fftw'", choice));
}

TileFactory::TileFactory(FftMethod method)
    : compute_(method == FftMethod::Compute ? makeComputeFft() : nullptr),
      scratch_(method == FftMethod::Fftw ? makeFftwScratch() : nullptr) {}

std::unique_ptr<TileSource> TileFactory::sourceFor(
    const std::shared_ptr<const Cascade>& cascade) const {
  if (cascade->size != kTileSize) {
    throw Error(fmt::format("cannot draw an ocean whose tiles have {} texels a side, only {}",
                            cascade->size, kTileSize));
  }
  return compute_ ? makeComputeTiles(cascade, compute_) : makeFftwTiles(cascade, scratch_);
}

void TileFactory::finish(const TileTextures& textures) const {
  if (!compute_) return;
  // Drivers make mipmaps by sampling, by copying or by blitting, and each has its own barrier.
  glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT |
                  GL_FRAMEBUFFER_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
  glGenerateTextureMipmap(textures.detail.id());
}

}  // namespace spindrift
