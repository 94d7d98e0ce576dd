// What a splash's points carry from stage to stage, beside kNormal and kVelocity.
#pragma once

#include <array>
#include <string>
#include <string_view>

namespace spindrift {

/// Vec3f: where a point of a character is in its rest pose, on which paint lies.
inline constexpr std::string_view kRestPosition = "rest";
inline constexpr std::string_view kPointArea = "area";  ///< float: the m² that a point stands for
inline constexpr std::string_view kPointId = "id";      ///< int32_t, the same on every frame
inline constexpr std::string_view kFlow = "flow";       ///< float: the m³/s that a point emits
/// Vec3f: how fast the emitting point itself moves.
inline constexpr std::string_view kSourceVelocity = "source_velocity";
/// float: how much of the last paint node's brush is on a point, for the viewport to show.
inline constexpr std::string_view kBrushed = "brushed";

/// The emission's controls, each of which paint can scale from point to point.
enum class SplashControl {
  Amount,
  Reach,
  LeastSpeed,
  Facing,
  Entering,
  Leaving,
  Snap,
  Offset,
  Motion,
  Normal,
  WaterNormal,
  Reflection,
  Up,
  Speed,
  MostSpeed,
  Variation,
  Scatter,
};

inline constexpr std::array<std::string_view, 17> kSplashControls{
    "amount", "reach",  "least_speed", "facing",    "entering",     "leaving",
    "snap",   "offset", "motion",      "normal",    "water_normal", "reflection",
    "up",     "speed",  "most_speed",  "variation", "scatter"};

/// float: multiplies a control.
inline std::string paintAttribute(SplashControl control) {
  return "paint_" + std::string(kSplashControls.at(static_cast<size_t>(control)));
}

}  // namespace spindrift
