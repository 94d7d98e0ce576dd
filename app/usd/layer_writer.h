// From a Layer message to a file. It authors specs directly, so no stage is composed.
#pragma once

#include "app/usd/complaints.h"
#include "engine/io/usd/messages.h"

namespace spindrift::usd {

/// The path's extension chooses the format. Throws an Error.
void writeLayer(const Layer& layer, Complaints& complaints);

}  // namespace spindrift::usd
