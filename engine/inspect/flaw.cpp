#include "engine/inspect/flaw.h"

#include <array>

namespace spindrift {

std::string_view nameOf(FlawKind kind) {
  constexpr std::array kNames{"seam",    "undersampled", "fold",       "thin-sheet", "debris",
                              "clipped", "bad-field",    "stair-step", "flicker",    "topology"};
  return kNames.at(static_cast<size_t>(kind));
}

std::string_view nameOf(Severity severity) {
  constexpr std::array kNames{"error", "warning", "note"};
  return kNames.at(static_cast<size_t>(severity));
}

}  // namespace spindrift
