#include "engine/render/drafting.h"

#include <array>
#include <set>

namespace spindrift {
namespace {

constexpr int kMapTexels = 256;  // Shaders know it as kMapTexels.
constexpr GLuint kMapUnit = 4;
/// The sine of the lowest sun that makes caustics: from lower, most water lies in shadow.
constexpr double kLeastSunRise = 0.35;

/// In the order of Ink.
constexpr std::array kInkShaders{
    "diagram/clay.frag",     "diagram/colours.frag", "diagram/scale.frag", "diagram/arrows.frag",
    "diagram/contours.frag", "diagram/zebra.frag",   "diagram/floor.frag"};

Texture mapTexture(ColourMap map) {
  std::vector<Vec4f> texels;
  texels.reserve(kMapTexels);
  for (int i = 0; i < kMapTexels; ++i) texels.emplace_back(colourAt(map, i / (kMapTexels - 1.0)));
  Texture texture({.format = GL_RGBA32F, .size = {kMapTexels, 1}});
  texture.write(GL_FLOAT, texels.data());
  return texture;
}

Vec3d raised(const Vec3d& toSun) {
  if (toSun.y >= kLeastSunRise) return toSun;
  const Vec3d level = Vec3d(toSun.x, 0, toSun.z).normalized();
  return (level * std::sqrt(1 - square(kLeastSunRise)) + Vec3d(0, kLeastSunRise, 0)).normalized();
}

/// The making of one diagram. As in the beauty, meshes are first recorded and then each pixel is
/// shaded once. The stencil marks the backdrop with 0, and each ink with its number from 1.
class Draft {
 public:
  Draft(Equipment& equipment, const Diagram& diagram, const Viewpoint& view,
        const DrawOptions& options, const Progress& progress)
      : with_(equipment),
        diagram_(diagram),
        scale_(diagram.legend.scale.value_or(ColourScale())),
        map_(mapTexture(scale_.map)),
        view_(view),
        options_(options),
        progress_(progress),
        pacer_(progress, equipment.software) {
    for (const Coat& coat : diagram.coats) inks_.insert(coat.ink);
  }

  void draw() { inks_.contains(Ink::Caustics) ? drawFloor() : drawSurfaces(); }

 private:
  static GLint markOf(Ink ink) { return 1 + static_cast<GLint>(ink); }

  /// Some inks look at their neighbours, which may be backdrop.
  static void clearSurfaces() { glClearBufferfv(GL_COLOR, 0, std::array<float, 4>{}.data()); }

  template <class Pass>
  void eachSample(const Pass& pass) {
    for (int sample = 0; sample < options_.samples; ++sample) {
      view_.selectSample(sample);
      pass();
      progress_.report((sample + 1.0) / options_.samples);
    }
  }

  void drawSurfaces() {
    eachSample([&] {
      const Enabled stencil(GL_STENCIL_TEST);
      with_.film.startSample();
      clearSurfaces();
      with_.film.targetNormalsToo();
      for (const Coat& coat : diagram_.coats) record(coat);

      const Enabled blend(GL_BLEND);
      with_.film.targetLight();
      glStencilOp(GL_KEEP, GL_KEEP, GL_KEEP);
      glStencilFunc(GL_EQUAL, 0, ~0U);
      shade("diagram/backdrop.frag");
      for (const Ink ink : inks_) {
        glStencilFunc(GL_EQUAL, markOf(ink), ~0U);
        shade(kInkShaders.at(static_cast<size_t>(ink)));
      }
    });
    addGlow(with_, view_, options_, pacer_);
  }

  void record(const Coat& coat) {
    const bool cut = diagram_.section && coat.ink == Ink::Clay;
    const Program& program =
        meshRecorder(with_.programs, coat.ink == Ink::Contours ? View::Beauty : options_.view,
                     cut ? " CUT" : "");
    view_.apply(program);
    if (cut) {
      const auto& [axis, box] = *diagram_.section;
      const double ahead = box.min[axis] - view_.eye()[axis];
      Vec4f plane(0, 0, 0, static_cast<float>(-std::abs(ahead)));
      plane[axis] = ahead < 0 ? -1 : 1;
      program.set("keptSide", plane);
    }
    const Enabled depth(GL_DEPTH_TEST);
    glStencilOp(GL_KEEP, GL_KEEP, GL_REPLACE);
    glStencilFunc(GL_ALWAYS, markOf(coat.ink), ~0U);
    with_.coats.draw(
        coat, program, view_.eye(), [&](const Box3d& box) { return view_.sees(box); }, pacer_);
  }

  /// Light adds up before it becomes a colour, so every sample is gathered first.
  void drawFloor() {
    const Program& program = with_.programs.get({"diagram/sunbeam.vert", "diagram/sunbeam.frag"});
    program.set("toSun", Vec3f(raised(with_.lighting.toSun())));
    program.set("level", static_cast<float>(diagram_.level - view_.eye().y));
    program.set("floorDepth", static_cast<float>(diagram_.depth));
    // A wave may throw its light into view from outside it.
    const auto lights = [&](const Box3d& box) {
      const Vec3d reach(diagram_.depth / 2 + std::max(box.max.y - diagram_.level, 0.0));
      return view_.sees({Vec3d(box.min.x, diagram_.level, box.min.z) - reach,
                         Vec3d(box.max.x, diagram_.level, box.max.z) + reach});
    };
    with_.film.targetSurfaces();
    clearSurfaces();
    eachSample([&] {
      const Enabled blend(GL_BLEND);
      view_.apply(program);
      for (const Coat& coat : diagram_.coats) {
        if (coat.ink == Ink::Caustics) with_.coats.draw(coat, program, view_.eye(), lights, pacer_);
      }
    });
    with_.film.targetLight();
    shade(kInkShaders.back());
  }

  void shade(std::string_view shader) {
    const Program& program = with_.programs.get({"cover.vert", shader});
    view_.apply(program);
    map_.bind(kMapUnit);
    program.set("scaleEnds", Vec2f(Vec2d(scale_.low, scale_.high)));
    program.set("logarithmic", scale_.logarithmic ? 1 : 0);
    program.set("contourStep", static_cast<float>(diagram_.contourStep));
    program.set("stripes", static_cast<float>(diagram_.stripes));
    program.cover();
  }

  Equipment& with_;
  const Diagram& diagram_;
  ColourScale scale_;
  Texture map_;
  Viewpoint view_;
  const DrawOptions& options_;
  const Progress& progress_;
  Pacer pacer_;
  std::set<Ink> inks_;
};

}  // namespace

void draft(Equipment& equipment, const Diagram& diagram, const Viewpoint& view,
           const DrawOptions& options, const Progress& progress) {
  Draft(equipment, diagram, view, options, progress).draw();
}

void addGlow(Equipment& equipment, const Viewpoint& view, const DrawOptions& options,
             Pacer& pacer) {
  if (options.glow.empty()) return;
  const Program& program = equipment.programs.get({"diagram/glow.vert", "diagram/glow.frag"});
  view.apply(program);
  equipment.film.targetLight();
  const Enabled depth(GL_DEPTH_TEST), blend(GL_BLEND), frontsOnly(GL_CULL_FACE);
  glBlendFuncSeparate(GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
  for (const Coat& coat : options.glow) {
    equipment.glows.draw(
        coat, program, view.eye(), [&](const Box3d& box) { return view.sees(box); }, pacer);
  }
}

}  // namespace spindrift
