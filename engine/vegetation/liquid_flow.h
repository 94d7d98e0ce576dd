// The flow in a simulated liquid.
#pragma once

#include "engine/liquid/liquid.h"
#include "engine/vegetation/current.h"

namespace spindrift {

/// Within the liquid's box it takes the place of any flow before it, since a region holds its
/// ocean's motion already. It is that of one frame, so tips feel no delay.
Flow liquidFlow(std::shared_ptr<const Liquid> liquid);

}  // namespace spindrift
