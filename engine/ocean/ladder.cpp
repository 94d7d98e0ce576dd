#include "engine/ocean/ladder.h"

#include "engine/core/random.h"

namespace spindrift {
namespace {

constexpr double kLongestTile = 12'289;
constexpr double kRatio = 4.09;  // Near 4, but with no small multiple that is whole.

// A rung hands over to the next between these many cycles across its tile: evenly about 64.
constexpr double kHandOverFrom = 48.2, kHandOverTo = kTileReach;

/// The most by which one ripple of the warp stretches the waves. All four together change a
/// wavelength by 1.5% rms, and by nothing on average.
constexpr double kWarpStrain = 0.022;

struct Ripple {
  double frequencyU, frequencyV, heading;
};

/// Found by a search that minimised the worst correlation between a tile and its repeats, for
/// waves of every direction and lags of up to 100 wavelengths.
constexpr std::array<Ripple, 4> kRipples{{{-0.0292, 0.2774, 100.9},
                                          {0.1425, 0.0678, 61.4},
                                          {0.2075, -0.0669, 134.3},
                                          {0.1155, -0.1076, 21.4}}};

/// The share of the variance at `k` that this rung and those above it carry.
double shareDownTo(int rung, double k) {
  if (rung < 0) return 0;
  const double cycles = k * tileLength(rung) / kTwoPi;
  if (cycles <= kHandOverFrom) return 1;
  return 1 - smoothstep(std::log(kHandOverFrom), std::log(kHandOverTo), std::log(cycles));
}

}  // namespace

double tileLength(int rung) {
  double length = kLongestTile;
  for (int i = 0; i < rung; ++i) length /= kRatio;
  return length;
}

double shortestWave(int rung) { return 4 * tileLength(rung) / kTileSize; }

double rungShare(int rung, double k) { return shareDownTo(rung, k) - shareDownTo(rung - 1, k); }

Vec2d TileLayout::tileFromWorld(const Vec2d& rest, double time) const {
  const Vec2d r = rest - originAt(time), p = Vec2d(r.dot(axisU), r.dot(axisV)) / length;
  Vec2d warped = p;
  for (const WarpTerm& term : warp) {
    warped += term.displacement * std::sin(kTwoPi * fraction(term.frequency.dot(p) + term.phase));
  }
  return warped;
}

TileLayout tileLayout(uint64_t seed, int rung) {
  const double angle = kTwoPi * randomUnit(seed, rung);
  TileLayout layout{.length = tileLength(rung),
                    .axisU = {std::cos(angle), std::sin(angle)},
                    .axisV = {-std::sin(angle), std::cos(angle)}};
  for (size_t i = 0; i < kRipples.size(); ++i) {
    const Vec2d frequency(kRipples[i].frequencyU, kRipples[i].frequencyV);
    const double heading = radians(kRipples[i].heading);
    const double size = kWarpStrain / (kTwoPi * frequency.length());
    layout.warp[i] = {frequency, Vec2d(std::cos(heading), std::sin(heading)) * size,
                      randomUnit(seed, rung, i)};
  }
  return layout;
}

}  // namespace spindrift
