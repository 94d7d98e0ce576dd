#include "engine/pipeline/usd/usd_export.h"

#include <fmt/core.h>

#include <cstring>

#include "engine/bodies/placement.h"
#include "engine/core/frames.h"
#include "engine/io/usd/converter.h"
#include "engine/io/usd/geometry_write.h"
#include "engine/nodes/kinds.h"
#include "engine/pipeline/exporting/tile_export.h"
#include "engine/pipeline/keeping.h"
#include "engine/pipeline/meshers.h"
#include "engine/pipeline/staging.h"
#include "engine/pipeline/usd/lights.h"
#include "engine/pipeline/usd/plants.h"
#include "engine/pipeline/usd/replacement.h"
#include "engine/pipeline/usd/water.h"
#include "engine/vegetation/plants.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;
using Role = UsdPart::Role;

/// From the top layer to its folder.
std::string wayToFolder(const fs::path& path) {
  return "./" + usdFolderOf(path).filename().string() + '/';
}

class StageWriter {
 public:
  StageWriter(Evaluator& evaluator, const Observer& observer, const UsdShot& shot,
              std::span<const double> frames, fs::path path, const ExportOptions& options)
      : evaluator_(evaluator),
        observer_(observer),
        shot_(shot),
        frames_(frames),
        path_(std::move(path)),
        options_(options) {}

  /// The share of the plants' ground that is written.
  double from = 0, to = 1;

  void write() {
    const bool hasClips = frames_.size() > 1 && std::ranges::any_of(shot_.parts, &UsdPart::moves);
    const std::optional<std::vector<double>>& only = options_.onlyClips;
    for (size_t i = 0; i < frames_.size() && hasClips && !options_.onlyTopLayer; ++i) {
      if (only && std::ranges::count(*only, frames_[i]) == 0) continue;
      if (options_.onFrame) options_.onFrame(i);
      writeClip(frames_[i]);
    }
    if (only && !options_.onlyTopLayer) return;

    UsdLayer top = layerAt(path_);
    addHierarchy(top);
    for (size_t i = 0; i < frames_.size(); ++i) {
      if (options_.onFrame && !hasClips) options_.onFrame(i);
      addTimeline(top, frames_[i]);
    }
    hasClips ? addClips(top) : addUnclipped(top, wayToFolder(path_));
    if (shot_.isWhole) {
      writeSky(top.define(kUsdRoot, ""), shownLook(evaluator_, at(frames_[0])), usdFolderOf(path_),
               wayToFolder(path_));
    }
    commit(top);
  }

 private:
  Request at(double frame) const {
    return {shot_.document, frame, observer_, options_.crop ? Keep::Nothing : Keep::Results};
  }

  UsdLayer layerAt(const fs::path& path) const {
    return {path,           UsdLayer::Use::Stage,      shot_.document.fps, frames_.front(),
            frames_.back(), Progress({observer_.stop})};
  }

  void commit(UsdLayer& layer) const {
    layer.commit();
    if (options_.onWritten) options_.onWritten(layer.path());
  }

  static UsdPrim primOf(UsdLayer& layer, const UsdPart& part) {
    layer.define(kUsdRoot, "Xform");
    const bool isGroup = part.role == Role::Water || part.carrier;
    return layer.define(part.path, isGroup ? "Xform" : part.role == Role::Camera ? "Camera" : "");
  }

  void addHierarchy(UsdLayer& layer) const {
    const UsdPrim root = layer.define(kUsdRoot, "Xform");
    root.spec().kind = "component";
    if (shot_.origin != Vec3d(0)) {
      root.set("double3 xformOp:translate", shot_.origin)
          .set("uniform token[] xformOpOrder", std::vector<std::string>{"xformOp:translate"});
    }
    for (const UsdPart& part : shot_.parts) {
      primOf(layer, part).set("custom uniform string spindrift:node", part.node).spec().note =
          shot_.document.at(part.node).note;
    }
  }

  /// What is light enough to keep for all frames in the top layer.
  void addTimeline(UsdLayer& layer, double frame) const {
    const Request request = at(frame);
    observer_.progressFor("").check();
    if (shot_.isWhole) {
      writeLights(layer.define(kUsdRoot, "").at(frame), shownLook(evaluator_, request));
    }
    for (const UsdPart& part : shot_.parts) {
      const UsdPrim prim = primOf(layer, part).at(frame);
      if (part.carrier) {
        writeRigidMotion(prim, evaluator_.evaluate<Placement>(request, *part.carrier)->matrix,
                         shot_.origin);
      } else if (part.role == Role::Camera) {
        writeCamera(prim, *evaluator_.evaluate<Camera>(request, part.link), shot_.origin);
      } else if (part.role == Role::Water) {
        writeWaterLook(prim, shownLook(evaluator_, request),
                       bandThreshold(request, evaluator_.registry(), part.link.node));
      }
    }
  }

  void addGeometry(UsdLayer& layer, const UsdPart& part, double frame,
                   const std::string& way) const {
    const UsdPrim prim = primOf(layer, part).at(part.moves ? std::optional(frame) : std::nullopt);
    const UsdFrame now{evaluator_, at(frame), options_,           shot_.origin,
                       from,       to,        usdFolderOf(path_), way};
    if (part.role == Role::Water) {
      writeWater(prim, part, now);
      if (!options_.crop) keepPreviews(evaluator_, now.request, {&part.link.node, 1});
    } else if (part.role == Role::Plants) {
      writePlants(prim, part, now);
    } else if (part.role == Role::Geometry) {
      writeGeometry(part.carrier ? prim.child("mesh", "") : prim,
                    *evaluator_.evaluate<Mesh>(now.request, part.link),
                    {part.carrier ? Vec3d(0) : shot_.origin});
    }
  }

  /// The geometry that is in no clip.
  void addUnclipped(UsdLayer& layer, const std::string& way) const {
    for (const UsdPart& part : shot_.parts) {
      if (part.instanced) {
        writePrototypes(primOf(layer, part),
                        *evaluator_.evaluate<Plants>(at(frames_[0]), part.link)->anatomy.element);
      }
      if (!part.moves || frames_.size() == 1) addGeometry(layer, part, frames_[0], way);
    }
  }

  void writeClip(double frame) const {
    UsdLayer clip(usdClipOf(path_, frame), UsdLayer::Use::Clip, shot_.document.fps, frame, frame,
                  Progress({observer_.stop}));
    for (const UsdPart& part : shot_.parts) {
      if (part.moves) addGeometry(clip, part, frame, "./");
    }
    commit(clip);
  }

  /// The top layer takes its prims from the clips themselves, so it makes no mesh again.
  void addClips(UsdLayer& top) const {
    const fs::path folder = usdFolderOf(path_);
    const std::string way = wayToFolder(path_);
    usd::Layer& spec = top.spec();
    for (const double frame : frames_) {
      const fs::path clip = usdClipOf(path_, frame);
      if (std::error_code ignored; !exists(clip, ignored)) {
        throw fileError(path_, fmt::format("the clip of frame {} has not been written: {}", frame,
                                           clip.string()));
      }
      spec.outlineOf.push_back(absolute(clip));
      spec.clips.files.push_back(way + clip.filename().string());
      spec.clips.frames.push_back(frame);
    }

    UsdLayer manifest = layerAt(folder / "manifest.usda");
    manifest.define(kUsdRoot, "");
    manifest.spec().outlineOf = spec.outlineOf;
    manifest.spec().isManifest = true;
    commit(manifest);
    spec.clips.manifest = way + "manifest.usda";

    UsdLayer still = layerAt(folder / "still.usdc");
    addUnclipped(still, "./");
    if (still.spec().prims.size() <= 1) return;
    commit(still);
    spec.subLayers = {way + "still.usdc"};
  }

  Evaluator& evaluator_;
  const Observer& observer_;
  const UsdShot& shot_;
  std::span<const double> frames_;
  fs::path path_;
  const ExportOptions& options_;
};

/// Refuses options that nothing in the stage would heed, and gives the number of files.
int countFiles(const UsdShot& shot, const Request& request, const Registry& registry,
               const fs::path& path, const ExportOptions& options) {
  const auto heeds = [](const UsdPart& p) {
    return p.role == Role::Water || p.role == Role::Plants;
  };
  const bool tiled = hasTileNumber(path);
  const UsdPart& first = shot.parts.front();
  if ((options.crop || options.preview || tiled) && std::ranges::none_of(shot.parts, heeds)) {
    throw Error("only plants, a water.mesh and what refines one have crops, tiles and previews")
        .atNode(first.node);
  }
  if (options.tiles > 1 && !tiled) {
    throw fileError(path, fmt::format("only a PLY can be written a tile at a time; put {} in the "
                                      "name for a file of each",
                                      kTileToken));
  }
  if (!tiled) return 1;
  if (shot.isWhole) throw fileError(path, "a whole shot has no tiles; export its water or plants");
  return options.tiles > 0 ? options.tiles : joinedTiles(request, registry, first.link.node);
}

/// An older stage at `path` stays as it is until `write` has made all of the new one. A farm's
/// tasks each write a part, and a link may lead to another disk, so those are written in place.
void writeWhole(const fs::path& path, const ExportOptions& options,
                const std::function<void(const fs::path&, const ExportOptions&)>& write) {
  std::error_code ignored;
  if (options.onlyClips || options.onlyTopLayer ||
      !is_regular_file(symlink_status(path, ignored)) ||
      !is_directory(symlink_status(usdFolderOf(path), ignored))) {
    return write(path, options);
  }
  const StageReplacement replacement(path);
  std::vector<fs::path> written;
  ExportOptions drafting = options;
  drafting.onWritten = [&](const fs::path& file) { written.push_back(file); };
  write(replacement.draft(), drafting);
  replacement.install(usdFolderOf(replacement.draft()));
  for (const fs::path& file : written) {
    if (options.onWritten) options.onWritten(replacement.placeOf(file));
  }
}

}  // namespace

fs::path usdFolderOf(const fs::path& path) {
  // USD's asset paths refuse control characters, and give the others a meaning.
  std::string name;
  for (const char c : path.filename().string()) {
    const auto byte = static_cast<unsigned char>(c);
    const bool special = byte < ' ' || std::strchr("\x7f%@#`\\[]<>:", c) != nullptr;
    name += special ? fmt::format("%{:02X}", byte) : std::string(1, c);
  }
  return path.parent_path() / (name + ".files");
}

fs::path usdClipOf(const fs::path& path, double frame) {
  return usdFolderOf(path) / withFrame("clip.####.usdc", frame);
}

void exportUsd(Evaluator& evaluator, const Request& request, const std::optional<Link>& link,
               std::span<const double> frames, const fs::path& path, const ExportOptions& options) {
  requireUsdConverter(path);
  std::vector<double> ordered(frames.begin(), frames.end());
  std::ranges::sort(ordered);
  ordered.erase(std::ranges::unique(ordered).begin(), ordered.end());
  if (ordered.empty()) throw fileError(path, "there are no frames to write");
  for (const double frame : options.onlyClips.value_or(std::vector<double>())) {
    if (std::ranges::binary_search(ordered, frame)) continue;
    throw fileError(path, fmt::format("frame {} is not one of the sequence's", frame));
  }

  const Registry& registry = evaluator.registry();
  const UsdShot whole = usdShotOf(evaluator, request, link, ordered, options);
  const int files = countFiles(whole, {whole.document, ordered[0]}, registry, path, options);
  for (int tile = 1; tile <= files; ++tile) {
    UsdShot shot = whole;
    if (hasTileNumber(path)) {
      shot.document = withTile(shot.document, registry, shot.parts[0].link.node, tile, files);
    }
    writeWhole(withTileNumber(path, tile, files), options,
               [&](const fs::path& file, const ExportOptions& given) {
                 StageWriter writer(evaluator, request.observer, shot, ordered, file, given);
                 writer.from = (tile - 1.0) / files, writer.to = 1.0 * tile / files;
                 writer.write();
               });
  }
}

}  // namespace spindrift
