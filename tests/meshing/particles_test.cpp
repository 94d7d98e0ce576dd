#include <gmock/gmock.h>

#include <numeric>

#include "engine/core/archive.h"
#include "engine/core/parallel.h"
#include "engine/geometry/mesh_measures.h"
#include "engine/geometry/particle_attributes.h"
#include "engine/io/particle_file.h"
#include "engine/levelset/level_set.h"
#include "engine/meshing/mesher.h"
#include "engine/meshing/particles/surfacing.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace spindrift::test {
namespace {

using testing::HasSubstr;

constexpr double kSpacing = 0.05;

Mesh meshOf(const Mesh& particles, const Surfacing& settings) {
  const auto levelSet = std::make_shared<const LevelSet>(surfaceParticles(particles, settings));
  Mesh mesh = meshSurface({levelSet}, 0, {.voxelSize = levelSet->voxelSize()});
  const Topology topology = topologyOf(mesh);
  EXPECT_TRUE(topology.closed());
  EXPECT_EQ(topology.zeroAreaFaces + topology.nonManifoldPoints, 0);
  return mesh;
}

size_t piecesOf(const Mesh& mesh) {
  std::vector<uint32_t> parents(mesh.positions.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto root = [&](uint32_t i) {
    while (parents[i] != i) i = parents[i] = parents[parents[i]];
    return i;
  };
  for (const auto& [a, b, c] : mesh.triangles) {
    for (const uint32_t other : {b, c}) parents[root(other)] = root(a);
  }
  size_t pieces = 0;
  for (uint32_t i = 0; i < parents.size(); ++i) pieces += parents[i] == i ? 1 : 0;
  return pieces;
}

/// The water from the origin to `cells` times the spacing. Each is shifted by up to `jitter` of it.
Mesh block(const Vec3i& cells, double jitter = 0) {
  Mesh points;
  for (int i = 0; i < cells.x * cells.y * cells.z; ++i) {
    const Vec3i cell(i % cells.x, i / cells.x % cells.y, i / cells.x / cells.y);
    const Vec3d shift(randomUnit(0, i) - 0.5, randomUnit(1, i) - 0.5, randomUnit(2, i) - 0.5);
    points.positions.push_back((Vec3d(cell) + Vec3d(0.5) + shift * (2 * jitter)) * kSpacing);
  }
  return points;
}

double ballVolume(double radius) { return 4 * kPi / 3 * std::pow(radius, 3); }

TEST(ParticleSurface, ALoneParticleIsAClosedDropletAtAnyOffset) {
  for (const ParticleKernel kernel : {ParticleKernel::Smooth, ParticleKernel::Blobby}) {
    for (const double voxels : {0.2, 1.0, 1.5, 4.0}) {
      for (int i = 0; i < 24; ++i) {
        // The first are on the lattice, and halfway between its points.
        const Vec3d at = i < 2 ? Vec3d(0, -0.1 / 3, 0) + Vec3d(0.05 * i)
                               : Vec3d(randomUnit(0, i), randomUnit(1, i), randomUnit(2, i)) *
                                     (i % 2 == 0 ? -1 : 2e4);
        const Mesh mesh =
            meshOf({{at}}, {.radius = 0.1 * voxels, .voxelSize = 0.1, .kernel = kernel});
        ASSERT_EQ(piecesOf(mesh), 1) << at;
        EXPECT_LT((mesh.bounds().center() - at).length(), 0.04);
        EXPECT_NEAR(enclosedVolume(mesh) / ballVolume(0.1 * std::max(voxels, 1.0)), 1,
                    voxels < 1.5 ? 0.3 : 0.25 / voxels);
      }
    }
  }
}

TEST(ParticleSurface, ARestingTankHasAFlatTopWhereItsWaterEnds) {
  struct Case {
    double radius, voxelSize, jitter,
        roughest;  // All in spacings. A jitter of 0.25 deviates by 0.14.
  };
  for (const Case& c :
       {Case{0.5, 0.25, 0, 0.005}, Case{0.5, 0.37, 0, 0.005}, Case{1, 0.5, 0, 0.002},
        Case{0.5, 1, 0, 0.002}, Case{0.55, 0.37, 0.25, 0.075}, Case{1, 0.67, 0.5, 0.06}}) {
    const Mesh mesh = meshOf(block({28, 10, 28}, c.jitter),
                             {.radius = c.radius * kSpacing, .voxelSize = c.voxelSize * kSpacing});
    EXPECT_EQ(piecesOf(mesh), 1);
    double sum = 0, squares = 0, count = 0;
    for (const Vec3d& p : mesh.positions) {
      const Vec3d at = p / kSpacing;
      if (at.y < 5 || std::max(std::abs(at.x - 14), std::abs(at.z - 14)) > 7) continue;
      sum += at.y, squares += at.y * at.y, ++count;
    }
    EXPECT_NEAR(sum / count, 10, 0.15) << c.radius;
    EXPECT_LT(std::sqrt(std::abs(squares / count - square(sum / count))), c.roughest) << c.radius;
    EXPECT_NEAR(enclosedVolume(mesh) / std::pow(kSpacing, 3) / (28 * 10 * 28), 1, 0.08);
  }
}

TEST(ParticleSurface, AStrayCostsOnlyItsOwnDroplet) {
  Mesh points = block({20, 20, 20});
  const Surfacing settings{.radius = kSpacing / 2};
  const size_t alone = surfaceParticles(points, settings).bytes();
  points.positions.emplace_back(1e4, 3, -2e3);
  EXPECT_LE(surfaceParticles(points, settings).bytes(), alone + 27 * 2100);
  EXPECT_EQ(piecesOf(meshOf(points, settings)), 2);
}

TEST(ParticleSurface, SmoothingKeepsTheVolumeAndEveryDroplet) {
  // A pool, a sheet one particle thick, and droplets of one, two and three particles.
  Mesh points = block({24, 6, 24}, 0.2);
  for (const Vec3d& p : block({24, 14, 1}, 0.1).positions) {
    points.positions.push_back(p + Vec3d(0, 6, 12) * kSpacing);
  }
  constexpr int kDroplets = 60;
  for (int i = 0; i < kDroplets; ++i) {
    const Vec3i place(i % 10, 0, i / 10);
    const Vec3d at = Vec3d(place) * 0.31 + Vec3d(0, 1.3 + 0.1 * randomUnit(3, i), 0);
    for (int n = 0; n <= i % 3; ++n) points.positions.push_back(at + Vec3d(0.03 * n, 0, 0));
  }
  for (const ParticleKernel kernel : {ParticleKernel::Smooth, ParticleKernel::Blobby}) {
    for (const double voxelSize : {0.0275, 0.015}) {
      Surfacing settings{
          .radius = 0.0275, .voxelSize = voxelSize, .kernel = kernel, .smoothing = 0};
      const double raw = enclosedVolume(meshOf(points, settings));
      for (const int passes : {6, 30}) {
        settings.smoothing = passes;
        const Mesh mesh = meshOf(points, settings);
        EXPECT_NEAR(enclosedVolume(mesh) / raw, 1, 0.03) << passes << " at " << voxelSize;
        EXPECT_EQ(piecesOf(mesh), 1 + kDroplets) << passes << " at " << voxelSize;
      }
    }
  }
}

TEST(ParticleSurface, EachParticleHasItsOwnRadius) {
  Mesh points{{{0, 0, 0}, {3, 0, 0}, {6, 0, 0}}};
  points.attributes.set(kParticleRadius, std::vector{0.1F, 0.4F, 0.F});
  EXPECT_NEAR(enclosedVolume(meshOf(points, {.radius = 0.2, .voxelSize = 0.025})),
              ballVolume(0.1) + ballVolume(0.4), 0.003);
  EXPECT_NEAR(
      enclosedVolume(meshOf(points, {.radius = 0.2, .ownRadii = false, .voxelSize = 0.025})),
      3 * ballVolume(0.2), 0.002);
}

TEST(ParticleSurface, VerticesHaveTheVelocityAndAttributesOfTheParticlesNearThem) {
  Mesh points = block({12, 8, 12}, 0.2);
  points.positions.emplace_back(2, 2, 2);
  std::vector<float> heats;
  heats.reserve(points.positions.size());
  for (const Vec3d& p : points.positions) heats.push_back(static_cast<float>(100 + p.x));
  points.attributes.set("heat", heats);
  points.attributes.set(kVelocity,
                        std::vector<Vec3f>(points.positions.begin(), points.positions.end()));
  for (const int passes : {0, 30}) {
    const Mesh mesh = meshOf(points, {.radius = 0.03, .smoothing = passes});
    for (size_t i = 0; i < mesh.positions.size(); ++i) {
      const Vec3d& p = mesh.positions[i];
      ASSERT_LT((Vec3d(mesh.attributes.find<Vec3f>(kVelocity)->at(i)) - p).length(),
                1.3 * kSpacing);
      ASSERT_NEAR(mesh.attributes.find<float>("heat")->at(i), 100 + p.x, kSpacing);
    }
  }
}

TEST(ParticleSurface, IsTheSameOnOneThread) {
  const Mesh points = block({30, 12, 30}, 0.4);
  const std::string shared = toBytes(meshOf(points, {}));
  const ThreadLimit one(1);
  EXPECT_TRUE(toBytes(meshOf(points, {})) == shared);
}

TEST(ParticleSurface, MeasuresSpacingAndRefusesWhatItCannotHold) {
  EXPECT_NEAR(spacingOf(block({20, 20, 20}).positions), kSpacing, 0.02 * kSpacing);
  EXPECT_TRUE(surfaceParticles({}, {}).values.leaves.empty());
  EXPECT_THAT(errorOf([] {
                surfaceParticles({{{0, 0, 0}, {0, NAN, 0}}}, {});
              }),
              HasSubstr("particle 2 is NaN"));
  EXPECT_THAT(errorOf([] { surfaceParticles({{{1e30, 0, 0}}}, {}); }), HasSubstr("billion voxels"));
  EXPECT_THAT(errorOf([] {
                surfaceParticles({{{0, 0, 0}}}, {.radius = 1000, .voxelSize = 1e-9});
              }),
              HasSubstr("memory"));
}

TEST(ParticleSurface, WrapsOtherProgramsFiles) {
  SKIP_WITHOUT_SAMPLES();
  for (const auto& entry : std::filesystem::directory_iterator(samplePath("particles"))) {
    const Mesh points = readParticles(entry.path());
    for (const double radius : {0.0, 0.025}) {
      const Mesh mesh = meshOf(points, {.radius = radius});
      Surfacing raw{.radius = radius, .smoothing = 0};
      const Mesh rough = meshOf(points, raw);
      EXPECT_NEAR(enclosedVolume(mesh) / enclosedVolume(rough), 1, 0.03) << entry.path();
      EXPECT_TRUE(mesh.bounds().intersects(points.bounds().center()));
    }
  }
}

}  // namespace
}  // namespace spindrift::test
