// The progressive sequence from which plants are scattered. Saved scenes depend on it.
//
// A curve fills the ground, covering equal areas in equal steps. Plant number `id` stands at a
// place along it given by van der Corput's sequence under Owen's scrambling: the first 2^n plants
// have one each of 2^n equal plots. So any first N are spread evenly, with little power at low
// frequencies; more density only adds plants; and a plant's number is its id, unique by
// construction.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace spindrift {

/// In [0, 1).
double placeOf(uint64_t seed, uint32_t id);

/// One of 2^level equal stretches of the curve. It holds every 2^level-th plant from `first`.
struct GroundTile {
  /// No tile is smaller: there are at most 2^31 plants.
  static constexpr int kDeepest = 26;

  int level = 0;
  uint32_t index = 0;
  uint32_t first = 0;

  auto operator<=>(const GroundTile&) const = default;

  double from() const { return index / static_cast<double>(1U << level); }
  double to() const { return (index + 1) / static_cast<double>(1U << level); }

  uint32_t id(size_t n) const { return first + (static_cast<uint32_t>(n) << level); }

  /// How many of the ground's first `plants` it holds.
  size_t count(double plants) const;

  std::array<GroundTile, 2> halves(uint64_t seed) const;
};

}  // namespace spindrift
