// The kinds of value that simulations of liquid take and give.
#pragma once

#include "engine/graph/registry.h"
#include "engine/liquid/liquid.h"
#include "engine/nodes/kinds.h"

namespace spindrift {

struct LiquidBody;
struct LiquidForce;
struct LiquidGuide;
struct LiquidSource;

template <>
inline constexpr std::string_view kKindOf<Liquid> = "liquid";
template <>
inline constexpr std::string_view kKindOf<LiquidBody> = "body";
template <>
inline constexpr std::string_view kKindOf<LiquidForce> = "force";
template <>
inline constexpr std::string_view kKindOf<LiquidGuide> = "guide";
template <>
inline constexpr std::string_view kKindOf<LiquidSource> = "source";

/// A liquid serves as its surface, and as the mesh of its particles.
Conversion liquidAsSurface();
Conversion liquidAsParticles();

}  // namespace spindrift
