#include "engine/levelset/mesh_volume.h"

#include <atomic>

#include "engine/geometry/mesh_measures.h"
#include "engine/levelset/boxes.h"
#include "engine/levelset/level_set.h"
#include "engine/levelset/mesh_queries.h"
#include "engine/levelset/payload.h"
#include "engine/levelset/redistance.h"

namespace spindrift {
namespace {

/// A mesh's velocity and attributes, as a row for each point.
struct PointRows {
  std::vector<AttributeName> attributes;
  std::vector<std::vector<float>> columns;  // Velocity's are empty if it has none.

  explicit PointRows(const Mesh& mesh) : columns(3) {
    for (const Attribute& attribute : mesh.attributes) {
      std::vector<std::vector<float>> own =
          std::visit([](const auto& values) { return split(values); }, attribute.values);
      if (attribute.name == kVelocity && own.size() == 3) {
        std::ranges::move(own, columns.begin());
      } else if (!isMesherAttribute(attribute.name)) {
        attributes.push_back({attribute.name, own.size()});
        std::ranges::move(own, std::back_inserter(columns));
      }
    }
  }

  bool empty() const { return attributes.empty() && columns[0].empty(); }

  template <class T>
  static std::vector<std::vector<float>> split(const std::vector<T>& values) {
    std::vector<std::vector<float>> parts(1);
    if constexpr (!std::is_arithmetic_v<T>) parts.resize(T::dimensions());
    for (const T& value : values) {
      if constexpr (std::is_arithmetic_v<T>) {
        parts[0].push_back(static_cast<float>(value));
      } else {
        for (unsigned c = 0; c < T::dimensions(); ++c) parts[c].push_back(value[c]);
      }
    }
    return parts;
  }
};

/// Signed distances to the faces, or to a shell about them.
class FaceDistances {
 public:
  FaceDistances(const Mesh& solid, const VoxelLattice& lattice, double band, double thickness)
      : queries_(solid), lattice_(lattice), half_(thickness / 2), reach_(band + half_) {}

  /// Whether some faces are buried in the solid, so that distances to them are too small.
  bool foundBuriedFaces() const { return buried_; }

  Side side(const Box3d& box) {
    if (queries_.nearest(box.center(), box.size().length() / 2 + reach_)) return Side::Mixed;
    return half_ == 0 && windsRound(box.center()) ? Side::Inside : Side::Outside;
  }

  void fill(const Vec3i& corner, SparseGrid<float>::Leaf& leaf) {
    for (int i = 0; i < std::ssize(leaf); ++i) {
      const Vec3d p = lattice_.position(corner + voxelInLeaf(i));
      const auto foot = queries_.nearest(p, reach_);
      const double distance = foot ? foot->distance : reach_;
      if (half_ > 0) {
        leaf[i] = static_cast<float>(distance - half_);
        continue;
      }
      // Neither a face nor a crack between faces lies between neighbours this far from them.
      std::optional<bool> inside;
      for (const int step : {1, kLeafSide, kLeafSide * kLeafSide}) {
        if (i / step % kLeafSide == 0) continue;
        const double other = std::abs(leaf[i - step]);
        if (distance + other > 1.5 * lattice_.voxelSize) inside = leaf[i - step] < 0;
      }
      // On a face, the winding number could go either way.
      const bool onFace = distance < 1e-6 * lattice_.voxelSize;
      if (!inside && !onFace) inside = windsRound(p);
      leaf[i] = onFace ? 0 : static_cast<float>(*inside ? -distance : distance);
    }
  }

 private:
  bool windsRound(const Vec3d& p) {
    const double turns = std::abs(queries_.winding(p));
    if (turns > 1.5) buried_ = true;
    return turns > 0.5;
  }

  MeshQueries queries_;
  VoxelLattice lattice_;
  double half_, reach_;
  std::atomic<bool> buried_ = false;
};

}  // namespace

Volume volumeOfMesh(const Mesh& solid, const Mesh& source, const MeshVolumeSettings& settings,
                    const Progress& progress) {
  const VoxelLattice lattice{settings.voxelSize};
  const double band = std::max(settings.band, kBandVoxels * lattice.voxelSize);
  const double reach = band + settings.thickness / 2;
  const PointRows rows(source);
  requireRoomForBand(surfaceArea(solid), lattice.voxelSize, reach, 1 + rows.columns.size());

  FaceDistances distances(solid, lattice, band, settings.thickness);
  BandPlan plan = planBand(
      lattice, band, grownBy(solid.bounds(), reach),
      [&](const Box3d& box) { return distances.side(box); }, progress);
  Volume volume{.values = fillBand(
                    std::move(plan), 0,
                    [&](const Vec3i& corner, Block&, auto& leaf) { distances.fill(corner, leaf); },
                    progress.part(0, 0.6))};
  if (distances.foundBuriedFaces()) {
    const Surface rough{std::make_shared<const LevelSet>(std::move(volume))};
    volume = redistanced(rough, 0, lattice.voxelSize, band, progress.part(0.6, 0.8));
  }
  if (rows.empty()) return volume;

  const MeshQueries origins(source);
  const auto read = [&](const Vec3d& p, std::span<float> row) {
    const auto foot = origins.nearest(p);
    for (size_t c = 0; foot && c < row.size(); ++c) {
      if (rows.columns[c].empty()) continue;
      const auto [i, j, k] = source.triangles[foot->triangle];
      const std::vector<float>& values = rows.columns[c];
      row[c] = static_cast<float>(foot->weights.dot(Vec3d(values[i], values[j], values[k])));
    }
  };
  return withPayload(std::move(volume.values), lattice, rows.attributes, read,
                     progress.part(0.8, 1));
}

}  // namespace spindrift
