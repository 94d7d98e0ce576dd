#include "engine/render/sea/fftw_tiles.h"

#include <array>
#include <vector>

#include "engine/core/simd.h"
#include "engine/ocean/fourier.h"
#include "engine/ocean/tile.h"
#include "engine/render/sea/foam_clock.h"

namespace spindrift {
namespace {

constexpr size_t kTexels = size_t{kTileSize} * kTileSize;

template <class T>
using Row = std::array<T, kTileSize>;

/// Fourier coefficients of the height, for a run of the pairs in a row.
struct Heights {
  std::array<float, kLanes> real, imaginary;

  Complex operator[](int i) const { return {real[i], imaginary[i]}; }
};

SPINDRIFT_VECTORISED Heights heightsAt(const Cascade& cascade, size_t first, double time) {
  Heights heights;
#pragma omp simd
  for (int i = 0; i < kLanes; ++i) {
    const size_t n = first + i;
    const double turned = cascade.frequency[n] * time;
    const SinCos along = sinCosTurns(reduceTurns(cascade.phase[n] - turned));
    const SinCos against = sinCosTurns(reduceTurns(cascade.oppositePhase[n] - turned));
    const float a = cascade.amplitude[n] / 2, b = cascade.oppositeAmplitude[n] / 2;
    heights.real[i] = a * along.cos + b * against.cos;
    heights.imaginary[i] = a * along.sin - b * against.sin;
  }
  return heights;
}

/// Remembered folds and their fades are fixed-point numbers in which this is 1.
constexpr float kUnit = 32767;

int16_t fixedPoint(float value) {
  return static_cast<int16_t>(std::clamp(value, -1.F, 1.F) * kUnit);
}

/// -1 to 1 as 0 to 255.
uint32_t signedByte(float value) {
  return static_cast<uint32_t>(static_cast<int>(std::clamp(127.5F * value + 128, 0.F, 255.F)));
}

SPINDRIFT_VECTORISED void packFolds(const Complex* values, Row<int16_t>& first,
                                    Row<int16_t>& second) {
  for (int u = 0; u < kTileSize; ++u) {
    first[u] = fixedPoint(values[u].real());
    second[u] = fixedPoint(values[u].imag());
  }
}

/// The greatest of a row's remembered folds once they are faded, with 1 as half of kUnit.
SPINDRIFT_VECTORISED Row<int16_t> lingering(const Row<int16_t>* moments,
                                            std::span<const float> fades) {
  Row<int16_t> greatest{};
  for (size_t moment = 0; moment < fades.size(); ++moment) {
    const int16_t fade = fixedPoint(fades[moment]);
    for (int u = 0; u < kTileSize; ++u) {
      greatest[u] = std::max(greatest[u], static_cast<int16_t>(moments[moment][u] * fade >> 16));
    }
  }
  return greatest;
}

SPINDRIFT_VECTORISED void packRow(const Complex* values, int pitch, const Row<int16_t>& past,
                                  Row<std::array<float, 4>>& displacement, uint32_t* detail) {
  const Complex *shift = values, *heightAndFold = shift + pitch, *slope = heightAndFold + pitch;
  for (int u = 0; u < kTileSize; ++u) {
    displacement[u] = {shift[u].real(), heightAndFold[u].real(), shift[u].imag(), 0};
  }
  for (int u = 0; u < kTileSize; ++u) {
    const float fold = heightAndFold[u].imag();
    const float lingered = std::max(fold, static_cast<float>(past[u]) * (2 / kUnit));
    detail[u] = signedByte(slope[u].real()) | signedByte(slope[u].imag()) << 8 |
                signedByte(fold) << 16 | signedByte(2 * lingered - 1) << 24;
  }
}

/// Averages squares of four texels in place, two channels at a time.
void halve(std::vector<uint32_t>& texels, size_t size) {
  constexpr uint32_t kAlternate = 0x00ff00ff, kHalf = 0x00020002;
  for (size_t v = 0; v < size / 2; ++v) {
    for (size_t u = 0; u < size / 2; ++u) {
      const uint32_t *top = &texels[2 * (v * size + u)], *bottom = top + size;
      const auto mean = [&](int shift) {
        const uint32_t sum = (top[0] >> shift & kAlternate) + (top[1] >> shift & kAlternate) +
                             (bottom[0] >> shift & kAlternate) + (bottom[1] >> shift & kAlternate);
        return ((sum + kHalf) >> 2 & kAlternate) << shift;
      };
      texels[v * size / 2 + u] = mean(0) | mean(8);
    }
  }
}

}  // namespace

struct FftwScratch {
  std::vector<Row<std::array<float, 4>>> displacement{kTileSize};
  std::vector<uint32_t> detail = std::vector<uint32_t>(kTexels);
};

namespace {

class FftwTiles : public TileSource {
 public:
  FftwTiles(std::shared_ptr<const Cascade> cascade, std::shared_ptr<FftwScratch> scratch)
      : cascade_(std::move(cascade)),
        scratch_(std::move(scratch)),
        factors_(cascade_->amplitude.size()) {
    const Cascade& waves = *cascade_;
    std::vector<float> gains;
    for (int i = 0; i <= waves.reach; ++i) gains.push_back(splineGain(i, kTileSize));
    const Vec2f stepU(waves.layout.axisU * (kTwoPi / waves.layout.length));
    const Vec2f stepV(waves.layout.axisV * (kTwoPi / waves.layout.length));
    const float perSlope = 1 / slopeRange(waves), perFold = 1 / foldRange(waves);
    for (int j = 0; j <= waves.reach; ++j) {
      for (int i = -waves.reach; i <= waves.reach; ++i) {
        if (i == 0 && j == 0) continue;
        const Vec2f k = stepU * static_cast<float>(i) + stepV * static_cast<float>(j);
        const float chop = waves.chop[waves.index(i, j)], length = k.length();
        const float spline = gains[std::abs(i)] * gains[j], linear = std::sqrt(spline);
        const Complex gradient(-k.y, k.x);  // i (kx + i kz)
        factors_[waves.index(i, j)] = {gradient * (chop * spline / length),
                                       {spline, chop * length * linear * perFold},
                                       gradient * (linear * perSlope)};
      }
    }
  }

  void remember(int slot, double first, double second) override {
    past_.resize(size_t{2} * kFoamPairs * kTileSize);
    FourierJob job{.size = kTileSize, .reach = cascade_->reach, .fields = 1};
    job.spectrum = [&](int j, Complex* row, Complex* opposite, int) {
      forEachRun(j, [&](size_t index, int i) {
        const Heights a = heightsAt(*cascade_, index, first);
        const Heights b = heightsAt(*cascade_, index, second);
        for (int n = 0; n < kLanes; ++n) {
          const float fold = factors_[index + n].heightAndFold.imag();
          row[i + n] = Complex(a.real[n] - b.imaginary[n], b.real[n] + a.imaginary[n]) * fold;
          opposite[i + n] = Complex(a.real[n] + b.imaginary[n], b.real[n] - a.imaginary[n]) * fold;
        }
      });
    };
    job.result = [&](int v, const Complex* values, int) {
      Row<int16_t>* pair = pastOf(v) + ptrdiff_t{2} * slot;
      packFolds(values, pair[0], pair[1]);
    };
    inverseFourier(job);
  }

  void fill(double time, std::span<const float> fades, const TileTextures& textures,
            int layer) override {
    FourierJob job{.size = kTileSize, .reach = cascade_->reach, .fields = 3};
    job.spectrum = [&](int j, Complex* row, Complex* opposite, int pitch) {
      forEachRun(j, [&](size_t index, int first) {
        const Heights heights = heightsAt(*cascade_, index, time);
        for (int n = 0; n < kLanes; ++n) {
          const auto& [shift, heightAndFold, slope] = factors_[index + n];
          const Complex h = heights[n], mirrored = std::conj(h);
          const int i = first + n;
          row[i] = times(shift, h);
          row[pitch + i] = times(heightAndFold, h);
          row[2 * pitch + i] = times(slope, h);
          opposite[i] = -times(shift, mirrored);
          opposite[pitch + i] = times(heightAndFold, mirrored);
          opposite[2 * pitch + i] = -times(slope, mirrored);
        }
      });
    };
    job.result = [&](int v, const Complex* values, int pitch) {
      packRow(values, pitch, fades.empty() ? Row<int16_t>{} : lingering(pastOf(v), fades),
              scratch_->displacement[v], &scratch_->detail[size_t{kTileSize} * v]);
    };
    inverseFourier(job);

    textures.displacement.write(GL_FLOAT, scratch_->displacement.data(), 0, layer);
    for (int level = 0; level < kDetailLevels; ++level) {
      if (level > 0) halve(scratch_->detail, kTileSize >> (level - 1));
      textures.detail.write(GL_UNSIGNED_BYTE, scratch_->detail.data(), level, layer);
    }
  }

 private:
  /// What a wave's height is multiplied by to give each complex field.
  struct Factors {
    Complex shift, heightAndFold, slope;
  };

  /// Calls `body` with the index, and the i, of the first pair of each run in row `j`.
  template <class Body>
  void forEachRun(int j, const Body& body) const {
    for (int i = -cascade_->reach; i <= cascade_->reach; i += kLanes)
      body(cascade_->index(i, j), i);
  }

  Row<int16_t>* pastOf(int v) { return &past_[size_t{2} * kFoamPairs * v]; }

  std::shared_ptr<const Cascade> cascade_;
  std::shared_ptr<FftwScratch> scratch_;
  std::vector<Factors> factors_;
  std::vector<Row<int16_t>> past_;  ///< for each row of the tile, each remembered moment
};

}  // namespace

std::shared_ptr<FftwScratch> makeFftwScratch() { return std::make_shared<FftwScratch>(); }

std::unique_ptr<TileSource> makeFftwTiles(std::shared_ptr<const Cascade> cascade,
                                          std::shared_ptr<FftwScratch> scratch) {
  return std::make_unique<FftwTiles>(std::move(cascade), std::move(scratch));
}

}  // namespace spindrift
