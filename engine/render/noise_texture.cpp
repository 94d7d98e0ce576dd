#include "engine/render/noise_texture.h"

#include <array>
#include <bit>
#include <numeric>
#include <vector>

#include "engine/core/parallel.h"
#include "engine/core/random.h"

namespace spindrift {
namespace {

constexpr int kSize = 512;  // Shaders know it as kNoiseSize.

/// A repeating square of cells, a power of two along each side, with a random point in each.
class Lattice {
 public:
  Lattice(int cells, uint64_t seed) : cells_(cells) {
    for (int i = 0; i < cells * cells; ++i) {
      points_.emplace_back(randomUnit(seed, cells, i, 0), randomUnit(seed, cells, i, 1));
    }
  }

  /// Perlin's gradient noise, within about ±0.4.
  float gradientNoise(const Vec2f& uv) const {
    const auto [cell, inside] = split(uv);
    const auto corner = [&, cell = cell, inside = inside](int i, int j) {
      return (point(cell + Vec2i(i, j)) - Vec2f(0.5F)).dot(inside - Vec2f(Vec2i(i, j)));
    };
    const float s = smoothstep(0.F, 1.F, inside.x), t = smoothstep(0.F, 1.F, inside.y);
    return (corner(0, 0) * (1 - s) + corner(1, 0) * s) * (1 - t) +
           (corner(0, 1) * (1 - s) + corner(1, 1) * s) * t;
  }

  /// Worley's cells, with rounded corners: 0 at each point, and 1 on the walls between them.
  float walls(const Vec2f& uv) const {
    const auto [cell, inside] = split(uv);
    float nearest = 9, second = 9;
    for (int j = -1; j <= 1; ++j) {
      for (int i = -1; i <= 1; ++i) {
        const float squared = (point(cell + Vec2i(i, j)) + Vec2f(Vec2i(i, j)) - inside).length2();
        second = std::min(second, std::max(nearest, squared));
        nearest = std::min(nearest, squared);
      }
    }
    return 0.5F * (std::sqrt(nearest / second) + std::sqrt(nearest));
  }

 private:
  std::pair<Vec2i, Vec2f> split(const Vec2f& uv) const {
    const Vec2f scaled = (uv + Vec2f(1)) * static_cast<float>(cells_);  // Positive, to truncate.
    const Vec2i cell(scaled);
    return {cell, scaled - Vec2f(cell)};
  }

  const Vec2f& point(const Vec2i& cell) const {
    return points_[(cell.y & (cells_ - 1)) * cells_ + (cell.x & (cells_ - 1))];
  }

  int cells_;
  std::vector<Vec2f> points_;
};

std::vector<Lattice> octaves(int fewestCells, int mostCells, uint64_t seed) {
  std::vector<Lattice> lattices;
  for (int cells = fewestCells; cells <= mostCells; cells *= 2) lattices.emplace_back(cells, seed);
  return lattices;
}

/// The sum of a noise over octaves, each `gain` times as strong as the one before.
float fractal(const std::vector<Lattice>& lattices, float (Lattice::*noise)(const Vec2f&) const,
              const Vec2f& uv, float gain) {
  float sum = 0, weight = 1;
  for (const Lattice& lattice : lattices) {
    sum += weight * (lattice.*noise)(uv);
    weight *= gain;
  }
  return sum;
}

uint8_t byteOf(float value) { return static_cast<uint8_t>(std::clamp(256 * value, 0.F, 255.F)); }

/// Replaces values from 0 to 1 by their ranks, from 0 to 1.
void equalize(std::vector<float>& values) {
  constexpr int kBins = 4096;
  const auto bin = [](float value) { return std::min(static_cast<int>(value * kBins), kBins - 1); };
  std::vector<float> below(kBins);
  for (const float value : values) ++below[bin(value)];
  std::exclusive_scan(below.begin(), below.end(), below.begin(), 0.F);
  for (float& value : values) value = below[bin(value)] / static_cast<float>(values.size());
}

}  // namespace

Texture makeNoiseTexture() {
  const auto green = octaves(4, 128, 1), blue = octaves(4, 128, 2), holes = octaves(16, 64, 3);
  const Lattice grain(128, 4);
  constexpr float kSwirl = 0.09F;  // How far the walls are bent, so that no cell is a polygon.

  std::vector<std::array<uint8_t, 4>> texels(size_t{kSize} * kSize);
  std::vector<float> lace(texels.size());
  parallelFor(kSize, [&](size_t row) {
    for (size_t column = 0; column < kSize; ++column) {
      const Vec2f uv = Vec2f(static_cast<float>(column), static_cast<float>(row)) / kSize;
      const Vec2f smooth(fractal(green, &Lattice::gradientNoise, uv, 0.55F),
                         fractal(blue, &Lattice::gradientNoise, uv, 0.55F));
      const size_t index = row * kSize + column;
      lace[index] = fractal(holes, &Lattice::walls, uv + smooth * kSwirl, 0.65F) / 2.5F;
      texels[index] = {0, byteOf(0.5F + smooth.x), byteOf(0.5F + smooth.y),
                       byteOf(grain.walls(uv))};
    }
  });
  equalize(lace);
  for (size_t i = 0; i < texels.size(); ++i) texels[i][0] = byteOf(lace[i]);

  Texture texture({.size = {kSize, kSize},
                   .levels = static_cast<int>(std::bit_width(unsigned{kSize})),
                   .wrap = GL_REPEAT});
  texture.write(GL_UNSIGNED_BYTE, texels.data());
  glGenerateTextureMipmap(texture.id());
  return texture;
}

}  // namespace spindrift
