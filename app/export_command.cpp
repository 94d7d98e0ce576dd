#include <fmt/core.h>

#include <memory>

#include "app/shot.h"
#include "engine/core/frames.h"
#include "engine/core/memory.h"
#include "engine/io/usd/converter.h"
#include "engine/meshing/tiles.h"
#include "engine/pipeline/export.h"
#include "engine/pipeline/staging.h"

namespace spindrift {
namespace {

struct Given {
  ShotOptions shot;
  std::string node, output, voxelSize, box, crop, tiles, clips;
  bool preview = false, noMaps = false, topLayer = false;
};

ExportOptions optionsFrom(const Given& given) {
  ExportOptions options;
  if (!given.voxelSize.empty()) {
    const NumberForm form{"--voxel-size", "metres", 1, kLeastVoxelSize, kMostVoxelSize};
    options.voxelSize = form.parse(given.voxelSize).front();
  }
  if (!given.box.empty()) options.box = parseBox("--box", given.box);
  if (!given.crop.empty()) options.crop = parseBox("--crop", given.crop);
  if (!given.tiles.empty()) {
    const NumberForm form{"--tiles", "a count", 1, 1, kMostTiles, true};
    options.tiles = static_cast<int>(form.parse(given.tiles).front());
  }
  options.preview = given.preview;
  options.maps = !given.noMaps;
  options.onlyTopLayer = given.topLayer;
  try {
    if (!given.clips.empty()) options.onlyClips = parseFrames(given.clips);
  } catch (const Error& error) {
    throw UsageError("--clips: " + error.cause());
  }
  return options;
}

void run(const Given& given, Console& console) {
  ExportOptions options = optionsFrom(given);
  options.onWritten = [&](const std::filesystem::path& path) {
    console.note(fmt::format("wrote {} ({})", path.string(),
                             formatBytes(static_cast<double>(std::filesystem::file_size(path)))));
  };
  const std::string pattern = expandPath(given.output, "");
  const bool holdsFrames = exportFormat(pattern).writeFrames != nullptr;
  const bool isUsd = isUsdPath(pattern);
  if (given.node.empty() && !isUsd) {
    throw UsageError("only USD holds a whole shot: end the name in .usdc, or give a NODE");
  }
  if ((options.onlyClips || options.onlyTopLayer) && (!isUsd || hasFrameNumber(pattern))) {
    throw UsageError("--clips and --top-layer are for a USD sequence under one name");
  }
  if (isUsd) requireUsdConverter(pattern);

  ShotOptions once = given.shot;
  once.onePass = true;
  Shot shot(once, console);
  const Link link = given.node.empty() ? Link() : shot.document().link(given.node);
  shot.check(given.node.empty() ? shownNodes(shot.document()) : std::vector{link.node});
  if (!holdsFrames) {
    return shot.writeEachFrame(given.output, [&](const Request& request, const auto& path) {
      exportNode(shot.evaluator(), request, link, path, options);
    });
  }
  std::vector<double> frames = shot.frames();
  if (isUsd) std::ranges::sort(frames);
  options.onFrame = [&](size_t i) { console.startFrame(frames[i], i, frames.size()); };
  shot.atFrame(frames.front(), [&](const Request& request) {
    given.node.empty() ? exportShot(shot.evaluator(), request, frames, pattern, options)
                       : exportFrames(shot.evaluator(), request, link, frames, pattern, options);
  });
}

}  // namespace

Command exportCommand() {
  const auto a = std::make_shared<Given>();
  return {
      "export",
      "Writes a node's result as PLY, OBJ, VDB or USD, a whole shot as USD, or a body's transform "
      "as CSV or JSON.",
      a->shot.around({
          {"NODE", "", "The node, or node:port. With none, USD gets the whole shot.", &a->node},
          {"-o,--output", "PATH",
           "The extension chooses the format. ####, $F4 or %04d is the frame.", &a->output, true},
          {"--voxel-size", "METRES", "How finely a surface is sampled.", &a->voxelSize},
          {"--box", kBoxForm, "The part of a surface that a VDB holds.", &a->box},
          {"--crop", kBoxForm, "The part of a water mesh, or of plants, to make.", &a->crop},
          {"--tiles", "N",
           "Makes a water mesh or plants in this many parts, with one in memory at a time. They "
           "are joined "
           "in a PLY, unless the path holds {tile}.",
           &a->tiles},
          {"--preview", "",
           "Writes a water mesh's light preview, or the plants' preview share, instead.",
           &a->preview},
          {"--no-maps", "", "Leaves the displacement maps out of USD water.", &a->noMaps},
          {"--clips", "LIST", "Writes only these frames' clips of a USD sequence.", &a->clips},
          {"--top-layer", "", "Writes only the rest of it, once all the clips are there.",
           &a->topLayer},
          a->shot.skipUnbakedOption(),
      }),
      [a](Console& console) { run(*a, console); }};
}

}  // namespace spindrift
