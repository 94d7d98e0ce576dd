#include "engine/graph/declare.h"
#include "engine/meshing/mesher.h"
#include "engine/nodes/kinds.h"

namespace spindrift {
namespace {

struct Params {
  std::shared_ptr<const Surface> surface;
  std::shared_ptr<const Camera> camera;
  double cellPixels = MeshSettings().cellPixels;
  double voxelSize = MeshSettings().voxelSize;
  double bandThreshold = MeshSettings().bandThreshold;
};

Outputs mesh(const Params& p, const Context& context) {
  MeshSettings settings{
      .cellPixels = p.cellPixels, .voxelSize = p.voxelSize, .bandThreshold = p.bandThreshold};
  if (p.camera) settings.camera = *p.camera;
  return {makeValue(meshSurface(*p.surface, context.time(), settings, context.progress()))};
}

}  // namespace

NodeType waterMeshNode() {
  return Declare<Params>("water.mesh",
                         "Meshes a surface without cracks, finely near the camera and out to its "
                         "far distance all round. Every vertex has a normal, a velocity and the "
                         "node that made it.")
      .usesTime()
      .input("surface", &Params::surface, {.help = "An ocean, a volume, a shape or a union."})
      .input("camera", &Params::camera,
             {.help = "The dicing camera, which an ocean needs. Without one, every cell is "
                      "voxel_size.",
              .optional = true})
      .param("cell_pixels", &Params::cellPixels,
             {.help = "The widest that a cell in view may be on screen. Halving it gives four "
                      "times the triangles.",
              .unit = "px",
              .soft = Range{2, 64},
              .hard = {kLeastCellPixels, kMostCellPixels},
              .logarithmic = true})
      .param("voxel_size", &Params::voxelSize,
             {.help = "The finest cell. Every other is this times a power of two.",
              .unit = "m",
              .soft = Range{0.005, 1},
              .hard = {kLeastVoxelSize, kMostVoxelSize},
              .logarithmic = true})
      .param(
          "band_threshold", &Params::bandThreshold,
          {.help = "Shorter waves are left out of the mesh, and restored as displacement when it "
                   "is drawn. 0 keeps every wave that the cells can carry.",
           .unit = "m",
           .soft = Range{0, 30},
           .hard = {0, 1e4}})
      .output<Mesh>("mesh")
      .compute(mesh);
}

}  // namespace spindrift
