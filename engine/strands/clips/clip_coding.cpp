#include "engine/strands/clips/clip_coding.h"

#include <array>
#include <bit>

#include "engine/core/error.h"

namespace spindrift {
namespace {

/// Binary arithmetic coding: each bit keeps the part of an interval that its odds give it.
class Interval {
 protected:
  /// `odds` are those of a 1, in 65,536ths.
  uint32_t split(uint16_t odds) const {
    return low_ + static_cast<uint32_t>(uint64_t{high_ - low_} * odds >> 16);
  }

  /// `shift` is called with each leading byte that is then settled.
  void narrow(bool bit, uint16_t& odds, const auto& shift) {
    constexpr int kMemory = 64;
    if (bit) {
      high_ = split(odds), odds = static_cast<uint16_t>(odds + (65'535 - odds) / kMemory);
    } else {
      low_ = split(odds) + 1, odds = static_cast<uint16_t>(odds - odds / kMemory);
    }
    for (; (low_ ^ high_) >> 24 == 0; low_ <<= 8, high_ = high_ << 8 | 255)
      shift(static_cast<uint8_t>(low_ >> 24));
  }

  uint32_t low() const { return low_; }

 private:
  uint32_t low_ = 0, high_ = UINT32_MAX;
};

class Encoder : Interval {
 public:
  bool code(bool bit, uint16_t& odds) {
    narrow(bit, odds, [&](uint8_t byte) { bytes_.push_back(byte); });
    return bit;
  }

  std::vector<uint8_t> finish() {
    for (int shift = 24; shift >= 0; shift -= 8)
      bytes_.push_back(static_cast<uint8_t>(low() >> shift));
    return std::move(bytes_);
  }

 private:
  std::vector<uint8_t> bytes_;
};

class Decoder : Interval {
 public:
  explicit Decoder(std::span<const uint8_t> bytes) : bytes_(bytes) {
    for (int i = 0; i < 4; ++i) read();
  }

  bool code(bool, uint16_t& odds) {
    const bool bit = window_ <= split(odds);
    narrow(bit, odds, [&](uint8_t) { read(); });
    return bit;
  }

 private:
  void read() {
    if (bytes_.empty()) throw Error("a clip is cut short");
    window_ = window_ << 8 | bytes_.front();
    bytes_ = bytes_.subspan(1);
  }

  std::span<const uint8_t> bytes_;
  uint32_t window_ = 0;
};

/// Integers, as their number of bits in unary, then those bits and a sign. It learns the odds apart
/// for each size of `nearby`. A decoder ignores the value that it is given.
class Integers {
 public:
  Integers() {
    for (Odds& odds : contexts_) odds.width.fill(kEven), odds.second.fill(kEven);
  }

  int code(auto& coder, int value, unsigned nearby) {
    const uint64_t scale = 1 + nearby;
    Odds& odds = contexts_[std::min<size_t>(std::bit_width(scale * scale), contexts_.size()) - 1];
    const auto size = static_cast<unsigned>(std::abs(value));
    size_t width = 0;
    while (width < kMostBits && coder.code(size >> width != 0, odds.width[width])) ++width;
    if (width == 0) return 0;
    int result = 1;
    for (size_t place = width - 1; place-- > 0;) {
      uint16_t even = kEven;
      const bool bit =
          coder.code((size >> place & 1) != 0, result == 1 ? odds.second[width] : even);
      result = 2 * result + (bit ? 1 : 0);
    }
    uint16_t even = kEven;
    return coder.code(value < 0, even) ? -result : result;
  }

 private:
  static constexpr size_t kMostBits = 18;
  static constexpr uint16_t kEven = 32'768;

  struct Odds {
    std::array<uint16_t, kMostBits + 1> width, second;
  };

  std::array<Odds, 28> contexts_{};
};

/// By a polynomial through the last `order` values.
int foreseen(std::span<const int16_t> curve, size_t frame, int order) {
  if (frame < 2 || order == 0) return 0;
  return order == 1 ? curve[frame - 1] : 2 * curve[frame - 1] - curve[frame - 2];
}

void codeCurves(auto& coder, MotionClip& clip) {
  Integers orders, misses;
  for (size_t mode = 0; mode < clip.modes(); ++mode) {
    const std::span curve = std::span(clip.curves).subspan(mode * clip.frames, clip.frames);
    const auto cost = [&](int order) {
      int64_t sum = 0;
      for (size_t t = 0; t < curve.size(); ++t)
        sum += std::abs(curve[t] - foreseen(curve, t, order));
      return sum;
    };
    const int order = orders.code(coder, std::ranges::min({0, 1, 2}, {}, cost), 0);
    unsigned lately = 64;
    for (size_t t = 0; t < curve.size(); ++t) {
      const int guess = foreseen(curve, t, order);
      const int miss = misses.code(coder, curve[t] - guess, lately / 2);
      curve[t] = static_cast<int16_t>(guess + miss);
      lately += static_cast<unsigned>(std::abs(miss)) - lately / 8;
    }
  }
}

/// A weight is guessed to be its parent's.
void codeWeights(auto& coder, MotionClip& clip, std::span<const int32_t> parents) {
  Integers misses;
  const size_t modes = clip.modes();
  std::vector<uint16_t> missed(clip.weights.size());
  for (size_t row = 0; row < 3 * parents.size(); ++row) {
    const int32_t parent = parents[row / 3];
    const size_t own = row * modes, above = parent < 0 ? 0 : (3 * size_t(parent) + row % 3) * modes;
    unsigned lately = 0;
    for (size_t mode = 0; mode < modes; ++mode) {
      const int guess = parent < 0 ? 0 : clip.weights[above + mode];
      const unsigned nearby = lately / 8 + (parent < 0 ? 0 : 2 * missed[above + mode]) +
                              (row % 3 == 0 ? 0 : 2 * missed[own - modes + mode]);
      const int miss = misses.code(coder, clip.weights[own + mode] - guess, nearby);
      clip.weights[own + mode] = static_cast<int16_t>(guess + miss);
      missed[own + mode] = static_cast<uint16_t>(std::abs(miss));
      lately += 8 * missed[own + mode] - (lately + 3) / 4;
    }
  }
}

}  // namespace

std::vector<uint8_t> encodeClip(MotionClip clip, std::span<const int32_t> parents) {
  Encoder coder;
  codeCurves(coder, clip);
  codeWeights(coder, clip, parents);
  return coder.finish();
}

MotionClip decodeClip(MotionClip clip, std::span<const int32_t> parents,
                      std::span<const uint8_t> bytes) {
  constexpr size_t kMostValuesInAByte = 10'000;
  if (clip.modes() * (clip.frames + 3 * parents.size()) > kMostValuesInAByte * bytes.size())
    throw Error("a clip is cut short");
  clip.curves.resize(clip.modes() * clip.frames);
  clip.weights.resize(3 * clip.modes() * parents.size());
  Decoder coder(bytes);
  codeCurves(coder, clip);
  codeWeights(coder, clip, parents);
  return clip;
}

}  // namespace spindrift
