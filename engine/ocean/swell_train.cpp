#include "engine/ocean/swell_train.h"

#include <utility>

#include "engine/core/random.h"

namespace spindrift {
namespace {

/// At full sharpness each harmonic is this part of the one before. More would put a bump in the
/// trough.
constexpr double kHarmonicRatio = 0.3;

/// Harmonics smaller than this part of the amplitude are not worth their cost.
constexpr double kLeastHarmonic = 0.015;

/// A wave beside the carrier, which beats against it.
struct Partial {
  double weight;
  double faster = 0;  ///< part of the carrier's frequency
  double aside = 0;   ///< degrees
};

std::vector<Partial> partialsOf(const SwellVariety& variety, double k) {
  const auto between = [&](double low, double high, int id) {
    return std::lerp(low, high, randomUnit(variety.seed, id));
  };
  std::vector<Partial> partials{{1}};
  if (variety.crestLength > 0) {
    // Across the swell these add to 0.4 + 0.4 cos(κ y) + 0.2 cos(1.7 κ y), which halves where
    // κ y = 1.11. Slightly unequal periods keep the pattern from standing in lanes.
    const double sideways = 2.22 / variety.crestLength / k;
    const auto angle = [&](double times) {
      return degrees(std::asin(std::min(times * sideways, 0.8)));
    };
    partials = {{0.4},
                {0.2, between(0.01, 0.03, 0), angle(1)},
                {0.2, between(-0.02, 0, 1), -angle(1)},
                {0.1, between(-0.04, -0.02, 2), angle(1.7)},
                {0.1, between(0, 0.02, 3), -angle(1.7)}};
  }
  if (const double m = variety.setStrength / (2 - variety.setStrength); m > 0) {
    // Side bands make the envelope 1 + m cos(ω t / waves).
    for (Partial partial : std::exchange(partials, {})) {
      partial.weight /= 1 + m;
      partials.push_back(partial);
      for (const double side : {-1, 1}) {
        partials.push_back(
            {partial.weight * m / 2, partial.faster + side / variety.setWaves, partial.aside});
      }
    }
  }
  if (variety.irregularity > 0) {
    // They cancel on the pin, so the pinned wave keeps its height.
    const double weight = 0.3 * variety.irregularity * partials.front().weight;
    partials.push_back({weight, between(0.05, 0.1, 4), between(-8, 8, 5)});
    partials.push_back({weight, between(-0.17, -0.11, 6), between(-8, 8, 7)});
    partials.push_back({-weight, between(0.12, 0.19, 8), between(-8, 8, 9)});
    partials.push_back({-weight, between(-0.09, -0.04, 10), between(-8, 8, 11)});
  }
  return partials;
}

/// cos², from 1 in the middle to exactly 0 at -1 and 1.
double window(double x) { return std::abs(x) < 1 ? square(std::cos(kPi / 2 * x)) : 0; }

}  // namespace

std::vector<Swell> makeSwellTrain(const SwellTrain& train, const SwellVariety& variety) {
  const Swell carrier = makeSwell(train.height, train.period, train.direction, train.depth, 0);
  const double ratio = kHarmonicRatio * train.sharpness;
  std::vector<Swell> swells;
  for (const Partial& partial : partialsOf(variety, carrier.k.length())) {
    // The third harmonic, like the first, adds to the height from crest to trough.
    Swell swell = makeSwell(train.height * std::abs(partial.weight) / (1 + square(ratio)),
                            train.period / (1 + partial.faster), train.direction + partial.aside,
                            train.depth, train.choppiness);
    const bool alone = partial.weight == 1;
    for (int harmonic = 1; harmonic <= 3; ++harmonic) {
      swell.phase =
          swell.omega * train.crestTime - swell.k.dot(train.crest) + (partial.weight < 0 ? kPi : 0);
      swells.push_back(swell);
      // A harmonic is bound to the carrier, and so travels at its speed.
      swell.amplitude *= ratio;
      swell.k += carrier.k;
      swell.omega += carrier.omega;
      swell.orbit += carrier.orbit;
      swell.choppiness = 0;
      if (swell.amplitude <= (alone ? 0 : kLeastHarmonic * carrier.amplitude)) break;
    }
  }
  return swells;
}

std::vector<Swell> makeHeroWave(const SwellTrain& shape, double width, double lifetime,
                                double time) {
  const double age = time - shape.crestTime, life = window(2 * age / lifetime);
  if (life == 0) return {};
  std::vector<Swell> swells = makeSwellTrain(shape, {});
  const Swell carrier = swells.front();

  // The envelope rides with the crest, a wavelength each way, which leaves a trough on each side.
  constexpr int kHalfAlong = 64, kHalfAcross = 32;
  auto envelope = std::make_shared<Raster<float>>(
      RasterFrame{.origin = shape.crest + carrier.k * (age * carrier.omega / carrier.k.length2()),
                  .axis = carrier.k.normalized(),
                  .cell = {carrier.wavelength() / kHalfAlong, width / kHalfAcross},
                  .size = {2 * kHalfAlong + 1, 2 * kHalfAcross + 1}});
  RasterFrame& frame = envelope->frame;
  frame.origin = frame.worldFromGrid({-kHalfAlong, -kHalfAcross});
  for (int j = -kHalfAcross; j <= kHalfAcross; ++j) {
    for (int i = -kHalfAlong; i <= kHalfAlong; ++i) {
      envelope->values.push_back(
          static_cast<float>(window(1.0 * i / kHalfAlong) * window(1.0 * j / kHalfAcross)));
    }
  }

  // The envelope makes the troughs shallower, so the whole is scaled back up to the height.
  double crest = 0, trough = 0;
  for (int i = 0; i < kHalfAlong; ++i) {
    double height = 0;
    for (size_t n = 0; n < swells.size(); ++n) {
      height +=
          swells[n].amplitude * std::cos(kTwoPi * static_cast<double>((n + 1) * i) / kHalfAlong);
    }
    crest = std::max(crest, height);
    trough = std::min(trough, height * window(1.0 * i / kHalfAlong));
  }
  for (Swell& swell : swells) {
    swell.amplitude *= crest > 0 ? life * shape.height / (crest - trough) : 0;
    swell.gains = {envelope};
    swell.slide = Vec2f(carrier.k * (carrier.omega / carrier.k.length2()));
    swell.growth = static_cast<float>(-kTwoPi / lifetime * std::tan(kPi * age / lifetime));
  }
  return swells;
}

}  // namespace spindrift
