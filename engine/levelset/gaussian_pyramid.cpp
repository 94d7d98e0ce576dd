#include "engine/levelset/gaussian_pyramid.h"

#include "engine/levelset/boxes.h"

namespace spindrift {
namespace {

/// In voxels: no level is blurred by less, and one has voxels no wider than its deviation allows.
constexpr double kLeastDeviation = 0.7, kDeviationPerVoxel = 1.1;
/// Of the quadratic B-spline through which coarse levels are read, in their own voxels squared.
constexpr double kSplineVariance = 0.25;
/// Values this near the edge of the band are taken to it, or its tails would spread without end.
constexpr double kFlat = 0.998;

/// A symmetric kernel with this variance, in samples squared.
std::vector<float> gaussianKernel(double variance) {
  // A sampled Gaussian this narrow has less variance than it should.
  if (variance < 0.3) {
    const auto side = static_cast<float>(variance / 2);
    return {side, 1 - 2 * side, side};
  }
  const auto reach = static_cast<int>(std::ceil(3 * std::sqrt(variance)));
  std::vector<float> kernel;
  double sum = 0;
  for (int i = -reach; i <= reach; ++i) {
    sum += kernel.emplace_back(static_cast<float>(std::exp(-i * i / (2 * variance))));
  }
  for (float& weight : kernel) weight /= static_cast<float>(sum);
  return kernel;
}

/// The voxels of a cube, with z running fastest.
[[gnu::flatten]] std::vector<float> cubeOf(const SparseGrid<float>& grid, const Vec3i& first,
                                           int side) {
  std::vector<float> values(side * side * side);
  GridReader<float> reader(grid);
  const Vec3i end = first + Vec3i(side), low = cornerOf(first);
  const auto copyLeaf = [&](const Vec3i& corner) {
    const auto run = reader.runAt(corner);
    const auto from = [&](int axis) { return std::max(corner[axis], first[axis]); };
    const auto to = [&](int axis) { return std::min(corner[axis] + kLeafSide, end[axis]); };
    for (int x = from(0); x < to(0); ++x) {
      for (int y = from(1); y < to(1); ++y) {
        float* row = &values[((x - first.x) * side + y - first.y) * side];
        for (int z = from(2); z < to(2); ++z) row[z - first.z] = run.at(offsetInLeaf({x, y, z}));
      }
    }
  };
  for (int x = low.x; x < end.x; x += kLeafSide) {
    for (int y = low.y; y < end.y; y += kLeafSide) {
      for (int z = low.z; z < end.z; z += kLeafSide) copyLeaf({x, y, z});
    }
  }
  return values;
}

/// Filters and shortens the slowest of an array's three axes to a leaf's side, and makes it the
/// fastest. Three of these filter all the axes and restore their order.
std::vector<float> filteredAndTurned(const std::vector<float>& values, size_t length,
                                     std::span<const float> kernel, int stride) {
  const size_t rest = values.size() / length;
  std::vector<float> result(rest * kLeafSide), row(rest);
  for (int i = 0; i < kLeafSide; ++i) {
    std::ranges::fill(row, 0);
    for (size_t tap = 0; tap < kernel.size(); ++tap) {
      const float* from = &values[(i * stride + tap) * rest];
      for (size_t j = 0; j < rest; ++j) row[j] += kernel[tap] * from[j];
    }
    for (size_t j = 0; j < rest; ++j) result[j * kLeafSide + i] = row[j];
  }
  return result;
}

}  // namespace

GaussianPyramid::GaussianPyramid(SparseGrid<float> values, const VoxelLattice& lattice,
                                 double radius, const Progress& progress)
    : lattice_(lattice) {
  ValuePyramid ranges(values);
  const Box3i voxels = ranges.voxelsBelow(values, kFlat * values.background);
  // Blurring never takes a surface beyond its convex hull.
  if (!voxels.isEmpty()) bounds_ = {lattice.position(voxels.min), lattice.position(voxels.max)};
  bounds_ = grownBy(bounds_, values.background);
  levels_.push_back({std::move(values), std::move(ranges)});

  const double widest = radius / lattice.voxelSize;
  if (widest == 0) return;
  const int halvings = std::max(0, static_cast<int>(std::log2(widest / kLeastDeviation)));
  for (int i = halvings; i >= 0; --i) {
    const double done = 1 - std::ldexp(1.0, i - halvings);
    levels_.push_back(
        blurred(levels_.back(), std::ldexp(widest, -i), progress.part(done, (1 + done) / 2)));
  }
}

GaussianPyramid::Level GaussianPyramid::blurred(const Level& from, double deviation,
                                                const Progress& progress) const {
  const int stride = deviation >= 2 * kDeviationPerVoxel * from.step ? 2 : 1;
  Level to{.step = from.step * stride, .variance = square(deviation)};
  to.stored = to.variance - (to.step > 1 ? kSplineVariance * square<double>(to.step) : 0);
  const float band = from.grid.background;
  to.steepness = std::erf(band / (deviation * lattice_.voxelSize * std::numbers::sqrt2));

  const std::vector<float> kernel =
      gaussianKernel((to.stored - from.stored) / square<double>(from.step));
  const auto reach = static_cast<int>(kernel.size() / 2);
  const int length = (kLeafSide - 1) * stride + 2 * reach + 1;
  const auto fill = [&](const Vec3i& corner, Block&, SparseGrid<float>::Leaf& leaf) {
    std::vector<float> values = cubeOf(from.grid, corner * stride - Vec3i(reach), length);
    for (int axis = 0; axis < 3; ++axis) values = filteredAndTurned(values, length, kernel, stride);
    std::ranges::transform(values, leaf.begin(), [&](float value) {
      return std::abs(value) < kFlat * band ? value : std::copysign(band, value);
    });
  };
  const auto side = [&](const Box3d& box) { return sideAt(from, box, reach, kFlat * band); };
  const Box3d within = grownBy(bounds_, 4 * deviation * lattice_.voxelSize);
  const VoxelLattice coarse{lattice_.voxelSize * to.step, lattice_.origin};
  to.grid = fillBand(planBand(coarse, band, within, side, progress), 0, fill, progress);
  to.ranges = ValuePyramid(to.grid);
  return to;
}

Side GaussianPyramid::sideAt(const Level& level, const Box3d& box, int margin,
                             double threshold) const {
  const auto voxelAt = [&](const Vec3d& p, int shift) {
    Vec3i voxel(0, 0, 0);
    for (int axis = 0; axis < 3; ++axis) {
      const double index = (p - lattice_.origin)[axis] / (lattice_.voxelSize * level.step);
      voxel[axis] = static_cast<int>(std::clamp(std::round(index) + shift, -2e9, 2e9));
    }
    return voxel;
  };
  return level.ranges.side(level.grid, {voxelAt(box.min, -margin), voxelAt(box.max, margin)},
                           {-threshold, threshold});
}

Side GaussianPyramid::side(const Box3d& box, bool everyLevel) const {
  const auto sideOf = [&](const Level& level) {
    return sideAt(level, box, level.step > 1, kFlat * level.grid.background * level.steepness);
  };
  const Side last = sideOf(levels_.back());
  const bool agreed = !everyLevel || std::ranges::all_of(levels_, [&](const Level& level) {
    return sideOf(level) == last;
  });
  return agreed ? last : Side::Mixed;
}

GaussianPyramid::Reader::Reader(const GaussianPyramid& pyramid) : of_(pyramid) {
  for (const Level& level : pyramid.levels_) grids_.emplace_back(level.grid);
}

float GaussianPyramid::Reader::at(const Vec3i& voxel, double strength) {
  // The surface moves in proportion to the variance, so levels are mixed by that.
  const double variance = square(strength) * of_.levels_.back().variance;
  size_t upper = 0;
  while (of_.levels_[upper].variance < variance) ++upper;
  const double above = of_.levels_[upper].variance;
  if (above == variance) return atLevel(upper, voxel);
  const double below = of_.levels_[upper - 1].variance;
  return std::lerp(atLevel(upper - 1, voxel), atLevel(upper, voxel),
                   static_cast<float>((variance - below) / (above - below)));
}

[[gnu::flatten]] float GaussianPyramid::Reader::atLevel(size_t level, const Vec3i& voxel) {
  const Level& own = of_.levels_[level];
  const auto steepness = static_cast<float>(own.steepness);
  if (own.step == 1) return grids_[level].at(voxel) / steepness;
  Vec3i first(0, 0, 0);
  std::array<std::array<float, 3>, 3> weights;
  for (int axis = 0; axis < 3; ++axis) {
    const double index = static_cast<double>(voxel[axis]) / own.step, middle = std::round(index);
    const auto t = static_cast<float>(index - middle);
    first[axis] = static_cast<int>(middle) - 1;
    weights[axis] = {square(0.5F - t) / 2, 0.75F - t * t, square(0.5F + t) / 2};
  }
  float sum = 0;
  for (int x = 0; x < 3; ++x) {
    for (int y = 0; y < 3; ++y) {
      for (int z = 0; z < 3; ++z) {
        sum += weights[0][x] * weights[1][y] * weights[2][z] *
               grids_[level].at(first + Vec3i(x, y, z));
      }
    }
  }
  return sum / steepness;
}

}  // namespace spindrift
