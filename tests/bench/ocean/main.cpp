// An ocean frame beside FFTW's own transforms, and a million waves beside Blender.
#include <fftw3.h>
#include <fmt/core.h>

#include <cstdio>
#include <memory>

#include "engine/core/parallel.h"
#include "engine/core/random.h"
#include "engine/ocean/ocean_frame.h"
#include "engine/ocean/tile.h"
#include "engine/ocean/wind_sea.h"
#include "tests/bench/harness/blender.h"
#include "tests/bench/harness/measure.h"

namespace spindrift::bench {
namespace {

constexpr int kFields = 6;

/// The floor: six real inverse transforms for each grid, by FFTW's best measured plans.
class BareTransforms {
 public:
  explicit BareTransforms(const std::vector<int>& sizes) {
    for (const int size : sizes) {
      for (int field = 0; field < kFields; ++field) {
        float* in = buffers_.emplace_back(fftwf_alloc_real(size * (size + 2)), fftwf_free).get();
        float* out = buffers_.emplace_back(fftwf_alloc_real(size * size), fftwf_free).get();
        plans_.emplace_back(fftwf_plan_dft_c2r_2d(size, size, reinterpret_cast<fftwf_complex*>(in),
                                                  out, FFTW_MEASURE),
                            fftwf_destroy_plan);
        std::fill_n(in, size * (size + 2), 0.f);
      }
    }
    fftwf_forget_wisdom();  // Or the engine's own plans would gain by it.
  }

  void run() const {
    parallelFor(plans_.size(), [&](size_t i) { fftwf_execute(plans_[i].get()); });
  }

 private:
  std::vector<std::unique_ptr<float, decltype(&fftwf_free)>> buffers_;
  std::vector<std::unique_ptr<fftwf_plan_s, decltype(&fftwf_destroy_plan)>> plans_;
};

std::shared_ptr<const Ocean> seaFor(double windSpeed) {
  return std::make_shared<Ocean>(makeSea(windSpectrum({.windSpeed = windSpeed}), {}));
}

void defaultFrame() {
  const auto sea = seaFor(10);
  std::vector<int> sizes;
  for (const auto& cascade : sea->cascades) {
    sizes.insert(sizes.end(), {cascade->size, cascade->size / 2});
  }
  const BareTransforms bare(sizes);
  double time = 0;
  const std::vector<double> seconds =
      timeInTurns(101, {[&] { bare.run(); }, [&] { const OceanFrame frame(sea, time += 1.0 / 24); },
                        [&] { const OceanFrame frame(seaFor(10 + time * 1e-3), time); }});

  heading(fmt::format("An ocean frame at default quality: {} cascades, {} threads",
                      sea->cascades.size(), threadCount()));
  figure("FFTW's transforms alone", 1e3 * seconds[0], "ms");
  figure("a frame", 1e3 * seconds[1], "ms");
  figure("a frame after a change of wind", 1e3 * seconds[2], "ms");
  atMost("frame / transforms", seconds[1] / seconds[0], 1.5, "x");
  atMost("change of wind / transforms", seconds[2] / seconds[0], 4, "x");
}

void millionWaves() {
  constexpr int kSize = 1024, kReach = kSize / 2 - 1;
  Cascade cascade = silentCascade({}, 3, kSize, kReach);
  for (int j = 0; j <= kReach; ++j) {
    for (int i = -kReach; i <= kReach; ++i) {
      cascade.amplitude[cascade.index(i, j)] = static_cast<float>(1e-3 * randomUnit(0, i, j));
      cascade.oppositeAmplitude[cascade.index(i, j)] =
          static_cast<float>(1e-3 * randomUnit(0, -i, -j));
    }
  }
  Tile tile(kSize);
  const BareTransforms bare({kSize});
  double time = 0;
  const std::vector<double> seconds =
      timeInTurns(21, {[&] { bare.run(); }, [&] { synthesize(cascade, time += 1.0 / 24, tile); }});

  heading("A million waves, six fields");
  figure("FFTW's transforms alone", 1e3 * seconds[0], "ms");
  figure("Spindrift", 1e3 * seconds[1], "ms");
  if (const std::optional<double> blender = blenderSeconds("ocean/blender_ocean.py")) {
    figure("Blender's Ocean modifier", 1e3 * *blender, "ms");
    atLeast("Blender / Spindrift", *blender / seconds[1], 3, "x");
  }
}

void gauges() {
  const OceanFrame frame(seaFor(10), 1);
  constexpr size_t kSide = 500;
  heading("Undoing the chop on a grid, one thread");
  for (const float cutoff : {0.f, 0.5f, 8.f}) {
    std::vector<WaterQuery> queries;
    for (size_t row = 0; row < kSide; ++row) {
      for (size_t column = 0; column < kSide; ++column) {
        const Vec2d cell(static_cast<double>(column), static_cast<double>(row));
        queries.push_back({cell * std::max(0.02, cutoff / 3.0), cutoff});
      }
    }
    std::vector<WaterPoint> points(queries.size());
    const double seconds = timeInTurns(5, {[&] { frame.top(queries, points); }})[0];
    figure(fmt::format("a point, with waves down to {} m", std::max(cutoff, 0.05f)),
           1e9 * seconds / (kSide * kSide), "ns");
  }
}

}  // namespace
}  // namespace spindrift::bench

int main() {
  spindrift::bench::defaultFrame();
  spindrift::bench::millionWaves();
  spindrift::bench::gauges();
}
