#include <fmt/core.h>

#include "engine/graph/declare.h"
#include "engine/meshing/tiles.h"
#include "engine/nodes/kinds.h"
#include "engine/ocean/wake/mesh_foam.h"

namespace spindrift {
namespace {

struct Params {
  std::shared_ptr<const Surface> surface;
  std::shared_ptr<const Camera> camera;
  double cellPixels = MeshSettings().cellPixels;
  double voxelSize = MeshSettings().voxelSize;
  double bandThreshold = MeshSettings().bandThreshold;
  bool lockCamera = false;  // The evaluator reads these two.
  double lockFrame = 1;
  bool crop = false;
  Vec3d cropCenter{0, 0, 0}, cropSize{10, 10, 10};
  int tiles = 1, tile = 0;
};

Outputs mesh(const Params& p, const Context& context) {
  MeshSettings settings{
      .cellPixels = p.cellPixels, .voxelSize = p.voxelSize, .bandThreshold = p.bandThreshold};
  if (p.camera) settings.camera = *p.camera;
  if (p.crop) settings.crop = Cuboid{p.cropCenter, p.cropSize}.box();
  if (p.tile > p.tiles) {
    throw Error(fmt::format("there is no tile {}, since tiles is {}", p.tile, p.tiles))
        .atParam("tile");
  }
  const Mesher mesher(*p.surface, context.time(), context.progress().part(0, 0.02));
  const Progress progress = context.progress().part(0.02, 1);
  const bool joined = p.tiles > 1 && p.tile == 0;
  if (p.tiles > 1 && !joined)
    settings.crop = planTiles(mesher, settings, p.tiles, progress)[p.tile - 1];
  Mesh made =
      joined ? meshInTiles(mesher, settings, p.tiles, progress) : mesher.mesh(settings, progress);
  addWakeFoam(made, splitOceans(*p.surface).oceans, context.time());
  if (p.crop && p.tiles == 1 && made.triangles.empty()) progress.warn("the crop holds no surface");
  return {makeValue(std::move(made))};
}

}  // namespace

NodeType waterMeshNode() {
  return Declare<Params>("water.mesh",
                         "Meshes a surface without cracks, finely near the camera and out to its "
                         "far distance all round. Every vertex has a normal, a velocity and the "
                         "node that made it.")
      .version(2)
      .usesTime()
      .slow()
      .input("surface", &Params::surface, {.help = "An ocean, a volume, a shape or a union."})
      .input("camera", &Params::camera,
             {.help = "The dicing camera, which an ocean needs. Without one, every cell is "
                      "voxel_size.",
              .optional = true,
              .lock = InputLock{"lock_camera", "lock_frame"}})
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
      .group("Dicing camera")
      .param("lock_camera", &Params::lockCamera,
             {.help = "Dices for the camera as it is at one frame, so that the cells stay put "
                      "while it moves."})
      .param("lock_frame", &Params::lockFrame,
             {.help = "That frame.",
              .soft = Range{1, 240},
              .hard = {-1e6, 1e6},
              .when = {{"lock_camera", {"true"}}}})
      .group("Crop")
      .param("crop", &Params::crop,
             {.help = "Makes only the triangles whose centres are in a box. They are the very "
                      "ones that the whole mesh has there."})
      .param("crop_center", &Params::cropCenter,
             {.help = "The middle of the box.",
              .unit = "m",
              .soft = Range{-50, 50},
              .hard = {-1e7, 1e7},
              .handle = Handle::Position,
              .when = {{"crop", {"true"}}}})
      .param("crop_size", &Params::cropSize,
             {.help = "The box's width, height and depth.",
              .unit = "m",
              .soft = Range{0.1, 100},
              .hard = {1e-4, 2e7},
              .handle = Handle::Size,
              .when = {{"crop", {"true"}}}})
      .group("Tiles")
      .param("tiles", &Params::tiles,
             {.help = "Meshes the frame in this many parts with about equal triangles, one after "
                      "another. An export then holds only one in memory.",
              .soft = Range{1, 64},
              .hard = {1, kMostTiles}})
      .param("tile", &Params::tile,
             {.help = "Makes only this one of them, counted from 1. With 0, all are joined.",
              .soft = Range{0, 64},
              .hard = {0, kMostTiles}})
      .output<Mesh>("mesh")
      .compute(mesh);
}

}  // namespace spindrift
