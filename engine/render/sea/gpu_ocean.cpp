#include "engine/render/sea/gpu_ocean.h"

#include "engine/ocean/dispersion.h"

namespace spindrift {
namespace {

constexpr GLuint kTableUnit = 4, kDisplacementUnit = 5, kDetailUnit = 6;

/// Every pattern that shaders lay on the water repeats after this many metres, and seconds.
constexpr double kPatternPeriod = 8192;

/// A cascade that folds less than this adds too little to the foam to be worth remembering.
constexpr double kFaintFold = 0.004;

bool leavesFoam(const Cascade& cascade) {
  return foamWeight(cascade) * std::sqrt(cascade.foldVariance) > kFaintFold;
}

double shortestPeriod(const Cascade& cascade) {
  return kTwoPi / angularFrequency(kTwoPi / shortestWave(cascade.rung), cascade.depth);
}

TileTextures makeTiles(int layers) {
  const Vec2i size(kTileSize, kTileSize);
  TileTextures tiles{Texture({GL_RGBA32F, size, 1, layers, GL_REPEAT}),
                     Texture({GL_RGBA8, size, kDetailLevels, layers, GL_REPEAT})};
  // With no cascade, the first layer is still looked up.
  glClearTexImage(tiles.displacement.id(), 0, GL_RGBA, GL_FLOAT, nullptr);
  return tiles;
}

}  // namespace

void GpuOcean::update(const std::shared_ptr<const Ocean>& ocean, double time, const Vec2d& anchor,
                      const Progress& progress) {
  if (ocean != ocean_) adopt(ocean);
  for (size_t i = 0; i < bands_.size(); ++i) {
    if (bands_[i].time != time) fill(static_cast<int>(i), time, progress);
  }
  if (std::exchange(unfinished_, false)) factory_.finish(tiles_);

  const std::vector<WaveRow> rows = waveTable(cascades_, ocean_->swells, time, anchor);
  const Vec2i size(kWaveTableWidth, static_cast<int>(rows.size()));
  if (table_.shape().size != size) table_ = Texture({.format = GL_RGBA32F, .size = size});
  table_.write(GL_FLOAT, rows.data());
  anchor_ = anchor;
  time_ = time;
}

void GpuOcean::adopt(const std::shared_ptr<const Ocean>& ocean) {
  ocean_.reset();  // If this fails, the next update starts again.
  cascades_ = visibleCascades(*ocean);
  const int layers = std::max(static_cast<int>(cascades_.size()), 1);
  if (tiles_.detail.shape().layers != layers || cascades_.empty()) {
    bands_.clear();
    tiles_ = makeTiles(layers);
  }
  bands_.resize(cascades_.size());
  for (size_t i = 0; i < bands_.size(); ++i) {
    const auto& cascade = cascades_[i];
    if (bands_[i].cascade != cascade) bands_[i] = {cascade, factory_.sourceFor(cascade)};
  }
  ocean_ = ocean;
}

void GpuOcean::fill(int layer, double time, const Progress& progress) {
  Band& band = bands_[layer];
  std::vector<float> fades;
  progress.check();
  if (leavesFoam(*band.cascade)) {
    const FoamPast past = foamPast(time, shortestPeriod(*band.cascade));
    for (int slot = 0; slot < kFoamPairs; ++slot) {
      const FoamPair& pair = past[slot];
      if (band.remembered[slot] != pair.number) {
        band.source->remember(slot, pair.times[0], pair.times[1]);
        band.remembered[slot] = pair.number;
      }
      fades.insert(fades.end(), pair.fades.begin(), pair.fades.end());
    }
  }
  band.source->fill(time, fades, tiles_, layer);
  band.time = time;
  unfinished_ = true;
}

void GpuOcean::apply(const Program& program) const {
  double slopeVariance = 0;
  for (const auto& cascade : ocean_->cascades) slopeVariance += cascade->slopeVariance;
  program.set("cascadeCount", static_cast<int>(cascades_.size()));
  program.set("rippleLayer", rippleLayer(cascades_));
  program.set("rowCount", table_.shape().size.y);
  program.set("heightDeviation", static_cast<float>(significantHeight(*ocean_) / 4));
  program.set("slopeVariance", static_cast<float>(slopeVariance));
  program.set("patternOrigin", Vec2f(Vec2d(std::remainder(anchor_.x, kPatternPeriod),
                                           std::remainder(anchor_.y, kPatternPeriod))));
  program.set("patternTime", static_cast<float>(std::remainder(time_, kPatternPeriod)));
  applyWarp(program);
  table_.bind(kTableUnit);
  tiles_.displacement.bind(kDisplacementUnit);
  tiles_.detail.bind(kDetailUnit);
}

}  // namespace spindrift
