// A validation case's curves as a picture.
#pragma once

#include "tests/validation/cases.h"

namespace spindrift::validation {

/// The text of an SVG file.
std::string plotOf(const Outcome& outcome);

}  // namespace spindrift::validation
