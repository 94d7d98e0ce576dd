#include "engine/meshing/mesher.h"

#include <fmt/core.h>

#include <atomic>

#include "engine/core/parallel.h"
#include "engine/geometry/mesh_measures.h"
#include "engine/levelset/surface_attributes.h"
#include "engine/meshing/assembly.h"
#include "engine/meshing/budget.h"
#include "engine/meshing/cropping.h"

namespace spindrift {
namespace {

/// Thrown if the estimate was low, and the mesh outgrows the memory after all.
struct Outgrown {
  double vertices;  ///< the likely total
};

std::vector<Brick> sampleBricks(const Octree& octree, const std::vector<Stack>& stacks,
                                double affordable, const Progress& progress) {
  constexpr size_t kStacksPerRun = 16;
  std::vector<std::vector<Brick>> runs((stacks.size() + kStacksPerRun - 1) / kStacksPerRun);
  std::atomic<size_t> vertices = 0, stacksBegun = 0;
  const auto sampleStack = [&](const Stack& stack, std::vector<Brick>& bricks) {
    const double begun = static_cast<double>(++stacksBegun) / static_cast<double>(stacks.size());
    Block block = octree.blockOf(stack.brick(stack.ys.front()));
    for (const int64_t y : stack.ys) {
      progress.check();
      octree.moveBlock(block, stack.brick(y));
      std::optional<Brick> brick = sampleBrick(octree, stack.brick(y), block);
      if (!brick) continue;
      const size_t total = vertices += brick->vertices.size();
      if (static_cast<double>(total) > affordable) throw Outgrown{affordable / begun};
      bricks.push_back(std::move(*brick));
    }
  };
  parallelRuns(
      stacks.size(), kStacksPerRun,
      [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) sampleStack(stacks[i], runs[begin / kStacksPerRun]);
      },
      progress);

  size_t count = 0;
  for (const auto& run : runs) count += run.size();
  std::vector<Brick> bricks;
  bricks.reserve(count);
  for (auto& run : runs) {
    progress.check();
    std::ranges::move(run, std::back_inserter(bricks));
    run = {};
  }
  return bricks;
}

void warnOfLostShapes(const Surface& surface, double voxelSize, const Progress& progress) {
  double thinnest = voxelSize;
  forEachOperation(surface, [&](const Surface::Operation& operation) {
    if (const std::optional<Box3d> box = shapeBounds(operation)) {
      thinnest = std::min({thinnest, box->size().x, box->size().y, box->size().z});
    }
  });
  if (thinnest < 0.999 * voxelSize) {
    progress.warn(
        fmt::format("a shape {:.3g} m thick may be missed by cells of {} m; "
                    "voxel_size={:.2g} would keep it",
                    thinnest, voxelSize, thinnest / 2));
  }
}

/// The faces of the octree's leaves, which for a crop reach a margin beyond its box.
Assembled meshLeaves(const Octree& octree, bool composite, double affordable,
                     const Progress& progress) {
  const std::vector<Stack> leaves = octree.leaves(progress);
  std::vector<Brick> bricks = sampleBricks(octree, leaves, affordable, progress.part(0, 0.8));
  const size_t faced = bricks.size();
  if (octree.crop()) {
    std::ranges::move(
        sampleBricks(octree, haloOf(octree, bricks, leaves), affordable, progress.part(0.8, 0.85)),
        std::back_inserter(bricks));
  }
  return assembleMesh(std::move(bricks), {faced, octree.cellOf(0), composite},
                      progress.part(0.85, 1));
}

}  // namespace

Mesher::Mesher(const Surface& surface, double time, const Progress& progress)
    : surface_(surface), field_(bindField(surface, time, progress)) {}

Mesh Mesher::mesh(const MeshSettings& settings, const Progress& progress) const {
  Octree octree(*field_, settings);
  const double affordable = affordableVertices();
  requireRoom(octree, settings, affordable, progress);
  warnOfLostShapes(surface_, settings.voxelSize, progress);
  try {
    for (;; octree.widenCrop()) {
      Assembled made = meshLeaves(octree, !surface_.operands.empty(), affordable, progress);
      if (octree.crop() && !normalsAreSettled(made.mesh, made.turned, *octree.crop())) continue;
      if (octree.crop()) made.mesh = cutToBox(made.mesh, *settings.crop, progress);
      carryAttributes(surface_, *field_, made.mesh, progress.part(1, 1));
      return std::move(made.mesh);
    }
  } catch (const Outgrown& outgrown) {
    throw tooLarge(*field_, settings, outgrown.vertices, affordable, progress);
  }
}

Mesh meshSurface(const Surface& surface, double time, const MeshSettings& settings,
                 const Progress& progress) {
  const Mesher mesher(surface, time, progress.part(0, 0.02));
  return mesher.mesh(settings, progress.part(0.02, 1));
}

std::optional<double> enclosedVolume(const Surface& surface, double time,
                                     const Progress& progress) {
  if (!boundsOf(surface)) return std::nullopt;
  if (const auto* sphere = std::get_if<Sphere>(&surface.operation)) {
    return 4 * kPi / 3 * std::pow(sphere->radius, 3);
  }
  if (const auto* cuboid = std::get_if<Cuboid>(&surface.operation)) {
    return cuboid->size.x * cuboid->size.y * cuboid->size.z;
  }
  return enclosedVolume(
      meshSurface(surface, time, {.voxelSize = naturalVoxelSize(surface)}, progress));
}

}  // namespace spindrift
