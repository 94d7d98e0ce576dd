// Which past moments a cascade's foam remembers.
#pragma once

#include <array>
#include <cstdint>

namespace spindrift {

/// Foam lingers where the water has folded: it is the greatest of the folds at past moments, each
/// faded by its age. The moments lie on a fixed grid of times, so foam depends on the time alone,
/// and playback has only to add the newest. They are held in pairs, which share one FFT.
inline constexpr int kFoamPairs = 15;

struct FoamPair {
  int64_t number = 0;  ///< counted from time 0; it is kept in slot `number` mod kFoamPairs
  std::array<double, 2> times{};  ///< seconds
  std::array<float, 2> fades{};   ///< 1 when new, and 0 in the future or once forgotten
};

using FoamPast = std::array<FoamPair, kFoamPairs>;

/// The pairs that matter at `time`, by slot, for waves whose shortest period is `period` seconds.
/// If they repeat every `loop` seconds, so do the moments.
FoamPast foamPast(double time, double period, double loop = 0);

}  // namespace spindrift
