// Changes to a whole ocean: where it lies, how its time runs, and how tall its waves are.
#pragma once

#include <functional>

#include "engine/ocean/ocean.h"

namespace spindrift {

/// Turned by `angle` degrees about `pivot`, as directions count, then moved; its regions too.
Ocean moveOcean(Ocean ocean, const Vec2d& pivot, double angle, const Vec2d& offset);

/// At time t it is what it was at `speed` × t + `shift`. Velocities follow; `speed` is not
/// negative.
Ocean retimeOcean(Ocean ocean, double speed, double shift);

/// At time t the waves have been carried by `velocity` × t + `offset`. Regions stay where they are.
Ocean carryOcean(Ocean ocean, const Vec2d& velocity, const Vec2d& offset);

/// The nearest whole number of cycles in a loop, and at least one, as a frequency in Hz.
double loopFrequency(double frequency, double seconds);

/// With every frequency rounded by loopFrequency(). No current can carry a tile round a loop, so
/// tiles stop drifting.
Ocean loopOcean(Ocean ocean, double seconds);

/// With each wave's amplitude multiplied by `gain` of its wavelength in metres.
Ocean scaleWaves(Ocean ocean, const std::function<double(double wavelength)>& gain);

}  // namespace spindrift
