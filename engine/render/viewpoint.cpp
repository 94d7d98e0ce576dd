#include "engine/render/viewpoint.h"

namespace spindrift {
namespace {

/// Samples reach this many pixels from a pixel's centre, thinning out like a tent.
constexpr double kFilterRadius = 0.9;

/// Turns a number uniform in [0, 1] into one with a tent's distribution on [-1, 1].
double tent(double u) { return u < 0.5 ? std::sqrt(2 * u) - 1 : 1 - std::sqrt(2 - 2 * u); }

}  // namespace

Viewpoint::Viewpoint(const Camera& camera, const Vec2i& size, int samples)
    : eye_(camera.position),
      axes_(camera.axes()),
      size_(size),
      focal_(Vec2d(size) / Vec2d(camera.resolution) * camera.focalPixels()),
      samples_(samples) {
  const Vec2d half = (Vec2d(size) / 2 + Vec2d(kFilterRadius)) / focal_;
  inward_ = {axes_.forward * half.x + axes_.right, axes_.forward * half.x - axes_.right,
             axes_.forward * half.y + axes_.up, axes_.forward * half.y - axes_.up};
}

bool Viewpoint::sees(const Box3d& box) const {
  const Vec3d centre = box.center() - eye_, half = box.size() / 2;
  return std::ranges::all_of(inward_, [&](const Vec3d& normal) {
    const Vec3d reach(std::abs(normal.x), std::abs(normal.y), std::abs(normal.z));
    return centre.dot(normal) + half.dot(reach) >= 0;
  });
}

Imath::Box2i Viewpoint::pixelsOf(const Box3d& box) const {
  if (box.isEmpty() || !sees(box)) return {};
  Imath::Box2i pixels;
  for (int i = 0; i < 8; ++i) {
    const Vec3d offset = cornerOf(box, i) - eye_;
    const double depth = offset.dot(axes_.forward);
    if (depth < near_) return {{0, 0}, size_};
    const Vec2d slope(offset.dot(axes_.right) / depth, -offset.dot(axes_.up) / depth);
    const Vec2d pixel = slope * focal_ + Vec2d(size_) / 2;
    for (const double margin : {-2.0, 2.0}) {
      pixels.extendBy(Vec2i(Vec2d(std::clamp<double>(pixel.x + margin, 0, size_.x),
                                  std::clamp<double>(pixel.y + margin, 0, size_.y))));
    }
  }
  return pixels;
}

// A golden-ratio lattice gives every sample a height of its own, and it is from the top of a pixel
// to its bottom that a distant sea changes most.
void Viewpoint::selectSample(int sample) {
  const double across = fraction(0.5 + (sample - 0.5 * (samples_ - 1)) * std::numbers::phi);
  jitter_ = Vec2d(tent(across), tent((sample + 0.5) / samples_)) * kFilterRadius;
}

void Viewpoint::apply(const Program& program) const {
  const Vec2d centre = Vec2d(size_) / 2 - jitter_;
  program.set("eye", local(eye_));
  program.set("viewNear", static_cast<float>(near_));
  program.set("viewRight", Vec3f(axes_.right));
  program.set("viewDown", Vec3f(-axes_.up));
  program.set("viewForward", Vec3f(axes_.forward));
  program.set("viewSize", Vec2f(size_));
  program.set("viewCentre", Vec2f(centre));
  program.set("viewFocal", Vec2f(focal_));
  program.set("viewSamples", static_cast<float>(samples_));
}

}  // namespace spindrift
