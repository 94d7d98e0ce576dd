#include "engine/render/rehearsal.h"

#include "engine/core/error.h"
#include "engine/gpu/headless_context.h"
#include "engine/render/renderer.h"

namespace spindrift {

void rehearsePlants(const Stage& stage, Camera camera, const Progress& progress) try {
  // Their level of detail, and so their shaders, go by the size of a viewport that is playing.
  constexpr double kUsualScale = 0.4;
  camera.resolution = {1280, 720};
  const HeadlessContext context;
  Renderer().draw({.oceans = {std::make_shared<Ocean>()}, .plants = stage.plants}, camera,
                  {.scale = kUsualScale}, progress);
} catch (const Error&) {
  return;
}

}  // namespace spindrift
