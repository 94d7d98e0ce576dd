// Inverse two-dimensional Fourier transforms of several real fields at once, on FFTW.
#pragma once

#include <complex>
#include <functional>

namespace spindrift {

using Complex = std::complex<float>;

/// The product, without the check for infinities that keeps std::complex's out of vector registers.
inline Complex times(Complex a, Complex b) {
  return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

/// Two real fields f and g travel as one complex field f + i g, whose spectrum is F + i G.
struct FourierJob {
  int size = 0;    ///< of the square grid: a power of two, 16 or more
  int reach = 0;   ///< the spectrum is zero where |i| or |j| is greater; below size / 2
  int fields = 1;  ///< complex fields, at most 4

  /// Called once for each j from 0 to reach. Writes field f's coefficient of wave (i, j) to
  /// row[f * pitch + i], and that of wave (-i, -j) to opposite[f * pitch + i], for |i| <= reach.
  /// Vector stores may run 15 entries past reach. For j = 0, `opposite` is ignored.
  std::function<void(int j, std::complex<float>* row, std::complex<float>* opposite, int pitch)>
      spectrum;

  /// Called once for each row v, with field f at (u, v) in values[f * pitch + u]:
  /// the sum of coefficient(i, j) × exp(2πi (i u + j v) / size).
  std::function<void(int v, const std::complex<float>* values, int pitch)> result;
};

/// Runs the job in parallel: both functions are called from several threads. The results have the
/// same bits at any thread count.
void inverseFourier(const FourierJob& job);

}  // namespace spindrift
