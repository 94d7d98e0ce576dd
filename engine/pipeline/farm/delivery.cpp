#include "engine/pipeline/farm/delivery.h"

#include <fmt/core.h>
#include <unistd.h>

#include <set>

#include "engine/core/frames.h"
#include "engine/core/text.h"
#include "engine/graph/publishes.h"
#include "engine/graph/scene_json.h"
#include "engine/graph/wiring.h"
#include "engine/io/usd/converter.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/provenance.h"
#include "engine/pipeline/exporting/tile_export.h"
#include "engine/pipeline/flipbook.h"
#include "engine/pipeline/meshers.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kWedgeToken = "{wedge}";

/// Raised when the same results come to be written otherwise.
constexpr int kWritersVersion = 1;

/// An output node's parameters, as they are on the scene's first frame.
struct Reading {
  const Document& document;
  const Registry& registry;
  const Node& node;

  template <class T>
  T get(std::string_view param) const {
    const NodeType& type = registry.at(node.type);
    return std::get<T>(
        validated(type.param(param), type.setting(node, param)).at(document.frames[0]));
  }

  std::optional<Link> wire(std::string_view input) const {
    const std::vector<Link> wires = liveWires(document, registry, node, input);
    return wires.empty() ? std::nullopt : std::optional(wires.front());
  }
};

/// With no token for them, a wedge's files go to folders of their own.
std::string withWedge(std::string pattern, const std::string& label) {
  if (!label.empty() && pattern.find(kWedgeToken) == std::string::npos) {
    pattern.insert(pattern.rfind('/') + 1, label + '/');
  }
  const std::string word = label.empty() ? "base" : label;
  for (size_t at = 0; (at = pattern.find(kWedgeToken, at)) != std::string::npos;) {
    pattern.replace(at, kWedgeToken.size(), word);
  }
  return pattern;
}

std::vector<double> framesOf(const Reading& reading, std::span<const double> only) try {
  const std::string text(trim(reading.get<std::string>("frames")));
  const std::set<double> asked(only.begin(), only.end());
  if (text.empty() && !asked.empty()) return {asked.begin(), asked.end()};
  if (text.empty()) return frameRange(reading.document.frames[0], reading.document.frames[1]);
  std::set<double> frames;
  for (const double frame : parseFrames(text)) {
    if (asked.empty() || asked.contains(frame)) frames.insert(frame);
  }
  return {frames.begin(), frames.end()};
} catch (const Error& error) {
  throw error.atParam("frames");
}

std::string extensionOf(const fs::path& path) { return lowerCase(path.extension().string()); }

}  // namespace

Delivery::Delivery(Evaluator& evaluator, const Variant& variant, const std::string& output,
                   std::span<const double> only, const Observer& observer)
    : node(output), document(variant.document), folder_(variant.outputFolder) {
  const Registry& registry = evaluator.registry();
  const Node& own = variant.document.at(node);
  const Reading reading{document, registry, own};
  try {
    frames = framesOf(reading, only);
    try {
      const auto path = reading.get<std::string>("path");
      if (trim(path).empty()) throw Error("no file is named");
      pattern_ = withWedge(expandPath(path, ""), variant.label);
      own.type == "output.flipbook" ? readFlipbook(evaluator, observer) : readExport(registry);
      const bool single = shape == Shape::Files || shape == Shape::Pictures;
      if (single && frames.size() > 1 && !hasFrameNumber(pattern_)) {
        throw Error(fmt::format("{} frames would all be written to {}: put #### in its name",
                                frames.size(), path));
      }
    } catch (const Error& error) {
      throw error.node().empty() ? error.atParam("path") : error;
    }
  } catch (const Error& error) {
    throw error.atNode(node);
  }

  Hasher hasher;
  hasher.add(kWritersVersion).add(own.type).add(document.fps).add(exported ? exported->port : "");
  hasher.add(extensionOf(pattern_));
  const NodeType& type = registry.at(own.type);
  for (const ParamSpec& spec : type.params) {
    if (spec.name != "path" && spec.name != "frames")
      hasher.add(paramToJson({type.setting(own, spec.name).at(document.frames[0])}));
  }
  if (drawing.size) hasher.add(drawing.size->x).add(drawing.size->y);
  // Exports record the names of the nodes that made them, which keys do not.
  for (const auto& entry : isRender() ? decltype(document.nodes)() : document.nodes) {
    const auto needs = [&](const auto& source) { return dependsOn(document, source, entry.first); };
    if (std::ranges::any_of(sources, needs)) hasher.add(entry.first);
    if (isUsdPath(pattern_) && std::ranges::any_of(sources, needs)) hasher.add(entry.second->note);
  }
  if (shape == Shape::Clips) hasher.add(frames.front()).add(frames.back()).add(frames.size());
  settings_ = hasher.key();
}

void Delivery::readExport(const Registry& registry) {
  const Reading reading{document, registry, document.at(node)};
  const ExportFormat& format = exportFormat(pattern_);
  exported = reading.wire("source");
  if (!exported && !isUsdPath(pattern_)) {
    throw Error("nothing is wired to its input 'source', and only USD holds a whole shot")
        .atNode(node);
  }
  sources = exported ? std::vector{exported->node} : shownNodes(document);
  exporting.preview = reading.get<bool>("preview");
  exporting.tiles = static_cast<int>(reading.get<double>("tiles"));
  if (const auto size = reading.get<double>("voxel_size"); size > 0) exporting.voxelSize = size;
  if (format.writeFrames && !hasFrameNumber(pattern_)) {
    shape = isUsdPath(pattern_) && frames.size() > 1 ? Shape::Clips : Shape::OneFile;
  }
  if (isUsdPath(pattern_)) addSurroundings(registry);
}

void Delivery::readFlipbook(Evaluator& evaluator, const Observer& observer) {
  const Registry& registry = evaluator.registry();
  const Reading reading{document, registry, document.at(node)};
  shape = isMovie(pattern_) ? Shape::Movie : Shape::Pictures;
  if (shape == Shape::Pictures) requirePictureFormat(pattern_);
  if (shape == Shape::Movie && hasFrameNumber(pattern_)) {
    throw Error("a movie is one file: take the frame number out of its name");
  }
  if (const auto shot = reading.wire("shot")) document.display = shot->node;
  for (const ShownSource& source : shownSources(document, registry)) {
    if (source.kind != kKindOf<ImagePlane>) sources.push_back(source.link.node);
  }
  const std::vector<std::string> cameras = cameraNodes(document, registry);
  drawing.camera = reading.wire("camera").value_or(Link{cameras.empty() ? "" : cameras[0]}).node;
  const auto water = reading.get<std::string>("water");
  drawing.fidelity = water == "preview" ? Fidelity::Preview : Fidelity::Final;
  if (water == "wireframe") drawing.draw.view = View::Wireframe;
  drawing.draw.samples = static_cast<int>(reading.get<double>("samples"));
  const auto size = reading.get<std::vector<double>>("size");
  if (size[0] >= 1 && size[1] >= 1) {
    drawing.size = Vec2i(Vec2d(size[0], size[1]));
  } else if (shape == Shape::Movie && !drawing.camera.empty() && !frames.empty()) {
    // The camera's own may be keyed.
    const Request first{document, frames.front(), observer};
    drawing.size = evaluator.evaluate<Camera>(first, {drawing.camera})->resolution;
  }
  addSurroundings(registry);
}

void Delivery::addSurroundings(const Registry& registry) {
  if (!drawing.camera.empty()) surroundings_.push_back(drawing.camera);
  for (const auto& [name, other] : document.nodes) {
    if (other->bypassed || !registry.find(other->type)) continue;
    const std::string_view kind = kindOf(document, registry, {name});
    if (kind == kKindOf<Look> || (kind == kKindOf<Camera> && !isRender()))
      surroundings_.push_back(name);
  }
}

fs::path Delivery::fileAt(double frame) const {
  return (folder_ / withFrame(pattern_, frame)).lexically_normal();
}

void Delivery::requireWritable() const try {
  const fs::path file = fileAt(frames.front());
  if (isUsdPath(file)) requireUsdConverter(file);
  std::error_code ignored;
  fs::path folder = file.parent_path();
  while (!exists(folder, ignored) && folder.has_relative_path()) folder = folder.parent_path();
  if (!is_directory(folder, ignored)) throw fileError(folder, "is not a folder");
  if (access(folder.c_str(), W_OK) != 0) throw fileError(folder, "cannot be written to");
  for (; folder.has_relative_path(); folder = folder.parent_path()) {
    if (exists(folder / kManifestFile, ignored) && exists(folder / kPublishedScene, ignored)) {
      throw fileError(folder, "is a published version, which never changes: give another path");
    }
  }
} catch (const Error& error) {
  throw error.atParam("path").atNode(node);
}

Key Delivery::keyAt(Evaluator& evaluator, const Observer& observer, double frame) const {
  Hasher hasher;
  hasher.add(settings_).add(frame);
  for (const auto* nodes : {&sources, &surroundings_}) {
    for (const std::string& each : *nodes) {
      if (pastBypasses(document, evaluator.registry(), {each}))
        hasher.add(evaluator.key({document, frame, observer}, each));
    }
  }
  return hasher.key();
}

int Delivery::streamedTiles(const Registry& registry, double frame) const {
  if (!exported || shape != Shape::Files) return 0;
  const int own = joinedTiles({document, frame}, registry, exported->node);
  const int count = exporting.tiles > 0 ? exporting.tiles : own;
  const bool joinsItself = extensionOf(pattern_) == ".ply" && !exporting.preview &&
                           mesherOf(document, registry, exported->node) == exported->node;
  return hasTileNumber(pattern_) || exporting.tiles > 0 || joinsItself ? count : 0;
}

bool Delivery::needsMeshes() const {
  if (isRender()) return drawing.fidelity == Fidelity::Final;
  const std::string extension = extensionOf(pattern_);
  return !exporting.preview && (extension == ".ply" || extension == ".obj" || isUsdPath(pattern_));
}

}  // namespace spindrift
