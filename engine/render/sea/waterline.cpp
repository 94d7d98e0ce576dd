#include "engine/render/sea/waterline.h"

#include <array>

namespace spindrift {

Waterline findWaterline(Programs& programs, const GpuOcean& ocean, const BandGain& band,
                        const Viewpoint& view) {
  const double halfDiagonal = Vec2d(view.size()).length() / (2 * view.focalPixels());
  const double reach = kPortDepth * std::hypot(1, halfDiagonal);
  const Vec3f eye = view.local(view.eye());
  Waterline waterline{.clearance = eye.y, .portReach = static_cast<float>(reach)};
  if (std::abs(eye.y) > ocean.excursion(5).height * std::max(band.greatest(), 1.0) + reach) {
    return waterline;
  }

  constexpr auto kStep = static_cast<float>(kPortDepth);
  std::array<Vec4f, 4> places{{{eye.x + kStep, 0, eye.z, 0},
                               {eye.x - kStep, 0, eye.z, 0},
                               {eye.x, 0, eye.z + kStep, 0},
                               {eye.x, 0, eye.z - kStep, 0}}};
  const Buffer buffer = Buffer::of(places);
  buffer.bindStorage(0);
  const Program& program = programs.get({"ocean/waterline.comp"}, ocean.features());
  ocean.apply(program);
  band.apply(program);
  program.set("cell", kStep / 8);
  program.dispatch(places.size());
  glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
  glGetNamedBufferSubData(buffer.id(), 0, sizeof places, places.data());

  waterline.slope = Vec2f(places[0].y - places[1].y, places[2].y - places[3].y) / (2 * kStep);
  for (const Vec4f& place : places) waterline.clearance -= place.y / places.size();
  return waterline;
}

}  // namespace spindrift
