#include "engine/render/sea/gpu_ocean.h"

#include "engine/ocean/dispersion.h"
#include "engine/render/noise_texture.h"

namespace spindrift {
namespace {

constexpr GLuint kTableUnit = 4, kDisplacementUnit = 5, kDetailUnit = 6;
constexpr GLuint kGainUnit = 7, kRefractionUnit = 8;

/// How many times each second a glint flashes, and caustics go through their dance.
constexpr double kGlitterRate = 2, kCausticRate = 0.45;

/// Turns at about `rate` each second, and a whole number of times in a loop.
float beat(double time, double rate, double loop) {
  if (loop > 0) rate = std::max(std::round(rate * loop), 1.0) / loop;
  return static_cast<float>(fraction(rate * time));
}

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
  wakes_.update(ocean->wakes, time, anchor, foams_);

  rows_ = waveTable(groups_, rasters_, time, anchor);
  const Vec2i size(kWaveTableWidth, static_cast<int>(rows_.rows.size()));
  if (table_.shape().size != size) table_ = Texture({.format = GL_RGBA32F, .size = size});
  table_.write(GL_FLOAT, rows_.rows.data());
  anchor_ = anchor;
  time_ = time;
}

void GpuOcean::adopt(const std::shared_ptr<const Ocean>& ocean) {
  ocean_.reset();  // If this fails, the next update starts again.
  groups_ = groupWaves(*ocean);
  rasters_.hold(groups_);
  Cascades cascades;
  for (const CascadeGroup& group : groups_.cascades) {
    cascades.insert(cascades.end(), group.cascades.begin(), group.cascades.end());
  }
  const int layers = std::max(static_cast<int>(cascades.size()), 1);
  if (tiles_.detail.shape().layers != layers || cascades.empty()) {
    bands_.clear();
    tiles_ = makeTiles(layers);
  }
  bands_.resize(cascades.size());
  for (size_t i = 0; i < bands_.size(); ++i) {
    const auto& cascade = cascades[i];
    if (bands_[i].cascade == cascade && bands_[i].loop == ocean->loop) continue;
    bands_[i] = {cascade, factory_.sourceFor(cascade), ocean->loop};
  }
  ocean_ = ocean;
}

void GpuOcean::fill(int layer, double time, const Progress& progress) {
  Band& band = bands_[layer];
  std::vector<float> fades;
  progress.check();
  if (foams_ && leavesFoam(*band.cascade)) {
    const FoamPast past = foamPast(time, shortestPeriod(*band.cascade), band.loop);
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

GpuOcean::Excursion GpuOcean::excursion(double deviations) const {
  Excursion random, regular, regularSquares;
  for (const CascadeGroup& group : groups_.cascades) {
    const double gain = square(rasters_.greatest(group.gains));
    for (const auto& cascade : group.cascades) {
      random.height += gain * cascade->variance;
      random.shift += gain * cascade->shiftVariance;
    }
  }
  for (const SwellGroup& group : groups_.swells) {
    for (const Swell& swell : group.swells) {
      const double amplitude =
          std::abs(swell.amplitude) * rasters_.greatest(group.gains) *
          (group.frame ? rasters_.refractions.find(sourceOf(swell)).greatest : 1);
      regular.height += amplitude;
      regular.shift += amplitude * swell.choppiness;
      regularSquares.height += square(amplitude);
      regularSquares.shift += square(amplitude * swell.choppiness);
    }
  }
  // Many swells seldom crest together, and so count as random waves do.
  const auto reach = [&](double Excursion::*part) {
    return deviations * std::sqrt(random.*part) +
           std::min(regular.*part, deviations * std::sqrt(regularSquares.*part / 2));
  };
  return {reach(&Excursion::height) + wakes_.tallest(), reach(&Excursion::shift)};
}

std::string GpuOcean::features() const {
  const std::string wakes = wakes_.empty() ? "" : " WAKES";
  if (rows_.refractedGroups < rows_.groupsEnd) return wakes + " GAINS REFRACTION";
  return rasters_.gains.empty() ? wakes : wakes + " GAINS";
}

void GpuOcean::apply(const Program& program) const {
  double slopeVariance = 0;
  for (const auto& cascade : ocean_->cascades) {
    slopeVariance += square(openGain(cascade.gains)) * cascade->slopeVariance;
  }
  program.set("firstSwell", rows_.firstSwell);
  program.set("cascadeGroups", rows_.cascadeGroups);
  program.set("swellGroups", rows_.swellGroups);
  program.set("refractedGroups", rows_.refractedGroups);
  program.set("groupsEnd", rows_.groupsEnd);
  program.set("rippleLayer", rippleLayer(groups_.cascades.front().cascades));
  program.set("heightDeviation", static_cast<float>(significantHeight(*ocean_) / 4));
  program.set("slopeVariance", static_cast<float>(slopeVariance));

  // Foam's lace drifts with the current that carries the waves.
  const Vec2d origin =
      anchor_ - (bands_.empty() ? Vec2d(0, 0) : bands_.front().cascade->layout.originAt(time_));
  program.set("patternOrigin", withinPattern(origin));
  program.set("patternBeats", Vec2f(beat(time_, kGlitterRate, ocean_->loop),
                                    beat(time_, kCausticRate, ocean_->loop)));
  applyWarp(program);
  wakes_.apply(program);
  table_.bind(kTableUnit);
  tiles_.displacement.bind(kDisplacementUnit);
  tiles_.detail.bind(kDetailUnit);
  rasters_.gains.bind(kGainUnit);
  rasters_.refractions.bind(kRefractionUnit);
}

}  // namespace spindrift
