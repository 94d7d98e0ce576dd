// Lengths of time, for people who are waiting.
#pragma once

#include <fmt/core.h>

#include <cmath>
#include <string>

namespace spindrift {

/// "40 s", "12 min" or "2.5 h".
inline std::string formatDuration(double seconds) {
  if (seconds < 100) return fmt::format("{:.0f} s", std::ceil(seconds));
  if (seconds < 6000) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.1f} h", seconds / 3600);
}

}  // namespace spindrift
