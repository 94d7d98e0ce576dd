#include "engine/pipeline/still.h"

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/io/image.h"
#include "engine/nodes/kinds.h"
#include "engine/pipeline/staging.h"

namespace spindrift {
namespace {

/// The default camera, moved to take in all the meshes if there are any.
Camera viewOf(const Stage& stage) {
  Camera camera;
  Box3d bounds;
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

}  // namespace

void requirePictureFormat(const std::filesystem::path& path) {
  const std::string extension = lowerCase(path.extension().string());
  if (extension != ".png" && extension != ".exr") {
    throw fileError(path,
                    fmt::format("cannot render to '{}'; the formats are .png, .exr", extension));
  }
}

void StillRenderer::render(Evaluator& evaluator, const Request& request,
                           const StillOptions& options, const std::filesystem::path& path) {
  requirePictureFormat(path);
  std::vector<std::string> cameras{options.camera};
  if (options.camera.empty()) cameras = cameraNodes(request.document, evaluator.registry());
  std::optional<Camera> camera;
  if (!cameras.empty()) {
    camera = *evaluator.evaluate<Camera>(request, request.document.link(cameras.front()));
  }
  const Stage stage = buildStage(evaluator, request, Fidelity::Final);
  if (!camera) camera = viewOf(stage);
  camera->resolution = options.size.value_or(camera->resolution);

  renderer_.draw(stage, *camera, options.draw, Progress({request.observer.stop}));
  if (lowerCase(path.extension().string()) == ".exr") {
    writeExr(path, camera->resolution, renderer_.readLinearRgba());
  } else {
    writePng(path, camera->resolution, renderer_.readRgba8());
  }
}

}  // namespace spindrift
