// Lossless compression for numbers that change little from one to the next.
//
// Each 32-bit word is replaced by its difference from the one before, and the differences are
// split into four planes of bytes. The high planes are nearly all zero, and go through Zstandard.
// The low planes of floats are noise, and are stored as they are, which makes them free to read.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace spindrift {

/// It changes only how well words compress.
enum class WordKind { Integer, Float };

class PlaneWriter {
 public:
  PlaneWriter();

  void putPlane(std::span<const uint8_t> plane);

  /// `count` records of `width` words.
  void putWords(const void* records, size_t count, size_t width, WordKind kind);

  /// What has been put since the last call.
  std::string take();

 private:
  std::shared_ptr<void> compressor_;
  std::string bytes_;
  std::vector<uint8_t> planes_, packed_;
  std::vector<uint32_t> words_;  // The first stays 0.
};

/// Takes what a PlaneWriter put, in the same order. Throws an Error if it is not there.
class PlaneReader {
 public:
  PlaneReader();

  PlaneReader& from(std::string_view bytes);

  /// Valid until the next call.
  std::span<const uint8_t> takePlane(size_t size);

  void takeWords(void* records, size_t count, size_t width, WordKind kind);

 private:
  const uint8_t* takePlane(size_t size, uint8_t* room);

  std::shared_ptr<void> decompressor_;
  std::string_view rest_;
  std::vector<uint8_t> planes_;
  std::vector<uint32_t> steps_;
};

}  // namespace spindrift
