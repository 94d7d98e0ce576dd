#include "engine/pipeline/still.h"

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/io/image.h"
#include "engine/nodes/kinds.h"
#include "engine/pipeline/crop_staging.h"
#include "engine/pipeline/keeping.h"
#include "engine/pipeline/tree_staging.h"
#include "engine/pipeline/view_staging.h"

namespace spindrift {
namespace {

/// The default camera, moved to take in all the meshes if there are any.
Camera viewOf(const Stage& stage) {
  Camera camera;
  Box3d bounds = treeBounds(stage);
  for (const StageMesh& item : stage.meshes) bounds.extendBy(item.mesh->bounds());
  if (bounds.isEmpty()) return camera;
  const double radius = std::max(bounds.size().length() / 2, 1e-3);
  const double halfHeight = std::atan(0.5 * camera.resolution.y / camera.focalPixels());
  camera.lookAt = bounds.center();
  camera.position =
      camera.lookAt + Vec3d(0.4, 0.3, 1).normalized() * (radius / std::sin(halfHeight));
  if (!stage.oceans.empty()) camera.position.y = std::max(camera.position.y, Camera().position.y);
  return camera;
}

std::optional<Camera> chosenCamera(Evaluator& evaluator, const Request& request,
                                   const StillOptions& options) {
  if (options.view) return options.view;
  std::vector<std::string> cameras{options.camera};
  if (options.camera.empty()) cameras = cameraNodes(request.document, evaluator.registry());
  if (cameras.empty()) return {};
  return *evaluator.evaluate<Camera>(request, request.document.link(cameras.front()));
}

/// Whole meshes go to the disk cache as they are made.
Stage stageFor(Evaluator& evaluator, const Request& request, const StillOptions& options) {
  if (options.fidelity == Fidelity::Final && !options.crop) {
    Stage stage = buildStage(evaluator, keeping(request), Fidelity::Final, options.imagePlanes);
    keepPreviews(evaluator, request, shownMeshes(request.document, evaluator.registry()));
    return stage;
  }
  Stage preview = buildStage(evaluator, request, Fidelity::Preview, options.imagePlanes);
  if (!options.crop) return preview;
  return withMeshedCrop(std::move(preview), evaluator, request, *options.crop, CropQuality::Final);
}

void writePasses(const std::filesystem::path& path, const Vec2i& size, std::span<const float> rgba,
                 std::vector<float> passes) {
  constexpr float kSkyDepth = 1e10F;  // Infinity would poison a compositor's filters.
  for (size_t i = 3; i < passes.size(); i += 4) passes[i] = 1 / std::max(passes[i], 1 / kSkyDepth);
  const std::span<const float> extra(passes);
  const std::vector<ExrChannel> channels{{"R", rgba, 4},
                                         {"G", rgba.subspan(1), 4},
                                         {"B", rgba.subspan(2), 4},
                                         {"A", rgba.subspan(3), 4},
                                         {"Z", extra.subspan(3), 4, false},
                                         {"matte.water", extra, 4},
                                         {"matte.solids", extra.subspan(1), 4}};
  writeExr(path, size, channels);
}

}  // namespace

void requirePictureFormat(const std::filesystem::path& path) {
  const std::string extension = lowerCase(path.extension().string());
  if (extension != ".png" && extension != ".exr") {
    throw fileError(
        path, fmt::format("cannot render to '{}'; the formats are .png, .exr, and .mp4 for a movie",
                          extension));
  }
}

Vec2i StillRenderer::draw(Evaluator& evaluator, const Request& request,
                          const StillOptions& options) {
  std::optional<Camera> camera = chosenCamera(evaluator, request, options);
  Stage stage;
  if (!options.inspection) {
    stage = stageFor(evaluator, request, options);
  } else if (!camera || options.imagePlanes) {
    stage = buildStage(evaluator, request, Fidelity::Preview, options.imagePlanes);
  }
  if (!camera) camera = viewOf(stage);
  camera->resolution = options.size.value_or(camera->resolution);
  settled_.reset();
  if (options.inspection) {
    Document document = request.document;
    if (options.crop) document = withShownCrop(document, evaluator.registry(), *options.crop);
    ViewStage viewed = buildViewStage(evaluator, {document, request.frame, request.observer},
                                      *camera, *options.inspection);
    viewed.stage.imagePlanes = std::move(stage.imagePlanes);
    stage = std::move(viewed.stage);
    settled_ = std::move(viewed.settled);
    legend_ = stage.diagram->legend;
  }
  DrawOptions how = options.draw;
  how.allPlants = options.fidelity == Fidelity::Final;
  renderer_.draw(stage, *camera, how, Progress({request.observer.stop}));
  return camera->resolution;
}

Picture StillRenderer::sheet(Evaluator& evaluator, const Request& request,
                             const StillOptions& options) {
  const std::vector<Document> documents =
      wedgeDocuments(request.document, evaluator.registry(), *options.wedge);
  const auto cameraOf = [&](const Request& asked) {
    const std::optional<Camera> chosen = chosenCamera(evaluator, asked, options);
    Camera camera =
        chosen ? *chosen : viewOf(buildStage(evaluator, request, Fidelity::Preview, false));
    camera.resolution = options.size.value_or(camera.resolution);
    return camera;
  };
  return contactSheet(wedgeLabels(*options.wedge), cameraOf(request).resolution,
                      [&](size_t i, const Vec2i& size) {
                        const Request varied{documents[i], request.frame, request.observer};
                        StillOptions one = options;
                        one.view = panelCamera(cameraOf(varied), size);
                        one.size.reset();
                        one.wedge.reset();
                        return picture(evaluator, varied, one);
                      });
}

Picture StillRenderer::picture(Evaluator& evaluator, const Request& request,
                               const StillOptions& options) {
  if (options.wedge) return sheet(evaluator, request, options);
  const Vec2i size = draw(evaluator, request, options);
  Picture drawn{size, renderer_.readRgba8()};
  if (options.inspection && options.legend) burnLegend(legend_, drawn);
  return drawn;
}

void StillRenderer::render(Evaluator& evaluator, const Request& request,
                           const StillOptions& options, const std::filesystem::path& path) {
  requirePictureFormat(path);
  if (lowerCase(path.extension().string()) == ".png") {
    const Picture shown = picture(evaluator, request, options);
    return writePng(path, shown.size, shown.rgba);
  }
  if (options.wedge) throw fileError(path, "a wedge is for the eye: render it to .png or .mp4");
  StillOptions linear = options;
  linear.draw.passes = true;
  linear.draw.scale = 1;
  linear.imagePlanes = false;
  const Vec2i size = draw(evaluator, request, linear);
  if (options.inspection) return writeExr(path, size, renderer_.readLinearRgba());
  writePasses(path, size, renderer_.readLinearRgba(), renderer_.readPasses());
}

}  // namespace spindrift
