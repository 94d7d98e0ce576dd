// A state at rest between frames, in memory and on disk alike.
//
// Packing rounds. Every frame starts from what was packed, whether or not it was ever stored, so a
// simulation that is resumed gives the same bytes as one that was not.
#pragma once

#include <string>

#include "engine/liquid/ledger.h"

namespace spindrift::liquid {

struct State;

struct PackedState {
  Ledger ledger;
  std::vector<Vec3i> places;
  double velocityUnit = 1;  ///< cells a second
  uint64_t particleCount = 0;
  std::vector<std::string> chunks;  ///< each of a few tiles, and then one of any markers

  size_t bytes() const;
  auto fields() { return std::tie(ledger, places, velocityUnit, particleCount, chunks); }
};

PackedState pack(State state);

/// Throws an Error at `voxel_size` if a step from it would not fit in memory.
State unpack(const PackedState& packed);

}  // namespace spindrift::liquid
