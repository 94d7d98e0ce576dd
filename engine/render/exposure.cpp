#include "engine/render/exposure.h"

#include <cmath>
#include <string>

#include "engine/render/drafting.h"
#include "engine/render/sea/waterline.h"

namespace spindrift {
namespace {

/// The making of one picture. The stencil marks the sky with 0, each layer of water with its
/// number, counting from 1, and solids with kSolidMark.
class Exposure {
 public:
  Exposure(Equipment& equipment, const Look& look, const Viewpoint& view,
           const DrawOptions& options, const Progress& progress)
      : with_(equipment),
        stage_(equipment.resident),
        look_(look),
        view_(view),
        kind_(options.view),
        isDraft_(equipment.software && options.scale < 1),
        isStill_(options.samples > 1),
        pacer_(progress, equipment.software) {
    if (const Layer* sea = stage_.sea()) {
      waterline_ = findWaterline(with_.programs, *sea->ocean, bandOf(*sea), view_);
    }
    if (waterline_.crossesPort()) view_.clipAt(kPortDepth);
    with_.maps.update(stage_.solids(), with_.lighting.toSun(), view_, stage_.sea() != nullptr,
                      pacer_);
    with_.canopy.update(with_.meadow, with_.grove, with_.programs, sunAtPlants(), view_,
                        options.scale < 1, pacer_);
    features_ = with_.maps.features() + (hasPlants() ? " PLANTS" : "") +
                (waterline_.submerges() ? " SUBMERGED" : "") +
                (look.cloudShadows > 0 ? " CLOUD_SHADOWS" : "");
  }

  void addSample(int sample, bool passes) {
    view_.selectSample(sample);
    findSurfaces();
    shade();
    if (passes) addPasses(sample == 0);
  }

  void finish(const DrawOptions& options) {
    addWhitewater();
    addGlow(with_, view_, options, pacer_);
  }

 private:
  static constexpr GLint kSolidMark = 255;

  BandGain bandOf(const Layer& layer) const { return {look_, layer.bandThreshold, view_.anchor()}; }

  bool hasPlants() const { return !with_.meadow.empty() || !with_.grove.empty(); }

  bool hasSolids() const {
    return !stage_.solids().empty() || hasPlants() ||
           !std::ranges::all_of(stage_.particles(), &GpuParticles::isWhitewater);
  }

  /// Under water, the sun stands higher.
  Vec3d sunAtPlants() const {
    constexpr double kWaterIndex = 1.34;
    const Vec3d toSun = with_.lighting.toSun();
    const Vec2d level = Vec2d(toSun.x, toSun.z) / kWaterIndex;
    return waterline_.submerges() ? Vec3d(level.x, std::sqrt(1 - level.length2()), level.y) : toSun;
  }

  const Program& recorder(const std::string& features) {
    const Program& program = meshRecorder(with_.programs, kind_, features);
    view_.apply(program);
    return program;
  }

  void findSolids() {
    with_.film.targetSolids();
    glStencilFunc(GL_ALWAYS, kSolidMark, ~0U);
    // From the air, the water shows the ground under its troughs from a map.
    const double lowest = waterline_.submerges() ? -HUGE_VAL : stage_.floodedLevel();
    with_.grove.draw(with_.programs, view_, {}, pacer_);
    const bool refracts = std::isfinite(lowest) && view_.eye().y > 0;
    with_.meadow.draw(with_.programs, "plants/draw.frag", refracts ? " SUNKEN" : "", view_, {}, {},
                      pacer_);
    for (const GpuMesh* mesh : stage_.solids()) {
      // A boat in a trough may lie wholly under the still water, but does not reach so deep.
      const bool isSunken = refracts && !mesh->isGround() && mesh->bounds().max.y < 0 &&
                            mesh->bounds().min.y < lowest;
      const auto shows = [&](Box3d box) {
        if (isSunken) box.max.y = 0;
        return (!mesh->isGround() || box.max.y >= lowest) && view_.sees(box);
      };
      mesh->draw(recorder(isSunken ? " SOLID SUNKEN" : " SOLID"), view_.eye(), shows, pacer_);
    }
    for (const GpuParticles& beads : stage_.particles()) {
      if (beads.isWhitewater()) continue;
      const Program& program = with_.programs.get({"particles/bead.vert", "particles/bead.frag"});
      view_.apply(program);
      beads.draw(program, view_.eye(), pacer_);
    }
  }

  void findMeshes(const Layer& layer) {
    const Program& program = recorder(layer.high ? " BAND" + layer.high->features() : "");
    Vec3d margin(0, 0, 0);
    if (layer.high) {
      layer.high->apply(program);
      bandOf(layer).apply(program);
      const auto [height, shift] = layer.high->excursion(5);
      margin = Vec3d(shift, height, shift) * bandOf(layer).greatest();
    }
    with_.film.targetNormalsToo();
    const auto shows = [&](const Box3d& box) {
      return view_.sees({box.min - margin, box.max + margin});
    };
    for (const GpuMesh* mesh : layer.meshes) mesh->draw(program, view_.eye(), shows, pacer_);
  }

  void findSurfaces() {
    const Enabled depth(GL_DEPTH_TEST), stencil(GL_STENCIL_TEST);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    with_.film.startSample();
    if (hasSolids()) findSolids();
    GLint mark = 0;
    for (const Layer& layer : stage_.layers()) {
      glStencilFunc(GL_ALWAYS, ++mark, ~0U);
      with_.film.targetSurfaces();
      if (layer.meshes.empty()) {
        with_.grid.draw(*layer.ocean, view_, bandOf(layer), stage_.seaHoles());
      } else {
        findMeshes(layer);
      }
    }
  }

  /// Gives the pixels of the sea that lie inside a hull back to the hull.
  void bailOut() {
    const Imath::Box2i pixels = view_.pixelsOf(with_.maps.basinBounds());
    if (pixels.isEmpty() || waterline_.submerges()) return;
    const Program& program = with_.programs.get({"cover.vert", "solids/dry.frag"});
    view_.apply(program);
    with_.maps.apply(program, view_);
    glScissor(pixels.min.x, pixels.min.y, pixels.size().x, pixels.size().y);
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    glStencilFunc(GL_ALWAYS, kSolidMark, ~0U);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    program.cover();
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  }

  /// Shades the pixels with one mark, under the waves of a layer if there is one.
  void shadeMarked(GLint mark, std::string_view shader, std::string features, const Layer* layer) {
    if (layer) features += layer->ocean->features();
    // Each variant takes a software driver seconds to compile, so its moving and resting pictures
    // share one, except over a shoal, where the draft is much the quicker.
    const bool shoals = features.ends_with("REFRACTION");
    if (isDraft_ && shoals) {
      features += " DRAFT";
    } else if (layer && (shoals || isStill_ || !with_.software)) {
      features += " FINE";
    }
    const Program& program = with_.programs.get({"cover.vert", shader}, features);
    if (layer) {
      layer->ocean->apply(program);
      bandOf(*layer).apply(program);
    }
    view_.apply(program);
    with_.lighting.apply(program);
    with_.maps.apply(program, view_);
    if (hasPlants()) with_.canopy.apply(program, view_);
    program.set("waterAtLens", waterline_.plane());
    program.set("atSea", stage_.hasOpenSea() ? 1 : 0);
    program.set("wireframe", kind_ == View::Wireframe ? 1 : 0);
    glStencilFunc(GL_EQUAL, mark, ~0U);
    program.cover();
  }

  void shadeEveryMark() {
    const Layer* sea = stage_.sea();
    const bool submerged = waterline_.submerges();
    shadeMarked(0, "sky/background.frag",
                std::string(with_.lighting.features()) + (submerged ? " SUBMERGED" : ""),
                submerged ? sea : nullptr);
    GLint mark = 0;
    for (const Layer& layer : stage_.layers()) {
      shadeMarked(++mark, layer.meshes.empty() ? "shading/sea.frag" : "shading/water_mesh.frag",
                  features_ + (layer.high ? " BAND" : ""), &layer);
    }
    if (!hasSolids()) return;
    shadeMarked(kSolidMark, "shading/solid.frag", features_ + (sea ? " AT_SEA" : ""), sea);
  }

  /// Adds this sample's share to the light.
  void shade() {
    const Enabled stencil(GL_STENCIL_TEST), blend(GL_BLEND), scissor(GL_SCISSOR_TEST);
    with_.film.targetLight();
    bailOut();
    glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
    const Vec2i& size = view_.size();
    const int rows = static_cast<int>(std::max<size_t>(pacer_.batch() / size.x, 1));
    for (int top = 0; top < size.y; top += rows) {
      const int height = std::min(rows, size.y - top);
      glScissor(0, top, size.x, height);
      shadeEveryMark();
      pacer_.spend(static_cast<size_t>(size.x) * height);
    }
  }

  /// It is soft, so it needs only the last sample's surfaces. What lies behind water is drawn
  /// first.
  void addWhitewater() {
    if (std::ranges::none_of(stage_.particles(), &GpuParticles::isWhitewater)) return;
    const Enabled depth(GL_DEPTH_TEST), stencil(GL_STENCIL_TEST), blend(GL_BLEND);
    // Esc may end the drawing at any batch.
    const std::shared_ptr<void> restore(nullptr, [](void*) { glDepthMask(GL_TRUE); });
    with_.film.targetLight();
    glDepthMask(GL_FALSE);
    glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    for (const bool behind : {true, false}) {
      const Program& program =
          with_.programs.get({"particles/whitewater.vert", "particles/whitewater.frag"},
                             features_ + (behind ? " BEHIND" : ""));
      view_.apply(program);
      with_.lighting.apply(program);
      with_.maps.apply(program, view_);
      program.set("waterAtLens", waterline_.plane());
      program.set("hasSolids", hasSolids() ? 1 : 0);
      glDepthFunc(behind ? GL_LESS : GL_GEQUAL);
      glStencilFunc(behind ? GL_NOTEQUAL : GL_ALWAYS, kSolidMark, ~0U);
      for (const GpuParticles& particles : stage_.particles()) {
        if (particles.isWhitewater()) particles.draw(program, view_.eye(), pacer_);
      }
    }
    glBlendFunc(GL_ONE, GL_ONE);
  }

  void addPasses(bool isFirst) {
    const Enabled stencil(GL_STENCIL_TEST), blend(GL_BLEND);
    with_.film.targetPasses(isFirst);
    const auto add = [&](GLint mark, std::string_view features) {
      const Program& program = with_.programs.get({"cover.vert", "film/passes.frag"}, features);
      view_.apply(program);
      glStencilFunc(GL_EQUAL, mark, ~0U);
      glBlendEquationSeparate(GL_FUNC_ADD, GL_MAX);
      program.cover();
      glBlendEquation(GL_FUNC_ADD);
    };
    for (GLint mark = 1; mark <= std::ssize(stage_.layers()); ++mark) add(mark, "");
    if (hasSolids()) add(kSolidMark, " SOLID");
  }

  Equipment& with_;
  const ResidentStage& stage_;
  const Look& look_;
  Viewpoint view_;
  View kind_;
  bool isDraft_;  ///< playback without a card, where speed comes first
  bool isStill_;
  Pacer pacer_;
  Waterline waterline_;
  std::string features_;
};

}  // namespace

void expose(Equipment& equipment, const Look& look, const Viewpoint& view,
            const DrawOptions& options, const Progress& progress) {
  Exposure exposure(equipment, look, view, options, progress);
  for (int sample = 0; sample < options.samples; ++sample) {
    exposure.addSample(sample, options.passes);
    progress.report((sample + 1.0) / options.samples);
  }
  exposure.finish(options);
}

}  // namespace spindrift
