#include <memory>

#include "app/shot.h"
#include "engine/core/frames.h"
#include "engine/meshing/mesher.h"
#include "engine/pipeline/export.h"

namespace spindrift {
namespace {

struct Given {
  ShotOptions shot;
  std::string node, output, voxelSize, box;
};

ExportOptions optionsFrom(const Given& given) {
  ExportOptions options;
  if (!given.voxelSize.empty()) {
    const NumberForm form{"--voxel-size", "metres", 1, kLeastVoxelSize, kMostVoxelSize};
    options.voxelSize = form.parse(given.voxelSize).front();
  }
  if (!given.box.empty()) {
    const auto c = NumberForm{"--box", "X0,Y0,Z0,X1,Y1,Z1", 6, -1e7, 1e7}.parse(given.box);
    options.box = Box3d(Vec3d(c[0], c[1], c[2]));
    options.box->extendBy(Vec3d(c[3], c[4], c[5]));
    if (!options.box->hasVolume()) throw UsageError("--box has no volume");
  }
  return options;
}

void run(const Given& given, Console& console) {
  const ExportOptions options = optionsFrom(given);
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
          {"--box", "X0,Y0,Z0,X1,Y1,Z1", "The part of a surface that a VDB holds.", &a->box},
      }),
      [a](Console& console) { run(*a, console); }};
}

}  // namespace spindrift
