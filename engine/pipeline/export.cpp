#include "engine/pipeline/export.h"

#include <fmt/core.h>

#include <array>

#include "engine/core/atomic_file.h"
#include "engine/core/frames.h"
#include "engine/core/text.h"
#include "engine/graph/input_files.h"
#include "engine/graph/wiring.h"
#include "engine/io/usd/converter.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/provenance.h"
#include "engine/nodes/strands/strand_kinds.h"
#include "engine/pipeline/exporting/map_export.h"
#include "engine/pipeline/exporting/mesh_export.h"
#include "engine/pipeline/exporting/plant_export.h"
#include "engine/pipeline/exporting/tile_export.h"
#include "engine/pipeline/exporting/transform_export.h"
#include "engine/pipeline/exporting/volume_export.h"
#include "engine/pipeline/keeping.h"
#include "engine/pipeline/meshers.h"
#include "engine/pipeline/staging.h"
#include "engine/pipeline/usd/usd_export.h"
#include "engine/strands/clips/library.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

void exportStage(Evaluator& evaluator, const Request& request, const Link& link,
                 std::span<const double> frames, const fs::path& path) {
  exportUsd(evaluator, request, link, frames, path, {});
}

/// A library is the same on every frame.
void exportClips(Evaluator& evaluator, const Request& request, const Link& link,
                 std::span<const double> /*frames*/, const fs::path& path) {
  writeFileAtomically(path, packClips(*evaluator.evaluate<ClipLibrary>(keeping(request), link)));
}

constexpr std::array<ExportFormat, 10> kFormats{
    {{".ply", "PLY mesh", exportPly},
     {".obj", "OBJ mesh", exportObj},
     {".vdb", "OpenVDB level set", exportVdb},
     {".exr", "Tiling maps of the high band", exportMaps},
     {".usdc", "USD", nullptr, exportStage},
     {".usda", "USD as text", nullptr, exportStage},
     {".usd", "USD, by its general name", nullptr, exportStage},
     {".spinclips", "Clip library", nullptr, exportClips},
     {".csv", "Transforms as CSV", nullptr, exportTransformCsv},
     {".json", "Transforms as JSON", nullptr, exportTransformJson}}};

bool holdsMesh(const ExportFormat& format) {
  return format.write == exportPly || format.write == exportObj;
}

/// How many tiles to write one at a time, or 0 to write the node's result as it is.
int tilesToWrite(Evaluator& evaluator, const Request& request, const std::string& node,
                 const fs::path& path, const ExportOptions& options) {
  const int own = joinedTiles(request, evaluator.registry(), node);
  if (hasTileNumber(path)) return options.tiles > 0 ? options.tiles : own;
  if (options.tiles > 1) return options.tiles;
  // Streaming gives what the mesher itself would join, but not what a node after it would give.
  const bool streams = options.tiles == 0 && own > 1 && exportFormat(path).write == exportPly &&
                       mesherOf(request.document, evaluator.registry(), node) == node;
  return streams && !options.preview && !evaluator.isBaked(request, node) ? own : 0;
}

void exportTiles(Evaluator& evaluator, const Request& request, const Link& link,
                 const fs::path& path, int count, const ExportOptions& options) {
  const Document& document = request.document;
  const Registry& registry = evaluator.registry();
  for (const std::string& node : meshingChain(document, registry, link.node)) {
    if (count == 1 || document.at(node).type != "mesh.smooth") continue;
    request.observer.progressFor(node).warn(
        "the edges of tiles are left unsmoothed, so that they join");
  }
  const auto forTile = [&](int tile, const auto& work) {
    const Document one = withTile(document, registry, link.node, tile, count);
    return work(Request{one, request.frame, request.observer});
  };
  const ExportFormat& format = exportFormat(path);
  if (hasTileNumber(path)) {
    for (int tile = 1; tile <= count; ++tile) {
      const fs::path file = withTileNumber(path, tile, count);
      forTile(tile, [&](const Request& one) { format.write(evaluator, one, link, file, options); });
      if (options.onWritten) options.onWritten(file);
    }
    return;
  }
  if (format.write != exportPly) {
    throw fileError(path, fmt::format("only a PLY can be written a tile at a time; put {} in the "
                                      "name for a file of each",
                                      kTileToken));
  }
  const auto meshOfTile = [&](int tile) {
    return forTile(tile, [&](const Request& one) { return evaluator.evaluate<Mesh>(one, link); });
  };
  writeTilesAsPly(path, count, meshOfTile,
                  sourceComments(sourceNodes(document, registry, link.node)),
                  Progress({request.observer.stop}));
  if (options.onWritten) options.onWritten(path);
}

void requireWaterMesh(const Request& request, const Registry& registry, const std::string& node,
                      const fs::path& path, const ExportOptions& options) {
  if (!options.crop && !options.preview && options.tiles == 0 && !hasTileNumber(path)) return;
  if (!mesherOf(request.document, registry, node)) {
    throw Error("only plants, a water.mesh and what refines one have crops, tiles and previews")
        .atNode(node);
  }
  if (!holdsMesh(exportFormat(path))) {
    throw fileError(path, "crops, tiles and previews are meshes: write them as .ply, .obj or USD");
  }
  if (options.preview && (options.tiles > 1 || hasTileNumber(path))) {
    throw Error("a preview is made in one piece, and has no tiles").atNode(node);
  }
}

void refuseOwnInput(const Request& request, const Registry& registry, const std::string& node,
                    const fs::path& path) {
  const Document& document = request.document;
  std::error_code ignored;
  if (!exists(path, ignored)) return;
  for (const auto& [name, reader] : document.nodes) {
    if (reader->bypassed || !dependsOn(document, node, name)) continue;
    const NodeType& type = registry.at(reader->type);
    for (const ParamSpec& spec : type.params) {
      if (spec.type != ParamType::File || spec.role != FileRole::Read) continue;
      const Param setting = type.setting(*reader, spec.name);
      const auto* pattern = std::get_if<std::string>(&setting.value);
      if (pattern &&
          equivalent(inputPath(*pattern, document.folder, request.frame), path, ignored)) {
        throw fileError(
            path, "it is read to make this export, which would replace it: choose another name")
            .atNode(name)
            .atParam(spec.name);
      }
    }
  }
}

/// Calls `write` for each frame, with its own path.
void forEachFile(std::span<const double> frames, const std::string& pattern,
                 const ExportOptions& options,
                 const std::function<void(double, const fs::path&, const ExportOptions&)>& write) {
  if (frames.size() > 1 && !hasFrameNumber(pattern)) {
    throw fileError(
        pattern,
        fmt::format("{} frames would all be written to it: put #### in its name", frames.size()));
  }
  ExportOptions single = options;
  single.onFrame = nullptr;
  for (size_t i = 0; i < frames.size(); ++i) {
    if (options.onFrame) options.onFrame(i);
    write(frames[i], withFrame(pattern, frames[i]), single);
  }
}

}  // namespace

std::span<const ExportFormat> exportFormats() { return kFormats; }

const ExportFormat& exportFormat(const fs::path& path) {
  const std::string extension = lowerCase(path.extension().string());
  std::vector<std::string> known;
  for (const ExportFormat& format : kFormats) {
    if (format.extension == extension) return format;
    known.emplace_back(format.extension);
  }
  throw fileError(
      path, fmt::format("cannot export to '{}'; the formats are {}", extension, join(known, ", ")));
}

void exportNode(Evaluator& evaluator, const Request& request, const Link& link,
                const fs::path& path, const ExportOptions& options) {
  const ExportFormat& format = exportFormat(path);
  const Link source = sourceOf(request.document, evaluator.registry(), link);
  const Registry& registry = evaluator.registry();
  refuseOwnInput(request, registry, source.node, path);
  if (isUsdPath(path)) {
    return exportUsd(evaluator, request, source, {&request.frame, 1}, path, options);
  }
  if (gives(request.document, registry, source, kKindOf<Plants>)) {
    return exportPlants(evaluator, request, source, path, options);
  }
  requireWaterMesh(request, registry, source.node, path, options);
  const Document document = options.crop
                                ? withCrop(request.document, registry, source.node, *options.crop)
                                : request.document;
  const bool keeps = holdsMesh(format) && !options.crop;
  const Request asked{document, request.frame, request.observer,
                      keeps ? Keep::Results : Keep::Nothing};
  if (const int tiles = tilesToWrite(evaluator, asked, source.node, path, options); tiles > 0) {
    return exportTiles(evaluator, asked, source, path, tiles, options);
  }
  if (format.write) {
    format.write(evaluator, asked, source, path, options);
  } else {
    format.writeFrames(evaluator, asked, source, {&request.frame, 1}, path);
  }
  if (keeps) keepPreviews(evaluator, asked, {&source.node, 1});
  if (options.onWritten) options.onWritten(path);
}

void exportFrames(Evaluator& evaluator, const Request& request, const Link& link,
                  std::span<const double> frames, const std::string& pattern,
                  const ExportOptions& options) {
  const ExportFormat& format = exportFormat(pattern);
  if (!format.writeFrames || hasFrameNumber(pattern)) {
    return forEachFile(
        frames, pattern, options, [&](double frame, const fs::path& path, const auto& single) {
          exportNode(evaluator, {request.document, frame, request.observer}, link, path, single);
        });
  }
  const Link source = sourceOf(request.document, evaluator.registry(), link);
  refuseOwnInput(request, evaluator.registry(), source.node, pattern);
  if (isUsdPath(pattern)) return exportUsd(evaluator, request, source, frames, pattern, options);
  format.writeFrames(evaluator, request, source, frames, pattern);
  if (options.onWritten) options.onWritten(pattern);
}

void exportShot(Evaluator& evaluator, const Request& request, std::span<const double> frames,
                const std::string& pattern, const ExportOptions& options) {
  if (exportFormat(pattern).writeFrames != exportStage) {
    throw fileError(pattern,
                    "only USD holds a whole shot: end the name in .usdc, or choose a node");
  }
  const auto write = [&](std::span<const double> some, const fs::path& path, const auto& given) {
    const Document& document = request.document;
    for (const auto& nodes : {shownNodes(document), cameraNodes(document, evaluator.registry())}) {
      for (const std::string& node : nodes)
        refuseOwnInput(request, evaluator.registry(), node, path);
    }
    exportUsd(evaluator, request, std::nullopt, some, path, given);
  };
  if (!hasFrameNumber(pattern)) return write(frames, pattern, options);
  forEachFile(frames, pattern, options,
              [&](double frame, const fs::path& path, const auto& single) {
                write({&frame, 1}, path, single);
              });
}

}  // namespace spindrift
