// Numbers stored with their most significant byte first.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <string_view>

#include "engine/core/error.h"

namespace spindrift {

/// Takes `count` bytes off the front. Throws an Error, without a file's name, if there are fewer.
inline std::string_view takeBytes(std::string_view& rest, size_t count) {
  if (count > rest.size()) throw Error("the file is truncated");
  const std::string_view taken = rest.substr(0, count);
  rest.remove_prefix(count);
  return taken;
}

template <class T>
T takeBigEndian(std::string_view& rest) {
  std::array<char, sizeof(T)> bytes{};
  std::ranges::copy(takeBytes(rest, sizeof(T)), bytes.begin());
  if constexpr (std::endian::native == std::endian::little) std::ranges::reverse(bytes);
  return std::bit_cast<T>(bytes);
}

}  // namespace spindrift
