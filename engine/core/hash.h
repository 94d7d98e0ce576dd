// Content hashes, which name everything that is cached.
#pragma once

#include <compare>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <type_traits>

namespace spindrift {

/// A 128-bit XXH3 hash.
struct Key {
  uint64_t high = 0, low = 0;

  auto operator<=>(const Key&) const = default;
  std::string hex() const;
};

/// Hashes a sequence of values. Text is delimited, so ("ab", "c") and ("a", "bc") differ.
class Hasher {
 public:
  Hasher& add(std::string_view text);
  Hasher& add(const Key& key) { return add(key.high).add(key.low); }

  template <class Number>
  requires std::is_arithmetic_v<Number> Hasher& add(Number number) {
    if (number == 0) number = 0;  // -0.0 and 0.0 are one value.
    bytes_.append(reinterpret_cast<const char*>(&number), sizeof number);
    return *this;
  }

  Key key() const;

 private:
  std::string bytes_;
};

Key hashBytes(std::string_view bytes);

/// The hash of a file's bytes. Throws an Error if it cannot be read.
Key hashFile(const std::filesystem::path& path);

}  // namespace spindrift
