// A surface at one time, ready to be sampled. Each operation of a Surface has one kind of Field.
#pragma once

#include <limits>
#include <memory>
#include <span>

#include "engine/levelset/block.h"
#include "engine/levelset/side.h"
#include "engine/levelset/surface.h"
#include "engine/levelset/surface_top.h"

namespace spindrift {

/// What a field knows about a point on or near its surface. See geometry/attributes.h.
struct SurfacePoint {
  Vec3f normal{0, 1, 0};
  Vec3f velocity{0, 0, 0};
  Vec2f restOffset{0, 0};
  float fold = 0;
  float cutoff = 0;
  int32_t source = 0;
  int32_t runnerUp = -1;
  float blendWeight = 0;
  float slope = 1;  ///< the length of the field's gradient, which is 1 for a true distance
};

/// The part that an ocean, a shape or a volume has in the value at a point.
struct SlotShare {
  int slot = 0;
  double weight = 0;
  const LevelSet* volume = nullptr;
  Vec3d position{0, 0, 0};  ///< where the volume was read
};

/// Gathers the shares in one value. They sum to 1.
struct ShareTrace {
  /// A slot known to have made the point, which settles hard unions without reading them; or -1.
  int source = -1;
  bool throughResampling = false;  ///< follow a resampled volume back to its operand
  std::vector<SlotShare> shares;
};

/// What may pass through a box, and so needs cells there.
struct Detail {
  bool ocean = false;
  /// The widest cell, in metres, that loses no bounded part; infinite if there is none.
  double cell = std::numeric_limits<double>::infinity();
};

/// Where a field's surface can be.
struct Extent {
  Box3d solids;                                               ///< round its bounded parts
  bool ocean = false;                                         ///< whether it has any
  double waveBound = 0;                                       ///< no wave is further from y = 0
  double relief = 0;                                          ///< few are
  double flooded = -std::numeric_limits<double>::infinity();  ///< all below this y is water
};

/// Safe to use from many threads, each with blocks of its own. Its extent, its sides and its values
/// are for the ValueWindow that it was bound with.
class Field {
 public:
  explicit Field(int slot = 0, const ValueWindow& window = {}) : slot_(slot), window_(window) {}
  virtual ~Field() = default;

  int slot() const { return slot_; }
  const ValueWindow& window() const { return window_; }

  virtual Extent extent() const = 0;
  virtual Side side(const Box3d& box) const = 0;

  /// A box never has less detail than one inside it. The mesher's octree is balanced by that alone.
  virtual Detail detail(const Box3d& box) const = 0;

  /// Fills `values` and returns Mixed, or returns the side that the block's whole reach is on.
  /// A sample's sign depends on its position alone, whichever block it is in.
  virtual Side sample(Block& block, BlockValues& values) const = 0;

  /// At a spot with Culling::Sampled, these take a block for which sample() last returned Mixed.
  /// Between its columns an ocean is linear, so they cost no further look-up of waves.
  virtual double value(const Block& block, const Spot& spot) const = 0;
  /// value() at several heights over one spot, which some fields find more cheaply together.
  virtual void valuesUp(const Block& block, const Spot& spot, std::span<const double> ys,
                        std::span<double> values) const;
  virtual SurfacePoint describe(const Block& block, const Spot& spot) const = 0;

  /// Adds the shares in the value at a spot, times `weight`. By default all of it is this slot's.
  virtual void trace(const Block& block, const Spot& spot, double weight, ShareTrace& trace) const;

  /// The highest water over each point. `tops` arrive as no water. By default it is searched for.
  virtual void top(std::span<const Vec2d> points, std::span<SurfaceTop> tops) const;

 private:
  int slot_;
  ValueWindow window_;
};

/// Binds a surface to a time in seconds, running each ocean's transforms once. With a `band` of 0,
/// only the signs and zeros of values matter; otherwise so do those within that many metres.
std::unique_ptr<const Field> bindField(const Surface& surface, double time,
                                       const Progress& progress = {}, double band = 0);

}  // namespace spindrift
