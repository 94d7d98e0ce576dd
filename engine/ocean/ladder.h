// The fixed ladder of tiles that carries every sea, and how a tile lies in the world.
// Saved scenes depend on every number here: changing one changes their waves.
#pragma once

#include <array>
#include <cstdint>

#include "engine/core/math.h"

namespace spindrift {

inline constexpr int kRungs = 8;       ///< from waves kilometres long down to a centimetre
inline constexpr int kTileSize = 256;  ///< texels along a tile's side
inline constexpr int kTileReach = 85;  ///< no wave repeats more often than this across a tile

/// The side of a rung's tile, in metres.
double tileLength(int rung);

/// The wavelength, in metres, at which a rung has handed half its variance to the next. It spans
/// four texels. The rung's longest waves are about four times as long.
double shortestWave(int rung);

/// The share of the variance at wavenumber `k` that a rung carries. Neighbours overlap, and the
/// shares add up to 1.
double rungShare(int rung, double k);

/// One ripple of the warp: displacement × sin(2π (frequency · p + phase)), all in tiles.
struct WarpTerm {
  Vec2d frequency{0, 0}, displacement{0, 0};
  double phase = 0;

  bool operator==(const WarpTerm&) const = default;
};

/// Where a tile lies. A rest position (x, z) has, with r = (x, z) - origin - drift × time,
/// the unwarped tile coordinates
///   p = (r · axisU, r · axisV) / length,
/// and is looked up at p + Σ warp(p), modulo 1. The slow warp keeps a tile from ever repeating.
struct TileLayout {
  double length = 1;  ///< metres
  Vec2d axisU{1, 0}, axisV{0, 1};
  std::array<WarpTerm, 4> warp;
  Vec2d origin{0, 0};  ///< metres
  Vec2d drift{0, 0};   ///< m/s: a current that carries the waves

  bool operator==(const TileLayout&) const = default;

  Vec2d originAt(double time) const { return origin + drift * time; }

  /// Warped tile coordinates, not yet reduced modulo 1.
  Vec2d tileFromWorld(const Vec2d& rest, double time = 0) const;
};

/// Each seed turns and warps its tiles differently, so two seas never line up.
TileLayout tileLayout(uint64_t seed, int rung);

}  // namespace spindrift
