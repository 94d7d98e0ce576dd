// A small lattice of points at which a field is sampled, with what the field remembers about it.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <vector>

#include "engine/ocean/ocean_frame.h"

namespace spindrift {

inline constexpr int kBlockCells = 8;
inline constexpr int kBlockSide = kBlockCells + 1;  ///< samples along a side
inline constexpr int kBlockColumns = kBlockSide * kBlockSide;

/// One value for each sample, at sampleIndex().
using BlockValues = std::array<float, kBlockColumns * kBlockSide>;

constexpr int columnIndex(int x, int z) { return z * kBlockSide + x; }
constexpr int sampleIndex(int x, int y, int z) { return y * kBlockColumns + columnIndex(x, z); }
inline int sampleIndex(const Vec3i& p) { return sampleIndex(p.x, p.y, p.z); }

/// A point on one of a block's lattice lines: `along` of the way from one column to the next.
struct Spot {
  Vec3d position{0, 0, 0};
  int column = 0, nextColumn = 0;
  float along = 0;
};

/// An ocean's top over each of a block's columns.
struct WaterColumns {
  std::array<WaterQuery, kBlockColumns> queries;
  std::array<WaterPoint, kBlockColumns> points;
  std::array<float, kBlockColumns> heights;
  float lowest, highest;
};

/// A block keeps its columns for life, and moves up and down them as `ys` is set. So an ocean is
/// asked for one height a column, however many blocks are stacked there.
class Block {
 public:
  using Coordinates = std::array<double, kBlockSide>;
  /// The wavelength below which oceans are left out at (x, z).
  using Cutoff = std::function<float(const Vec2d&)>;

  /// With a `band` of 0, only the signs and zeros of values matter. Otherwise values within that
  /// many metres of the surface are distances.
  Block(const Coordinates& xs, const Coordinates& zs, Cutoff cutoff, double band = 0);

  Coordinates ys{};

  Vec3d position(int x, int y, int z) const { return {xs_[x], ys[y], zs_[z]}; }
  Spot spotAt(const Vec3i& p) const {
    return {position(p.x, p.y, p.z), columnIndex(p.x, p.z), columnIndex(p.x, p.z)};
  }
  double cell() const { return xs_[1] - xs_[0]; }
  double band() const { return band_; }

  /// The samples' box, grown by the band.
  Box3d reach() const;

  /// Fills `values` from a function of position.
  template <class Function>
  void fill(BlockValues& values, const Function& valueAt) const {
    float* value = values.data();
    for (const double y : ys) {
      for (const double z : zs_) {
        for (const double x : xs_) *value++ = static_cast<float>(valueAt(Vec3d(x, y, z)));
      }
    }
  }

  /// Samples the ocean in a slot, unless that has been done.
  const WaterColumns& sampleWater(int slot, const OceanFrame& frame);
  const WaterColumns& water(int slot) const { return *memory_[slot].water; }

  /// The operands of the operation in a slot that could matter where the block was last sampled.
  const std::vector<int>& liveOperands(int slot) const { return memory_[slot].liveOperands; }
  std::vector<int>& liveOperands(int slot) { return memoryOf(slot).liveOperands; }

 private:
  struct Memory {
    std::unique_ptr<WaterColumns> water;
    std::vector<int> liveOperands;
  };

  Memory& memoryOf(int slot);

  Coordinates xs_, zs_;
  Cutoff cutoff_;
  double band_;
  std::vector<Memory> memory_;  // By slot.
};

}  // namespace spindrift
