#include "engine/render/solids/parallel_view.h"

namespace spindrift {

void ParallelView::aim(const Box3d& box, const Vec3d& from) {
  // The margin leaves the map's edge empty.
  const auto scaled = [&](const Vec3d& axis) {
    const Vec3d reach(std::abs(axis.x), std::abs(axis.y), std::abs(axis.z));
    return axis / (0.505 * box.size().dot(reach) + 0.01);
  };
  const Vec3d level =
      std::abs(from.y) > 0.9999 ? Vec3d(1, 0, 0) : Vec3d(from.z, 0, -from.x).normalized();
  centre = box.center();
  right = scaled(level);
  up = scaled(from.cross(level));
  toward = scaled(from);
}

void ParallelView::applyAxes(const Program& program) const {
  program.set("right", Vec3f(right));
  program.set("up", Vec3f(up));
  program.set("toward", Vec3f(toward));
}

void ParallelView::apply(const Program& program, const std::string& name,
                         const Viewpoint& view) const {
  program.set((name + ".centre").c_str(), view.local(centre));
  program.set((name + ".right").c_str(), Vec3f(right));
  program.set((name + ".up").c_str(), Vec3f(up));
  program.set((name + ".toward").c_str(), Vec3f(toward));
}

Texture makeShadowMap() {
  Texture depth({.format = GL_DEPTH_COMPONENT32F, .size = Vec2i(ParallelView::kMapSize)});
  glTextureParameteri(depth.id(), GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  glTextureParameteri(depth.id(), GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
  return depth;
}

}  // namespace spindrift
