#include "engine/vegetation/sequence.h"

#include <bit>
#include <cmath>

#include "engine/core/random.h"

namespace spindrift {
namespace {

/// Each set bit of an id takes the other half of a plot from the earlier plant that holds it.
uint64_t placeBits(uint64_t seed, uint32_t id) {
  uint64_t place = randomBits(seed, 0);
  for (uint32_t rest = id; rest != 0; rest &= rest - 1) {
    const int level = std::countr_zero(rest);
    const uint64_t half = uint64_t{1} << (63 - level), within = half - 1;
    const uint32_t newcomer = id & ((2U << level) - 1);
    place = ((place ^ half) & ~within) | (randomBits(seed, newcomer) & within);
  }
  return place;
}

}  // namespace

double placeOf(uint64_t seed, uint32_t id) {
  return static_cast<double>(placeBits(seed, id) >> 11) * 0x1p-53;
}

size_t GroundTile::count(double plants) const {
  const auto whole = static_cast<uint64_t>(std::llround(plants));
  return whole > first ? ((whole - first - 1) >> level) + 1 : 0;
}

std::array<GroundTile, 2> GroundTile::halves(uint64_t seed) const {
  const bool firstIsLate = (placeBits(seed, first) >> (63 - level) & 1) != 0;
  const uint32_t second = id(1);
  return {{{level + 1, 2 * index, firstIsLate ? second : first},
           {level + 1, 2 * index + 1, firstIsLate ? first : second}}};
}

}  // namespace spindrift
