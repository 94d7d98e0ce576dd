#include "engine/levelset/level_set.h"

#include <Imath/ImathBoxAlgo.h>
#include <Imath/ImathInterval.h>
#include <fmt/core.h>

#include "engine/core/error.h"
#include "engine/levelset/repair.h"

namespace spindrift {
namespace {

void makeSigned(Volume& volume, float threshold, float voxelSize, const Progress& progress) {
  const bool fog = volume.kind == Volume::Kind::Fog;
  const auto limit = [](float& value) {
    // The limit keeps differences finite. Values next to zero go to it, or interpolation could
    // round a cell whose voxels are all on one side to the other.
    value = std::abs(value) < 10 * kOnSurface ? 0 : std::min(std::max(value, -1e30F), 1e30F);
  };
  const auto convert = [&](float& value) {
    // Fog that rises from nothing to twice the threshold within a voxel comes out as a distance.
    if (fog) value = (1 - value / threshold) * voxelSize / 2;
    limit(value);
  };
  for (auto& [corner, leaf] : volume.values.leaves) {
    progress.check();
    if (fog) {
      for (float& value : leaf) convert(value);
    } else {
      for (float& value : leaf) limit(value);
    }
  }
  for (auto& tiles : volume.values.tiles) {
    for (auto& [corner, value] : tiles) convert(value);
  }
  convert(volume.values.background);
  if (!(volume.values.background > 0)) {
    throw Error("its background value counts as water, so it has no outside");
  }
  volume.kind = Volume::Kind::LevelSet;
}

Mat4d inverseOf(const Mat4d& worldFromIndex) {
  const double determinant = worldFromIndex.determinant();
  if (!std::isnormal(determinant) || !std::isfinite(worldFromIndex.translation().length2())) {
    throw Error("its transform is flat or not finite");
  }
  return worldFromIndex.gjInverse();
}

/// The cells that a box in index space touches, each named by its lowest voxel.
Box3i cellsIn(const Box3d& indices) {
  const auto cellAt = [](const Vec3d& p) {
    const auto cell = [](double x) {
      return static_cast<int>(std::floor(std::clamp(x, -2e9, 2e9)));
    };
    return Vec3i(cell(p.x), cell(p.y), cell(p.z));
  };
  return {cellAt(indices.min), cellAt(indices.max)};
}

/// Trilinear values are extreme at the corners of the pieces that the voxels cut a box into.
Side sideOfSmallBox(GridReader<float>& reader, const Box3d& indices) {
  constexpr double kFloatRounding = 1e-6;
  const Box3i cells = cellsIn(indices);
  Imath::Interval<float> voxels, values;
  for (int x = cells.min.x; x <= cells.max.x + 1; ++x) {
    for (int y = cells.min.y; y <= cells.max.y + 1; ++y) {
      for (int z = cells.min.z; z <= cells.max.z + 1; ++z) {
        voxels.extendBy(reader.at({x, y, z}));
        values.extendBy(reader.interpolate(Imath::clip(Vec3d(x, y, z), indices)));
      }
    }
  }
  if (isInside(voxels.min) == isInside(voxels.max)) {
    return isInside(voxels.min) ? Side::Inside : Side::Outside;
  }
  const double margin = kFloatRounding * voxels.size();
  return sideOfRange(values.min - margin, values.max + margin);
}

}  // namespace

LevelSet::LevelSet(Volume volume, double threshold, const Progress& progress, bool repair)
    : volume_(std::move(volume)),
      indexFromWorld_(inverseOf(volume_.values.worldFromIndex)),
      wasFog_(volume_.kind == Volume::Kind::Fog) {
  const Vec3d voxel = volume_.values.voxelSize();
  voxelSize_ = std::min({voxel.x, voxel.y, voxel.z});
  if (volume_.velocity) velocityIndexFromWorld_ = inverseOf(volume_.velocity->worldFromIndex);
  for (const VolumeAttribute& attribute : volume_.attributes) {
    attributeIndexFromWorld_.push_back(inverseOf(attribute.components.front().worldFromIndex));
  }
  makeFinite(repair, progress);
  makeSigned(volume_, static_cast<float>(threshold), static_cast<float>(voxelSize_), progress);
  pyramid_ = ValuePyramid(volume_.values);
  crossings_ = CrossingTree(findCrossings(volume_.values, progress));
  if (const Box3i cells = crossings_.bounds(); !cells.isEmpty()) {
    bounds_ = Imath::affineTransform(Box3d(Vec3d(cells.min), Vec3d(cells.max) + Vec3d(1)),
                                     volume_.values.worldFromIndex);
  }
}

void LevelSet::makeFinite(bool repair, const Progress& progress) {
  const auto mend = [&](auto& grid, std::string_view what) {
    std::vector<Vec3i> bad = badVoxels(grid, progress);
    if (!bad.empty() && !repair) {
      throw Error(
          fmt::format("the {} at voxel ({}, {}, {}) is NaN or infinite, not a finite "
                      "number; turn on repair to fill such values from their neighbours",
                      what, bad[0].x, bad[0].y, bad[0].z));
    }
    if (!bad.empty() && repairs_.count == 0)
      repairs_.position = Vec3d(bad[0]) * grid.worldFromIndex;
    repairs_.count += bad.size();
    fillFromNeighbours(grid, std::move(bad), progress);
  };
  if (!std::isfinite(volume_.values.background)) {
    throw Error("its background value is NaN or infinite, not a finite number");
  }
  mend(volume_.values, "value");
  if (volume_.velocity && !repair && !std::isfinite(volume_.velocity->background.length2())) {
    throw Error("its background velocity is NaN or infinite; turn on repair to take it as zero");
  }
  if (volume_.velocity) mend(*volume_.velocity, "velocity");
  for (VolumeAttribute& attribute : volume_.attributes) {
    for (SparseGrid<float>& component : attribute.components) {
      std::vector<Vec3i> bad = badVoxels(component, progress);
      if (!bad.empty()) {
        progress.warn(
            fmt::format("grid '{}' has values that are not finite; they are filled from "
                        "their neighbours",
                        attribute.name));
      }
      fillFromNeighbours(component, std::move(bad), progress);
    }
  }
}

Box3d LevelSet::boundsBelow(double level) const {
  if (level <= 0) return bounds_;
  const Box3i voxels = pyramid_.voxelsBelow(volume_.values, std::min(level, 0.9999 * band()));
  if (voxels.isEmpty()) return bounds_;
  return Imath::affineTransform(Box3d(Vec3d(voxels.min) - Vec3d(1), Vec3d(voxels.max) + Vec3d(1)),
                                volume_.values.worldFromIndex);
}

float LevelSet::attribute(std::string_view name, size_t component, const Vec3d& p) const {
  const auto found = std::ranges::find(volume_.attributes, name, &VolumeAttribute::name);
  if (found == volume_.attributes.end() || component >= found->components.size()) return 0;
  return GridReader<float>(found->components[component])
      .interpolate(p * attributeIndexFromWorld_[found - volume_.attributes.begin()]);
}

Box3d LevelSet::indicesIn(const Box3d& box) const {
  constexpr double kRounding = 1e-5;  // A point's index and a box's are summed in other orders.
  const Box3d indices = Imath::affineTransform(box, indexFromWorld_);
  return {indices.min - Vec3d(kRounding), indices.max + Vec3d(kRounding)};
}

Side LevelSet::side(const Box3d& box, const ValueWindow& window) const {
  const Box3d indices = indicesIn(box);
  const Box3i cells = cellsIn(indices);
  if (!window.isZero()) {
    return pyramid_.side(volume_.values, {cells.min, cells.max + Vec3i(1)}, window);
  }
  GridReader<float> reader(volume_.values);
  if (!crossings_.touches(cells)) {
    return isInside(reader.at(cells.min)) ? Side::Inside : Side::Outside;
  }
  // The tree knows leaves. A box much smaller than a leaf is worth a look at its own values.
  constexpr double kFewVoxels = 2;
  const bool small = indices.size()[indices.majorAxis()] < kFewVoxels;
  return small ? sideOfSmallBox(reader, indices) : Side::Mixed;
}

double LevelSet::widestCell(const Box3d& box) const {
  return voxelSize_ * crossings_.widestCell(cellsIn(indicesIn(box)));
}

std::optional<Vec3i> LevelSet::Reader::voxelAt(const Vec3d& p) const {
  const Vec3d index = of_.indexOf(p);
  const Vec3d whole(std::round(index.x), std::round(index.y), std::round(index.z));
  const bool exact = (index - whole).length() < kIndexRounding / 2 && whole.length() < 1e9;
  return exact ? std::optional(Vec3i(whole)) : std::nullopt;
}

Vec3f LevelSet::Reader::normal(const Vec3d& p) {
  // Differences across a voxel are continuous, where the interpolant's own gradient is not.
  const Vec3d index = of_.indexOf(p);
  Vec3d gradient(0, 0, 0);
  for (int axis = 0; axis < 3; ++axis) {
    Vec3d step(0, 0, 0);
    step[axis] = 0.5;
    const double rise = values_.interpolate(index + step) - values_.interpolate(index - step);
    for (int i = 0; i < 3; ++i) gradient[i] += rise * of_.indexFromWorld_[i][axis];
  }
  return gradient.length2() > 0 ? Vec3f(gradient.normalized()) : Vec3f(0, 1, 0);
}

Vec3f LevelSet::Reader::velocity(const Vec3d& p) const {
  if (!of_.volume_.velocity) return {0, 0, 0};
  GridReader<Vec3f> reader(*of_.volume_.velocity);
  const Vec3d index = p * of_.velocityIndexFromWorld_;
  if (!of_.volume_.staggered) return reader.interpolate(index);
  return {reader.interpolate(index + Vec3d(0.5, 0, 0)).x,
          reader.interpolate(index + Vec3d(0, 0.5, 0)).y,
          reader.interpolate(index + Vec3d(0, 0, 0.5)).z};
}

}  // namespace spindrift
