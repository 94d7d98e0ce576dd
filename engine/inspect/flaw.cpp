#include "engine/inspect/flaw.h"

#include <fmt/core.h>

#include <array>

namespace spindrift {

FlawKind kindOf(Symptom symptom) {
  using enum Symptom;
  switch (symptom) {
    case LevelStep:
    case WaveStep:
      return FlawKind::Seam;
    case LostWaves:
    case LostPart:
    case CoarsePart:
      return FlawKind::Undersampled;
    case Overturned:
      return FlawKind::Fold;
    case Sheet:
    case Gap:
      return FlawKind::ThinSheet;
    case Speck:
    case Bubble:
      return FlawKind::Debris;
    case CutFlat:
    case NarrowBand:
      return FlawKind::Clipped;
    case NotFinite:
    case NotDistance:
      return FlawKind::BadField;
    case Facets:
    case Terraces:
      return FlawKind::StairStep;
    case Slip:
      return FlawKind::Flicker;
    case OpenEdges:
    case BadFaces:
      break;
  }
  return FlawKind::Topology;
}

std::string lengthText(double metres) {
  if (metres >= 99.5) return fmt::format("{:.0f} m", metres);
  if (metres >= 0.995) return fmt::format("{:.2g} m", metres);
  if (metres >= 0.00995) return fmt::format("{:.2g} cm", metres * 100);
  return fmt::format("{:.2g} mm", metres * 1000);
}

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
