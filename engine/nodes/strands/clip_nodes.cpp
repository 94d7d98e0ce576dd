// Nodes that give clip libraries: tree.clips bakes one, and file.clips reads one.
#include "engine/core/read_file.h"
#include "engine/nodes/strands/strand_params.h"
#include "engine/nodes/strands/wind_params.h"
#include "engine/strands/clips/library.h"

namespace spindrift {
namespace {

struct Params : StrandParams, Wind {
  std::shared_ptr<const Strands> curves;
  double seconds = ClipOptions().seconds, tolerance = 100 * ClipOptions().tolerance;
  int headings = ClipOptions().headings;
  bool still = false;
};

Outputs bake(const Params& p, const Context& context) {
  const ClipOptions options{
      .seconds = p.seconds, .headings = p.headings, .tolerance = p.tolerance / 100, .gusts = p};
  if (p.still) return {makeValue(stillClips(*p.curves, options))};
  return {makeValue(bakeClips(*p.curves, p.settings(), options, context.progress()))};
}

struct FileParams {
  std::filesystem::path path;
};

Outputs load(const FileParams& p, const Context& context) {
  const std::string bytes = readBytes(p.path);
  try {
    return {makeValue(unpackClips(bytes, context.progress()))};
  } catch (const Error& error) {
    throw fileError(p.path, error.cause());
  }
}

}  // namespace

NodeType treeClipsNode() {
  Declare<Params> node(
      "tree.clips",
      "Bakes a plant's motion under 15 levels of wind, from calm to violent, as compressed loops. "
      "They are kept in the cache, and export as a .spinclips file.");
  node.input("curves", &Params::curves, {.help = "A tree at rest, with its skin."})
      .param(
          "seconds", &Params::seconds,
          {.help = "The length of each loop.", .unit = "s", .soft = Range{5, 40}, .hard = {1, 60}})
      .param("headings", &Params::headings,
             {.help = "Directions of the wind to bake. A turned plant blends the two nearest.",
              .hard = {3, 8}})
      .param("tolerance", &Params::tolerance,
             {.help = "The most that compression moves any point, over the plant's height.",
              .unit = "%",
              .soft = Range{0.02, 0.5},
              .hard = {0.01, 5},
              .logarithmic = true})
      .param("still", &Params::still,
             {.help = "Bakes nothing, so the plant stands still. It suits shaping a tree, or "
                      "dressing a forest."});
  declareGusts(node);
  declareMaterial(node);
  return node.slow().output<ClipLibrary>("clips").compute(bake);
}

NodeType fileClipsNode() {
  return Declare<FileParams>("file.clips", "Reads a clip library, with its tree.")
      .param("path", &FileParams::path,
             {.help = "As tree.clips exports it.", .filter = "Clip libraries (*.spinclips)"})
      .output<ClipLibrary>("clips")
      .compute(load);
}

}  // namespace spindrift
