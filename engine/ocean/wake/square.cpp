#include "engine/ocean/wake/square.h"

#include <algorithm>

#include "engine/ocean/fourier.h"

namespace spindrift {

Square<Complex> fourierSum(const Square<Complex>& in, Toward toward, int period, int reach) {
  Square<Complex> out(reach);
  const auto read = [&](int j, Complex* row, Complex* opposite, int) {
    // A sum with the other sign is the same sum of the mirrored square.
    if (toward == Toward::Waves) std::swap(row, opposite);
    std::copy_n(in.row(j) - in.reach, in.side(), row - in.reach);
    std::reverse_copy(in.row(-j) - in.reach, in.row(-j) + in.reach + 1, opposite - in.reach);
  };
  const auto write = [&](int v, const Complex* values, int) {
    const int j = 2 * v < period ? v : v - period;
    if (std::abs(j) > reach) return;
    std::copy_n(values, reach + 1, out.row(j));
    std::copy_n(values + period - reach, reach, out.row(j) - reach);
  };
  inverseFourier({.size = period, .reach = in.reach, .spectrum = read, .result = write});
  return out;
}

}  // namespace spindrift
