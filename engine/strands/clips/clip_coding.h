// A clip's integers as few bytes, with no loss.
//
// How large a weight is can be told well from its neighbours, which a general compressor cannot
// see. Coding each in that context takes a third less than zstd does.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/strands/clips/clip.h"

namespace spindrift {

std::vector<uint8_t> encodeClip(MotionClip clip, std::span<const int32_t> parents);

/// Fills in the curves and weights of a clip that has its frames and scales. Throws an Error if the
/// bytes are too few.
MotionClip decodeClip(MotionClip clip, std::span<const int32_t> parents,
                      std::span<const uint8_t> bytes);

}  // namespace spindrift
