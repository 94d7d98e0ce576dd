// Vector instructions, chosen at run time. Kernels are plain loops that the compiler vectorises,
// and with no fused multiply-add they give the same bits on every instruction set.
#pragma once

#if defined(__x86_64__) && !defined(__clang__)
/// Compiles a function, with all that it calls, for AVX-512, AVX2 and the baseline.
#define SPINDRIFT_VECTORISED \
  __attribute__((flatten, target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define SPINDRIFT_VECTORISED
#endif

namespace spindrift {

/// Kernels work on runs of this many floats: one AVX-512 register.
inline constexpr int kLanes = 16;

/// Two floats moved as one lane, which is how complex numbers are shuffled.
using FloatPair = double __attribute__((aligned(4), may_alias));

/// `turns` less the nearest whole number, without a branch or a call. Exact below 2^51.
inline float reduceTurns(double turns) {
  constexpr double kRounder = 0x1.8p52;
  return static_cast<float>(turns - ((turns + kRounder) - kRounder));
}

struct SinCos {
  float sin, cos;
};

/// Of an angle of at most half a turn either way, to within 1e-6, without a branch or a call.
inline SinCos sinCosTurns(float turns) {
  // Taylor's series for half the angle, then the double-angle formulas.
  const float x = 3.14159265f * turns, q = x * x;
  const float s =
      x * (1 + q * (-1 / 6.f + q * (1 / 120.f + q * (-1 / 5040.f +
                                                     q * (1 / 362880.f + q * (-1 / 39916800.f))))));
  const float c =
      1 + q * (-1 / 2.f + q * (1 / 24.f + q * (-1 / 720.f + q * (1 / 40320.f + q * -2.7e-7f))));
  return {2 * s * c, 1 - 2 * s * s};
}

}  // namespace spindrift
