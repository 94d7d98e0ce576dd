// A small lattice of points at which a field is sampled, with what the field remembers about it.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <span>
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

/// Which of an operation's operands are read at a spot.
enum class Culling : uint8_t {
  Sampled,  ///< those that mattered when the block was sampled
  Nearby,   ///< those within a few cells, so the block need not have been
  None,     ///< all, so that the value is right however far the surface is
};

/// A point over a block: `along` of the way from one column to the next.
struct Spot {
  Vec3d position{0, 0, 0};
  int column = 0, nextColumn = 0;
  float along = 0;
  double cell = 0;  ///< metres between the samples round it
  Culling culling = Culling::Sampled;

  /// The same columns, for a point that the block's sampling knew nothing of.
  Spot movedTo(const Vec3d& p) const {
    return {p, column, nextColumn, along, cell, std::max(culling, Culling::Nearby)};
  }
};

/// An ocean's top over each of a block's columns.
struct WaterColumns {
  std::array<WaterPoint, kBlockColumns> points;
  std::array<float, kBlockColumns> heights;
  float lowest, highest;

  double heightAt(const Spot& spot) const {
    const double from = heights[spot.column], to = heights[spot.nextColumn];
    return from + (to - from) * spot.along;
  }
};

/// A block keeps its columns for life, and moves up and down them as `ys` is set. So an ocean is
/// asked for one height a column, however many blocks are stacked there. Each thread needs its own.
class Block {
 public:
  using Coordinates = std::array<double, kBlockSide>;
  /// The wavelength below which oceans are left out at (x, z).
  using Cutoff = std::function<float(const Vec2d&)>;

  Block(const Coordinates& xs, const Coordinates& zs, Cutoff cutoff);

  /// Up to kBlockColumns loose columns, anywhere. They can be read at spots, but not sampled.
  explicit Block(std::vector<WaterQuery> columns);

  Coordinates ys{};

  bool isLattice() const { return cutoff_ != nullptr; }
  Vec3d position(int x, int y, int z) const { return {xs_[x], ys[y], zs_[z]}; }
  Spot spotAt(const Vec3i& p) const {
    return {position(p.x, p.y, p.z), columnIndex(p.x, p.z), columnIndex(p.x, p.z), 0, cell()};
  }
  double cell() const { return xs_[1] - xs_[0]; }

  /// The samples' box.
  Box3d reach() const {
    return {position(0, 0, 0), position(kBlockCells, kBlockCells, kBlockCells)};
  }

  /// Fills `values` from a function of a Spot.
  template <class Function>
  void fill(BlockValues& values, const Function& valueAt) const {
    float* value = values.data();
    for (int y = 0; y < kBlockSide; ++y) {
      for (int z = 0; z < kBlockSide; ++z) {
        for (int x = 0; x < kBlockSide; ++x) {
          *value++ = static_cast<float>(valueAt(spotAt({x, y, z})));
        }
      }
    }
  }

  const std::vector<WaterQuery>& columns() const;
  float cutoffAt(const Spot& spot) const;

  /// The ocean in a slot, which is sampled when it is first asked for.
  const WaterColumns& water(int slot, const OceanFrame& frame) const {
    const bool known = slot < std::ssize(memory_) && memory_[slot].water;
    return known ? *memory_[slot].water : sampleWater(slot, frame);
  }

  /// These columns as the operand of the transform in a slot sees them, made on first use.
  const Block& carried(int slot, const std::function<WaterQuery(const WaterQuery&)>& carry) const;

  /// The operands of the operation in a slot that could matter where the block was last sampled.
  std::span<const int> liveOperands(int slot) const { return memory_[slot].liveOperands; }
  void setLiveOperands(int slot, std::vector<int> operands) {
    memoryOf(slot).liveOperands = std::move(operands);
  }

 private:
  struct Memory {
    std::unique_ptr<WaterColumns> water;
    std::unique_ptr<Block> carried;
    std::vector<int> liveOperands;
  };

  Memory& memoryOf(int slot) const;
  const WaterColumns& sampleWater(int slot, const OceanFrame& frame) const;

  Coordinates xs_{}, zs_{};
  Cutoff cutoff_;
  mutable std::vector<WaterQuery> columns_;
  mutable std::vector<Memory> memory_;  // By slot.
};

/// Calls `visit(i, block, spot)` for each point, through blocks of loose columns.
void forEachSpot(std::span<const Vec3d> points, float cutoff, Culling culling,
                 const std::function<void(size_t, const Block&, const Spot&)>& visit);

}  // namespace spindrift
