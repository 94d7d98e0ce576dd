#include "engine/render/renderer.h"

#include <fmt/core.h>

#include "engine/core/error.h"
#include "engine/render/drafting.h"
#include "engine/render/exposure.h"
#include "engine/render/plants/guides.h"

namespace spindrift {
namespace {

void validate(const Camera& camera, const DrawOptions& options) {
  if (camera.resolution.x < 1 || camera.resolution.y < 1) {
    throw Error(
        fmt::format("a picture of {}x{} has no pixels", camera.resolution.x, camera.resolution.y));
  }
  if (!(options.scale > 0 && options.scale <= 1)) {
    throw Error(fmt::format("the scale is {}, and must be above 0 and at most 1", options.scale));
  }
  if (options.samples < 1) {
    throw Error(fmt::format("a pixel needs at least 1 sample, not {}", options.samples));
  }
}

Vec2i shadedSize(const Camera& camera, double scale) {
  const auto scaled = [&](int length) {
    return std::max(1, static_cast<int>(std::lround(length * scale)));
  };
  return {scaled(camera.resolution.x), scaled(camera.resolution.y)};
}

/// A viewport may widen a camera's view to fit its pane, so only the place and aim must agree.
std::shared_ptr<const ImagePlane> planeFor(const Stage& stage, const Camera& camera) {
  const auto found = std::ranges::find_if(stage.imagePlanes, [&](const auto& plane) {
    const Camera& own = plane->camera;
    return own.position == camera.position && own.lookAt == camera.lookAt &&
           own.roll == camera.roll;
  });
  return found == stage.imagePlanes.end() ? nullptr : *found;
}

Stage seenFrom(const Camera& camera, Stage stage) {
  if (stage.standInSea && camera.position.y < 0) stage.oceans.push_back(stage.standInSea);
  return stage;
}

}  // namespace

struct Renderer::Passes : Equipment {};

Renderer::Renderer() : passes_(std::make_unique<Passes>()) {}
Renderer::~Renderer() = default;

void Renderer::draw(const Stage& stage, const Camera& camera, const DrawOptions& options,
                    const Progress& progress) {
  validate(camera, options);
  progress.check();
  // Depth is near / distance, in floats, which is as precise at the horizon as at the lens.
  glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
  glDepthFunc(GL_GEQUAL);
  glBlendFunc(GL_ONE, GL_ONE);
  glFrontFace(GL_CW);  // Pictures are drawn top row first, which mirrors them.

  const Viewpoint view(camera, shadedSize(camera, options.scale), options.samples);
  passes_->lighting.update(stage.look);
  passes_->glows.update(options.glow, progress.part(0, 0));
  if (stage.diagram) {
    passes_->coats.update(stage.diagram->coats, progress.part(0, 0));
    passes_->film.start(view.size(), camera.resolution, {});
    draft(*passes_, *stage.diagram, view, options, progress);
  } else {
    passes_->resident.update(seenFrom(camera, stage), view.anchor(), progress.part(0, 0));
    PlantQuality quality{passes_->software, options.scale, options.samples, options.allPlants,
                         options.plantBudget};
    // Trees and smaller plants share the triangles.
    if (!stage.plants.empty() && !(stage.trees.empty() && stage.forests.empty()))
      quality.budget /= 2;
    passes_->meadow.update(stage.plants, view, quality, progress.part(0, 0));
    passes_->grove.update(stage, view, quality, progress.part(0, 0));
    passes_->film.start(view.size(), camera.resolution,
                        {stage.look.exposure, true, options.samples > 1});
    expose(*passes_, stage.look, view, options, progress);
    passes_->film.targetLight();
    if (!options.passes)
      drawGuides(stage.plants, passes_->meadow.scripts(), passes_->programs, view,
                 stage.look.exposure);
  }
  passes_->film.overlay(planeFor(stage, camera), camera);
  checkGl("drawing");
}

std::vector<uint8_t> Renderer::readRgba8() { return passes_->film.develop(true).rgba; }
std::vector<float> Renderer::readLinearRgba() { return passes_->film.readLinear(); }
std::vector<float> Renderer::readPasses() { return passes_->film.readPasses(); }
Picture Renderer::readShaded() { return passes_->film.develop(false); }
size_t Renderer::plantsDrawn() const { return passes_->meadow.drawn() + passes_->grove.drawn(); }

}  // namespace spindrift
