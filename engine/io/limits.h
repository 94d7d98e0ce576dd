// What readers refuse before it costs time or memory. docs/limits.md lists these.
#pragma once

#include <cstddef>
#include <string>

#include "engine/core/error.h"

namespace spindrift {

/// Of a table, or values for each point of a file.
inline constexpr size_t kMostColumns = 1024;

/// Metres from the origin. Sums and products of such lengths stay finite as floats.
inline constexpr double kFurthestPoint = 1e12;

/// Throws an Error, without the file's name.
inline void requireFewAttributes(size_t count) {
  if (count <= kMostColumns) return;
  throw Error("it has more than " + std::to_string(kMostColumns) + " attributes for each point");
}

}  // namespace spindrift
