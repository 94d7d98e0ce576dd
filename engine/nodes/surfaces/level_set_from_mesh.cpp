#include <fmt/core.h>

#include <map>

#include "engine/bodies/solid.h"
#include "engine/geometry/mesh_edits.h"
#include "engine/geometry/mesh_measures.h"
#include "engine/levelset/level_set.h"
#include "engine/levelset/mesh_queries.h"
#include "engine/levelset/mesh_volume.h"
#include "engine/nodes/surfaces/surface_params.h"

namespace spindrift {
namespace {

/// By default a mesh is this many voxels long, or up to the second if a thin shell needs it.
constexpr double kVoxelsAlong = 96, kMostVoxelsAlong = 512;
/// A shell of fewer voxels than this has holes or ridges.
constexpr double kLeastShell = 2;

struct Params {
  std::shared_ptr<const Mesh> mesh;
  double voxelSize = 0, band = 0, thickness = 0;
};

Mesh joinedParts(const std::vector<Mesh>& parts) {
  Mesh all;
  for (const Mesh& part : parts) {
    const auto first = static_cast<uint32_t>(all.positions.size());
    all.positions.insert(all.positions.end(), part.positions.begin(), part.positions.end());
    for (const auto [a, b, c] : part.triangles) {
      all.triangles.push_back({first + a, first + b, first + c});
    }
  }
  return all;
}

/// Spans real holes, across which the winding number is near a half. A crack between patches has a
/// rim too, but a span over it would cut through the solid or lie along a face.
Mesh withHolesSpanned(Mesh open, double voxelSize, const Progress& progress) {
  Mesh capped = open;
  capHoles(capped);
  const auto spans = std::span(capped.triangles).subspan(open.triangles.size());
  if (spans.empty()) return open;
  std::map<uint32_t, double> votes;  // By the point in the middle of each span.
  const MeshQueries queries(open);
  for (const Triangle& t : spans) {
    progress.check();
    const Vec3d normal = areaNormal(capped, t), step = normal.normalized() * (voxelSize / 2);
    const Vec3d middle =
        (capped.positions[t[0]] + capped.positions[t[1]] + capped.positions[t[2]]) / 3;
    const auto inDoubt = [&](const Vec3d& p) {
      return std::abs(std::abs(queries.winding(p)) - 0.5) < 0.4;
    };
    votes[t[2]] +=
        inDoubt(middle + step) && inDoubt(middle - step) ? normal.length() : -normal.length();
  }
  open.positions = capped.positions;
  std::ranges::copy_if(spans, std::back_inserter(open.triangles),
                       [&](const Triangle& t) { return votes[t[2]] > 0; });
  return open;
}

Mesh solidOf(const Mesh& mesh, double voxelSize, const Progress& progress) {
  Mesh welded{mesh.positions, mesh.triangles};
  weld(welded);
  // Faces that are flipped, or there twice, must be put right before they can wind round anything.
  const Topology topology = topologyOf(welded);
  if (topology.flippedEdges > 0 || topology.nonManifoldEdges > 0) {
    return joinedParts(solidParts(welded, progress));
  }
  return withHolesSpanned(std::move(welded), voxelSize, progress);
}

Outputs convert(const Params& p, const Context& context) {
  const Progress& progress = context.progress();
  if (p.mesh->triangles.empty()) throw Error("the mesh has no faces");
  const Box3d bounds = p.mesh->bounds();
  const double length = bounds.size()[bounds.majorAxis()] + p.thickness;
  double fitting = length / kVoxelsAlong;
  if (p.thickness > 0) fitting = std::clamp(p.thickness / 3, length / kMostVoxelsAlong, fitting);
  const MeshVolumeSettings settings{voxelSizeOr(p.voxelSize, fitting), p.band, p.thickness};

  const Mesh solid = p.thickness > 0 ? Mesh{p.mesh->positions, p.mesh->triangles}
                                     : solidOf(*p.mesh, settings.voxelSize, progress);
  auto levelSet =
      std::make_shared<const LevelSet>(volumeOfMesh(solid, *p.mesh, settings, progress));
  if (p.thickness > 0 && p.thickness < kLeastShell * settings.voxelSize) {
    progress.warn(
        fmt::format("a shell {} m thick will have holes in voxels of {:.3g} m; "
                    "thickness={:.2g} would keep it whole",
                    p.thickness, settings.voxelSize, 1.1 * kLeastShell * settings.voxelSize));
  } else if (levelSet->bounds().isEmpty()) {
    progress.warn("the mesh encloses no voxel; give an open sheet a thickness");
  }
  return {makeValue(Surface{std::move(levelSet)})};
}

}  // namespace

NodeType levelSetFromMeshNode() {
  return Declare<Params>("levelset.from_mesh",
                         "Turns a mesh into a volume, with its velocity and attributes. It may "
                         "have holes, cracks, flipped faces and parts that overlap.")
      .input("mesh", &Params::mesh, {.help = "What to convert."})
      .param("voxel_size", &Params::voxelSize, voxelSizeOptions("96 along the mesh"))
      .param("band", &Params::band, bandOptions())
      .param("thickness", &Params::thickness,
             {.help = "Makes a shell this thick about the faces, for sheets. 0 fills the mesh.",
              .unit = "m",
              .soft = Range{0, 1},
              .hard = {0, 1e4}})
      .output<Surface>("surface")
      .compute(convert);
}

}  // namespace spindrift
