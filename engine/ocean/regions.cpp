#include "engine/ocean/regions.h"

#include <map>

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

/// How a swell keeps step, over a mask, with the nearest to it of another ocean. Two that do would
/// pile up or cancel for good, where any others only beat.
struct Kinship {
  float coherence = 0;  ///< 0 to 1
  float lead = 0;       ///< of the inner one's phase, in radians

  auto operator<=>(const Kinship&) const = default;

  /// What is left of the lead where the mask is `m`, once the inner one has been bent to meet.
  float leadAt(float m) const { return lead * (1 - coherence * (1 - m)); }
};

Kinship kinshipOf(const Swell& swell, bool isInside, std::span<const Swell> others,
                  const Box2d& region) {
  // Beyond this part of the frequency, two swells beat within a shot.
  constexpr double kBeating = 0.02;
  Kinship best;
  for (const Swell& other : others) {
    if (other.refraction != swell.refraction || swell.omega == 0) continue;
    const double apart = std::abs(swell.omega + swell.doppler - other.omega - other.doppler);
    const auto coherence = static_cast<float>(
        (1 - smoothstep(0.0, kBeating, 2 * apart / (swell.omega + other.omega))) *
        (1 - smoothstep(0.0, kTwoPi, (swell.k - other.k).length() * region.size().length() / 2)));
    if (coherence <= best.coherence) continue;
    const double lead = (swell.k - other.k).dot(region.center()) + swell.phase - other.phase;
    // Rounding lets the sines of one train share their rasters.
    best = {coherence,
            static_cast<float>(std::round(1e4 * std::remainder(isInside ? lead : -lead, kTwoPi)) /
                               1e4)};
  }
  return best;
}

/// Bends an inner swell's crests across the transition, to meet those outside.
std::shared_ptr<const Refraction> bendToMeet(const Swell& swell, const Kinship& kin,
                                             const Mask& mask) {
  auto bend = std::make_shared<Refraction>(mask.frame);
  const Vec2f k(swell.k);
  const float rate = kin.lead * kin.coherence;
  for (int j = 0; j < mask.frame.size.y; ++j) {
    for (int i = 0; i < mask.frame.size.x; ++i) {
      const auto m = mask.sample(mask.frame.worldFromGrid(Vec2d(i, j)));
      bend->values.emplace_back(rate * (m.value - 1), k.x + rate * m.alongX, k.y + rate * m.alongZ);
    }
  }
  return bend;
}

}  // namespace

Ocean mixOceans(const Ocean& outside, const Ocean& inside, const Mask& mask) {
  const auto weigh = [&](const Ocean& ocean, const Ocean& other, bool isInside) {
    const auto share = [=](float m) { return rise(isInside ? m : 1 - m); };
    const Gain byEnergy = gainFrom(mask, share);
    std::map<Kinship, Gain> byKinship{{{}, byEnergy}};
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
      Kinship kin = kinshipOf(swell, isInside, other.swells, mask.frame.bounds());
      // One that a seabed has bent cannot be bent again, so it is only kept from piling up.
      if (swell.refraction) kin = {kin.coherence * std::max(std::cos(kin.lead), 0.f), 0};
      if (kin.coherence == 0) kin = {};
      Gain& gain = byKinship[kin];
      if (!gain) {
        gain = gainFrom(mask, [&](float m) {
          const float overlap = 2 * rise(m) * rise(1 - m) * kin.coherence * std::cos(kin.leadAt(m));
          return share(m) / std::sqrt(1 + overlap);
        });
      }
      swell.gains.push_back(gain);
      if (isInside && kin.lead != 0) swell.refraction = bendToMeet(swell, kin, mask);
      weighed->swells.push_back(std::move(swell));
    }
    for (Wake wake : ocean.wakes) {
      const bool shared = std::ranges::find(other.wakes, wake) != other.wakes.end();
      if (!shared) wake.gains.push_back(byEnergy);
      if (!shared || !isInside) weighed->wakes.push_back(std::move(wake));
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
  for (Wake& wake : ocean.wakes) wake.gains.push_back(ofWaves);
  return ocean;
}

}  // namespace spindrift
