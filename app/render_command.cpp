#include <fmt/core.h>

#include <memory>
#include <optional>

#include "app/shot.h"
#include "engine/core/text.h"
#include "engine/pipeline/staging.h"
#include "engine/pipeline/still.h"

namespace spindrift {
namespace {

struct Given {
  ShotOptions shot;
  std::string output, camera, size, view = "beauty", samples = "4";
};

View viewNamed(const std::string& name) {
  const std::vector<std::string> names{"beauty", "wireframe"};
  const auto found = std::ranges::find(names, lowerCase(name));
  if (found != names.end()) return static_cast<View>(found - names.begin());
  throw UsageError(fmt::format("there is no view '{}'; {}", name, suggest(name, names)));
}

StillOptions optionsFrom(const Given& given) {
  StillOptions options{given.camera};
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
  const StillOptions options = optionsFrom(given);
  requirePictureFormat(given.output);
  Shot shot(given.shot, console);
  const Document& document = shot.document();
  std::vector<std::string> shown = shownNodes(document);
  std::erase_if(shown, [&](const std::string& node) { return document.at(node).bypassed; });
  shot.check(shown);

  std::optional<StillRenderer> renderer;
  shot.writeEachFrame(given.output, [&](const Request& request, const auto& path) {
    if (!renderer) renderer.emplace();
    renderer->render(shot.evaluator(), request, options, path);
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
          {"-o,--output", "PATH", "PNG, or linear EXR. ####, $F4 or %04d is the frame.", &a->output,
           true},
          {"--camera", "NODE", "By default the one that the water is meshed for.", &a->camera},
          {"--size", "WxH", "By default the camera's resolution.", &a->size},
          {"--view", "NAME", "beauty (the default) or wireframe.", &a->view},
          {"--samples", "N", "Samples per pixel; 4 by default.", &a->samples},
      }),
      [a](Console& console) { run(*a, console); }};
}

}  // namespace spindrift
