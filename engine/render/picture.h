// A picture for a display.
#pragma once

#include <cstdint>
#include <vector>

#include "engine/core/math.h"

namespace spindrift {

/// sRGB and alpha, four bytes for each pixel, top row first.
struct Picture {
  Vec2i size{0, 0};
  std::vector<uint8_t> rgba;
};

}  // namespace spindrift
