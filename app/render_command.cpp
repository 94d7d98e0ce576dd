#include <fmt/core.h>

#include <memory>

#include "app/shot.h"
#include "engine/core/memory.h"
#include "engine/core/text.h"
#include "engine/graph/scene_file.h"
#include "engine/graph/wiring.h"
#include "engine/nodes/kinds.h"
#include "engine/pipeline/flipbook.h"
#include "engine/pipeline/tree_staging.h"

namespace spindrift {
namespace {

struct Given {
  ShotOptions shot;
  std::string output, camera, size, view = "beauty", samples = "4", range, slice, crop, wedge;
  std::vector<std::string> against;
  bool preview = false, draft = false, imagePlanes = false, wireframe = false, noLegend = false;
};

std::optional<InspectionView> inspectionFrom(const Given& given) try {
  const std::string name = lowerCase(given.view);
  std::optional<InspectionView> view;
  if (name != "beauty" && name != "wireframe") view = parseView(given.view);
  const auto is = [&](ViewKind kind) { return view && view->kind == kind; };
  if (!given.range.empty()) {
    if (!view || is(ViewKind::Source) || is(ViewKind::Zebra)) {
      throw Error(fmt::format("the view '{}' has no --range", given.view));
    }
    const auto ends = NumberForm{"--range", "LOW,HIGH, each", 2, -1e12, 1e12}.parse(given.range);
    if (ends[0] >= ends[1])
      throw Error(fmt::format("--range must rise, and {} does not", given.range));
    view->range = Vec2d(ends[0], ends[1]);
  }
  if (!given.slice.empty()) {
    if (!is(ViewKind::Slice)) throw Error("--slice goes with --view slice");
    view->slice = parseSlicePlace(given.slice);
  }
  if (is(ViewKind::Difference) == given.against.empty()) {
    throw Error("--view difference and --against node.param=VALUE go together");
  }
  return view;
} catch (const Error& error) {
  throw UsageError(error.cause());
}

/// The shot with each --against applied in turn: an assignment, or a scene file to start from.
Document earlierScene(const Given& given, Document document, const Registry& registry) {
  for (const std::string& change : given.against) {
    if (change.find('=') != std::string::npos) {
      document = applyAssignment(std::move(document), registry, change);
    } else if (lowerCase(change).ends_with(".spin")) {
      LoadedScene scene = loadScene(change, registry);
      if (!scene.problems.empty()) throw Error(scene.problems.front());
      document = std::move(scene.document);
    } else {
      throw UsageError(
          fmt::format("--against takes node.param=VALUE or a .spin file, not '{}'", change));
    }
  }
  return document;
}

std::string viewsHelp() {
  std::string help = "beauty (the default), wireframe";
  for (const ViewName& view : viewNames()) {
    help += fmt::format(", {}", view.name);
    if (view.argument.empty()) continue;
    help += view.kind == ViewKind::Attribute ? fmt::format(":{}", view.argument)
                                             : fmt::format("[:{}]", view.argument);
  }
  return help + '.';
}

StillOptions optionsFrom(const Given& given) {
  StillOptions options{given.camera};
  options.fidelity = given.preview || given.draft ? Fidelity::Preview : Fidelity::Final;
  options.imagePlanes = given.imagePlanes;
  options.inspection = inspectionFrom(given);
  options.legend = !given.noLegend;
  if (given.wireframe || lowerCase(given.view) == "wireframe") options.draw.view = View::Wireframe;
  options.draw.samples =
      static_cast<int>(NumberForm{"--samples", "a count", 1, 1, 256, true}.parse(given.samples)[0]);
  if (given.draft) options.draw.scale = 0.5, options.draw.samples = 1;
  if (!given.crop.empty()) options.crop = parseBox("--crop", given.crop);
  try {
    if (!given.wedge.empty()) options.wedge = parseWedge(given.wedge);
  } catch (const Error& error) {
    throw UsageError("--wedge: " + error.cause());
  }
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
  const Registry& registry = shot.evaluator().registry();
  const auto isDrawn = [&](const ShownSource& source) {
    return source.kind == kKindOf<Mesh> || source.kind == kKindOf<Plants> ||
           givesTrees(document, registry, source.link) ||
           registry.suits(source.kind, kKindOf<Surface>);
  };
  if (std::ranges::none_of(shownSources(document, registry), isDrawn)) {
    console.warn("no water and no mesh is displayed, so the picture is of the sky alone");
  }
  if (!given.against.empty()) {
    InspectionView& view = *flipbook.picture.inspection;
    view.against = std::make_shared<Document>(earlierScene(given, document, registry));
    view.againstLabel = join(given.against, ", ");
  }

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
          {"--view", "NAME", viewsHelp(), &a->view},
          {"--range", "LOW,HIGH", "The ends of a view's colours. By default they suit the picture.",
           &a->range},
          {"--slice", "AXIS[=METRES]",
           "Where --view slice cuts, such as x=-4. By default across z.", &a->slice},
          {"--against", "node.param=VALUE",
           "What --view difference compares with: a setting, or a .spin file. Repeatable.",
           &a->against},
          {"--wireframe", "", "Draws the edges of meshes over any view.", &a->wireframe},
          {"--no-legend", "", "Leaves a view's legend out.", &a->noLegend},
          {"--samples", "N", "Samples per pixel; 4 by default.", &a->samples},
          {"--preview", "", "Draws the sea without meshing it, which is quicker.", &a->preview},
          {"--draft", "", "A preview at half the resolution and one sample, as the viewport plays.",
           &a->draft},
          {"--crop", kBoxForm, "Meshes only this box, and previews the rest.", &a->crop},
          {"--wedge", "node.param=A,B,C",
           "A contact sheet of these values, or of FROM:TO:COUNT even steps.", &a->wedge},
          {"--image-planes", "", "Lays the camera's images over a PNG or MP4.", &a->imagePlanes},
          a->shot.skipUnbakedOption(),
      }),
      [a](Console& console) { run(*a, console); }};
}

}  // namespace spindrift
