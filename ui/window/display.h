// Qt aborts if it cannot reach a display, so that is found out first.
#pragma once

#include <string>

namespace spindrift {

/// Why no window can be opened, or nothing if one can.
std::string displayProblem();

}  // namespace spindrift
