// The equation that a distance obeys.
#pragma once

#include "engine/core/math.h"

namespace spindrift::liquid {

/// Godunov's upwind solution of |∇d| = 1, from the nearer neighbour along each axis.
inline float eikonal(float x, float y, float z) {
  const float a = std::min(x, std::min(y, z)), c = std::max(x, std::max(y, z));
  const float b = std::max(std::min(x, y), std::min(std::max(x, y), z));
  const float one = a + 1;
  const float two = (a + b + std::sqrt(std::max(2 - square(a - b), 0.F))) / 2;
  const float spread = square(a - b) + square(b - c) + square(a - c);
  const float three = (a + b + c + std::sqrt(std::max(3 - spread, 0.F))) / 3;
  return one <= b ? one : two <= c ? two : three;
}

}  // namespace spindrift::liquid
