// The kinds of value that simulated vegetation adds.
#pragma once

#include "engine/nodes/kinds.h"

namespace spindrift {

struct ClipLibrary;
struct Forest;
struct Strands;
struct Wind;

template <>
inline constexpr std::string_view kKindOf<ClipLibrary> = "clips";
template <>
inline constexpr std::string_view kKindOf<Forest> = "forest";
template <>
inline constexpr std::string_view kKindOf<Strands> = "curves";
template <>
inline constexpr std::string_view kKindOf<Wind> = "wind";

}  // namespace spindrift
