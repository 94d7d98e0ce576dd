#include "engine/levelset/mending.h"

#include <unordered_set>

#include "engine/levelset/redistance.h"
#include "engine/levelset/smoothing.h"

namespace spindrift {
namespace {

using Voxels = std::unordered_set<Vec3i, VoxelHash>;

constexpr std::array<Vec3i, 6> kSteps{
    {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};

/// The voxels on one side that are joined to `seed`, or none once they prove wider than `most`,
/// leave `stored` or reach some that did. All that were visited are added to `seen`.
std::vector<Vec3i> smallPieceAt(GridReader<float>& reader, const Vec3i& seed, double most,
                                const Box3i& stored, Voxels& seen) {
  const bool inside = isInside(reader.at(seed));
  std::vector<Vec3i> piece{seed};
  Voxels own{seed};
  Box3i bounds(seed);
  bool small = true;
  for (size_t i = 0; i < piece.size() && small; ++i) {
    for (const Vec3i& step : kSteps) {
      const Vec3i next = piece[i] + step;
      if (isInside(reader.at(next)) != inside || !own.insert(next).second) continue;
      bounds.extendBy(next);
      small &= !seen.contains(next) && stored.intersects(next) &&
               bounds.size()[bounds.majorAxis()] <= most;
      piece.push_back(next);
    }
  }
  seen.merge(own);
  return small ? piece : std::vector<Vec3i>();
}

/// A piece's voxels change sides. They go to the edge of the band, which leaves no surface there.
Volume despeckled(const LevelSet& levelSet, const Mending& mending, const Progress& progress) {
  Volume volume = levelSet.volume();
  GridReader<float> reader(levelSet.volume().values);
  // What reaches beyond the leaves is the open air, which has no end.
  Box3i stored;
  for (const auto& [corner, leaf] : volume.values.leaves) {
    stored.extendBy(Box3i(corner - Vec3i(1), corner + Vec3i(kLeafSide)));
  }
  const double most = mending.despeckle / levelSet.voxelSize();
  Voxels seen;
  for (const auto& [corner, leaf] : levelSet.volume().values.leaves) {
    progress.check();
    for (int i = 0; i < std::ssize(leaf); ++i) {
      if (mending.keepsDrops && isInside(leaf[i])) continue;
      const Vec3i voxel = corner + voxelInLeaf(i);
      // Every piece has a voxel that is last along each axis, where few others are.
      const auto endsAlong = [&](int axis) {
        return isInside(reader.at(voxel + kSteps[2 * axis])) != isInside(leaf[i]);
      };
      if (!endsAlong(2) || !endsAlong(1) || !endsAlong(0) || seen.contains(voxel)) continue;
      const float other = (isInside(leaf[i]) ? 1.0F : -1.0F) * volume.values.background;
      for (const Vec3i& at : smallPieceAt(reader, voxel, most, stored, seen)) {
        const auto [place, isNew] = volume.values.leaves.try_emplace(cornerOf(at));
        if (isNew) place->second.fill(reader.at(at));
        place->second[offsetInLeaf(at)] = other;
      }
    }
  }
  return volume;
}

}  // namespace

std::shared_ptr<const LevelSet> mended(std::shared_ptr<const LevelSet> levelSet,
                                       const Mending& mending, const Progress& progress) {
  const Repairs repairs = levelSet->repairs();
  const auto replace = [&](Volume volume) {
    auto next = std::make_shared<LevelSet>(std::move(volume));
    next->setRepairs(repairs);
    levelSet = std::move(next);
  };
  if (mending.despeckle > 0) replace(despeckled(*levelSet, mending, progress));
  if (levelSet->bounds().isEmpty()) return levelSet;

  const double voxel = levelSet->voxelSize();
  const double finer =
      mending.smoothing > 0 ? std::clamp(mending.smoothing / 2, voxel / 4, voxel) : voxel;
  if (mending.smoothing > 0) {
    levelSet = resample(Smooth{mending.smoothing, finer}, {levelSet}, 0, progress.part(0.1, 0.6));
  }
  // A blur flattens the values, and more so if they were no distances.
  if (mending.smoothing > 0 || mending.redistance > 0) {
    replace(redistanced({levelSet}, 0, finer, mending.redistance, progress.part(0.6, 1)));
  }
  return levelSet;
}

void adjust(Volume& volume, const Vec3d& offset, double velocityScale) {
  const Mat4d move = Mat4d().setTranslation(offset);
  volume.values.worldFromIndex *= move;
  for (VolumeAttribute& attribute : volume.attributes) {
    for (SparseGrid<float>& component : attribute.components) component.worldFromIndex *= move;
  }
  if (!volume.velocity) return;
  volume.velocity->worldFromIndex *= move;
  if (velocityScale == 1) return;
  const auto scale = static_cast<float>(velocityScale);
  volume.velocity->background *= scale;
  for (auto& [corner, leaf] : volume.velocity->leaves) {
    for (Vec3f& velocity : leaf) velocity *= scale;
  }
  for (auto& tiles : volume.velocity->tiles) {
    for (auto& [corner, velocity] : tiles) velocity *= scale;
  }
}

}  // namespace spindrift
