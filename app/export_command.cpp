#include <fmt/core.h>

#include <memory>

#include "app/shot.h"
#include "engine/core/frames.h"
#include "engine/core/memory.h"
#include "engine/meshing/tiles.h"
#include "engine/pipeline/export.h"

namespace spindrift {
namespace {

struct Given {
  ShotOptions shot;
  std::string node, output, voxelSize, box, crop, tiles;
  bool preview = false;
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
  return options;
}

void run(const Given& given, Console& console) {
  ExportOptions options = optionsFrom(given);
  options.onWritten = [&](const std::filesystem::path& path) {
    console.note(fmt::format("wrote {} ({})", path.string(),
                             formatBytes(static_cast<double>(std::filesystem::file_size(path)))));
  };
  const ExportFormat& format = exportFormat(given.output);
  Shot shot(given.shot, console);
  const Link link = shot.document().link(given.node);
  shot.check({link.node});
  if (format.writeFrames && !hasFrameNumber(given.output)) {
    const std::filesystem::path path = expandPath(given.output, "");
    shot.atFrame(shot.frames().front(), [&](const Request& request) {
      format.writeFrames(shot.evaluator(), request, link, shot.frames(), path);
    });
    return console.note("wrote " + path.string());
  }
  shot.writeEachFrame(given.output, [&](const Request& request, const auto& path) {
    exportNode(shot.evaluator(), request, link, path, options);
  });
}

}  // namespace

Command exportCommand() {
  const auto a = std::make_shared<Given>();
  return {
      "export", "Writes a node's result as PLY, OBJ or VDB, or a body's transform as CSV or JSON.",
      a->shot.around({
          {"NODE", "", "The node, or node:port.", &a->node, true},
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
      }),
      [a](Console& console) { run(*a, console); }};
}

}  // namespace spindrift
