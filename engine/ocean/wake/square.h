// Complex values on a square grid that is counted from its middle, and Fourier sums of them.
#pragma once

#include <tuple>
#include <vector>

#include "engine/ocean/fourier.h"

namespace spindrift {

/// GCC vectorises a loop only if it moves complex numbers by their parts.
inline Complex load(const Complex& from) {
  const auto* parts = reinterpret_cast<const float*>(&from);
  return {parts[0], parts[1]};
}
inline void store(Complex& to, Complex value) {
  auto* parts = reinterpret_cast<float*>(&to);
  parts[0] = value.real();
  parts[1] = value.imag();
}

/// Values at (i, j) for |i| and |j| up to `reach`: waves on a lattice, or samples in space.
template <class T>
struct Square {
  Square() : Square(0) {}
  explicit Square(int extent) : reach(extent), values(static_cast<size_t>(side()) * side()) {}

  int reach;
  std::vector<T> values;

  int side() const { return 2 * reach + 1; }

  /// Points at (0, j).
  T* row(int j) { return &values[static_cast<size_t>(j + reach) * side() + reach]; }
  const T* row(int j) const { return &values[static_cast<size_t>(j + reach) * side() + reach]; }

  auto fields() { return std::tie(reach, values); }
};

enum class Toward { Samples, Waves };

/// out(i, j) = Σ in(u, v) exp(±2πi (i u + j v) / period), with + toward samples, as far as `reach`.
/// The period is a power of two, and over twice either square's reach.
Square<Complex> fourierSum(const Square<Complex>& in, Toward toward, int period, int reach);

}  // namespace spindrift
