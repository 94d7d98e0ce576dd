#include "engine/render/plants/canopy.h"

#include <Imath/ImathBoxAlgo.h>

namespace spindrift {
namespace {

constexpr GLuint kCanopyUnit = 15;

/// The map takes in this many of a plant's lengths beyond the nearest, within limits in metres.
constexpr double kLengthsAcross = 16, kLeastRange = 3, kMostRange = 20;

/// Metres. Leaves within about this shade one another from the sky.
constexpr double kCrownDepth = 5;

Box3d nearPlants(const Meadow& meadow, const Vec3d& eye) {
  Box3d all;
  for (const Meadow::Asset& asset : meadow.assets()) {
    const Vec3d nearest = Imath::clip(eye, asset.patches.front().roots);
    const double length = asset.plants->stature.length * asset.plants->scatter->size;
    const Vec3d range(std::clamp(kLengthsAcross * length, kLeastRange, kMostRange) +
                      (nearest - eye).length());
    const Box3d near(nearest - range, nearest + range);
    for (const Meadow::Patch& patch : asset.patches) {
      if (!patch.roots.intersects(near)) continue;
      all.extendBy(Imath::clip(patch.roots.min, near) - Vec3d(length, 0.1 * length, length));
      all.extendBy(Imath::clip(patch.roots.max, near) + Vec3d(1.5 * length));
    }
  }
  return all;
}

}  // namespace

void Canopy::update(Meadow& meadow, const Grove& grove, Programs& programs, const Vec3d& toSun,
                    const Viewpoint& view, bool draft, Pacer& pacer) {
  if (meadow.empty() && grove.empty()) return;
  std::vector<std::shared_ptr<const Pass>> shapes;
  height_ = HUGE_VAL;
  for (const Meadow::Asset& asset : meadow.assets()) {
    shapes.push_back(asset.plants->passes.front());
    height_ = std::min(height_, asset.plants->stature.length * asset.plants->scatter->size);
  }
  height_ = grove.empty() ? std::clamp(height_, 0.2, 2.0) : kCrownDepth;
  Box3d box = nearPlants(meadow, view.eye());
  box.extendBy(grove.nearBounds());
  const double slip = (box.min - box_.min).length() + (box.max - box_.max).length();
  if (draft && shapes == shapes_ && grove.identity() == trees_ && toSun == toSun_ &&
      slip < 0.4 * box.size().length())
    return;

  shapes_.clear(), trees_.clear();  // If this is stopped, the next starts again.
  if (depth_.id() == 0) depth_ = makeShadowMap(), target_ = Framebuffer({}, &depth_);
  sun_.aim(box, toSun);
  target_.bind();
  constexpr GLfloat kFurthest = 0;
  glClearBufferfv(GL_DEPTH, 0, &kFurthest);
  const Enabled depth(GL_DEPTH_TEST);
  const auto prepare = [&](const Program& program) {
    sun_.applyAxes(program);
    program.set("centreFromEye", Vec3f(sun_.centre - view.eye()));
  };
  meadow.draw(
      programs, "", " SHADOW", view, prepare,
      [&](const Box3d& roots) { return roots.intersects(box); }, pacer);
  grove.draw(programs, view, prepare, pacer);
  trees_ = grove.identity();
  shapes_ = std::move(shapes), toSun_ = toSun, box_ = box;
}

void Canopy::apply(const Program& program, const Viewpoint& view) const {
  sun_.apply(program, "canopyView", view);
  program.set("canopyHeight", static_cast<float>(height_));
  depth_.bind(kCanopyUnit);
}

}  // namespace spindrift
