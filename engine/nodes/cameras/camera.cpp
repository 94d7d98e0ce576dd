#include "engine/geometry/camera.h"

#include "engine/graph/declare.h"
#include "engine/nodes/kinds.h"

namespace spindrift {
namespace {

Outputs compute(const Camera& camera, const Context&) {
  if ((camera.lookAt - camera.position).length() < 1e-6) {
    throw Error("is where the camera stands, which gives it no direction").atParam("look_at");
  }
  return {makeValue(camera)};
}

}  // namespace

NodeType cameraNode() {
  const Range near{-100, 100}, anywhere{-1e7, 1e7};
  return Declare<Camera>("camera", "A camera, to look through and to mesh for.")
      .param("position", &Camera::position,
             {.help = "Where it stands.",
              .unit = "m",
              .soft = near,
              .hard = anywhere,
              .handle = Handle::Position})
      .param("look_at", &Camera::lookAt,
             {.help = "The point in the middle of the picture.",
              .unit = "m",
              .soft = near,
              .hard = anywhere,
              .handle = Handle::Position})
      .param(
          "roll", &Camera::roll,
          {.help = "Tilts it clockwise.", .unit = "°", .soft = Range{-45, 45}, .hard = {-1e6, 1e6}})
      .param("fov", &Camera::fov,
             {.help = "The horizontal field of view.",
              .unit = "°",
              .soft = Range{10, 120},
              .hard = {0.1, 175}})
      .param("resolution", &Camera::resolution,
             {.help = "The picture's width and height.",
              .unit = "px",
              .soft = Range{16, 4096},
              .hard = {1, 32'768}})
      .param("far", &Camera::far,
             {.help = "How far the water is meshed, in every direction.",
              .unit = "m",
              .soft = Range{100, 50'000},
              .hard = {0.1, 1e6},
              .logarithmic = true})
      .output<Camera>("camera")
      .compute(compute);
}

}  // namespace spindrift
