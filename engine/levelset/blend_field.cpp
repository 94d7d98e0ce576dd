// Mixing two narrow bands fails as soon as they are further apart than they are wide. So heights
// are mixed instead: the blend's level is h = lerp(sea, H, w), for a region's level H and weight w.
// The region is slid up or down each column until its level is h, which leaves it as it was in the
// core and lays it on the sea at its outline. Its droplets, bubbles and overhangs go with it, and
// melt into plain water at h across the outer part of the zone, well clear of its walls.
#include "engine/levelset/blend_field.h"

#include <utility>

#include "engine/levelset/boxes.h"
#include "engine/levelset/water_search.h"

namespace spindrift {
namespace {

/// The weights between which a region's own shapes appear.
constexpr double kShapesFrom = 0.3, kShapesTo = 0.9;

double shapeShare(double weight) { return smoothstep(kShapesFrom, kShapesTo, weight); }

double shapeShareSlope(double weight) {
  const double t = std::clamp((weight - kShapesFrom) / (kShapesTo - kShapesFrom), 0.0, 1.0);
  return 6 * t * (1 - t) / (kShapesTo - kShapesFrom);
}

/// Exactly `to` at 1.
template <class T>
T mix(const T& from, const T& to, double t) {
  return t < 1 ? from + (to - from) * t : to;
}

/// The gradient of the height above a surface with this normal.
Vec3d riseOf(const SurfacePoint& point) {
  return {point.normal.x * point.slope, 1, point.normal.z * point.slope};
}

class BlendField final : public Field {
 public:
  BlendField(int slot, const ValueWindow& window, OceanFrame frame, FieldPointer under,
             std::vector<RegionLayer> layers)
      : Field(slot, window),
        frame_(std::move(frame)),
        under_(std::move(under)),
        own_(std::move(layers)),
        sea_(under_.get()),
        bound_(frame_.heightBound() * (1 + 1e-6)) {
    // A chain of blends is one blend of all their regions.
    if (const auto* earlier = dynamic_cast<const BlendField*>(under_.get())) {
      sea_ = earlier->sea_;
      layers_ = earlier->layers_;
    }
    for (const RegionLayer& layer : own_) {
      if (!layer.outer().isEmpty()) layers_.push_back(&layer);
    }
    RegionLayer::Ranges all{.level = {-static_cast<float>(bound_), static_cast<float>(bound_)}};
    for (const RegionLayer* layer : layers_) {
      solids_.extendBy(layer->outer());
      all.include(layer->rangesIn(layer->outer()));
    }
    if (layers_.empty()) return;
    solids_.min.y = all.level.min - all.depth - window.reach() - kRounding;
    solids_.max.y = all.level.max + all.height + window.reach() + kRounding;
  }

  Extent extent() const override {
    Extent all = sea_->extent();
    all.solids = solids_;
    all.flooded = std::min(all.flooded, solids_.min.y);
    return all;
  }

  Side side(const Box3d& box) const override {
    // The range of the blend's level, and how far from it there can be any surface.
    double lowest = -bound_, highest = bound_, depth = 0, height = 0;
    bool blended = false;
    for (const RegionLayer* layer : layers_) {
      if (!layer->spans(box)) continue;
      const RegionLayer::Ranges ranges = layer->rangesIn(box);
      const auto [least, most] = std::pair(ranges.weight.min, ranges.weight.max);
      const double low = ranges.level.min, high = ranges.level.max;
      lowest = std::min(mix(lowest, low, least), mix(lowest, low, most)) - kRounding;
      highest = std::max(mix(highest, high, least), mix(highest, high, most)) + kRounding;
      depth = std::max<double>(depth, ranges.depth);
      height = std::max<double>(height, ranges.height);
      blended = true;
    }
    if (!blended) return sea_->side(box);
    return sideAbout(box, lowest, highest, depth, height);
  }

  Detail detail(const Box3d& box) const override {
    Detail all = sea_->detail(box);
    if (!box.intersects(solids_)) return all;
    for (const RegionLayer* layer : layers_) {
      if (layer->spans(box)) all = {true, std::min(all.cell, layer->widestCell(box))};
    }
    return all;
  }

  Side sample(Block& block, BlockValues& values) const override {
    const Box3d box = block.reach();
    if (!isBlended(box)) return sea_->sample(block, values);
    if (const Side loosely = side(box); loosely != Side::Mixed) return loosely;
    const WaterColumns& water = block.water(sea_->slot(), frame_);
    const auto spotOf = [&](int column) {
      return block.spotAt({column % kBlockSide, 0, column / kBlockSide});
    };
    std::array<Stitch, kBlockColumns> stitches;
    Imath::Interval<double> levels;
    double depth = 0, height = 0;
    for (int column = 0; column < kBlockColumns; ++column) {
      const Stitch& stitch = stitches[column] = stitchAt(water, spotOf(column));
      levels.extendBy(stitch.level);
      depth = std::max(depth, stitch.depth), height = std::max(height, stitch.height);
    }
    const Side tightly =
        sideAbout(box, levels.min - kRounding, levels.max + kRounding, depth, height);
    if (tightly != Side::Mixed) return tightly;

    for (int column = 0; column < kBlockColumns; ++column) {
      const Stitch& stitch = stitches[column];
      std::array<double, kBlockSide> own;
      const bool clear = window().sideOf(box.min.y - stitch.level - stitch.height,
                                         box.max.y - stitch.level + stitch.depth) != Side::Mixed;
      for (int y = 0; y < kBlockSide; ++y) own[y] = block.ys[y] - stitch.level;
      if (stitch.blended && !clear) valuesOver(block, spotOf(column), stitch, block.ys, own);
      for (int y = 0; y < kBlockSide; ++y) {
        // Beyond the regions this must round as the ocean's own samples do.
        values[y * kBlockColumns + column] =
            stitch.blended ? static_cast<float>(own[y])
                           : static_cast<float>(block.ys[y]) - water.heights[column];
      }
    }
    return Side::Mixed;
  }

  double value(const Block& block, const Spot& spot) const override {
    const Stitch stitch = stitchAt(block.water(sea_->slot(), frame_), spot);
    double result = spot.position.y - stitch.level;
    if (stitch.blended) valuesOver(block, spot, stitch, {&spot.position.y, 1}, {&result, 1});
    return result;
  }

  SurfacePoint describe(const Block& block, const Spot& spot) const override {
    SurfacePoint point = sea_->describe(block, spot);
    const WaterColumns& water = block.water(sea_->slot(), frame_);
    const Stitch stitch = stitchAt(water, spot);
    if (!stitch.blended) return point;
    const double above = spot.position.y - stitch.level;
    const Vec3d rise = riseAt(spot, water.heightAt(spot), riseOf(point));

    Vec3d gradient = rise, velocity(point.velocity), sprayVelocity = velocity;
    double climb = velocity.dot(tamed(riseOf(point)));  // How fast the level rises.
    double level = water.heightAt(spot), value = above, sprayShare = 0, firstShare = 1,
           secondShare = 0;
    const float seaCutoff = point.cutoff;
    forEachLayer(spot, [&](const RegionLayer& layer, const RegionColumn& column) {
      const double w = column.weight;
      const auto [alongX, alongZ] = layer.slopesAt(spot.position);
      const Vec3d ownRise(-alongX.level, 1, -alongZ.level);
      const Spot at = slid(spot, layer, column, above);
      const SurfacePoint own = layer.field().describe(block, at);
      if (const double share = shapeShare(w); share > 0) {
        const ValueWindow& limits = layer.field().window();
        const double shape = shapeOf(layer.field().value(block, at), limits, column, above);
        const Vec3d n = Vec3d(own.normal) * double{own.slope};
        const bool filled = shape >= above + column.depth;  // Where its floor would have been.
        value = std::clamp(value, limits.low, limits.high);
        gradient = mix(gradient, filled ? rise : n + (rise - ownRise) * n.y, share) +
                   Vec3d(alongX.weight, 0, alongZ.weight) * (shapeShareSlope(w) * (shape - value));
        value = mix(value, shape, share);
        sprayVelocity = mix(sprayVelocity, Vec3d(own.velocity), std::min(1.0, 2 * share));
        sprayShare = smoothstep(1.0, 3.0, std::abs(above) / layer.voxelSize());
      }
      velocity = mix(velocity, Vec3d(own.velocity), w);
      climb = mix(climb, Vec3d(own.velocity).dot(tamed(ownRise)), w);
      if (w < 1)
        climb -= layer.drift().dot({alongX.weight, 0, alongZ.weight}) * (column.level - level);
      level = mix<double>(level, column.level, w);
      point.fold *= 1 - column.weight;
      point.cutoff =
          static_cast<float>(mix<double>(point.cutoff, std::max(seaCutoff, layer.cutoff()), w));
      point.blendWeight = static_cast<float>(mix<double>(point.blendWeight, 1, w));
      firstShare *= 1 - w, secondShare *= 1 - w;
      if (w > firstShare) {
        point.runnerUp = firstShare > 0 ? point.source : own.runnerUp;
        point.source = own.source;
        secondShare = std::exchange(firstShare, w);
      } else if (w > secondShare) {
        point.runnerUp = own.source, secondShare = w;
      }
    });
    // The mixed velocity must keep a point on the mixed surface, whose slope is neither's.
    velocity.y += climb - velocity.dot(tamed(rise));
    point.velocity = mix(velocity, sprayVelocity, sprayShare);
    point.slope = static_cast<float>(gradient.length());
    if (point.slope > 0) point.normal = gradient.normalized();
    return point;
  }

  void trace(const Block& block, const Spot& spot, double weight,
             ShareTrace& trace) const override {
    const double above = spot.position.y - stitchAt(block.water(sea_->slot(), frame_), spot).level;
    const int source = std::exchange(trace.source, -1);
    for (auto layer = layers_.rbegin(); layer != layers_.rend() && weight > 0; ++layer) {
      if (!(*layer)->spans(Box3d(spot.position))) continue;
      const RegionColumn column = (*layer)->columnAt(spot.position);
      if (column.weight == 0) continue;
      (*layer)->field().trace(block, slid(spot, **layer, column, above), weight * column.weight,
                              trace);
      weight *= 1 - column.weight;
    }
    trace.source = source;
    if (weight > 0) sea_->trace(block, spot, weight, trace);
  }

  void top(std::span<const Vec2d> points, std::span<SurfaceTop> tops) const override {
    sea_->top(points, tops);
    searchTops(*this, points, tops, [&](const Block& block, const Spot& spot) {
      if (!isBlended(Box3d(spot.position))) return std::optional<double>();
      const Stitch stitch = stitchAt(block.water(sea_->slot(), frame_), spot);
      if (!stitch.blended) return std::optional<double>();
      double step = std::numeric_limits<double>::infinity();
      forEachLayer(spot, [&](const RegionLayer& layer, const RegionColumn&) {
        step = std::min(step, layer.voxelSize() / 8);
      });
      for (double high = stitch.level + stitch.height + step;; high -= step) {
        if (const auto found = topBetween(*this, block, spot, high - step, high)) return found;
      }
    });
  }

 private:
  /// Metres by which a column's floats may stray from the ranges that hold them.
  static constexpr double kRounding = 1e-4;

  /// All the regions over one point.
  struct Stitch {
    double level = 0, depth = 0, height = 0;
    bool blended = false;
    const RegionLayer* only = nullptr;  ///< if just one is there, to save looking it up again
    RegionColumn column;                ///< of that one
  };

  /// A cliff in a level moves with the water beside it, and must not throw that water up.
  static Vec3d tamed(const Vec3d& rise) {
    constexpr double kSteepest = 2;
    return {std::clamp(rise.x, -kSteepest, kSteepest), 1,
            std::clamp(rise.z, -kSteepest, kSteepest)};
  }

  /// The side of a box over which the blend's level and its regions' columns keep within these.
  Side sideAbout(const Box3d& box, double lowest, double highest, double depth,
                 double height) const {
    const double from = box.min.y - highest, to = box.max.y - lowest;
    const Side found = window().sideOf(from - height, to + depth);
    if (found != Side::Mixed || window().sideOf(from, to) != Side::Outside) return found;

    // Above the level there is only spray.
    const bool dry = std::ranges::all_of(layers_, [&](const RegionLayer* layer) {
      if (!layer->spans(box)) return true;
      const RegionLayer::Ranges ranges = layer->rangesIn(box);
      Box3d slid = box;
      slid.min.y = ranges.level.min + from - layer->lift();
      slid.max.y = ranges.level.max + to - layer->lift();
      return from - ranges.height > window().high + kRounding ||
             layer->field().side(slid) == Side::Outside;
    });
    return dry ? Side::Outside : Side::Mixed;
  }

  bool isBlended(const Box3d& box) const {
    return std::ranges::any_of(layers_,
                               [&](const RegionLayer* layer) { return layer->spans(box); });
  }

  /// Visits the regions that have any weight over a spot, from the lowest to the uppermost.
  template <class Visit>
  void forEachLayer(const Spot& spot, const Visit& visit) const {
    for (const RegionLayer* layer : layers_) {
      if (!layer->spans(Box3d(spot.position))) continue;
      if (const RegionColumn column = layer->columnAt(spot.position); column.weight > 0) {
        visit(*layer, column);
      }
    }
  }

  Stitch stitchAt(const WaterColumns& water, const Spot& spot) const {
    Stitch stitch{water.heightAt(spot)};
    forEachLayer(spot, [&](const RegionLayer& layer, const RegionColumn& column) {
      stitch = {mix<double>(stitch.level, column.level, column.weight),
                std::max<double>(stitch.depth, column.depth),
                std::max<double>(stitch.height, column.height),
                true,
                stitch.blended ? nullptr : &layer,
                column};
    });
    return stitch;
  }

  /// The gradient of the height above the blend's level, given the sea's.
  Vec3d riseAt(const Spot& spot, double level, Vec3d rise) const {
    forEachLayer(spot, [&](const RegionLayer& layer, const RegionColumn& column) {
      const auto [alongX, alongZ] = layer.slopesAt(spot.position);
      rise = mix(rise, Vec3d(-alongX.level, 1, -alongZ.level), column.weight);
      // Differences reach half a voxel into the core, where the weight is level.
      if (column.weight < 1)
        rise -= Vec3d(alongX.weight, 0, alongZ.weight) * (column.level - level);
      level = mix<double>(level, column.level, column.weight);
    });
    return rise;
  }

  /// The point of a region that lies this far above the blend's level.
  static Spot slid(const Spot& spot, const RegionLayer& layer, const RegionColumn& column,
                   double above) {
    return spot.movedTo({spot.position.x, column.level + above - layer.lift(), spot.position.z});
  }

  /// A region's value without its floor, within its window.
  static double shapeOf(double value, const ValueWindow& limits, const RegionColumn& column,
                        double above) {
    return std::clamp(std::clamp(value, above - column.height, above + column.depth), limits.low,
                      limits.high);
  }

  void valuesOver(const Block& block, const Spot& spot, const Stitch& stitch,
                  std::span<const double> ys, std::span<double> values) const {
    for (size_t i = 0; i < ys.size(); ++i) values[i] = ys[i] - stitch.level;
    const auto addLayer = [&](const RegionLayer& layer, const RegionColumn& column) {
      const double share = shapeShare(column.weight);
      if (share == 0) return;
      // The region is read only where its column's limits leave its value in doubt.
      const ValueWindow& limits = layer.field().window();
      std::array<double, kBlockSide> slidYs, own{};
      size_t first = ys.size(), end = 0;
      for (size_t i = 0; i < ys.size(); ++i) {
        const double above = ys[i] - stitch.level;
        slidYs[i] = column.level + above - layer.lift();
        if (above - column.height < limits.high && above + column.depth > limits.low) {
          first = std::min(first, i), end = i + 1;
        }
      }
      if (first < end) {
        layer.field().valuesUp(block, spot, {&slidYs[first], end - first},
                               {&own[first], end - first});
      }
      for (size_t i = 0; i < ys.size(); ++i) {
        values[i] = mix(std::clamp(values[i], limits.low, limits.high),
                        shapeOf(own[i], limits, column, ys[i] - stitch.level), share);
      }
    };
    stitch.only ? addLayer(*stitch.only, stitch.column) : forEachLayer(spot, addLayer);
    // Beyond the regions' bands the values go on growing, as heights.
    for (size_t i = 0; i < ys.size(); ++i) {
      const double above = ys[i] - stitch.level;
      values[i] = std::clamp(values[i], above - stitch.height, above + stitch.depth);
    }
  }

  OceanFrame frame_;
  FieldPointer under_;
  std::vector<RegionLayer> own_;
  const Field* sea_;
  std::vector<const RegionLayer*> layers_;
  double bound_;
  Box3d solids_;
};

}  // namespace

FieldPointer blendField(int slot, const ValueWindow& window, OceanFrame ocean, FieldPointer under,
                        std::vector<RegionLayer> layers) {
  return std::make_unique<BlendField>(slot, window, std::move(ocean), std::move(under),
                                      std::move(layers));
}

}  // namespace spindrift
