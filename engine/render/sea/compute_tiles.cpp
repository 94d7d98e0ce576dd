#include "engine/render/sea/compute_tiles.h"

#include <vector>

#include "engine/gpu/program.h"
#include "engine/ocean/tile.h"
#include "engine/render/sea/foam_clock.h"

namespace spindrift {
namespace {

// These follow shaders/fft/fields.glsl and spectrum.comp.
static_assert(kTileSize == 256 && kFoamPairs == 15);
constexpr size_t kTexels = size_t{kTileSize} * kTileSize;
constexpr int kGroups = kTileSize / 16;
constexpr int kFields = 3;
constexpr GLuint kFieldsBinding = 0, kWavesBinding = 1, kPastBinding = 2;

struct WavePair {
  float amplitude, oppositeAmplitude, phase, oppositePhase;
  double frequency;
  float chop, splineGain;
};

std::vector<WavePair> pairsOf(const Cascade& cascade) {
  std::vector<float> gains;
  for (int i = 0; i <= cascade.reach; ++i) gains.push_back(splineGain(i, kTileSize));
  std::vector<WavePair> pairs;
  for (int j = 0; j <= cascade.reach; ++j) {
    for (int i = -cascade.reach; i <= cascade.reach; ++i) {
      const size_t n = cascade.index(i, j);
      pairs.push_back({cascade.amplitude[n], cascade.oppositeAmplitude[n], cascade.phase[n],
                       cascade.oppositePhase[n], cascade.frequency[n], cascade.chop[n],
                       gains[std::abs(i)] * gains[j]});
    }
  }
  return pairs;
}

}  // namespace

struct ComputeFft {
  Program spectrum{{"fft/spectrum.comp"}};
  Program transform{{"fft/transform.comp"}};
  Program remember{{"fft/remember.comp"}};
  Program pack{{"fft/pack.comp"}};
  Buffer fields{kFields * kTexels * sizeof(Vec2f)};
};

namespace {

class ComputeTiles : public TileSource {
 public:
  ComputeTiles(std::shared_ptr<const Cascade> cascade, std::shared_ptr<const ComputeFft> fft)
      : cascade_(std::move(cascade)),
        fft_(std::move(fft)),
        waves_(Buffer::of(pairsOf(*cascade_))),
        past_(kFoamPairs * kTexels * sizeof(uint32_t)) {}

  void remember(int slot, double first, double second) override {
    fft_->spectrum.setDouble("secondTime", second);
    sum(first, 1);
    fft_->remember.set("slot", slot);
    fft_->remember.dispatch(kGroups, kGroups);
  }

  void fill(double time, std::span<const float> fades, const TileTextures& textures,
            int layer) override {
    sum(time, kFields);
    glBindImageTexture(0, textures.displacement.id(), 0, GL_TRUE, 0, GL_WRITE_ONLY, GL_RGBA32F);
    glBindImageTexture(1, textures.detail.id(), 0, GL_TRUE, 0, GL_WRITE_ONLY, GL_RGBA8);
    fft_->pack.set("layer", layer);
    fft_->pack.set("pairs", static_cast<int>(fades.size() / 2));
    if (!fades.empty()) fft_->pack.set("fades", fades);
    fft_->pack.dispatch(kGroups, kGroups);
  }

 private:
  /// Leaves every field in the shared buffer, or with just one, the folds at two times.
  void sum(double time, int fields) const {
    fft_->fields.bindStorage(kFieldsBinding);
    waves_.bindStorage(kWavesBinding);
    past_.bindStorage(kPastBinding);

    const Program& spectrum = fft_->spectrum;
    const double step = kTwoPi / cascade_->layout.length;
    spectrum.setDouble("time", time);
    spectrum.set("foldsOnly", fields == 1 ? 1 : 0);
    spectrum.set("reach", cascade_->reach);
    spectrum.set("stepU", Vec2f(cascade_->layout.axisU * step));
    spectrum.set("stepV", Vec2f(cascade_->layout.axisV * step));
    spectrum.set("slopeRange", slopeRange(*cascade_));
    spectrum.set("foldRange", foldRange(*cascade_));
    spectrum.dispatch(kGroups, kGroups);

    for (const int columns : {0, 1}) {
      fft_->transform.set("columns", columns);
      fft_->transform.dispatch(kTileSize, fields);
    }
  }

  std::shared_ptr<const Cascade> cascade_;
  std::shared_ptr<const ComputeFft> fft_;
  Buffer waves_, past_;
};

}  // namespace

std::shared_ptr<ComputeFft> makeComputeFft() { return std::make_shared<ComputeFft>(); }

std::unique_ptr<TileSource> makeComputeTiles(std::shared_ptr<const Cascade> cascade,
                                             std::shared_ptr<const ComputeFft> fft) {
  return std::make_unique<ComputeTiles>(std::move(cascade), std::move(fft));
}

}  // namespace spindrift
