// The waves that one tile carries.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "engine/ocean/ladder.h"
#include "engine/ocean/spectrum.h"

namespace spindrift {

/// Waves on a lattice, stored as opposite pairs. Pair (i, j) has the wave vector
///   k = 2π (i axisU + j axisV) / length,   -reach <= i <= reach,  0 <= j <= reach,
/// and at warped tile coordinates q and time t its two waves raise the water by
///   amplitude         × cos 2π (phase         + (i, j) · q - frequency t)
///   oppositeAmplitude × cos 2π (oppositePhase - (i, j) · q - frequency t).
/// Row 0 lists each of its pairs twice, as (i, 0) and (-i, 0), which an FFT needs; count it once.
///
/// A wave a cos θ travelling along the unit vector d moves the water sideways by -chop a d sin θ,
/// and gives it the velocity (orbit a d cos θ) sideways and (2π frequency a sin θ) upward.
struct Cascade {
  uint64_t seed = 0;
  int rung = 0;
  double depth = 1000;
  TileLayout layout;
  int size = kTileSize;  ///< texels along the tile's side
  int reach = kTileReach;

  /// Entries from one row to the next. Rows are padded with silent waves for vector loads.
  int stride() const { return (2 * reach + 16) / 16 * 16; }
  size_t index(int i, int j) const { return static_cast<size_t>(j) * stride() + (i + reach); }

  std::vector<float> amplitude, oppositeAmplitude;  ///< metres
  std::vector<float> phase, oppositePhase;          ///< turns
  std::vector<double> frequency;  ///< Hz; multiply by time in double, and only then reduce
  std::vector<float> orbit;       ///< ω coth(k h), in rad/s
  std::vector<float> chop;

  // Sums over the waves.
  double variance = 0;       ///< of the height, m²
  double slopeVariance = 0;  ///< of both slopes together
  double shiftVariance = 0;  ///< of the sideways displacement, m²
  double foldVariance = 0;   ///< of the sideways displacement's divergence

  /// In rad/m along the world's axes.
  Vec2d waveVector(int i, int j) const {
    return (layout.axisU * static_cast<double>(i) + layout.axisV * static_cast<double>(j)) *
           (kTwoPi / layout.length);
  }

  /// Calls `visit(index, k, variance)` for every wave, k being where it travels to.
  void eachWave(const auto& visit) const {
    for (int j = 0; j <= reach; ++j) {
      for (int i = j == 0 ? 1 : -reach; i <= reach; ++i) {
        const size_t at = index(i, j);
        if (amplitude[at] > 0) visit(at, waveVector(i, j), square(amplitude[at]) / 2.0);
        if (oppositeAmplitude[at] > 0) {
          visit(at, -waveVector(i, j), square(oppositeAmplitude[at]) / 2.0);
        }
      }
    }
  }

  size_t bytes() const;
};

/// A wave's phase is the integral of its frequency. Today's frequency times the whole time would
/// make the sea race while its depth changes.
struct DepthHistory {
  double now;         ///< seconds
  double firstDepth;  ///< at time 0
  /// The turns by which waves of wavenumber k are behind those that stayed at the first depth.
  std::function<double(double k)> lag;
};

/// What, beside a spectrum, makes a sea.
struct SeaOptions {
  uint64_t seed = 0;
  double depth = 1000;  ///< metres
  double choppiness = 1;
  double smallestWave = 0.05;           ///< metres; shorter waves are left out
  std::optional<DepthHistory> history;  ///< if the depth changes
};

/// One rung of a sea. Phases come from the seed alone, so a change of spectrum changes amplitudes
/// and nothing else; and their variance is exactly the rung's share of the spectrum's.
Cascade makeCascade(const Spectrum& spectrum, const SeaOptions& options, int rung);

/// The variance, in m², that makeCascade() would give, at a small part of the cost.
double rungVariance(const Spectrum& spectrum, const SeaOptions& options, int rung);

/// A cascade on any lattice, with its phases and frequencies but no amplitude yet.
Cascade silentCascade(const SeaOptions& options, int rung, int size, int reach);

/// Fills in the sums over the waves, after their amplitudes have been changed.
void sumWaves(Cascade& cascade);

/// Whether two cascades have the same waves but for their amplitudes and chop.
bool inStep(const Cascade& a, const Cascade& b);

/// Two cascades that are in step as one. It is their variances that are added, wave by wave;
/// adding heights would double the sea.
Cascade mergeCascades(const Cascade& a, const Cascade& b);

/// The same amplitudes with other phases and another warp, so in step with nothing.
Cascade reseeded(Cascade cascade);

}  // namespace spindrift
