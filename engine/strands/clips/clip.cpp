#include "engine/strands/clips/clip.h"

#include <array>

#include "engine/core/simd.h"

namespace spindrift {
namespace {

/// Over the tolerance: the rms step of a weight's rounding, and of a curve's.
constexpr double kWeightStep = 0.03, kCurveStep = 0.2;

/// A curve is drawn toward the motion that so many points share, as one step of power iteration.
constexpr size_t kSampledRows = 400;

/// Eight sums, so that it is vectorised and still adds in one order on every machine.
template <class T>
float dotOf(const T* a, const float* b, size_t count) {
  std::array<float, 8> sums{};
  size_t i = 0;
  for (; i + 8 <= count; i += 8) {
#pragma omp simd
    for (size_t j = 0; j < 8; ++j) sums[j] += static_cast<float>(a[i + j]) * b[i + j];
  }
  for (; i < count; ++i) sums[0] += static_cast<float>(a[i]) * b[i];
  return ((sums[0] + sums[1]) + (sums[2] + sums[3])) + ((sums[4] + sums[5]) + (sums[6] + sums[7]));
}

int16_t rounded(double x) {
  return static_cast<int16_t>(std::lrint(std::clamp(x, -16'000.0, 16'000.0)));
}

/// The square of a point's greatest distance. Its three rows start at `x`.
SPINDRIFT_VECTORISED float strayOf(const float* x, size_t frames) {
  float most = 0;
#pragma omp simd reduction(max : most)
  for (size_t t = 0; t < frames; ++t)
    most = std::max(most, square(x[t]) + square(x[frames + t]) + square(x[2 * frames + t]));
  return most;
}

/// Takes a mode out of each point that strays by more than `allowed`. The others get weights of 0,
/// which cost almost nothing to store.
SPINDRIFT_VECTORISED void takeOut(std::vector<float>& rows, std::vector<float>& strays,
                                  float allowed, const std::vector<float>& curve, float scale,
                                  std::span<int16_t> weights) {
  const size_t frames = curve.size();
  const float norm = dotOf(curve.data(), curve.data(), frames) * scale + 1e-30F;
  for (size_t point = 0; point < strays.size(); ++point) {
    if (strays[point] <= allowed) continue;
    for (size_t i = 3 * point; i < 3 * point + 3; ++i) {
      float* row = &rows[i * frames];
      weights[i] = rounded(dotOf(row, curve.data(), frames) / norm);
      const float amount = scale * static_cast<float>(weights[i]);
#pragma omp simd
      for (size_t t = 0; t < frames; ++t) row[t] -= amount * curve[t];
    }
    strays[point] = strayOf(&rows[3 * point * frames], frames);
  }
}

/// Mostly the worst point's own motion, at the size that it has there.
SPINDRIFT_VECTORISED std::vector<float> nextCurve(const std::vector<float>& rows, size_t frames,
                                                  size_t point, bool shared) {
  const auto power = [&](size_t row) {
    return dotOf(&rows[row * frames], &rows[row * frames], frames);
  };
  const size_t pivot = std::ranges::max({point, point + 1, point + 2}, {}, power);
  std::vector<float> curve(&rows[pivot * frames], &rows[pivot * frames] + frames), sum(frames);
  if (!shared) return curve;
  const size_t count = rows.size() / frames, stride = count / kSampledRows / 3 * 3 + 1;
  for (size_t row = pivot % stride; row < count; row += stride) {
    const float along = dotOf(&rows[row * frames], curve.data(), frames);
    for (size_t t = 0; t < frames; ++t) sum[t] += along * rows[row * frames + t];
  }
  const float scale = std::sqrt(power(pivot) / (dotOf(sum.data(), sum.data(), frames) + 1e-30F));
  for (float& value : sum) value *= scale;
  return sum;
}

SPINDRIFT_VECTORISED void addWeighted(const MotionClip& clip, const std::vector<float>& amounts,
                                      std::span<const int32_t> points, std::span<Vec3f> offsets) {
  const size_t modes = amounts.size();
  for (size_t i = 0; i < points.size(); ++i) {
    const int16_t* weights = clip.weights.data() + 3 * modes * points[i];
    for (int axis = 0; axis < 3; ++axis)
      offsets[i][axis] += dotOf(weights + axis * modes, amounts.data(), modes);
  }
}

}  // namespace

void MotionClip::addOffsets(double frame, float share, std::span<const int32_t> points,
                            std::span<Vec3f> offsets) const {
  if (share == 0 || modes() == 0) return;
  const double place = fraction(frame / frames) * frames;
  const auto t = static_cast<float>(fraction(place));
  // Catmull and Rom's.
  const std::array blend{t * (t * (1 - t / 2) - 0.5F), 1 + t * t * (1.5F * t - 2.5F),
                         t * (0.5F + t * (2 - 1.5F * t)), t * t * (t - 1) / 2};
  std::vector<float> amounts(modes());
  for (int i = 0; i < 4; ++i) {
    const int at = (static_cast<int>(place) + i - 1 + frames) % frames;
    for (size_t mode = 0; mode < modes(); ++mode) {
      amounts[mode] +=
          share * blend[i] * scales[mode] * static_cast<float>(curves[mode * frames + at]);
    }
  }
  addWeighted(*this, amounts, points, offsets);
}

MotionClip compressed(std::vector<float> offsets, int frames, double tolerance) {
  MotionClip clip{frames};
  const size_t rows = offsets.size() / frames;
  std::vector<int16_t> byMode;
  std::vector<float> strays(rows / 3);
  for (size_t i = 0; i < strays.size(); ++i) strays[i] = strayOf(&offsets[3 * i * frames], frames);
  const auto allowed = static_cast<float>(square(tolerance));
  // After as many modes as frames, only rounding is left; each further one cures its own point.
  while (clip.modes() < 4 * static_cast<size_t>(frames)) {
    const auto worst = std::ranges::max_element(strays);
    if (worst == strays.end() || *worst <= allowed) break;
    std::vector<float> curve = nextCurve(offsets, frames, 3 * (worst - strays.begin()),
                                         2 * clip.modes() < static_cast<size_t>(frames));
    const double rms =
        std::sqrt(dotOf(curve.data(), curve.data(), frames) / static_cast<float>(frames));
    const double units = std::clamp(rms / (kCurveStep * tolerance), 3.0, 3000.0);
    for (float& value : curve) value = clip.curves.emplace_back(rounded(value * units / rms));
    const double step = std::max(kWeightStep * tolerance, rms / 8000);
    clip.scales.push_back(static_cast<float>(std::min(step, rms / 4) / units));
    byMode.resize(clip.modes() * rows);
    takeOut(offsets, strays, allowed, curve, clip.scales.back(), std::span(byMode).last(rows));
  }
  clip.weights.resize(byMode.size());
  for (size_t mode = 0; mode < clip.modes(); ++mode) {
    for (size_t row = 0; row < rows; ++row)
      clip.weights[row * clip.modes() + mode] = byMode[mode * rows + row];
  }
  return clip;
}

}  // namespace spindrift
