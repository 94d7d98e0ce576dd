// Random numbers as hashes of a seed and stable ids, so that no result depends on the order in
// which they are drawn. Saved scenes depend on these exact functions.
#pragma once

#include <cstdint>

namespace spindrift {

/// Stafford's thirteenth 64-bit finaliser.
constexpr uint64_t scramble(uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

/// 64 random bits for a seed and any number of integer ids.
template <class... Ids>
constexpr uint64_t randomBits(uint64_t seed, Ids... ids) {
  constexpr uint64_t kGolden = 0x9e3779b97f4a7c15;
  uint64_t bits = scramble(seed + kGolden);
  ((bits = scramble(bits + kGolden + static_cast<uint64_t>(ids))), ...);
  return bits;
}

/// A number uniform in [0, 1) for a seed and any number of integer ids.
template <class... Ids>
constexpr double randomUnit(uint64_t seed, Ids... ids) {
  return static_cast<double>(randomBits(seed, ids...) >> 11) * 0x1p-53;
}

}  // namespace spindrift
