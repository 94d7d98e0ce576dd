#include "engine/levelset/region_survey.h"

#include <map>

#include "engine/levelset/anchor.h"
#include "engine/levelset/boxes.h"
#include "engine/levelset/footprint.h"
#include "engine/levelset/level_set.h"
#include "engine/levelset/water_runs.h"

namespace spindrift {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// The default zone, as a part of the way from a region's side to its middle. Normals turn with
/// the inverse square of it, so it is as wide as leaves the middle half to the core.
constexpr double kDefaultZone = 0.46;
/// Water apart from the broadest body, as beyond a pier, is body too if it has this much area.
constexpr double kLeastBody = 0.1;
/// The survey's voxels grow until there are no more columns than this.
constexpr double kMostColumns = 4e6;

/// Which groups of runs are the region's body of water, and how high that mostly stands.
struct Body {
  std::vector<bool> groups;
  double level = 0;
  bool hasTrueTop = false;

  explicit Body(ColumnRuns& water) : groups(groupRuns(water)) {
    struct Tally {
      double trueTops = 0, area = 0, tops = 0, bottom = kInfinity;
    };
    std::map<uint32_t, Tally> tallies;
    for (const auto& [at, runs] : water) {
      for (const ColumnRun& run : runs) {
        Tally& tally = tallies[run.group];
        tally = {tally.trueTops + run.trueTop, tally.area + 1, tally.tops + run.top,
                 std::min(tally.bottom, run.bottom)};
      }
    }
    if (tallies.empty()) return;
    const Tally broadest = std::ranges::max_element(tallies, {}, [](const auto& entry) {
                             return std::pair(entry.second.trueTops, entry.second.area);
                           })->second;
    level = broadest.tops / broadest.area;
    hasTrueTop = broadest.trueTops > 0;
    for (const auto& [group, tally] : tallies) {
      groups[group] = tally.area >= kLeastBody * broadest.area && tally.bottom <= level;
    }
  }

  /// A column's lowest run of the body, unless that is a jet flung out over nothing.
  const ColumnRun* footingIn(const std::vector<ColumnRun>& runs) const {
    const auto run = std::ranges::find_if(runs, [&](const auto& r) { return groups[r.group]; });
    return run == runs.end() || (run->trueBottom && run->bottom > level) ? nullptr : &*run;
  }
};

/// One region's columns, on a raster with a dry ring round its footprint.
class Surveyor {
 public:
  /// An `outline` that is not empty is covered too, so that a shore is no side of the region.
  Surveyor(ColumnRuns water, const VoxelLattice& lattice, const Box3d& outline)
      : water_(std::move(water)), body_(water_), lattice_(lattice) {
    for (const auto& [at, runs] : water_) {
      if (isCovered(runs)) cells_.extendBy(at);
    }
    if (cells_.isEmpty() || outline.isEmpty()) return;
    const auto columnAt = [&](const Vec3d& p, double inward) {
      const Vec3d index = (p - lattice.origin) / lattice.voxelSize + Vec3d(inward);
      return Vec3i(static_cast<int>(std::round(index.x)), 0, static_cast<int>(std::round(index.z)));
    };
    outline_ = {columnAt(outline.min, 0.5), columnAt(outline.max, -0.5)};
    cells_.extendBy(outline_);
  }

  double columnCount() const { return (cells_.size().x + 3.0) * (cells_.size().z + 3.0); }

  RegionSurvey run(double width) {
    const double voxel = lattice_.voxelSize;
    RegionSurvey survey{.voxelSize = voxel};
    if (cells_.isEmpty()) return survey;
    const Vec3d origin = lattice_.position(cells_.min - Vec3i(1));
    frame_ = {.origin = {origin.x, origin.z},
              .cell = {voxel, voxel},
              .size = {cells_.size().x + 3, cells_.size().z + 3}};
    const std::vector<Sounding> soundings = sound();
    std::vector<bool> covered(soundings.size()), footed(soundings.size());
    for (size_t i = 0; i < soundings.size(); ++i) {
      covered[i] = soundings[i].covered || outline_.intersects(keyOf(i));
      footed[i] = soundings[i].footing != nullptr;
    }
    const Footprint footprint(frame_.size, covered);
    if (footprint.widestZone() == 0) return survey;
    const int zone =
        footprint.zoneNear(width > 0 ? width / voxel : kDefaultZone * footprint.widestZone());
    survey.width = zone * voxel;
    survey.columns = {frame_, columnsOf(soundings, nearestKnown(frame_.size, footed))};
    const std::vector<float> weights = footprint.weights(zone);
    for (size_t i = 0; i < weights.size(); ++i) survey.columns.values[i].weight = weights[i];
    measureBoxes(soundings, survey);
    return survey;
  }

 private:
  struct Sounding {
    const ColumnRun* footing = nullptr;
    bool covered = false;
    double level = 0, highest = -kInfinity;
  };

  /// Signs that were flooded beyond an open side have no true top.
  bool isCovered(const std::vector<ColumnRun>& runs) const {
    return body_.footingIn(runs) && std::ranges::any_of(runs, [&](const ColumnRun& run) {
             return body_.groups[run.group] && (run.trueTop || !body_.hasTrueTop);
           });
  }

  Vec3i keyOf(size_t cell) const {
    return {cells_.min.x - 1 + static_cast<int>(cell % frame_.size.x), 0,
            cells_.min.z - 1 + static_cast<int>(cell / frame_.size.x)};
  }

  std::vector<Sounding> sound() const {
    std::vector<Sounding> soundings(frame_.count());
    ColumnRuns air;  // Above each column's footing, between the runs of the body.
    air.reserve(soundings.size());
    for (size_t i = 0; i < soundings.size(); ++i) {
      Sounding& own = soundings[i];
      double from = -kInfinity;
      std::vector<ColumnRun>& gaps = air[keyOf(i)];
      if (const auto found = water_.find(keyOf(i)); found != water_.end()) {
        own = {body_.footingIn(found->second), isCovered(found->second), 0,
               found->second.back().top};
        for (const ColumnRun& run : found->second) {
          if (!own.footing || !body_.groups[run.group]) continue;
          if (&run != own.footing) gaps.push_back({from, run.bottom});
          from = run.top;
        }
      }
      own.level = from;
      gaps.push_back({from, kInfinity});
    }
    groupRuns(air);
    const uint32_t sky = air.at(keyOf(0)).back().group;
    for (size_t i = 0; i < soundings.size(); ++i) {
      for (const ColumnRun& gap : air.at(keyOf(i))) {
        if (gap.group == sky && gap.top < kInfinity) soundings[i].level -= gap.top - gap.bottom;
      }
    }
    return soundings;
  }

  /// The limits of water and air are taken over each column's neighbours too, so that they still
  /// hold when interpolated. A dry column, as under a rock, is filled to just above the floor.
  std::vector<RegionColumn> columnsOf(const std::vector<Sounding>& soundings,
                                      const std::vector<size_t>& nearest) const {
    const double voxel = lattice_.voxelSize;
    std::vector<RegionColumn> columns(soundings.size());
    for (size_t i = 0; i < columns.size(); ++i) {
      const Sounding& own = soundings[nearest[i]];
      double firstAir = kInfinity, highest = own.level;
      for (int around = 0; around < 9; ++around) {
        const size_t j = i + (around % 3 - 1) + (around / 3 - 1) * frame_.size.x;
        if (j >= soundings.size()) continue;
        const ColumnRun& footing = *soundings[nearest[j]].footing;
        firstAir = std::min(firstAir, nearest[j] == j ? footing.top : footing.bottom + 2 * voxel);
        highest = std::max(highest, soundings[j].highest);
      }
      const double flooded = std::max(firstAir, own.footing->bottom + voxel) - voxel / 2;
      columns[i] = {0, static_cast<float>(own.level),
                    static_cast<float>(std::max(own.level - flooded, voxel / 2)),
                    static_cast<float>(highest - own.level + voxel)};
    }
    return columns;
  }

  void measureBoxes(const std::vector<Sounding>& soundings, RegionSurvey& survey) const {
    double floor = kInfinity, ceiling = -kInfinity;
    for (size_t i = 0; i < soundings.size(); ++i) {
      const RegionColumn& column = survey.columns.values[i];
      if (column.weight == 0) continue;
      survey.outer.extendBy(lattice_.position(keyOf(i)));
      if (column.weight == 1) survey.core.extendBy(lattice_.position(keyOf(i)));
      if (soundings[i].footing) floor = std::min(floor, soundings[i].footing->bottom);
      floor = std::min<double>(floor, column.level - column.depth);
      ceiling = std::max<double>(ceiling, column.level + column.height);
    }
    survey.outer = grownBy(survey.outer, lattice_.voxelSize);
    survey.outer.min.y = survey.core.min.y = floor;
    survey.outer.max.y = survey.core.max.y = ceiling;
  }

  ColumnRuns water_;
  Body body_;
  VoxelLattice lattice_;
  Box3i cells_, outline_;
  RasterFrame frame_;
};

}  // namespace

std::shared_ptr<const RegionSurvey> surveyRegion(const Surface& region, double time, double width,
                                                 const Progress& progress) {
  const auto field = bindField(region, time, progress.part(0, 0.1));
  const PlacedVolume volume = loneVolume(region);
  const bool hasBand = volume.levelSet && !volume.levelSet->wasFog();
  const double band =
      hasBand ? 0.99 * volume.levelSet->band() * leastScale(volume.worldFromVolume) : kInfinity;
  const Anchor anchor = anchorOf(region);
  const Volume::Region cut = volume.levelSet
                                 ? volume.levelSet->volume().region.value_or(Volume::Region{})
                                 : Volume::Region{};
  const Box3d outline = volume.worldFromVolume == Mat4d() ? cut.box : Box3d();
  for (VoxelLattice lattice{anchor.voxelSize, anchor.origin};; lattice.voxelSize *= 2) {
    Surveyor surveyor(waterRuns(*field, lattice, band, progress.part(0.1, 1)), lattice, outline);
    if (surveyor.columnCount() > kMostColumns) continue;
    RegionSurvey survey = surveyor.run(width);
    survey.drift = anchor.velocity;
    survey.bandThreshold = cut.bandThreshold * leastScale(volume.worldFromVolume);
    return std::make_shared<const RegionSurvey>(std::move(survey));
  }
}

double levelGap(const RegionSurvey& survey, const OceanFrame& ocean) {
  constexpr int kMostAcross = 64;
  if (survey.columns.values.empty()) return 0;
  const RasterFrame& frame = survey.columns.frame;
  const Vec2i step = frame.size / kMostAcross + Vec2i(1);
  double sum = 0, total = 0;
  for (int j = 0; j < frame.size.y; j += step.y) {
    for (int i = 0; i < frame.size.x; i += step.x) {
      const RegionColumn& column = survey.columns.values[frame.index(i, j)];
      if (column.weight == 0) continue;
      // The core counts a little, for a zone so narrow that it has no columns of its own.
      const double share = column.weight * (1 - column.weight) + 1e-6;
      const WaterQuery query{frame.worldFromGrid(Vec2d(i, j)), cutoffFor(survey.voxelSize)};
      sum += share * (ocean.top(query).height - column.level);
      total += share;
    }
  }
  return total > 0 ? sum / total : 0;
}

}  // namespace spindrift
