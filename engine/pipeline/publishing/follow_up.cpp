#include "engine/pipeline/publishing/follow_up.h"

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/graph/edits.h"
#include "engine/graph/reference.h"
#include "engine/graph/scene_file.h"
#include "engine/graph/wiring.h"
#include "engine/nodes/kinds.h"
#include "engine/pipeline/autosim/auto_sim.h"
#include "engine/pipeline/baking.h"
#include "engine/pipeline/crop_staging.h"

namespace spindrift {
namespace {

constexpr const char* kLayout = "layout";

std::string add(Document& document, const std::string& wanted, Node node) {
  std::string name = freeName(document, wanted);
  document = addNode(std::move(document), name, std::move(node));
  return name;
}

/// A layout often shows its ocean with no mesher. This puts one in the ocean's place.
Document withWaterMeshed(Document document, const Registry& registry) {
  if (!shownMeshes(document, registry).empty()) return document;
  const std::vector<std::string> cameras = cameraNodes(document, registry);
  Node shot{"shot.merge"};
  for (const auto& [link, kind] : shownSources(document, registry)) {
    if (kind != kKindOf<Mesh> && registry.suits(kind, kKindOf<Surface>)) {
      Node mesher{"water.mesh", {}, {{"surface", {link}}}};
      mesher.inputs["camera"] = {{cameras.empty() ? add(document, "cam", {"camera"}) : cameras[0]}};
      shot.inputs["meshes"].push_back({add(document, "mesh", mesher)});
      continue;
    }
    for (const InputSpec& input : registry.at(shot.type).inputs) {
      if (input.kind == kind) shot.inputs[input.name].push_back(link);
    }
  }
  document.display = add(document, "shot", shot);
  return document;
}

}  // namespace

FollowUp parseFollowUp(std::string_view text) {
  const std::vector<std::string> names{"autosim", "cache", "previews", "flipbook", "all"};
  FollowUp followUp;
  for (const std::string_view piece : split(text, ',')) {
    const std::string word = lowerCase(trim(piece));
    if (std::ranges::count(names, word) == 0) {
      throw Error(fmt::format("'{}' cannot follow a publish; {}", word, suggest(word, names)));
    }
    followUp.autoSim |= word == "autosim" || word == "all";
    followUp.cache |= word == "cache" || word == "all";
    followUp.previews |= word == "previews" || word == "all";
    followUp.flipbook |= word == "flipbook" || word == "all";
  }
  return followUp;
}

WorkArea makeWorkArea(Evaluator& evaluator, const Published& published, const FollowUp& followUp,
                      const Observer& observer) {
  const Registry& registry = evaluator.registry();
  const Document layout = loadPublished(published, registry);
  const std::filesystem::path file =
      published.publish / "fx" / published.folder().filename() / "fx.spin";
  Document document{.fps = layout.fps, .frames = layout.frames, .folder = published.publish};
  add(document, kLayout,
      {std::string(kReferenceType),
       {{"path", {std::string(".")}}, {"version", {std::to_string(published.version)}}}});
  document = withReferencesFollowed(std::move(document), registry);
  if (followUp.autoSim) {
    try {
      document = planAutoSim(evaluator, {document, document.frames[0], observer}, {}).document;
    } catch (const Error& error) {
      observer.progressFor(kLayout).warn("there is no auto-sim, since " + error.cause());
    }
  }
  if (followUp.cache || followUp.previews) document = withWaterMeshed(document, registry);

  WorkArea area;
  const std::vector<std::string> shown = shownNodes(document);
  for (const std::string& node : nodesWorthBaking(document, registry)) {
    const auto needs = [&](const std::string& each) { return dependsOn(document, each, node); };
    const bool simulates = registry.at(document.at(node).type).fold.has_value();
    if ((followUp.cache || (followUp.autoSim && simulates)) && std::ranges::any_of(shown, needs))
      area.targets.push_back(node);
  }
  for (const std::string& mesh :
       followUp.previews ? shownMeshes(document, registry) : std::vector<std::string>()) {
    const std::string name = freeName(document, "previews");
    area.targets.push_back(add(document, name,
                               {"output.export",
                                {{"path", {name + "/water.####.ply"}}, {"preview", {true}}},
                                {{"source", {{mesh}}}}}));
  }
  if (followUp.flipbook) {
    area.targets.push_back(
        add(document, "flipbook", {"output.flipbook", {{"path", {std::string("flipbook.mp4")}}}}));
  }
  area.document = saveScene(document, registry, file);
  area.document.file = file;
  return area;
}

}  // namespace spindrift
