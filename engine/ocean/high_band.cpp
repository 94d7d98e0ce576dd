#include "engine/ocean/high_band.h"

#include "engine/ocean/wave_sampler.h"

namespace spindrift {
namespace {

/// The cascade less what a cut-off keeps of all its waves, and of its longer octave.
Cascade remainderOf(Cascade cascade, float keptWhole, float keptLong) {
  for (int j = 0; j <= cascade.reach; ++j) {
    for (int i = -cascade.reach; i <= cascade.reach; ++i) {
      const float inLong = longOctaveShare(cascade, Vec2f(Vec2i(i, j)).length());
      const float left = 1 - std::lerp(keptWhole, keptLong, inLong);
      cascade.amplitude[cascade.index(i, j)] *= left;
      cascade.oppositeAmplitude[cascade.index(i, j)] *= left;
    }
  }
  sumWaves(cascade);
  return cascade;
}

}  // namespace

Ocean highBand(const Ocean& ocean, double threshold) {
  const auto cutoff = static_cast<float>(threshold);
  Ocean high{.loop = ocean.loop};
  for (WeightedCascade cascade : ocean.cascades) {
    const auto shortest = static_cast<float>(shortestWave(cascade->rung));
    const float keptWhole = octaveWeight(shortest, cutoff);
    const float keptLong = octaveWeight(2 * shortest, cutoff);
    if (keptWhole == 1) continue;
    if (keptLong > 0) {
      cascade.waves = std::make_shared<Cascade>(remainderOf(*cascade.waves, keptWhole, keptLong));
    }
    high.cascades.push_back(std::move(cascade));
  }
  for (Swell swell : ocean.swells) {
    swell.amplitude *= 1 - octaveWeight(octaveOf(swell), cutoff);
    if (swell.amplitude != 0) high.swells.push_back(std::move(swell));
  }
  for (Wake wake : ocean.wakes) {
    for (size_t i = 0; i < wake.bandGains.size(); ++i) {
      wake.bandGains[i] *= 1 - octaveWeight(wake.shortestWave(i), cutoff);
    }
    wake.foam = 0;
    if (wake.tallest() > 0) high.wakes.push_back(std::move(wake));
  }
  return high;
}

}  // namespace spindrift
