// Nodes that record what a scene delivers. They write nothing when they are evaluated:
// pipeline/farm reads their parameters, and does the work.
#include "engine/graph/declare.h"
#include "engine/meshing/tiles.h"
#include "engine/nodes/kinds.h"

namespace spindrift {

struct Delivered {
  std::filesystem::path path;
};

template <>
inline constexpr std::string_view kKindOf<Delivered> = "files";

namespace {

struct Export {
  Value source;
  std::filesystem::path path = "out/geometry.####.ply";
  std::string frames;
  bool preview = false;
  int tiles = 0;
  double voxelSize = 0;
};

struct Flipbook {
  enum class Water { Final, Preview, Wireframe };

  Value shot;
  std::shared_ptr<const Camera> camera;
  std::filesystem::path path = "out/flipbook.mp4";
  std::string frames;
  Vec2i size{0, 0};
  int samples = 4;
  Water water = Water::Final;
};

ParamOptions pathOptions(const std::string& formats) {
  return {.help = formats +
                  " #### is the frame, and {wedge} the values of a wedge. A relative path starts "
                  "from wherever the scene is.",
          .optional = true,
          .role = FileRole::Written};
}

ParamOptions framesOptions() {
  return {.help = "Such as 1001-1100x2 or 1,5,9. Empty takes the scene's range."};
}

}  // namespace

NodeType outputExportNode() {
  return Declare<Export>("output.export",
                         "Records that the scene delivers a node's result as files. Baking or "
                         "submitting the scene writes those that are out of date.")
      .input("source", &Export::source,
             {.help = "Whatever can be exported. With none, a USD path takes the whole shot.",
              .optional = true})
      .param("path", &Export::path,
             pathOptions("The extension chooses the format, and {tile} gives each tile a file."))
      .param("frames", &Export::frames, framesOptions())
      .param("preview", &Export::preview,
             {.help = "Writes a water mesh's light preview, or the plants' preview share."})
      .param("tiles", &Export::tiles,
             {.help = "Makes a water mesh or plants in this many parts. With 0, a mesh's own "
                      "tiles count.",
              .soft = Range{0, 64},
              .hard = {0, kMostTiles}})
      .param("voxel_size", &Export::voxelSize,
             {.help = "How finely a surface is sampled. With 0 it suits the surface.",
              .unit = "m",
              .soft = Range{0, 1},
              .hard = {0, kMostVoxelSize}})
      .output<Delivered>("files")
      .compute(
          [](const Export& p, const Context&) { return Outputs{makeValue(Delivered{p.path})}; });
}

NodeType outputFlipbookNode() {
  return Declare<Flipbook>("output.flipbook",
                           "Records that the scene delivers a movie or pictures. Baking or "
                           "submitting the scene renders the frames that are out of date.")
      .input("shot", &Flipbook::shot,
             {.help = "What to draw. By default, what the scene displays.", .optional = true})
      .input("camera", &Flipbook::camera,
             {.help = "By default the one that the water is meshed for.", .optional = true})
      .param("path", &Flipbook::path, pathOptions("An MP4, or PNG or EXR frames."))
      .param("frames", &Flipbook::frames, framesOptions())
      .param("size", &Flipbook::size,
             {.help = "With 0, the camera's resolution.",
              .unit = "px",
              .soft = Range{0, 4096},
              .hard = {0, 16'384}})
      .param("samples", &Flipbook::samples,
             {.help = "For each pixel.", .soft = Range{1, 32}, .hard = {1, 256}})
      .choice("water", &Flipbook::water, {"final", "preview", "wireframe"},
              {.help = "The preview draws the sea without meshing it, which is quicker."})
      .output<Delivered>("files")
      .compute(
          [](const Flipbook& p, const Context&) { return Outputs{makeValue(Delivered{p.path})}; });
}

}  // namespace spindrift
