#include "engine/meshing/assembly.h"

#include "engine/core/parallel.h"
#include "engine/meshing/brick_faces.h"
#include "engine/meshing/facing.h"

namespace spindrift {
namespace {

constexpr size_t kBricksPerRun = 64;

/// Sizes a vector in steps, because a gigabyte takes longer to clear than a cancel may wait.
template <class T>
void allocate(std::vector<T>& values, size_t count, const Progress& progress) {
  constexpr size_t kStep = 1 << 18;
  values.reserve(count);
  while (values.size() < count) {
    progress.check();
    values.resize(std::min(count, values.size() + kStep));
  }
}

/// A mesh's arrays while they are filled.
struct Arrays {
  std::vector<Vec3d> positions;
  std::vector<Vec3f> normals, velocities;
  std::vector<Vec2f> restOffsets;
  std::vector<float> folds, cutoffs, cellSizes, blendWeights;
  std::vector<int32_t> sources, runnersUp;
  std::vector<Triangle> triangles;
  bool composite;

  Arrays(size_t vertexCount, size_t triangleCount, bool ofComposite, const Progress& progress)
      : composite(ofComposite) {
    const std::array<std::function<void()>, 2> jobs{
        [&] {
          allocate(triangles, triangleCount, progress);
          allocate(runnersUp, composite ? vertexCount : 0, progress);
          allocate(blendWeights, composite ? vertexCount : 0, progress);
        },
        [&] {
          [&](auto&... arrays) { (allocate(arrays, vertexCount, progress), ...); }(
              positions, normals, velocities, restOffsets, folds, cutoffs, cellSizes, sources);
        }};
    parallelFor(jobs.size(), [&](size_t i) { jobs[i](); });
  }

  void set(size_t i, const Vertex& vertex, float cell) {
    positions[i] = vertex.position;
    normals[i] = vertex.point.normal;
    velocities[i] = vertex.point.velocity;
    restOffsets[i] = vertex.point.restOffset;
    folds[i] = vertex.point.fold;
    cutoffs[i] = vertex.point.cutoff;
    sources[i] = vertex.point.source;
    cellSizes[i] = cell;
    if (!composite) return;
    runnersUp[i] = vertex.point.runnerUp;
    blendWeights[i] = vertex.point.blendWeight;
  }

  /// The mean of a loop's vertices, which is strictly inside their cell. Its attributes come from
  /// those with the first one's source.
  Vertex centreOf(const Loop& loop) const {
    const Vec3d& origin = positions[loop.front()];
    Vec3d offset(0, 0, 0);
    SurfacePoint sum{.normal = {0, 0, 0}, .source = sources[loop.front()]};
    float alike = 0;
    for (const uint32_t i : loop) {
      offset += positions[i] - origin;
      if (sources[i] != sum.source) continue;
      sum.normal += normals[i];
      sum.velocity += velocities[i];
      sum.restOffset += restOffsets[i];
      sum.fold += folds[i];
      sum.cutoff += cutoffs[i];
      if (composite) sum.blendWeight += blendWeights[i];
      ++alike;
    }
    return {origin + offset / static_cast<double>(loop.size()),
            {sum.normal.length() > 1e-3F ? sum.normal.normalized() : normals[loop.front()],
             sum.velocity / alike, sum.restOffset / alike, sum.fold / alike, sum.cutoff / alike,
             sum.source, composite ? runnersUp[loop.front()] : -1, sum.blendWeight / alike}};
  }

  Assembled finish(const Progress& progress) && {
    Mesh mesh{std::move(positions), std::move(triangles)};
    std::vector<Triangle> turned = turnNormalsToFaces(mesh, normals, progress);
    mesh.attributes.set(kNormal, std::move(normals));
    mesh.attributes.set(kVelocity, std::move(velocities));
    mesh.attributes.set(kSource, std::move(sources));
    mesh.attributes.set(kFold, std::move(folds));
    mesh.attributes.set(kRestOffset, std::move(restOffsets));
    mesh.attributes.set(kCutoff, std::move(cutoffs));
    mesh.attributes.set(kCellSize, std::move(cellSizes));
    if (composite) {
      mesh.attributes.set(kRunnerUp, std::move(runnersUp));
      mesh.attributes.set(kBlendWeight, std::move(blendWeights));
    }
    return {std::move(mesh), std::move(turned)};
  }
};

/// Where a brick's faces go in the mesh.
struct Place {
  size_t triangle = 0, centre = 0;
};

/// Fills a loop and moves `place` past it, or only moves it if there are no arrays yet. More than
/// three points get a fan round a new vertex: a diagonal might lie in a face of the cell.
void fillLoop(const Loop& loop, Place& place, Arrays* arrays, float cell = 0) {
  const bool fan = loop.size() > 3;
  if (arrays && fan) {
    arrays->set(place.centre, arrays->centreOf(loop), cell);
    for (size_t i = 0; i < loop.size(); ++i) {
      arrays->triangles[place.triangle + i] = {loop[i], loop[(i + 1) % loop.size()],
                                               static_cast<uint32_t>(place.centre)};
    }
  } else if (arrays) {
    arrays->triangles[place.triangle] = {loop[0], loop[1], loop[2]};
  }
  place.triangle += fan ? loop.size() : 1;
  place.centre += fan ? 1 : 0;
}

void forEachBrick(size_t count, const Progress& progress, const std::function<void(size_t)>& body) {
  parallelRuns(
      count, kBricksPerRun,
      [&](size_t begin, size_t end) {
        for (size_t i = begin; i < end; ++i) body(i);
      },
      progress);
}

}  // namespace

Assembled assembleMesh(std::vector<Brick> bricks, const AssemblyPlan& plan,
                       const Progress& progress) {
  const size_t count = plan.faced;
  const auto cellOf = [&](const Brick& brick) {
    return static_cast<float>(std::ldexp(plan.voxelSize, brick.id.level));
  };
  BrickSet set(std::move(bricks));
  std::vector<BrickFaces> faces(count);
  forEachBrick(count, progress.part(0, 0.2),
               [&](size_t i) { faces[i] = traceFaces(set, set.bricks()[i]); });

  std::vector<Place> places(count);
  Place end{.centre = set.vertexCount()};
  for (size_t i = 0; i < count; ++i) {
    places[i] = end;
    end.triangle += faces[i].plainTriangles;
    for (const Loop& loop : faces[i].loops) fillLoop(loop, end, nullptr);
  }

  Arrays arrays(end.centre, end.triangle, plan.composite, progress);
  forEachBrick(set.bricks().size(), progress.part(0.3, 0.6), [&](size_t i) {
    Brick& brick = set.bricks()[i];
    const std::vector<Vertex> vertices = std::move(brick.vertices);
    const float cell = cellOf(brick);
    for (size_t j = 0; j < vertices.size(); ++j) {
      arrays.set(brick.firstVertex + j, vertices[j], cell);
    }
  });
  forEachBrick(count, progress.part(0.6, 1), [&](size_t i) {
    Place place = places[i];
    const size_t plain = faces[i].plainTriangles;
    writePlainTriangles(set, set.bricks()[i],
                        std::span(arrays.triangles).subspan(place.triangle, plain));
    place.triangle += plain;
    for (const Loop& loop : faces[i].loops) fillLoop(loop, place, &arrays, cellOf(set.bricks()[i]));
  });
  return std::move(arrays).finish(progress);
}

}  // namespace spindrift
