#include "engine/meshing/particles/surfacing.h"

#include <fmt/core.h>

#include "engine/core/error.h"
#include "engine/core/parallel.h"
#include "engine/geometry/particle_attributes.h"
#include "engine/levelset/surface_attributes.h"
#include "engine/meshing/particles/band.h"

namespace spindrift {
namespace {

using namespace surfacing;

/// A little over half of their spacing closes the gaps between particles that have lost their
/// order.
constexpr double kRadiusPerSpacing = 0.55;
/// For particles that are too few to have a spacing, in metres.
constexpr double kLoneRadius = 0.05;
constexpr double kVoxelsPerRadius = 1.5;
/// The mesher's bricks start this many voxels below y = 0; see octree.cpp. On its lattice, no
/// droplet can fall between its samples.
constexpr double kLatticeDrop = 5 + 1.0 / 3;

/// In metres: one for each particle, or one for all.
std::vector<float> radiiOf(const Mesh& particles, const Surfacing& settings) {
  const auto* own = particles.attributes.find<float>(kParticleRadius);
  std::vector<float> radii;
  if (own && settings.ownRadii && !own->empty()) {
    radii = *own;
    const auto bad = std::ranges::find_if(radii, [](float r) { return !std::isfinite(r); });
    if (bad != radii.end()) {
      throw Error(
          fmt::format("the radius of particle {} is NaN or infinite", bad - radii.begin() + 1));
    }
    if (std::ranges::count(radii, radii[0]) == std::ssize(radii)) radii.resize(1);
  }
  // Some programs write a radius of 0 for every particle.
  if (std::ranges::none_of(radii, [](float r) { return r > 0; })) {
    const double radius =
        settings.radius > 0 ? settings.radius : kRadiusPerSpacing * spacingOf(particles.positions);
    radii = {static_cast<float>(radius > 0 ? radius : kLoneRadius)};
  }
  for (float& radius : radii) radius *= static_cast<float>(settings.radiusScale);
  return radii;
}

/// The lower quartile.
double smallRadius(std::vector<float> radii) {
  std::erase_if(radii, [](float radius) { return radius <= 0; });
  if (radii.empty()) return kLoneRadius;
  const auto quartile = radii.begin() + std::ssize(radii) / 4;
  std::ranges::nth_element(radii, quartile);
  return *quartile;
}

/// A grid with a leaf, which `fill(own, values)` writes, for each of the band's that `has` one.
template <class T>
void fillGrid(SparseGrid<T>& grid, const Band& band, const LeafIndex& leaves, const auto& has,
              const auto& fill, const Progress& progress) {
  constexpr size_t kGrain = 256;
  std::vector<decltype(grid.leaves)> parts(band.size() / kGrain + 1);
  parallelRuns(band.size(), kGrain, [&](size_t begin, size_t end) {
    progress.check();
    for (size_t i = begin; i < end; ++i) {
      if (has(band[i])) fill(band[i], parts[begin / kGrain][leaves.corner(i)]);
    }
  });
  grid.leaves.reserve(band.size());
  for (auto& part : parts) grid.leaves.merge(part);
}

/// `valueOf(particle)` in the voxels that each particle is nearest to.
template <class T>
SparseGrid<T> gridOfNearest(const Band& band, const LeafIndex& leaves, const Mat4d& worldFromIndex,
                            const auto& valueOf, const Progress& progress) {
  SparseGrid<T> grid{worldFromIndex};
  fillGrid(
      grid, band, leaves, [](const BandLeaf& own) { return own.nearest != nullptr; },
      [&](const BandLeaf& own, auto& values) {
        for (int i = 0; i < kVoxels; ++i) values[i] = valueOf((*own.nearest)[i]);
      },
      progress);
  return grid;
}

/// Whole numbers name things, and mean nothing once they are interpolated.
bool isCarried(const Attribute& attribute) {
  return !std::holds_alternative<std::vector<int32_t>>(attribute.values) &&
         attribute.name != kParticleRadius && attribute.name != kNormal;
}

void carry(const Attribute& attribute, const Band& band, const LeafIndex& leaves, Volume& volume,
           const Progress& progress) {
  const Mat4d& matrix = volume.values.worldFromIndex;
  const auto* vectors = std::get_if<std::vector<Vec3f>>(&attribute.values);
  if (vectors && attribute.name == kVelocity) {
    volume.velocity = gridOfNearest<Vec3f>(
        band, leaves, matrix, [&](uint32_t i) { return (*vectors)[i]; }, progress);
    return;
  }
  VolumeAttribute& carried = volume.attributes.emplace_back(
      VolumeAttribute{(isMesherAttribute(attribute.name) ? "particle_" : "") + attribute.name});
  std::visit(
      [&]<class T>(const std::vector<T>& values) {
        if constexpr (!std::is_integral_v<T>) {
          constexpr size_t kWidth = std::is_same_v<T, Vec3f> ? 3 : std::is_same_v<T, Vec2f> ? 2 : 1;
          const auto* numbers = reinterpret_cast<const float*>(values.data());
          for (size_t c = 0; c < kWidth; ++c) {
            carried.components.push_back(gridOfNearest<float>(
                band, leaves, matrix, [&](uint32_t i) { return numbers[i * kWidth + c]; },
                progress));
          }
        }
      },
      attribute.values);
}

}  // namespace

double spacingOf(std::span<const Vec3d> positions) {
  // On a cubic lattice, the ball that reaches the twelfth neighbour has the volume of twelve cubes.
  constexpr size_t kNeighbours = 12, kSamples = 96;
  if (positions.size() <= kNeighbours) return 0;
  std::vector<double> reaches(std::min(kSamples, positions.size()));
  parallelFor(reaches.size(), [&](size_t sample) {
    const Vec3d& own = positions[randomBits(0, sample) % positions.size()];
    std::array<double, kNeighbours> nearest;
    nearest.fill(HUGE_VAL);
    for (const Vec3d& other : positions) {
      const double gap2 = (other - own).length2();
      if (!(gap2 < nearest.back()) || gap2 == 0) continue;
      nearest.back() = gap2;
      std::ranges::sort(nearest);
    }
    reaches[sample] = std::sqrt(nearest.back());
  });
  // Those at the surface, and spray, have fewer neighbours.
  std::ranges::sort(reaches);
  const double reach = reaches[reaches.size() / 3];
  return std::isfinite(reach) ? reach * std::cbrt(4 * kPi / 3 / kNeighbours) : 0;
}

Volume surfaceParticles(const Mesh& particles, const Surfacing& settings,
                        const Progress& progress) {
  std::vector<float> radii = radiiOf(particles, settings);
  const double voxelSize = settings.voxelSize > 0
                               ? settings.voxelSize
                               : std::clamp(smallRadius(radii) / kVoxelsPerRadius, 1e-5, 1e3);
  // A ball of one voxel's radius holds a voxel wherever it lies.
  for (float& radius : radii) {
    if (radius > 0) radius = std::max(static_cast<float>(radius / voxelSize), 1.F);
  }
  const VoxelLattice lattice{voxelSize, {0, -kLatticeDrop * voxelSize, 0}};
  const Bins bins(particles.positions, radii, lattice, progress);
  const LeafIndex& leaves = bins.leaves();
  Band band =
      sampleBand(bins, {settings.kernel, radii.size() == 1},
                 std::ranges::any_of(particles.attributes, isCarried), progress.part(0.1, 0.7));
  smoothBand(band, leaves, settings.smoothing, smallRadius(radii), progress.part(0.7, 0.9));

  const auto metres = static_cast<float>(voxelSize);
  Volume volume{.values = {lattice.worldFromIndex(), kBand * metres}};
  for (size_t i = 0; i < band.size(); ++i) {
    band[i].slack = nullptr;
    if (band[i].uniform < 0) volume.values.tiles[0].emplace(leaves.corner(i), -kBand * metres);
  }
  fillGrid(
      volume.values, band, leaves, [](const BandLeaf& own) { return own.values != nullptr; },
      [&](const BandLeaf& own, Values& values) {
        const Values voxels = *own.values;
        for (int i = 0; i < kVoxels; ++i) values[i] = voxels[i] * metres;
      },
      progress);
  for (const Attribute& attribute : particles.attributes) {
    if (isCarried(attribute)) carry(attribute, band, leaves, volume, progress);
  }
  return volume;
}

}  // namespace spindrift
