// A sparse volume as a field, interpolated trilinearly.
#include "engine/levelset/boxes.h"
#include "engine/levelset/level_set.h"
#include "engine/levelset/operations.h"

namespace spindrift {
namespace {

/// A volume's values stop growing at the edge of its band. If an operation looks further out than
/// that, all space would seem to be near the surface. So the band's last third is stretched to pass
/// the furthest level that matters, and what should lie beyond the band lies at its edge.
class BandStretch {
 public:
  BandStretch(double band, double level) : knee_(band * 2 / 3) {
    // Values saved as half floats fall a little short of their band.
    if (level < 0.995 * band) return;
    gain_ = (1.01 * level + std::max(level - band, 0.0) - knee_) / (band - knee_);
  }

  double operator()(double value) const {
    return value > knee_ ? knee_ + (value - knee_) * gain_ : value;
  }
  double inverse(double level) const {
    return level > knee_ ? knee_ + (level - knee_) / gain_ : level;
  }

  bool isIdentity() const { return gain_ == 1; }

 private:
  double knee_, gain_ = 1;
};

class VolumeField final : public Field {
 public:
  VolumeField(int slot, const ValueWindow& window, std::shared_ptr<const LevelSet> levelSet,
              FieldPointer origin)
      : Field(slot, window),
        levelSet_(std::move(levelSet)),
        origin_(std::move(origin)),
        outward_(levelSet_->band(), window.high),
        inward_(levelSet_->innerBand(), -window.low),
        stored_{storedAs(window.low), storedAs(window.high)},
        bounds_(levelSet_->boundsBelow(stored_.high)) {}

  Extent extent() const override { return {.solids = bounds_}; }

  Side side(const Box3d& box) const override { return levelSet_->side(box, stored_); }

  Detail detail(const Box3d& box) const override {
    const double cell = levelSet_->widestCell(grownBy(box, stored_.reach()));
    // Values that are not distances can put a level far from every crossing.
    const bool stray = !std::isfinite(cell) && !stored_.isZero() && side(box) == Side::Mixed;
    return {.cell = stray ? kCellWhereSmooth * levelSet_->voxelSize() : cell};
  }

  [[gnu::flatten]] Side sample(Block& block, BlockValues& values) const override {
    const Side found = side(block.reach());
    if (found != Side::Mixed) return found;
    LevelSet::Reader& reader = ownReader();
    if (const std::optional<Vec3i> first = firstVoxel(reader, block)) {
      copyVoxels(*first, values);
      if (outward_.isIdentity() && inward_.isIdentity()) return found;
      for (float& value : values) value = static_cast<float>(stretched(value));
    } else {
      block.fill(values,
                 [&](const Spot& spot) { return stretched(reader.distance(spot.position)); });
    }
    return found;
  }

  [[gnu::flatten]] double value(const Block&, const Spot& spot) const override {
    return stretched(ownReader().distance(spot.position));
  }

  [[gnu::flatten]] void valuesUp(const Block&, const Spot& spot, std::span<const double> ys,
                                 std::span<double> values) const override {
    LevelSet::Reader& reader = ownReader();
    for (size_t i = 0; i < ys.size(); ++i) {
      values[i] = stretched(reader.distance({spot.position.x, ys[i], spot.position.z}));
    }
  }

  SurfacePoint describe(const Block&, const Spot& spot) const override {
    LevelSet::Reader& reader = ownReader();
    return {.normal = reader.normal(spot.position),
            .velocity = reader.velocity(spot.position),
            .source = slot()};
  }

  void trace(const Block& block, const Spot& spot, double weight,
             ShareTrace& trace) const override {
    if (origin_ && trace.throughResampling) {
      return origin_->trace(block, spot.movedTo(spot.position), weight, trace);
    }
    trace.shares.push_back({slot(), weight, levelSet_.get(), spot.position});
  }

 private:
  /// A thread's reader lasts from call to call, since one vertex after another reads the same
  /// leaves.
  LevelSet::Reader& ownReader() const {
    thread_local std::weak_ptr<const LevelSet> owner;
    thread_local std::optional<LevelSet::Reader> reader;
    if (!reader || owner.owner_before(levelSet_) || levelSet_.owner_before(owner)) {
      owner = levelSet_;
      reader.emplace(*levelSet_);
    }
    return *reader;
  }

  /// A row along z lies in two leaves at most.
  void copyVoxels(const Vec3i& first, BlockValues& values) const {
    GridReader<float> reader(levelSet_->volume().values);
    const int split = kLeafSide - (first.z & (kLeafSide - 1));
    for (int x = 0; x < kBlockSide; ++x) {
      for (int y = 0; y < kBlockSide; ++y) {
        const Vec3i start = first + Vec3i(x, y, 0);
        const auto near = reader.runAt(start), far = reader.runAt(start + Vec3i(0, 0, split));
        const int offset = offsetInLeaf(start);
        for (int z = 0; z < split; ++z) values[sampleIndex(x, y, z)] = near.at(offset + z);
        for (int z = split; z < kBlockSide; ++z)
          values[sampleIndex(x, y, z)] = far.at(offset + z - kLeafSide);
      }
    }
  }

  /// The voxel at a block's first sample, if its samples are the voxels that follow.
  static std::optional<Vec3i> firstVoxel(const LevelSet::Reader& reader, const Block& block) {
    std::optional<Vec3i> first = reader.voxelAt(block.position(0, 0, 0));
    for (int i = 1; first && i < 8; ++i) {
      const Vec3i step = cubeCorner(i) * kBlockCells;
      if (reader.voxelAt(block.position(step.x, step.y, step.z)) != *first + step) return {};
    }
    return first;
  }

  double stretched(double value) const { return value > 0 ? outward_(value) : -inward_(-value); }
  double storedAs(double level) const {
    return level > 0 ? outward_.inverse(level) : -inward_.inverse(-level);
  }

  std::shared_ptr<const LevelSet> levelSet_;
  FieldPointer origin_;
  BandStretch outward_, inward_;
  ValueWindow stored_;  // The window, in the values that the volume holds.
  Box3d bounds_;
};

}  // namespace

FieldPointer volumeField(int slot, const ValueWindow& window,
                         std::shared_ptr<const LevelSet> levelSet, FieldPointer origin) {
  return std::make_unique<VolumeField>(slot, window, std::move(levelSet), std::move(origin));
}

}  // namespace spindrift
