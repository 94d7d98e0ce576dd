// What the points of a mesh with no faces may carry, beside kVelocity and kColor.
#pragma once

#include <cstdint>
#include <string_view>

namespace spindrift {

inline constexpr std::string_view kParticleRadius = "radius";  ///< float, metres
/// int32_t, a WhitewaterKind. Particles that have it are drawn white and soft.
inline constexpr std::string_view kWhitewaterKind = "kind";
/// float: from 0 to 1, as a particle of whitewater appears and dies.
inline constexpr std::string_view kParticleOpacity = "opacity";
/// float: from 0 to 1, how white with air a splash is. A mesh that has it is drawn as thin water.
inline constexpr std::string_view kAeration = "aeration";

enum class WhitewaterKind : int32_t { Spray, Foam, Bubble };

}  // namespace spindrift
