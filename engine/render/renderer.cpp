#include "engine/render/renderer.h"

#include <fmt/core.h>

#include <optional>

#include "engine/core/error.h"
#include "engine/gpu/headless_context.h"
#include "engine/render/film.h"
#include "engine/render/lighting.h"
#include "engine/render/resident_stage.h"
#include "engine/render/sea/sea_grid.h"

namespace spindrift {
namespace {

/// A program that is compiled when first drawn with, since most pictures need only a few.
class LazyProgram {
 public:
  explicit LazyProgram(Program (*make)()) : make_(make) {}

  const Program& operator*() {
    if (!program_) program_.emplace(make_());
    return *program_;
  }

 private:
  Program (*make_)();
  std::optional<Program> program_;
};

/// Turns an OpenGL capability on for a scope, so that a cancelled draw leaves none behind.
class Enabled {
 public:
  explicit Enabled(GLenum capability) : capability_(capability) { glEnable(capability); }
  ~Enabled() { glDisable(capability_); }
  Enabled(const Enabled&) = delete;
  Enabled& operator=(const Enabled&) = delete;

 private:
  GLenum capability_;
};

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

}  // namespace

struct Renderer::Passes {
  bool software = isSoftwareGl();
  Film film;
  Lighting lighting;
  ResidentStage resident;
  SeaGrid grid;

  LazyProgram mesh{[] { return Program({"surface/mesh.vert", "surface/mesh.frag"}); }};
  LazyProgram wiredMesh{[] {
    return Program({"surface/mesh.vert", "surface/wired.geom", "surface/wired.frag"});
  }};
  LazyProgram sky{[] { return Program({"cover.vert", "sky/background.frag"}); }};
  LazyProgram sea{[] { return Program({"cover.vert", "shading/sea.frag"}); }};
  LazyProgram water{[] { return Program({"cover.vert", "shading/water_mesh.frag"}); }};
  LazyProgram clay{[] { return Program({"cover.vert", "shading/clay.frag"}); }};

  LazyProgram matte{[] { return Program({"cover.vert", "film/passes.frag"}); }};

  /// Marks each pixel in the stencil with the layer that it sees, counting from 1.
  void findSurfaces(const Viewpoint& view, View kind, Pacer& pacer) {
    const Enabled depth(GL_DEPTH_TEST), stencil(GL_STENCIL_TEST);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    film.targetSurfaces();
    GLint mark = 0;
    for (const Layer& layer : resident.layers()) {
      glStencilFunc(GL_ALWAYS, ++mark, ~0U);
      if (layer.meshes.empty()) grid.draw(*layer.ocean, view);
      for (const GpuMesh* each : layer.meshes) {
        film.targetNormalsToo();
        each->draw(kind == View::Wireframe ? *wiredMesh : *mesh, view, pacer);
      }
    }
  }

  void addPasses(const Viewpoint& view, bool isFirst) {
    const Enabled stencil(GL_STENCIL_TEST), blend(GL_BLEND);
    film.targetPasses(isFirst);
    view.apply(*matte);
    glBlendEquationSeparate(GL_FUNC_ADD, GL_MAX);
    GLint mark = 0;
    for (const Layer& layer : resident.layers()) {
      glStencilFunc(GL_EQUAL, ++mark, ~0U);
      (*matte).set("water", layer.material == Material::Water ? 1.F : 0.F);
      (*matte).cover();
    }
    glBlendEquation(GL_FUNC_ADD);
  }

  const Program& shaderOf(const Layer& layer) {
    if (layer.meshes.empty()) return *sea;
    return layer.material == Material::Water ? *water : *clay;
  }

  /// Adds this sample's share to the light.
  void shade(const Viewpoint& view, View kind, Pacer& pacer) {
    const Enabled stencil(GL_STENCIL_TEST), blend(GL_BLEND), scissor(GL_SCISSOR_TEST);
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    film.targetLight();
    const Vec2i& size = view.size();
    const int rows = static_cast<int>(std::max<size_t>(pacer.batch() / size.x, 1));
    for (int top = 0; top < size.y; top += rows) {
      const int height = std::min(rows, size.y - top);
      glScissor(0, top, size.x, height);
      GLint mark = 0;
      const auto shadeNext = [&](const Program& program) {
        glStencilFunc(GL_EQUAL, mark++, ~0U);
        view.apply(program);
        lighting.apply(program);
        program.set("atSea", resident.hasOpenSea() ? 1 : 0);
        program.set("wireframe", kind == View::Wireframe ? 1 : 0);
        program.cover();
      };

      shadeNext(*sky);
      for (const Layer& layer : resident.layers()) {
        if (layer.ocean) layer.ocean->apply(shaderOf(layer));
        shadeNext(shaderOf(layer));
      }
      pacer.spend(static_cast<size_t>(size.x) * height);
    }
  }
};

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

  Viewpoint view(camera, shadedSize(camera, options.scale), options.samples);
  Pacer pacer(progress, passes_->software);
  passes_->lighting.update(stage.look);
  passes_->resident.update(stage, view.anchor(), progress.part(0, 0));
  passes_->film.start(view.size(), camera.resolution, stage.look.exposure, options.samples > 1);
  for (int sample = 0; sample < options.samples; ++sample) {
    view.selectSample(sample);
    passes_->findSurfaces(view, options.view, pacer);
    passes_->shade(view, options.view, pacer);
    if (options.passes) passes_->addPasses(view, sample == 0);
    progress.report((sample + 1.0) / options.samples);
  }
  checkGl("drawing");
}

std::vector<uint8_t> Renderer::readRgba8() { return passes_->film.develop(true).rgba; }
std::vector<float> Renderer::readLinearRgba() { return passes_->film.readLinear(); }
std::vector<float> Renderer::readPasses() { return passes_->film.readPasses(); }
Picture Renderer::readShaded() { return passes_->film.develop(false); }

}  // namespace spindrift
