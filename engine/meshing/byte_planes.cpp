#include "engine/meshing/byte_planes.h"

#include <zstd.h>

#include <array>
#include <bit>
#include <cstring>

#include "engine/core/error.h"

namespace spindrift {
namespace {

/// Whether a sample of the bytes is spread so evenly that coding them would save too little to be
/// worth the time.
bool isNoise(std::span<const uint8_t> plane) {
  constexpr size_t kSamples = 1024, kLeastValues = 32;
  if (plane.size() < kSamples) return false;
  std::array<uint32_t, 256> counts{};
  size_t matches = 0;
  for (size_t i = 0; i < kSamples; ++i) matches += counts[plane[i * plane.size() / kSamples]]++;
  return matches * kLeastValues < kSamples * (kSamples - 1) / 2;
}

/// A float's sign goes to the lowest bit, so that values on either side of zero are near.
int turnOf(WordKind kind) { return kind == WordKind::Float ? 1 : 0; }

/// Small steps either way become small numbers.
uint32_t folded(uint32_t step) { return step << 1 ^ -(step >> 31); }
uint32_t unfolded(uint32_t code) { return code >> 1 ^ -(code & 1); }

}  // namespace

PlaneWriter::PlaneWriter() : compressor_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
  if (!compressor_) throw std::bad_alloc();
  auto* context = static_cast<ZSTD_CCtx*>(compressor_.get());
  ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel, 1);
  // Short matches save little here, and are slower to decode than the bytes that they stand for.
  ZSTD_CCtx_setParameter(context, ZSTD_c_minMatch, 7);
  ZSTD_CCtx_setParameter(context, ZSTD_c_hashLog, 8);
}

void PlaneWriter::putPlane(std::span<const uint8_t> plane) {
  if (!isNoise(plane)) {
    packed_.resize(ZSTD_compressBound(plane.size()));
    const size_t size = ZSTD_compress2(static_cast<ZSTD_CCtx*>(compressor_.get()), packed_.data(),
                                       packed_.size(), plane.data(), plane.size());
    if (ZSTD_isError(size) == 0 && size < plane.size()) plane = std::span(packed_).first(size);
  }
  const auto size = static_cast<uint32_t>(plane.size());
  bytes_.append(reinterpret_cast<const char*>(&size), sizeof size);
  bytes_.append(reinterpret_cast<const char*>(plane.data()), size);
}

void PlaneWriter::putWords(const void* records, size_t count, size_t width, WordKind kind) {
  planes_.resize(4 * count);
  words_.resize(count + 1);
  uint32_t* const words = words_.data();
  uint8_t *const a = planes_.data(), *const b = a + count, *const c = b + count,
                 *const d = c + count;
  const int turn = turnOf(kind);
  for (size_t column = 0; column < width; ++column) {
    const char* source = static_cast<const char*>(records) + 4 * column;
    for (size_t i = 1; i <= count; ++i, source += 4 * width) {
      uint32_t word = 0;
      std::memcpy(&word, source, sizeof word);
      words[i] = std::rotl(word, turn);
    }
#pragma omp simd
    for (size_t i = 0; i < count; ++i) {
      const uint32_t code = folded(words[i + 1] - words[i]);
      a[i] = code, b[i] = code >> 8, c[i] = code >> 16, d[i] = code >> 24;
    }
    for (const uint8_t* plane : {a, b, c, d}) putPlane({plane, count});
  }
}

std::string PlaneWriter::take() {
  std::string taken = bytes_;
  bytes_.clear();
  return taken;
}

PlaneReader::PlaneReader() : decompressor_(ZSTD_createDCtx(), ZSTD_freeDCtx) {
  if (!decompressor_) throw std::bad_alloc();
}

PlaneReader& PlaneReader::from(std::string_view bytes) {
  rest_ = bytes;
  return *this;
}

const uint8_t* PlaneReader::takePlane(size_t size, uint8_t* room) {
  uint32_t stored = 0;
  if (rest_.size() >= sizeof stored) std::memcpy(&stored, rest_.data(), sizeof stored);
  if (sizeof stored + stored > rest_.size()) throw Error("the stored data is cut short");
  const char* const bytes = rest_.data() + sizeof stored;
  rest_.remove_prefix(sizeof stored + stored);
  if (stored == size) return reinterpret_cast<const uint8_t*>(bytes);
  auto* context = static_cast<ZSTD_DCtx*>(decompressor_.get());
  if (ZSTD_decompressDCtx(context, room, size, bytes, stored) != size) {
    throw Error("the stored data cannot be decompressed");
  }
  return room;
}

std::span<const uint8_t> PlaneReader::takePlane(size_t size) {
  planes_.resize(std::max(planes_.size(), size));
  return {takePlane(size, planes_.data()), size};
}

void PlaneReader::takeWords(void* records, size_t count, size_t width, WordKind kind) {
  planes_.resize(std::max(planes_.size(), 4 * count));
  steps_.resize(std::max(steps_.size(), count));
  uint32_t* const steps = steps_.data();
  const int turn = turnOf(kind);
  for (size_t column = 0; column < width; ++column) {
    std::array<const uint8_t*, 4> planes;
    for (size_t byte = 0; byte < 4; ++byte) planes[byte] = takePlane(count, &planes_[byte * count]);
    const uint8_t *a = planes[0], *b = planes[1], *c = planes[2], *d = planes[3];
#pragma omp simd
    for (size_t i = 0; i < count; ++i) {
      steps[i] = unfolded(a[i] | b[i] << 8 | c[i] << 16 | static_cast<uint32_t>(d[i]) << 24);
    }
    char* target = static_cast<char*>(records) + 4 * column;
    uint32_t sum = 0;
    for (size_t i = 0; i < count; ++i, target += 4 * width) {
      const uint32_t word = std::rotr(sum += steps[i], turn);
      std::memcpy(target, &word, sizeof word);
    }
  }
}

}  // namespace spindrift
