#include <fmt/core.h>

#include <memory>

#include "app/shot.h"
#include "engine/core/memory.h"
#include "engine/core/text.h"
#include "engine/graph/wiring.h"
#include "engine/nodes/kinds.h"
#include "engine/pipeline/flipbook.h"

namespace spindrift {
namespace {

struct Given {
  ShotOptions shot;
  std::string output, camera, size, view = "beauty", samples = "4";
  bool preview = false, imagePlanes = false;
};

View viewNamed(const std::string& name) {
  const std::vector<std::string> names{"beauty", "wireframe"};
  const auto found = std::ranges::find(names, lowerCase(name));
  if (found != names.end()) return static_cast<View>(found - names.begin());
  throw UsageError(fmt::format("there is no view '{}'; {}", name, suggest(name, names)));
}

StillOptions optionsFrom(const Given& given) {
  StillOptions options{given.camera};
  options.fidelity = given.preview ? Fidelity::Preview : Fidelity::Final;
  options.imagePlanes = given.imagePlanes;
  options.draw.view = viewNamed(given.view);
  options.draw.samples =
      static_cast<int>(NumberForm{"--samples", "a count", 1, 1, 256, true}.parse(given.samples)[0]);
  if (!given.size.empty()) {
    const auto size = NumberForm{"--size", "WxH, each", 2, 1, 16'384, true, 'x'}.parse(given.size);
    options.size = Vec2i(Vec2d(size[0], size[1]));
  }
  return options;
}

void run(const Given& given, Console& console) {
  Flipbook flipbook{.path = given.output, .picture = optionsFrom(given)};
  if (!isMovie(given.output)) requirePictureFormat(given.output);
  Shot shot(given.shot, console);
  flipbook.frames = shot.frames();
  if (const auto problem = namingProblem(flipbook)) throw UsageError(*problem);

  const Document& document = shot.document();
  std::vector<std::string> shown = shownNodes(document);
  std::erase_if(shown, [&](const std::string& node) {
    return document.at(node).bypassed ||
           gives(document, shot.evaluator().registry(), {node}, kKindOf<ImagePlane>);
  });
  shot.check(shown);

  flipbook.onFrame = [&](size_t index) {
    console.startFrame(flipbook.frames[index], index, flipbook.frames.size());
  };
  flipbook.onWritten = [&](const std::filesystem::path& path) {
    console.note(fmt::format("wrote {} ({})", path.string(),
                             formatBytes(static_cast<double>(std::filesystem::file_size(path)))));
  };
  shot.atFrame(0, [&](const Request& request) {
    renderFlipbook(shot.evaluator(), document, flipbook, request.observer);
  });
}

}  // namespace

Command renderCommand() {
  const auto a = std::make_shared<Given>();
  return {
      "render",
      "Draws the node with the display flag, or every result that no node consumes. It needs no "
      "display.",
      a->shot.around({
          {"-o,--output", "PATH",
           "PNG, linear EXR with passes, or MP4. ####, $F4 or %04d is the frame.", &a->output,
           true},
          {"--camera", "NODE", "By default the one that the water is meshed for.", &a->camera},
          {"--size", "WxH", "By default the camera's resolution.", &a->size},
          {"--view", "NAME", "beauty (the default) or wireframe.", &a->view},
          {"--samples", "N", "Samples per pixel; 4 by default.", &a->samples},
          {"--preview", "", "Draws the sea without meshing it, which is quicker.", &a->preview},
          {"--image-planes", "", "Lays the camera's images over a PNG or MP4.", &a->imagePlanes},
      }),
      [a](Console& console) { run(*a, console); }};
}

}  // namespace spindrift
