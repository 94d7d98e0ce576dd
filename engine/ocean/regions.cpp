#include "engine/ocean/regions.h"

namespace spindrift {
namespace {

using Gain = std::shared_ptr<const Raster<float>>;

Gain gainFrom(const Mask& mask, const auto& function) {
  auto gain = std::make_shared<Raster<float>>(mask);
  for (float& value : gain->values) value = function(value);
  return gain;
}

/// sin of a quarter turn times `x`: exactly 0 and 1 at the ends.
float rise(float x) { return x >= 1 ? 1 : std::sin(static_cast<float>(kPi / 2) * x); }

/// Whether two swells are one wave at two heights, so that heights and not energies add.
bool inStep(const Swell& a, const Swell& b) {
  return a.k == b.k && a.omega == b.omega && a.doppler == b.doppler &&
         a.refraction == b.refraction && std::cos(a.phase - b.phase) > 0.5;
}

}  // namespace

Ocean mixOceans(const Ocean& outside, const Ocean& inside, const Mask& mask) {
  const auto weigh = [&](const Ocean& ocean, const Ocean& other, bool isInside) {
    const auto share = [=](float m) { return rise(isInside ? m : 1 - m); };
    const Gain byEnergy = gainFrom(mask, share);
    Gain byHeight;
    auto weighed = std::make_shared<Ocean>(Ocean{.current = outside.current, .loop = ocean.loop});
    if (byEnergy->values.front() > 0.5f) weighed->spectra = ocean.spectra;

    for (const WeightedCascade& cascade : ocean.cascades) {
      const bool shared = std::ranges::any_of(other.cascades, [&](const WeightedCascade& each) {
        return each.waves == cascade.waves && each.gains == cascade.gains;
      });
      if (!shared) weighed->cascades.push_back({cascade.waves, withGain(cascade.gains, byEnergy)});
      if (shared && !isInside) weighed->cascades.push_back(cascade);
    }
    for (Swell swell : ocean.swells) {
      if (std::ranges::find(other.swells, swell) != other.swells.end()) {
        if (!isInside) weighed->swells.push_back(swell);
        continue;
      }
      const bool twinned =
          std::ranges::any_of(other.swells, [&](const Swell& each) { return inStep(each, swell); });
      if (twinned && !byHeight)
        byHeight = gainFrom(mask, [&](float m) { return square(share(m)); });
      swell.gains.push_back(twinned ? byHeight : byEnergy);
      weighed->swells.push_back(std::move(swell));
    }
    return std::shared_ptr<const Ocean>(weighed);
  };
  return addOceans(std::vector{weigh(outside, inside, false), weigh(inside, outside, true)});
}

Ocean calmOcean(Ocean ocean, const Mask& mask, double waves, double ripples) {
  const auto keeping = [&](double part) {
    return gainFrom(mask, [=](float m) { return std::lerp(1.f, static_cast<float>(part), m); });
  };
  const Gain ofWaves = keeping(waves), ofRipples = keeping(ripples);
  for (WeightedCascade& cascade : ocean.cascades) {
    cascade.gains.push_back(4 * shortestWave(cascade->rung) < 1 ? ofRipples : ofWaves);
  }
  for (Swell& swell : ocean.swells) swell.gains.push_back(ofWaves);
  return ocean;
}

}  // namespace spindrift
