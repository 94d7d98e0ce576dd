// Parameters whose keys move something, and so give it velocities.
#pragma once

#include <string>
#include <utility>

#include "engine/graph/node_type.h"

namespace spindrift {

/// Velocities look only ahead, so that a stepped key gives none on its own frame.
inline constexpr TimeSpan kJustAhead{.after = 1e-4};

inline ParamOptions motionOptions(std::string help, std::string unit, Range soft, Handle handle) {
  return {.help = std::move(help),
          .unit = std::move(unit),
          .soft = soft,
          .hard = {-1e7, 1e7},
          .handle = handle,
          .span = kJustAhead};
}

}  // namespace spindrift
