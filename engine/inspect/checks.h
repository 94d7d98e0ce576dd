// The measurements. Each adds what it finds; docs/inspector.md gives their thresholds.
#pragma once

#include "engine/inspect/specimen.h"

namespace spindrift {

using Flaws = std::vector<Flaw>;

void checkSeams(const Specimen& specimen, Flaws& flaws);
void checkFolds(const Specimen& specimen, Flaws& flaws);
void checkLostWaves(const Specimen& specimen, Flaws& flaws);
void checkSmallParts(const Specimen& specimen, Flaws& flaws);
void checkSheets(const Specimen& specimen, Flaws& flaws);
void checkDebris(const Specimen& specimen, Flaws& flaws);
void checkVolumes(const Specimen& specimen, Flaws& flaws);
void checkFlicker(const Specimen& specimen, Flaws& flaws);

/// Cells carry a part that is this many of them thick, with some to spare.
inline constexpr double kCellsThick = 3;

/// The operations that could have left a flaw's part `measured` thick where it should be `wanted`,
/// likeliest first. `across` is the direction in which it is thin, or zero if it is small all
/// round. It is of water, or else a `hollow` of air.
std::vector<Suspect> suspectsFor(const Specimen& specimen, const Flaw& flaw, int slot,
                                 const Vec3d& across, bool hollow);

inline double shareOf(size_t some, size_t all) {
  return static_cast<double>(some) / static_cast<double>(std::max<size_t>(all, 1));
}

inline Severity severityOf(double weight) {
  return weight < 1 ? Severity::Note : Severity::Warning;
}

/// A flaw with less than this of a warning's weight is not worth a note.
inline constexpr double kNoteWeight = 0.4;

}  // namespace spindrift
