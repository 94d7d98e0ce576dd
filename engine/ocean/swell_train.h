// Swells that an artist shapes, and places in space and time.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/ocean/swell.h"

namespace spindrift {

struct SwellTrain {
  double height = 1.5;   ///< crest to trough, of the tallest wave of a set
  double period = 10;    ///< seconds
  double direction = 0;  ///< degrees
  double depth = 1000;
  double choppiness = 0;
  double sharpness = 0;  ///< 0 is a sine; 1 has peaked crests and long, flat troughs

  /// There is a crest at this place at this time, whatever the other settings are.
  Vec2d crest{0, 0};
  double crestTime = 0;
};

/// What makes one wave of a train differ from the next.
struct SwellVariety {
  double irregularity = 0;  ///< 0 to 1
  double crestLength = 0;   ///< metres; 0 is endless
  double setStrength = 0;   ///< 0 to 1: how far the waves die down between sets
  double setWaves = 7;      ///< from one set to the next
  uint64_t seed = 0;
};

/// The train as a sum of sines, which everything downstream already knows how to treat. Each has a
/// crest or a trough on the pin, so their sum has no slope there.
std::vector<Swell> makeSwellTrain(const SwellTrain& train, const SwellVariety& variety);

/// One wave, `width` metres along its crest, which rises out of the sea and sinks back within
/// `lifetime` seconds, and is tallest as it passes the pin. It is empty outside its life.
std::vector<Swell> makeHeroWave(const SwellTrain& shape, double width, double lifetime,
                                double time);

}  // namespace spindrift
