// Playback, a change of wind, a still and a large mesh, on whatever OpenGL this machine has.
#include <fmt/core.h>

#include "engine/gpu/headless_context.h"
#include "engine/render/renderer.h"
#include "tests/bench/harness/measure.h"
#include "tests/render/scenes.h"

namespace spindrift {
namespace {

double milliseconds(int rounds, const std::function<void()>& job) {
  return 1000 * bench::timeInTurns(rounds, {job}).front();
}

/// Each frame moves the waves on, draws them and reads the picture back, as the editor does.
double framesPerSecond(Renderer& renderer, const Camera& camera, double scale) {
  constexpr int kFrames = 12;  // Foam remembers only every few frames, so whole runs are timed.
  Stage stage{.oceans = {test::windSea(10)}};
  const auto play = [&] {
    for (int frame = 0; frame < kFrames; ++frame) {
      stage.time += 1.0 / 12;
      renderer.draw(stage, camera, {.scale = scale});
      renderer.readShaded();
    }
  };
  return 1000 * kFrames / milliseconds(3, play);
}

void benchmarkViewport(Renderer& renderer) {
  const Camera viewport{.resolution = {1280, 720}};
  bench::heading("Playback of a 10 m/s sea from 4 m, with the ocean's update and the read-back");
  bench::atLeast("1280x720, shaded at half size", framesPerSecond(renderer, viewport, 0.5), 12,
                 "fps");
  bench::figure("1280x720, shaded in full", framesPerSecond(renderer, viewport, 1), "fps");
  if (isSoftwareGl()) {
    bench::heading("  1920x1080 at 120 fps is not measured: it needs a graphics card");
  } else {
    bench::atLeast("1920x1080, shaded in full", framesPerSecond(renderer, {}, 1), 120, "fps");
  }

  double wind = 10;
  const auto changeWind = [&] {
    wind += 0.1;
    renderer.draw({.time = 5, .oceans = {test::windSea(wind)}}, viewport, {.scale = 0.5});
    renderer.readShaded();
  };
  bench::heading("From a change of wind to its picture");
  bench::atMost("1280x720, shaded at half size", milliseconds(9, changeWind), 150, "ms");
}

void benchmarkStills(Renderer& renderer) {
  const Camera camera;
  const auto sea = test::windSea(10);
  const auto still = [&](const Stage& stage, const DrawOptions& options) {
    return milliseconds(3, [&] {
      renderer.draw(stage, camera, options);
      renderer.readRgba8();
    });
  };
  bench::heading("Stills at 1920x1080");
  bench::figure("the open sea, 4 samples", still({.oceans = {sea}}, {.samples = 4}), "ms");

  const auto mesh = test::meshedSea(sea, 0, {camera});
  const Stage meshed{.meshes = {{mesh, Material::Water, sea}}};
  const std::string name =
      fmt::format("a sea of {:.1f} M triangles", static_cast<double>(mesh->triangles.size()) / 1e6);
  bench::figure(name, still(meshed, {}), "ms");
  bench::figure(name + ", with its wireframe", still(meshed, {.view = View::Wireframe}), "ms");
}

}  // namespace
}  // namespace spindrift

int main() {
  using namespace spindrift;
  const HeadlessContext context;
  bench::heading(fmt::format("Drawing with {}", glRendererName()));
  Renderer renderer;
  benchmarkViewport(renderer);
  benchmarkStills(renderer);
}
