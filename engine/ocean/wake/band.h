// One octave of a wake's waves, on a periodic grid that trails after the hull.
//
// The hull presses on the water with the weight of its draft d. With η the height, φ the surface
// potential and u = η + d + i ω φ / g, the linear equations of each wave become
//   du/dt = -i ω u + dd/dt.
// So waves are advanced exactly, with the full dispersion that makes Kelvin's pattern, and a hull
// at rest makes none. A sponge round the grid's rim takes them up before they can wrap round.
#pragma once

#include "engine/ocean/wake/immersion.h"
#include "engine/ocean/wake/square.h"

namespace spindrift {

/// Distances from the middle of a grid, as parts of its side. The waves are whole out to the first,
/// and the hull stays within it. The sponge starts at the second.
inline constexpr double kWakeCore = 0.3, kWakeSponge = 0.36;

/// What is the same for a band at all times.
struct WakeLattice {
  /// The last band takes all the waves that are longer than its octave too.
  WakeLattice(double cellSize, int samples, double depth, bool isLast);

  double cell;          ///< metres
  int size;             ///< samples along a side
  double typicalK;      ///< rad/m
  double groupSpeed;    ///< of its faster waves, m/s
  Square<float> omega;  ///< rad/s
  /// The band's share of each wave, over what spreading the hull onto the grid loses of it.
  Square<float> intake;

  double shortestWave() const { return 4 * cell; }
  double side() const { return size * cell; }
};

struct WakeBand {
  Vec2d centre{0, 0};     ///< of the sponge's ring
  Square<Complex> waves;  ///< of u, in metres, about middle()
  float tallest = 0;      ///< the greatest |u|

  /// The place of sample (0, 0), near the centre. It is also a sample of the next coarser grid.
  Vec2d middle(const WakeLattice& lattice) const;

  auto fields() { return std::tie(centre, waves, tallest); }
};

/// A hull's passage over one step.
struct Passage {
  const Immersion &before, &after;
  Vec2d travel;  ///< metres
  double seconds;
};

/// Takes the waves through a step, and moves the grid to a new centre.
void advanceBand(WakeBand& band, const WakeLattice& lattice, const Passage& passage,
                 const Vec2d& centre);

/// The waves of a hull that has always had this velocity.
WakeBand steadyBand(const WakeLattice& lattice, const Immersion& hull, const Vec2d& velocity,
                    const Vec2d& centre);

}  // namespace spindrift
