#include "engine/ocean/masks.h"

#include "engine/core/random.h"
#include "engine/geometry/fast_marching.h"
#include "engine/geometry/height_map.h"

namespace spindrift {
namespace {

constexpr int kSamples = 384, kMostSamples = 1024;

/// 1 up to `from` and 0 from `to`, even if they are equal.
float fall(double from, double to, double x) {
  return static_cast<float>(to > from ? 1 - smoothstep(from, to, x) : x <= from);
}

/// Value noise between -1 and 1, with a quintic fade.
double noise(uint64_t seed, const Vec3d& p) {
  const Vec3d cell(std::floor(p.x), std::floor(p.y), std::floor(p.z));
  const auto fade = [](double t) { return t * t * t * (10 + t * (6 * t - 15)); };
  const Vec3d t(fade(p.x - cell.x), fade(p.y - cell.y), fade(p.z - cell.z));
  double sum = 0;
  for (int corner = 0; corner < 8; ++corner) {
    const Vec3i at(corner & 1, corner >> 1 & 1, corner >> 2);
    const double weight = (at.x ? t.x : 1 - t.x) * (at.y ? t.y : 1 - t.y) * (at.z ? t.z : 1 - t.z);
    const auto id = [&](int axis) { return static_cast<int64_t>(cell[axis]) + at[axis]; };
    if (weight > 0) sum += weight * (2 * randomUnit(seed, id(0), id(1), id(2)) - 1);
  }
  return sum;
}

float combine(MaskOperation operation, float a, float b) {
  switch (operation) {
    case MaskOperation::Union:
      return std::max(a, b);
    case MaskOperation::Intersect:
      return a * b;
    case MaskOperation::Subtract:
      return a * (1 - b);
    default:
      return a + b;
  }
}

}  // namespace

RasterFrame Patch::frame(const Vec2i& samples, const Vec2d& margin) const {
  const Vec2d steps(samples - Vec2i(1, 1));
  RasterFrame raster{.origin = center,
                     .axis = {std::cos(radians(rotation)), std::sin(radians(rotation))},
                     .cell = (size + margin * 2.0) / steps,
                     .size = samples};
  raster.origin = raster.worldFromGrid(steps / -2.0);
  return raster;
}

Mask shapeMask(const Patch& patch, MaskShape shape, double feather) {
  const Vec2d half = patch.size / 2.0;
  const RasterFrame frame = patch.frame(Vec2i(kSamples), Vec2d(feather * 1.02) + half * 0.02);
  return rasterOf(frame, [&](const Vec2d& world) {
    const Vec2d offset = world - patch.center;
    const Vec2d p(std::abs(offset.dot(frame.axis)), std::abs(offset.dot(frame.across())));
    const Vec2d beyond(std::max(p.x - half.x, 0.0), std::max(p.y - half.y, 0.0));
    if (shape == MaskShape::Box) return fall(0, feather, beyond.length());
    // Between the ellipse and one that is `feather` larger each way, along the ray from the centre.
    const double inner = (p / half).length(), outer = (p / (half + Vec2d(feather))).length();
    return inner <= 1 ? 1.f : fall(1 / inner, 1 / outer, 1);
  });
}

Mask pictureMask(const Patch& patch, const Vec2i& size,
                 const std::function<float(size_t pixel)>& valueOf) {
  // A ring of zeros goes round the pixels. Tiny pictures are enlarged so that the ring is thin.
  const Vec2i inner(std::clamp(size.x, 64, kMostSamples - 2),
                    std::clamp(size.y, 64, kMostSamples - 2));
  Mask mask{patch.frame(inner + Vec2i(2), patch.size / Vec2d(inner) / 2.0)};
  mask.values.resize(mask.frame.count());
  const auto pixelsUnder = [&](int sample, int axis) {
    const auto edge = [&](int64_t i) { return static_cast<size_t>(i * size[axis] / inner[axis]); };
    return std::pair(edge(sample), std::max(edge(sample + 1), edge(sample) + 1));
  };
  for (int j = 0; j < inner.y; ++j) {
    const auto [top, bottom] = pixelsUnder(j, 1);
    for (int i = 0; i < inner.x; ++i) {
      const auto [left, right] = pixelsUnder(i, 0);
      float sum = 0;
      for (size_t y = top; y < bottom; ++y) {
        for (size_t x = left; x < right; ++x) {
          const float value = valueOf(y * size.x + x);
          sum += value > 0 ? std::min(value, 1.f) : 0;  // NaN counts as 0.
        }
      }
      mask.values[mask.frame.index(i + 1, j + 1)] =
          sum / static_cast<float>((bottom - top) * (right - left));
    }
  }
  return mask;
}

Mask noiseMask(const Patch& patch, const NoiseOptions& options) {
  const auto samplesFor = [&](double length) {
    return static_cast<int>(std::clamp(16 * length / options.scale, 32.0, 1.0 * kMostSamples / 2));
  };
  const RasterFrame frame = patch.frame({samplesFor(patch.size.x), samplesFor(patch.size.y)});
  Mask mask = rasterOf(frame, [&](const Vec2d& world) {
    const Vec2d offset = (world - patch.center) / options.scale;
    Vec2d p(offset.dot(frame.axis), offset.dot(frame.across()));
    double sum = 0;
    for (int octave = 0; octave < 3; ++octave) {
      // Turning each octave hides the lattice.
      p = Vec2d(0.8 * p.x - 0.6 * p.y, 0.6 * p.x + 0.8 * p.y) * (octave == 0 ? 1.0 : 2.0);
      sum += std::ldexp(noise(options.seed + octave, {p.x, p.y, options.evolution}), -octave);
    }
    return static_cast<float>(sum);
  });

  std::vector<float> ranked = mask.values;
  const auto rank =
      ranked.begin() + std::lround((1 - options.coverage) * static_cast<double>(ranked.size() - 1));
  std::ranges::nth_element(ranked, rank);
  const double width = 0.5 * options.softness;
  const double level = *rank + width * (options.coverage == 0 ? 1 : options.coverage == 1 ? -1 : 0);
  for (int j = 0; j < frame.size.y; ++j) {
    for (int i = 0; i < frame.size.x; ++i) {
      float& value = mask.values[frame.index(i, j)];
      value = (1 - fall(level - width, level + width, value)) *
              fall(0.8, 1, std::abs(2.0 * i / (frame.size.x - 1) - 1)) *
              fall(0.8, 1, std::abs(2.0 * j / (frame.size.y - 1) - 1));
    }
  }
  return mask;
}

Mask distanceMask(const Mesh& mesh, double near, double far, double above) {
  const double margin =
      std::max(near, far) * 1.02 + footprint(mesh, 0).size().length() * 0.01 + 0.01;
  Mask mask = heightMap(mesh, RasterFrame::covering(footprint(mesh, margin), 0, kSamples));
  std::vector<double> seeds(mask.values.size());
  std::ranges::transform(mask.values, seeds.begin(),
                         [&](float y) { return y >= above ? 0 : kUnreached; });
  const Front front = march(mask.frame, std::vector(seeds.size(), 1.f), seeds);
  std::ranges::transform(front.arrival, mask.values.begin(),
                         [&](double distance) { return fall(near, far, distance); });
  return mask;
}

Mask depthMask(const Mesh& seabed, double shallow, double deep) {
  const double margin = footprint(seabed, 0).size().length() * 0.02 + 0.01;
  Mask mask = heightMap(seabed, RasterFrame::covering(footprint(seabed, margin), 0, kSamples));
  for (float& value : mask.values) value = fall(shallow, deep, -value);
  blur(mask, 1);
  return mask;
}

Mask combineMasks(std::span<const std::shared_ptr<const Mask>> masks, MaskOperation operation) {
  Box2d box;
  double cell = std::numeric_limits<double>::max();
  for (const auto& mask : masks) {
    box.extendBy(mask->frame.bounds());
    cell = std::min({cell, mask->frame.cell.x, mask->frame.cell.y});
  }
  // The result is nothing beyond a mask that is nothing there, so a small one keeps its detail.
  for (const auto& mask : masks.first(operation == MaskOperation::Intersect  ? masks.size()
                                      : operation == MaskOperation::Subtract ? 1
                                                                             : 0)) {
    const Box2d own = mask->frame.bounds();
    if (mask->values.front() == 0 && own.size().length() < box.size().length()) box = own;
  }
  const float scale = operation == MaskOperation::Average ? static_cast<float>(masks.size()) : 1;
  return rasterOf(RasterFrame::covering(box, cell, kMostSamples), [&](const Vec2d& place) {
    float value = masks.front()->at(place);
    for (const auto& mask : masks.subspan(1)) value = combine(operation, value, mask->at(place));
    return std::min(value / scale, 1.f);
  });
}

Mask softenMask(const Mask& mask, double distance) {
  if (distance == 0) return mask;
  const Box2d own = mask.frame.bounds();
  const Vec2d margin(distance * 1.1);
  const auto frame =
      RasterFrame::covering({own.min - margin, own.max + margin},
                            std::min(mask.frame.cell.x, mask.frame.cell.y), kMostSamples / 2);
  Mask soft = rasterOf(frame, [&](const Vec2d& place) { return mask.at(place); });
  blur(soft, static_cast<int>(distance / 3 / frame.cell.x));
  return soft;
}

}  // namespace spindrift
