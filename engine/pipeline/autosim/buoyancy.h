// Floats a layout's boat along the course that it was given.
#pragma once

#include "engine/pipeline/autosim/auto_sim.h"

namespace spindrift {

/// Seconds for which a boat is under way, and its region runs, before the first frame.
inline constexpr double kLeadIn = 1.5;

/// Adds a body.float that lies at the boat's waterline and follows its keys, and returns its name.
/// It returns the boat's own if that floats already, or has a motion that floating would spoil: it
/// leaps or dives, or its travel is baked into a file.
std::string addBuoyancy(AutoSim& plan, Evaluator& evaluator, const Request& layout,
                        const std::string& boat, const std::string& sea);

}  // namespace spindrift
